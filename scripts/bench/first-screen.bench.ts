// How long until the lab can be used, beside a bare React page on the same import map and server.
import type { Browser } from '@playwright/test';
import { localImportMap } from '../../cli/import-map.ts';
import { formatTable } from '../../common/node/table.ts';
import { inChromium } from './pages.ts';
import { formatRatio, formatSpread, interleave, roundsOr } from './rounds.ts';

const ROUNDS = roundsOr(31);
const SETTLE_MS = 1000;

const BARE_PAGE = `<!doctype html><title>Bare</title><link rel="icon" href="data:,">
<script type="importmap">${localImportMap('/')}</script><div id="root"></div>
<script type="module">
  import { createElement } from 'react';
  import { createRoot } from 'react-dom/client';
  createRoot(document.getElementById('root')).render(createElement('button', null, 'Add'));
</script>`;

/** Runs in the page: notes the end of the first frame in which every selector matches. */
const noteWhenUsable = (selectors: string[]) => `
  window.usableAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!${JSON.stringify(selectors)}.every((selector) => document.querySelector(selector))) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });`;

/** A first visit: a new profile, with nothing cached. */
async function timeToUsable(browser: Browser, url: string, selectors: string[]) {
  await using page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(noteWhenUsable(selectors));
  // A new profile starts processes of its own, which would compete with either page for the cores.
  await page.waitForTimeout(SETTLE_MS);
  await page.goto(url, { waitUntil: 'commit' });
  return await page.evaluate<number>('window.usableAt');
}

export const run = () =>
  inChromium({ files: { bare: BARE_PAGE } }, async (browser, url) => {
    const { bare, lab } = await interleave(['bare', 'lab'], ROUNDS, (name) =>
      name === 'bare'
        ? timeToUsable(browser, `${url}bare`, ['button'])
        : timeToUsable(browser, url, ['[data-action^=add]', '[data-counter]']),
    );
    const row = [formatSpread(bare, 0), formatSpread(lab, 0), formatRatio(lab, bare)];
    return [formatTable(['bare React page, ms', 'the lab, ms', 'ratio'], [row])];
  });
