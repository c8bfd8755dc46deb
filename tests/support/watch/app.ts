// Small apps for `watchTools` to watch, bundled as a user's would be and served on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { test as base, removeNative, SHIM_160, skipWithoutNative } from '../fixtures.ts';

async function bundle(contents, options) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT, sourcefile: 'src/app.jsx', loader: 'jsx' },
    absWorkingDir: ROOT,
    outfile: join(ROOT, 'bundle.js'),
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"development"' },
    sourcemap: true,
    sourcesContent: false,
    write: false,
    ...options,
  });
  return new Map(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));
}

const REACT_MODULES = ['react', 'react/jsx-runtime', 'react-dom', 'react-dom/client'];
const REACT_PATH = '/node_modules/react.js';
let reactScript;

/** Leaves React out of a bundle, which finds it in `window.REACT` instead. */
const reactApart = {
  name: 'react-apart',
  setup(bundler) {
    bundler.onResolve({ filter: RegExp(`^(${REACT_MODULES.join('|')})$`) }, ({ path }) => ({
      path,
      namespace: 'react',
    }));
    bundler.onLoad({ filter: /./, namespace: 'react' }, ({ path }) => ({
      contents: `module.exports = REACT['${path}']`,
    }));
  },
};

async function bundleReact() {
  const source = `window.REACT = { ${REACT_MODULES.map((name) => `'${name}': require('${name}')`)} };`;
  return (await bundle(source, { format: 'iife', sourcemap: false, minifyWhitespace: true })).get('/bundle.js');
}

const pageFor = (files) => `<!doctype html><html lang="en"><title>App</title><link rel="icon" href="data:,">
  <div id="root"></div>${files.has(REACT_PATH) ? `<script src="${REACT_PATH}"></script>` : ''}
  <script type="module" src="/bundle.js"></script></html>`;

export const test = base.extend({
  /** Serves `source` as the page at every path but `/missing` and `/broken`, under a strict CSP. Resolves to its URL. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serveApp: async ({}, use) => {
    const servers = [];
    await use(async (source, { edit = (_files) => {}, ...options } = {}) => {
      const files = await bundle(source, options);
      await edit(files);
      const server = createServer(({ url }, response) => {
        if (url === '/broken') return response.destroy();
        response.writeHead(url === '/missing' ? 404 : 200, {
          'content-type': files.has(url) ? 'text/javascript' : 'text/html',
          'content-security-policy': "default-src 'self' data:",
        });
        response.end(files.get(url) ?? pageFor(files));
      });
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${server.address().port}/`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },

  /**
   * Like `serveApp`, but React is a script of its own, as under Vite. It is bundled once for each worker, and the app's
   * source map stays small.
   */
  serveReactApp: ({ serveApp }, use) =>
    use((source, options) => {
      reactScript ??= bundleReact();
      const edit = async (files) => files.set(REACT_PATH, await reactScript);
      return serveApp(source, { plugins: [reactApart], edit, ...options });
    }),
});

let chrome160;

/** Makes this a browser with Chrome 160's WebMCP, as the shim plays it. Call it before `watchTools`. */
async function playChrome160(page) {
  const source = "import { installShim } from './webmcp-shim.js'; installShim({ chrome: 160 });";
  chrome160 ??= await bundle(source, { format: 'iife', sourcemap: false });
  await removeNative(page);
  await page.addInitScript(chrome160.get('/bundle.js'));
}

export async function watchOn(runtime, page, url) {
  if (runtime === SHIM_160) await playChrome160(page);
  if (runtime === 'shim') await removeNative(page);
  const tools = await watchTools(page);
  await page.goto(url);
  if (runtime === 'native') await skipWithoutNative(page);
  return tools;
}

/** The start of an app without a framework. `offer` returns what withdraws the tool. */
export const PLAIN = `
  function offer(name, more) {
    const controller = new AbortController();
    const tool = { name, description: 'A tool.', execute: (input) => input, ...more };
    // Chromium 150 throws where later versions reject.
    (async () => document.modelContext.registerTool(tool, { signal: controller.signal }))().catch(() => {});
    return () => controller.abort();
  }
  Object.assign(window, { offer, nextTask: () => new Promise((resolve) => setTimeout(resolve)) });`;

/** A counter with two tools, under StrictMode. `imports` must provide `useTool`. */
export const counterApp = (imports, moreArguments = '') => `
  ${imports}
  import { StrictMode, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  function Counter() {
    const [count, setCount] = useState(0);
    useTool({ name: 'get_count', description: 'Reads the count.', execute: () => ({ count }) }${moreArguments});
    useTool({ name: 'echo', description: 'Repeats its input.', execute: (input) => input });
    return <button onClick={() => setCount(count + 1)}>Count {count}</button>;
  }
  createRoot(document.getElementById('root')).render(<StrictMode><Counter /></StrictMode>);`;

export const ourHook = (name) => `import { ${name} as useTool } from './use-webmcp-tool.js';`;

/** Where `text` stands in `source`, as the start of a problem's `place`. */
export const lineOf = (source, text, file = 'src/app.jsx') =>
  `${file}:${source.slice(0, source.indexOf(text)).split('\n').length}:`;

export const brief = (problems) => problems.map(({ kind, tool, count }) => `${kind} ${tool} ×${count}`);

/** Runs in the page. A locator would first load Playwright's helpers there, which costs as much as the app does. */
async function findCounter([count, isToClick]) {
  const find = () => [...document.querySelectorAll('button')].find((each) => each.textContent === `Count ${count}`);
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 10));
  if (isToClick) find().click();
}

/** Presses the app's button, each time in a task of its own, until it shows `count`. */
export async function countTo(page, count, from = 0) {
  for (let shown = from; shown <= count; shown++) await page.evaluate(findCounter, [shown, shown < count]);
}

/** Renders `<Tools count>` under StrictMode, beside a button that counts. `source` defines it, and may use `offer`. */
export const appWith = (source) => `${PLAIN}
  import { StrictMode, useEffect, useRef, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  ${source}
  function App() {
    const [count, setCount] = useState(0);
    return <><button onClick={() => setCount(count + 1)}>Count {count}</button><Tools count={count} /></>;
  }
  createRoot(document.getElementById('root')).render(<StrictMode><App /></StrictMode>);`;

/** Once it has counted, one tool is stale, one is fresh and one can't be judged. `calls` counts their calls. */
export const ONE_OF_EACH_VERDICT = appWith(`
  window.calls = 0;
  offer('of_module');
  function Tools({ count }) {
    useEffect(() => offer('behind', { execute: () => [++window.calls, count] }), []);
    const latest = useRef(count);
    latest.current = count;
    useEffect(() => offer('current', { execute: () => [++window.calls, latest.current] }), []);
  }`);
