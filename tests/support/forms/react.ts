import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from 'esbuild';
import { test as base, compatUnless, expect, openBlankPage, RUNTIMES, skipWithoutNative } from '../fixtures.ts';
import { REACT_18 } from '../react-18.ts';

export { expect };

const bundles = new Map();

/** A file of this folder as one script, with this major version of React. */
export async function reactPageScript(react, file = 'react-page.js') {
  const entryPoints = [join(import.meta.dirname, file)];
  const alias = react === 18 ? REACT_18 : {};
  const key = `${react} ${file}`;
  if (!bundles.has(key))
    bundles.set(key, build({ entryPoints, alias, bundle: true, minifyWhitespace: true, write: false }));
  return (await bundles.get(key)).outputFiles[0].text;
}

/** A script that comes over HTTP stays in the browser's cache, compiled. One in a script tag is sent for each test. */
async function serveScript({ url }, response) {
  const [, react, file] = url.split('/');
  const headers = { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600' };
  const script = await reactPageScript(Number(react), file);
  response.writeHead(200, { ...headers, 'access-control-allow-origin': '*' }).end(script);
}

/** It is no fixture of the worker's, since Playwright would then start workers for these tests alone. */
let scriptServer;

async function startScriptServer() {
  const server = createServer(serveScript).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs in the page, and resolves to the major version of React. */
async function loadScript({ runtime, src }) {
  if (runtime === 'shim') {
    delete Document.prototype.modelContext;
    delete Navigator.prototype.modelContext;
    delete window.ModelContext;
  }
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('script'), { crossOrigin: '', src, onload, onerror }));
  });
  return Number.parseInt(React.version, 10);
}

/** `page` has the globals of `react-page.js`. An error in the console fails the test, unless it takes it from `noise`. */
export const test = base.extend({
  runtime: ['shim', { option: true }],
  react: [19, { option: true }],
  script: ['react-page.js', { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  noise: ({}, use) => use([]),
  async page({ page, runtime, react, script, noise }, use) {
    page.on('pageerror', (error) => noise.push(error.message));
    page.on('console', (message) => message.type() === 'error' && noise.push(message.text()));
    // The page that a worker keeps is left on a new blank document.
    if (!page.url().endsWith('/blank.html')) await openBlankPage(page);
    if (runtime === 'native') await skipWithoutNative(page);
    scriptServer ??= startScriptServer();
    expect(await page.evaluate(loadScript, { runtime, src: `${await scriptServer}/${react}/${script}` })).toBe(react);
    await use(page);
    expect(noise).toEqual([]);
  },
});

/** Declares the tests on native and on the shim, with React 18 and 19. */
export function everywhere(declareTests) {
  for (const runtime of RUNTIMES) {
    for (const react of [18, 19]) {
      test.describe(`${runtime}, React ${react}`, { tag: compatUnless(runtime === 'shim' && react === 19) }, () => {
        test.use({ runtime, react });
        declareTests();
      });
    }
  }
}

/** Declares the tests twice, which covers both runtimes and both versions of React at half the cost. */
export function onBothRuntimes(declareTests) {
  for (const [runtime, react] of [
    ['native', 19],
    ['shim', 18],
  ]) {
    test.describe(`${runtime}, React ${react}`, { tag: compatUnless(react === 19) }, () => {
      test.use({ runtime, react });
      declareTests();
    });
  }
}
