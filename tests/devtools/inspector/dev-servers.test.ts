import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { expect } from '../../support/fixtures.ts';
import { findingsOf, panelOf } from '../../support/inspector.ts';
import { builtNextExample } from '../../support/next-example.ts';
import { INSTALL_TIMEOUT } from '../../support/packed.ts';
import { test } from '../../support/vite.ts';
import { countTo } from '../../support/watch/app.ts';

const component = (name, hook, more) => `import { ${hook} } from '@lab/use-webmcp-tool.js';
  export default function Tool() {
    ${hook}({ name: '${name}', description: 'A tool.', execute() {}, ${more} });
    return <p>${name} ${hook}</p>;
  }`;

const FILES = {
  'Churns.jsx': component('churns', 'useNaiveWebMCPTool', ''),
  'Hinted.jsx': component('hinted', 'useWebMCPTool', "annotations: { readOnlyHint: 'yes' }"),
  'main.jsx': `import { useState } from 'react';
    import { createRoot } from 'react-dom/client';
    import { mountInspector } from '@lab/dist/inspector.js';
    import { installShim } from '@lab/webmcp-shim.js';
    import Churns from './Churns.jsx';
    import Hinted from './Hinted.jsx';
    installShim();
    mountInspector();
    function App() {
      const [count, setCount] = useState(0);
      return <><button onClick={() => setCount(count + 1)}>Count {count}</button><Churns /><Hinted /></>;
    }
    createRoot(document.getElementById('root')).render(<App />);`,
};

test('under Vite, a hot reload retires the findings that it has mended, in the panel and the report', async ({
  page,
  serveWithVite,
}) => {
  const { url, write } = await serveWithVite(FILES);

  const tools = await watchTools(page);
  const kinds = async () => (await tools.problems()).map(({ kind }) => kind).sort();
  await page.goto(url);
  await countTo(page, 2);
  await expect(panelOf(page)).toContainText('2 findings');
  expect(await kinds()).toEqual(['bad-hint', 'churn']);

  write('Churns.jsx', component('churns', 'useWebMCPTool', ''));
  await expect(findingsOf(page, 'churn')).toHaveCount(0);
  expect(await kinds()).toEqual(['bad-hint']);
  write('Hinted.jsx', FILES['Hinted.jsx'].replace('<p>', '<p>edited '));
  await page.getByText('edited').waitFor();
  await expect(findingsOf(page, 'bad-hint')).toContainText('×2');

  write('Hinted.jsx', FILES['Hinted.jsx'].replace("'yes'", 'true'));
  await expect(findingsOf(page, 'bad-hint')).toHaveCount(0);
  expect(await kinds()).toEqual([]);
  await expect(page.getByRole('button', { name: 'Count 2' })).toBeVisible();

  // After a crash there is no mounted root to refresh, so Fast Refresh renders the failed one again.
  const mended = component('churns', 'useWebMCPTool', '');
  write('Churns.jsx', mended.replace('return', "throw new Error('Broken'); return"));
  await expect.poll(kinds).toEqual(['crashed']);
  write('Churns.jsx', mended);
  await page.getByRole('button', { name: 'Count 0' }).waitFor();
  await expect.poll(kinds).toEqual([]);
  await expect(findingsOf(page, 'crashed')).toHaveCount(0);
});

test("a conflict and an unusable spec outlast a hot reload that hasn't mended them", async ({
  page,
  serveWithVite,
}) => {
  const rows = (name, description, text) => `import { useRegisterTool } from '@lab/toolkit/index.js';
    function Row({ id }) {
      useRegisterTool({ name: ${name}, description: 'Removes.', handler: () => id });
    }
    export default function Rows() {
      useRegisterTool({ name: 'vague', description: '${description}', handler() {} });
      return <p><Row id={1} /><Row id={2} />${text}</p>;
    }`;
  const { url, write } = await serveWithVite({
    'Rows.jsx': rows("'remove'", '', 'first'),
    'main.jsx': `import { createRoot } from 'react-dom/client';
      import { WebMCPProvider } from '@lab/toolkit/index.js';
      import Rows from './Rows.jsx';
      createRoot(document.getElementById('root')).render(<WebMCPProvider><Rows /></WebMCPProvider>);`,
  });
  const tools = await watchTools(page);
  async function kindsAt(text) {
    await page.getByText(text).waitFor();
    return (await tools.problems()).map(({ kind }) => kind).sort();
  }
  await page.goto(url);
  expect(await kindsAt('first')).toEqual(['conflict', 'refused']);
  write('Rows.jsx', rows("'remove'", '', 'edited'));
  expect(await kindsAt('edited')).toEqual(['conflict', 'refused']);
  write('Rows.jsx', rows("'remove_' + id", 'A tool.', 'mended'));
  expect(await kindsAt('mended')).toEqual([]);
});

test("Next.js's production build holds none of the inspector", async () => {
  test.setTimeout(INSTALL_TIMEOUT);
  const folder = await builtNextExample();
  const MARKS = /webmcp-lab-inspector|Find stale tools|mountInspector/;
  expect(readFileSync(join(folder, 'node_modules/webmcp-lab/dist/inspector.js'), 'utf8')).toMatch(MARKS);
  const scripts = ['static', 'server']
    .flatMap((part) => readdirSync(join(folder, '.next', part), { recursive: true, withFileTypes: true }))
    .filter(({ name }) => /\.(js|css|html)$/.test(name))
    .map(({ parentPath, name }) => join(parentPath, name));
  const holding = (pattern) => scripts.filter((path) => pattern.test(readFileSync(path, 'utf8')));
  expect(holding(/get_cart/)).not.toEqual([]);
  expect(holding(MARKS)).toEqual([]);
});
