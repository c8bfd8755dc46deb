// Drives the real lab from outside, for the tests, the numbers and the video.
import type { Page } from '@playwright/test';
import type { Counts, Step } from '../devtools/meter/types.ts';
import type { Lab } from '../lab/lab.js';
import type { Settings } from '../lab/settings.js';

declare const window: { demo?: { lab: Lab } };

export type LabParams = Record<string, string | number>;

/** Waits until the lab has no switch queued and the browser has announced every change. */
export const settle = (page: Page) => page.evaluate(() => window.demo?.lab.settled());

/** `labUrl` may be relative to the page's base URL. */
export async function openLab(page: Page, params: LabParams = {}, labUrl = './') {
  const search = new URLSearchParams(Object.entries(params).map(([key, value]) => [key, `${value}`]));
  await page.goto(`${labUrl}?${search}`);
  await page.locator('[data-counter=commits]').waitFor({ state: 'attached' });
  await settle(page);
}

/** Starts a new run without loading the page again. */
export const restartLab = (page: Page, changes: Partial<Settings>) =>
  page.evaluate((changes) => window.demo?.lab.restart(changes), changes);

/** The five counters, as the page shows them. */
export async function readCounters(page: Page): Promise<Counts> {
  await settle(page);
  const shown = await page
    .locator('[data-counter]')
    .evaluateAll((counters) => counters.map((counter) => [counter.dataset.counter, Number(counter.textContent)]));
  return Object.fromEntries(shown);
}

/** Plays a step with a real click if it has a button. Other steps go through the lab's own player. */
export async function playStep(page: Page, step: Step) {
  const control = 'action' in step && !step.during && page.locator(`.trip [data-action="${step.action}"]`);
  if (!control || (await control.count()) === 0) return page.evaluate((step) => window.demo?.lab.playStep(step), step);
  await control.click();
  await settle(page);
}

export async function playSteps(page: Page, steps: readonly Step[]) {
  for (const step of steps) await playStep(page, step);
}
