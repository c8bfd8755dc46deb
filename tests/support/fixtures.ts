import { expect } from '@playwright/test';
import serveFiles from 'http-server/lib/core/index.js';
import { localImportMap } from '../../cli/import-map.ts';
import { answerForLab, serveLab } from '../../cli/lab-server.ts';
import { ROOT } from '../../common/node/paths.ts';
import { whyNotNative } from '../../scripts/native.ts';
import { answerWithBundle, BUNDLED } from './bundled.ts';
import { test as base } from './warm-page.ts';

export { expect };

export const RUNTIMES = ['shim', 'native'];

/** One more runtime, which `openLabOn` and `watchOn` know: the shim as it plays Chrome 160. */
export const SHIM_160 = 'shim 160';

/** The tag of a test in a loop. One round covers the feature in `npm test`, and the others are repeats. */
export const compatUnless = (isMainCase) => (isMainCase ? [] : '@compat');

/**
 * Declares tests once for each runtime. Every Chromium can run them on the shim, so `npm test` does that, and the
 * repeats on other runtimes are left to `npm run test:compat`.
 */
export function onEachRuntime(declareTests, runtimes = RUNTIMES) {
  for (const runtime of runtimes) {
    if (runtime === 'shim') declareTests(runtime);
    else test.describe('@compat', () => declareTests(runtime));
  }
}

export const onEachRuntimeAnd160 = (declareTests) => onEachRuntime(declareTests, [...RUNTIMES, SHIM_160]);

const BLANK_PAGE = `<!doctype html><html lang="en"><title>Blank</title><link rel="icon" href="data:,">
  <script type="importmap">${localImportMap('/')}</script><body></body></html>`;

// No file changes during a run, so a page that is kept for the next test may keep its scripts and styles too.
const answerWithCachedFile = serveFiles({ root: ROOT, cache: 'max-age=3600', gzip: false });

/** The blank page is served, not routed: with any route, each of a page's requests makes a trip through Playwright. */
function answerForTests(request, response) {
  if (request.url.startsWith(BUNDLED)) return answerWithBundle(request, response);
  if (/\.(js|css)$/.test(request.url)) return answerWithCachedFile(request, response);
  if (request.url !== '/blank.html') return answerForLab(request, response);
  response.writeHead(200, { 'content-type': 'text/html' }).end(BLANK_PAGE);
}

export const test = base.extend({
  /** The lab's server, one per worker, on a free port. */
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serveLab(0, answerForTests);
      await use(server);
      server.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, use) => use(server.url),
});

/** An empty page on the lab's origin, where `import('react')` and `import('/webmcp-shim.js')` work. */
export async function openBlankPage(page) {
  await page.goto('/blank.html');
}

/** Stops the installed clock where it is. `pauseAt` alone fails if the time that it is given has passed on arrival. */
export async function pauseClock(page) {
  const now = Date.now();
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now);
  await page.clock.setSystemTime(now);
}

/** Makes this a browser without WebMCP. Call it before `watchTools`, and before the page loads. */
export const removeNative = (page) =>
  page.addInitScript(() => {
    delete Document.prototype.modelContext;
    delete Navigator.prototype.modelContext;
    delete window.ModelContext;
  });

/** Skips unless the browser has the WebMCP that the tests describe. Call on a loaded page, before a shim is installed. */
export async function skipWithoutNative(page) {
  const reason = await whyNotNative(page);
  test.skip(Boolean(reason), reason);
}

/** For a test that takes the browser's WebMCP if there is one and the shim if not, and that an older one would fail. */
export async function skipWithOldNative(page) {
  await openBlankPage(page);
  if (await page.evaluate(() => 'modelContext' in document)) await skipWithoutNative(page);
}

/** The name of the error that a caller gets when `execute` throws, as a pattern. It changed at some point after 156. */
export function thrownErrorName(runtime, browser) {
  if (runtime === SHIM_160) return 'OperationError';
  const isAfter156 = runtime === 'native' && Number.parseInt(browser.version(), 10) > 156;
  return isAfter156 ? '(Unknown|Operation)Error' : 'UnknownError';
}
