// How long it takes to judge 200 tools for staleness. The method is in docs/performance.md.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser } from '@playwright/test';
import { build } from 'esbuild';
import { ROOT } from '../../common/node/paths.ts';
import { formatTable } from '../../common/node/table.ts';
import { watchTools } from '../../devtools/check/watch-tools.ts';
import { launchChromium } from '../launch.ts';
import { formatSpread } from './rounds.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const TOOLS = 200;

/** Each component has a source of its own, so that none is parsed only once for all. Every other one is stale. */
const component = (index: number) => `
  function Tool${index}({ items }) {
    const total = useCallback(() => items.length + ${index}, [items]);
    const execute = ({ id }) => ({ item: items.find((item) => item.id === id), total: total(), index: ${index} });
    ${index % 2 ? 'useStaleWebMCPTool' : 'useWebMCPTool'}({ name: 'tool_${index}', description: 'A tool.', execute });
  }`;

const indexes = [...Array(TOOLS).keys()];
const APP = `
  import { useCallback, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  import { useStaleWebMCPTool, useWebMCPTool } from './use-webmcp-tool.js';
  ${indexes.map(component).join('')}
  function App() {
    const [items, setItems] = useState([]);
    return <>
      <button onClick={() => setItems([...items, { id: items.length }])}>Add</button>
      ${indexes.map((index) => `<Tool${index} items={items} />`).join('')}
    </>;
  }
  createRoot(document.getElementById('root')).render(<App />);`;

async function serve(mode: string) {
  const { outputFiles } = await build({
    stdin: { contents: APP, resolveDir: ROOT, loader: 'jsx' },
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    minify: mode === 'production',
    sourcemap: 'inline',
    write: false,
  });
  const server = createServer(({ url }, response) => {
    const isScript = url === '/app.js';
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
    response.end(
      isScript ? outputFiles[0]?.text : '<div id="root"></div><script type="module" src="/app.js"></script>',
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Times the first `freshness()` of a new page, which includes reading the source map and confirming each finding. */
async function measure(browser: Browser, url: string) {
  const page = await browser.newPage();
  const tools = await watchTools(page);
  await page.goto(url);
  await page.getByRole('button').click();
  await tools.counts();
  const start = performance.now();
  const { stale, fresh } = await tools.freshness();
  const time = performance.now() - start;
  await page.close();
  const isRight =
    stale.length === TOOLS / 2 && fresh.length === TOOLS / 2 && fresh.every((name) => /[02468]$/.test(name));
  if (!isRight)
    throw new Error(`Expected half of the tools stale, but got ${stale.length} stale and ${fresh.length} fresh.`);
  return time;
}

export async function printResults() {
  const browser = await launchChromium();
  try {
    const rows = [];
    for (const mode of ['development', 'production']) {
      const server = await serve(mode);
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
      const times = [];
      try {
        for (let round = 0; round < ROUNDS; round++) times.push(await measure(browser, url));
      } finally {
        server.close().closeAllConnections();
      }
      rows.push([mode, `${TOOLS}`, formatSpread(times, 0)]);
    }
    console.log(`Chromium ${browser.version()}.\n\n${formatTable(["React's build", 'tools', 'judging, ms'], rows)}`);
  } finally {
    await browser.close();
  }
}
