// Under Fast Refresh, which has a DevTools hook of its own.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { createServer } from 'vite';
import { ROOT } from '../../node/paths.ts';
import { expect, test } from '../support/fixtures.ts';
import { collectComplaints, findingsOf, panelOf, pressFindStale } from '../support/inspector.ts';
import { builtNextExample, installNextExample, startNext } from '../support/next-example.ts';
import { INSTALL_TIMEOUT, manifest, oncePerRun } from '../support/packed.ts';
import { REACT_18 } from '../support/react-18.ts';
import { CORRECT_COMPONENTS, countUp, STALE_COMPONENTS, staleComponents, toolOf } from '../support/stale-app.ts';
import { lineOf, watchOn } from '../support/watch/app.ts';

const COMPONENTS = [...STALE_COMPONENTS, ...CORRECT_COMPONENTS];
const STALE_HOOK_CALL = "useStaleWebMCPTool(reader('stale_hook'";

/** The first load waits for the dev server to compile, and a click before hydration would be lost. */
async function countUpOnceReady(page) {
  await expect(panelOf(page).locator('[data-tool="toolkit"]')).toBeVisible({ timeout: 120_000 });
  await countUp(page);
}

async function expectTheButtonToFind(page, url, place, moreFresh = []) {
  await page.goto(url);
  await countUpOnceReady(page);
  await pressFindStale(page);
  const freshCount = CORRECT_COMPONENTS.length + moreFresh.length;
  await expect(panelOf(page)).toContainText(`${STALE_COMPONENTS.length} stale, ${freshCount} up to date`);
  await expect(findingsOf(page, 'stale').filter({ hasText: '<StaleHook>' })).toContainText(place.replace(/:$/, ''));
  await expect(panelOf(page)).not.toContainText('mounted late');
}

async function expectFindStaleToFind(page, url, place, moreFresh = []) {
  const tools = await watchOn('shim', page, url);
  await countUpOnceReady(page);
  const counts = await tools.counts();
  const { stale, fresh } = await tools.freshness();
  expect(fresh.sort()).toEqual([...CORRECT_COMPONENTS.map(toolOf), ...moreFresh].sort());
  expect(stale.map(({ component }) => component).sort()).toEqual([...STALE_COMPONENTS].sort());
  expect(stale.find(({ tool }) => tool === 'stale_hook').place).toContain(place);
  expect(await tools.counts()).toEqual(counts);
  return tools;
}

async function startVite(files, alias) {
  // Vite doesn't watch a folder named test-results, so the app is elsewhere.
  const root = await oncePerRun(`vite-${randomUUID()}`, async (folder) => {
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  });
  const server = await createServer({
    root,
    cacheDir: join(root, '.cache', 'node_modules', '.vite'),
    logLevel: 'error',
    plugins: [react()],
    resolve: { alias: { ...alias, '@lab': ROOT } },
    server: { host: '127.0.0.1', port: 0, fs: { allow: [root, ROOT] } },
  });
  await server.listen();
  return { root, url: server.resolvedUrls.local[0], close: () => server.close() };
}

for (const [version, alias] of Object.entries({ 18: REACT_18, 19: {} })) {
  test(`Vite, React ${version}: the button and findStale() agree, and a hot fix ends the finding`, async ({
    page,
    context,
  }) => {
    test.slow();
    const source = staleComponents(COMPONENTS, '@lab');
    const files = {
      'index.html':
        '<!doctype html><title>App</title><div id="root"></div><script type="module" src="main.jsx"></script>',
      'App.jsx': source,
      'main.jsx': `import { StrictMode } from 'react';
        import { createRoot } from 'react-dom/client';
        import { mountInspector } from '@lab/dist/inspector.js';
        import App from './App.jsx';
        if (import.meta.env.DEV) mountInspector();
        createRoot(document.getElementById('root')).render(<StrictMode><App /></StrictMode>);`,
    };
    const { root, url, close } = await startVite(files, alias);
    try {
      const place = lineOf(source, STALE_HOOK_CALL, 'App.jsx');
      await expectTheButtonToFind(await context.newPage(), url, place);
      const tools = await expectFindStaleToFind(page, url, place);

      writeFileSync(join(root, 'App.jsx'), source.replace(STALE_HOOK_CALL, STALE_HOOK_CALL.replace('Stale', '')));
      await expect(panelOf(page).locator('[data-tool="stale_hook"]')).toContainText(/registered ×[34]/);
      expect((await tools.freshness()).fresh).toContain('stale_hook');
      await expect(findingsOf(page, 'churn').filter({ hasText: 'stale_hook' })).toHaveCount(0);
    } finally {
      await close();
    }
  });
}

test.describe('examples/next', () => {
  test.describe.configure({ mode: 'default', timeout: INSTALL_TIMEOUT });
  const source = `'use client';${staleComponents(COMPONENTS, '../../node_modules/webmcp-lab')}`;
  const withStalePage = () =>
    oncePerRun('next-dev', async (folder) => {
      const peers = ['use-webmcp-tool', 'usewebmcp', 'zustand'];
      await installNextExample(folder, ...peers.map((name) => `${name}@${manifest.devDependencies[name]}`));
      mkdirSync(join(folder, 'app', 'stale'));
      writeFileSync(join(folder, 'app', 'stale', 'page.jsx'), source);
    });

  test('next dev: the inspector is there, and it and findStale() find the stale tools', async ({ page, context }) => {
    const { url, close } = await startNext(await withStalePage(), 'dev');
    try {
      const plain = await context.newPage();
      const complaints = collectComplaints(plain);
      await plain.goto(url);
      await expect(panelOf(plain).locator('[data-tool="add_flight"]')).toContainText('registered ×1');
      await pressFindStale(plain);
      await expect(panelOf(plain)).toContainText('0 stale, 1 up to date');
      expect(complaints).toEqual([]);

      const place = lineOf(source, STALE_HOOK_CALL, 'app/stale/page.jsx');
      await expectTheButtonToFind(plain, `${url}/stale`, place, ['get_cart']);
      await expectFindStaleToFind(page, `${url}/stale`, place, ['get_cart']);
    } finally {
      await close();
    }
  });

  test('the production build holds none of the inspector', { tag: '@slow' }, async () => {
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
});
