import { randomUUID } from 'node:crypto';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { createServer } from 'vite';
import { ROOT } from '../../common/node/paths.ts';
import { test as base } from './fixtures.ts';
import { oncePerRun } from './packed.ts';

const PAGE = '<!doctype html><title>App</title><div id="root"></div><script type="module" src="main.jsx"></script>';

export const test = base.extend({
  /** Serves `{ name: text }` with Vite. The page loads `main.jsx`, `@lab` is this project, and `write` edits a file. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serveWithVite: async ({}, use, testInfo) => {
    testInfo.slow();
    // Vite doesn't watch a folder named test-results, so the app is elsewhere.
    const root = await oncePerRun(`vite-${randomUUID()}`, async (folder) => {
      symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    });
    const write = (name, text) => writeFileSync(join(root, name), text);
    let server;
    await use(async (files, alias = {}) => {
      for (const [name, text] of Object.entries({ 'index.html': PAGE, ...files })) write(name, text);
      server = await createServer({
        root,
        cacheDir: join(root, '.cache', 'node_modules', '.vite'),
        logLevel: 'error',
        plugins: [react()],
        resolve: { alias: { ...alias, '@lab': ROOT } },
        server: { host: '127.0.0.1', port: 0, fs: { allow: [root, ROOT] } },
      });
      return { url: (await server.listen()).resolvedUrls.local[0], write };
    });
    await server?.close();
  },
});
