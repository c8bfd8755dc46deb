// Under the dev servers, whose Fast Refresh has a DevTools hook of its own.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../../support/fixtures.ts';
import { installNextExample, startNext } from '../../../support/next-example.ts';
import { INSTALL_TIMEOUT, oncePerRun } from '../../../support/packed.ts';
import { REACT_18 } from '../../../support/react-18.ts';
import { appOf, EXPECTED, FRESH, STALE, UNJUDGED } from '../../../support/stale/components.ts';
import { open, verdictsIn } from '../../../support/stale/visit.ts';
import { test } from '../../../support/vite.ts';
import { countTo, lineOf } from '../../../support/watch/app.ts';

const COMPONENTS = STALE + FRESH + UNJUDGED;
const IMPORTING = `
  function Importing() {
    useWebMCPTool(tool('imported_literal', () => FARES));
    useWebMCPTool(tool('imported_variable', () => sold));
  }`;

async function expectEveryVerdict(page, url, source, file) {
  const tools = await open(page, url, Object.keys(EXPECTED));
  await countTo(page, 2);
  const report = await tools.freshness();
  // A dev server may reload the page, which adds a scan. With two scans this tool is seen to follow a change.
  expect(verdictsIn(report)).toMatchObject({ ...EXPECTED, subscribes: expect.stringMatching(/unproven|fresh/) });
  const { place } = report.stale.find(({ tool }) => tool === 'missing_dependency');
  expect(place).toContain(lineOf(source, 'The stale read', file));
  return tools;
}

for (const [version, alias] of Object.entries({ 18: REACT_18, 19: {} })) {
  test(`Vite, React ${version}: the verdicts hold, and a hot reload ends a mended one and leaks nothing`, async ({
    page,
    serveWithVite,
  }) => {
    const source = appOf(COMPONENTS + IMPORTING, { lab: '@lab', imports: "import { FARES, sold } from './data.js';" });
    const files = {
      'App.jsx': source,
      'data.js': 'export const FARES = [10, 20]; export let sold = 0; export const sell = () => sold++;',
      'main.jsx': `import { StrictMode } from 'react';
        import { createRoot } from 'react-dom/client';
        import App from './App.jsx';
        createRoot(document.getElementById('root')).render(<StrictMode><App /></StrictMode>);`,
    };
    const { url, write } = await serveWithVite(files, alias);

    const tools = await expectEveryVerdict(page, url, source, 'App.jsx');
    // A changed list of hooks makes Fast Refresh remount the component.
    const edited = source
      .replace("useStaleWebMCPTool(tool('stale_hook'", "useWebMCPTool(tool('stale_hook'")
      .replace('return items.length; //', 'return items.length + 1; //')
      .replace("tool('callback', useCallback(() => count,", "tool('callback', useCallback(() => count + 1,")
      .replace("tool('in_memo', () => count", "tool('in_memo', () => count + 1")
      .replace("useEffect(() => void register('never_withdrawn', () => count), [count]);", 'return <p>Edited</p>;');
    write('App.jsx', edited);
    await page.getByText('Edited').waitFor();
    await page.getByRole('button', { name: 'Count 2' }).click();
    const verdicts = verdictsIn(await tools.freshness());
    expect(verdicts).toMatchObject({ stale_hook: 'fresh', derived: 'stale' });
    expect(verdicts).toMatchObject({ imported_literal: 'fresh', imported_variable: 'unproven' });
    // The reload has run their effects again, which proves nothing.
    expect(verdicts).toMatchObject({ module_variable: 'unproven', has_an_id: 'unproven' });
    // Under StrictMode, Fast Refresh may leave the old handler running.
    for (const tool of ['missing_dependency', 'callback', 'in_memo']) expect(verdicts[tool]).toMatch(/stale|outdated/);
    expect(await page.evaluate('__webmcpLabClosures.isOrphaned("never_withdrawn")')).toBe(false);
  });
}

test('next dev: the verdicts hold, and a crash is noticed behind the boundary that Next.js adds', async ({ page }) => {
  test.setTimeout(INSTALL_TIMEOUT);
  const crashing = `function Crashing({ count }) { if (count > 2) throw new Error('Too many'); }`;
  const source = `'use client';${appOf(COMPONENTS + crashing, { lab: '../../node_modules/webmcp-lab' })}`;
  const folder = await oncePerRun('next-dev-closures', async (folder) => {
    await installNextExample(folder);
    mkdirSync(join(folder, 'app', 'stale'));
    writeFileSync(join(folder, 'app', 'stale', 'page.jsx'), source);
  });
  const { url, close } = await startNext(folder, 'dev');
  try {
    const tools = await expectEveryVerdict(page, `${url}/stale`, source, 'app/stale/page.jsx');
    await page.getByRole('button', { name: 'Count 2' }).click();
    const crash = { kind: 'crashed', message: expect.stringContaining('Too many') };
    await expect.poll(tools.problems).toContainEqual(expect.objectContaining(crash));
  } finally {
    await close();
  }
});
