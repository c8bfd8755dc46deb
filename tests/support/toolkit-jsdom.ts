// A stand-in for Playwright's `page` that has only `evaluate`, and runs `toolkit-page.js` in jsdom. It costs a fraction
// of a browser's page, and suits any test that needs React but no layout, focus or network.
import { join } from 'node:path';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { REACT_18 } from './react-18.ts';

const scripts = {};

async function compile(react) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'toolkit-page.js')],
    alias: react === 18 ? REACT_18 : {},
    bundle: true,
    globalName: 'toolkitPage',
    write: false,
  });
  return new Script(`${outputFiles[0].text}; toolkitPage.setUp('shim')`, { filename: 'toolkit-page.js' });
}

/** Node 20 lacks this, and the tests use it. */
function withResolvers() {
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
}

/** `onNoise` hears each uncaught error and console error. */
export async function openJsdomPage(react, onNoise) {
  const { JSDOM, VirtualConsole } = await import('jsdom');
  const virtualConsole = new VirtualConsole()
    .on('error', (...parts) => onNoise(parts.join(' ')))
    .on('jsdomError', ({ message }) => onNoise(message));
  const options = { url: 'http://localhost/', runScripts: 'outside-only', pretendToBeVisual: true, virtualConsole };
  const dom = new JSDOM('<!doctype html><body>', options);
  const { window } = dom;
  // React's scheduler needs `setImmediate`. By way of the window's microtask, what it throws stays in the page.
  Object.assign(window, { MessageChannel, setImmediate: (run) => setImmediate(() => window.queueMicrotask(run)) });
  window.eval(`Promise.withResolvers = ${withResolvers}`);
  scripts[react] ??= compile(react);
  (await scripts[react]).runInContext(dom.getInternalVMContext());
  return {
    evaluate: async (run, argument) => structuredClone(await window.eval(`(${run})(${JSON.stringify(argument)})`)),
    close: () => window.close(),
  };
}
