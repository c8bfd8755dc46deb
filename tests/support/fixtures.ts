import { test as base, expect } from '@playwright/test';
import { localImportMap } from '../../scripts/import-map.ts';
import { serveLab } from '../../scripts/serve.ts';

export { expect };

export const RUNTIMES = ['shim', 'native'];

export const test = base.extend({
  /** The lab's server, one per worker, on a free port. */
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serveLab();
      await use(server);
      server.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, use) => use(server.url),
});

/** An empty page on the lab's origin, where `import('react')` and `import('/webmcp-shim.js')` work. */
export async function openBlankPage(page) {
  const body = `<!doctype html><html lang="en"><title>Blank</title><link rel="icon" href="data:,">
    <script type="importmap">${localImportMap('/')}</script><body></body></html>`;
  await page.route('**/blank.html', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('/blank.html');
}

/** Call on a loaded page, before a shim is installed. */
export async function skipWithoutNative(page) {
  const isNative = await page.evaluate(() => `${globalThis.ModelContext}`.includes('[native code]'));
  test.skip(!isNative, 'this browser has no native WebMCP (Chromium 156 has). Point CHROME_PATH at one that does.');
}
