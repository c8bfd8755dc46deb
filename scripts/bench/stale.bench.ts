// How long it takes to judge 200 tools for staleness. The method is in docs/performance.md.
import type { Browser } from '@playwright/test';
import { ROOT } from '../../common/node/paths.ts';
import { formatTable } from '../../common/node/table.ts';
import { watchTools } from '../../devtools/check/watch-tools.ts';
import { bundle, inChromium } from './pages.ts';
import { formatSpread, roundsOr } from './rounds.ts';

const ROUNDS = roundsOr(5);
const MODES = ['development', 'production'];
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

/** Times the first `freshness()` of a new page, which includes reading the source map and confirming each finding. */
async function measure(browser: Browser, url: string) {
  await using page = await browser.newPage();
  const tools = await watchTools(page);
  await page.goto(url);
  await page.getByRole('button').click();
  await tools.counts();
  const start = performance.now();
  const { stale, fresh } = await tools.freshness();
  const time = performance.now() - start;
  const isRight =
    stale.length === TOOLS / 2 && fresh.length === TOOLS / 2 && fresh.every((name) => /[02468]$/.test(name));
  if (!isRight)
    throw new Error(`Expected half of the tools stale, but got ${stale.length} stale and ${fresh.length} fresh.`);
  return time;
}

export async function run() {
  const files: Record<string, string> = {};
  for (const mode of MODES) {
    files[mode] = `<div id="root"></div><script type="module" src="/${mode}.js"></script>`;
    files[`${mode}.js`] = await bundle(mode, {
      stdin: { contents: APP, resolveDir: ROOT, loader: 'jsx' },
      format: 'esm',
      jsx: 'automatic',
      minify: mode === 'production',
      sourcemap: 'inline',
    });
  }
  return inChromium({ files }, async (browser, url) => {
    const rows = [];
    for (const mode of MODES) {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) times.push(await measure(browser, url + mode));
      rows.push([mode, TOOLS, formatSpread(times, 0)]);
    }
    return [formatTable(["React's build", 'tools', 'judging, ms'], rows)];
  });
}
