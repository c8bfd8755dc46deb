// How long until the lab can be used, beside a bare React page on the same import map and server.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Browser } from '@playwright/test';
import { localImportMap } from '../../cli/import-map.ts';
import { serveLab } from '../../cli/lab-server.ts';
import { ROOT } from '../../common/node/paths.ts';
import { formatTable } from '../../common/node/table.ts';
import { launchChromium } from '../launch.ts';
import { formatSpread, interleave, ratios } from './rounds.ts';

const ROUNDS = 31;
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
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(noteWhenUsable(selectors));
  // A new profile starts processes of its own, which would compete with either page for the cores.
  await page.waitForTimeout(SETTLE_MS);
  await page.goto(url, { waitUntil: 'commit' });
  const milliseconds = await page.evaluate<number>('window.usableAt');
  await page.close();
  return milliseconds;
}

export async function printResults() {
  // The bare page is a real file, because serving it through a Playwright route would slow it down.
  const folder = await mkdtemp(join(ROOT, 'vendor', 'bare-'));
  await writeFile(join(folder, 'bare.html'), BARE_PAGE);
  const [browser, server] = await Promise.all([launchChromium(), serveLab()]);
  try {
    const { bare, lab } = await interleave(['bare', 'lab'], ROUNDS, (name) =>
      name === 'bare'
        ? timeToUsable(browser, `${server.url}vendor/${basename(folder)}/bare.html`, ['button'])
        : timeToUsable(browser, server.url, ['[data-action^=add]', '[data-counter]']),
    );
    const row = [formatSpread(bare, 0), formatSpread(lab, 0), formatSpread(ratios(lab, bare))];
    console.log(formatTable(['bare React page, ms', 'the lab, ms', 'ratio'], [row]));
  } finally {
    await browser.close();
    server.close();
    await rm(folder, { recursive: true });
  }
}
