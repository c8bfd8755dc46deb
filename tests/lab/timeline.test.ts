import { LOG_CAPACITY } from '../../devtools/meter/log.js';
import { hashToRun } from '../../devtools/meter/run-format.js';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, copyLink, newRun, openLabOn, play, press } from '../support/lab.ts';

const marks = (page, type) => page.locator(`.scroller .${type}[data-column]`);
const details = (page) => page.locator('.details');

onEachRuntime((runtime) => {
  test(`${runtime}: StrictMode's register, abort, register and late rejection read in order`, async ({ page }) => {
    await openLabOn(page, runtime, { view: 'timeline', strict: 1, catch: 0 });
    await expect(marks(page, 'unhandled')).toHaveCount(5);
    await expect(marks(page, 'toolchange')).toHaveCount(15);
    await expect(page.locator('.scroller .life')).toHaveCount(10);

    const scroller = page.getByRole('group', { name: /Timeline/ });
    await scroller.press('Home');
    await scroller.press('ArrowRight');
    const story = await scroller.evaluate(async (scroller) => {
      const story = [];
      for (let column = 1; column < 41; column++) {
        const [name, reason] = [...document.querySelectorAll('.details p')].map(({ textContent }) => textContent);
        if (name.includes('get_cart_items')) story.push(`${name.split(' ·')[0]}: ${reason}`);
        scroller.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
        // React renders a key's update in a microtask.
        await null;
      }
      return story;
    });
    expect(story).toEqual([
      expect.stringMatching(/^Register: The tool’s owner appeared/),
      expect.stringMatching(/^Abort: StrictMode cleaned/),
      expect.stringMatching(/^Register: StrictMode ran the effect a second time/),
      expect.stringMatching(/^Rejection: The signal was aborted before/),
      expect.stringMatching(/^Unhandled rejection: Nobody caught/),
    ]);
  });
});

test('a picked event shows its chain of causes, the moment, and the real source', async ({ page }) => {
  await openLab(page, { view: 'timeline', hook: 'naive' });
  await play(page, ['add:IB-6584', 'add:AV-010']);
  await expect(marks(page, 'toolchange')).toHaveCount(21);
  await marks(page, 'toolchange').nth(9).click();

  await button(page, 'Register · get_cart_items').click();
  await expect(details(page)).toContainText('The same contract again');
  await expect(details(page).locator('.moment dd')).toHaveText([
    '2',
    '6',
    '4',
    '5',
    '0',
    'IB-6584 · 1 pax · subtotal $742',
  ]);
  await expect(details(page).locator('pre')).toContainText('export function useNaiveWebMCPTool(tool)');
  await expect(details(page).locator('mark')).toContainText('.registerTool(');
  await press(page, 'Commit 2');
  await details(page).getByRole('button', { name: 'Add IB-6584' }).click();
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', '12 of 47: Add IB-6584');
});

test('a call shows which render answered, beside the screen', async ({ page }) => {
  await openLab(page, { view: 'timeline' });
  for (const [hook, render, answer] of [
    ['stale', 1, 'empty cart · 1 pax · subtotal $0'],
    ['contract', 4, 'IB-6584, AV-010 · 2 pax · subtotal $2862'],
    ['toolkit', 4, 'IB-6584, AV-010 · 2 pax · subtotal $2862'],
  ]) {
    await newRun(page, { hook, strict: true }, SCENARIOS.addThenRead);
    await marks(page, 'call').click();
    await expect(details(page)).toContainText(`closure of render ${render}. Its component was on render 4`);
    await expect(details(page).locator('.versus dd')).toHaveText([answer, 'IB-6584, AV-010 · 2 pax · subtotal $2862']);
  }
});

test('past the cap the counters stay exact, and the picture draws only what is in view', { tag: '@compat' }, async ({
  page,
}) => {
  await openLab(page, { runtime: 'shim' });
  const cycles = LOG_CAPACITY / 5 + 50;
  await page.evaluate((cycles) => {
    // Most of the log is written at once, since each real event costs a render. The real ones go past the cap.
    const { log } = window.demo.lab.useState.getState();
    const written = cycles - 100;
    for (let registration = 1e6; registration < 1e6 + written; registration++) {
      const tool = { tool: 'busy', registration };
      log.append({ type: 'register', ...tool, contract: '{}', replaces: 0 });
      log.append({ type: 'abort', ...tool });
      log.append({ type: 'rejection', ...tool, reason: 'AbortError', refused: false });
      log.append({ type: 'toolchange' });
      log.append({ type: 'toolchange' });
    }
    for (let cycle = written; cycle < cycles; cycle++) {
      const controller = new AbortController();
      const tool = { name: 'busy', description: 'Comes and goes.', execute() {} };
      window.demo.modelContext.registerTool(tool, { signal: controller.signal }).catch(() => {});
      controller.abort();
    }
  }, cycles);
  expect(await readCounters(page)).toMatchObject({
    registrations: 5 + cycles,
    aborts: cycles,
    toolchange: 5 + 2 * cycles,
  });

  await page.getByRole('link', { name: 'Timeline' }).click();
  await expect(page.getByText(`keeps the first ${LOG_CAPACITY} of ${11 + 5 * cycles} events`)).toBeVisible();
  await page.getByRole('slider').fill('10000');
  await expect(page.locator('.scroller [data-column="10000"]')).toBeInViewport();
  expect(await page.locator('.scroller svg *').count()).toBeLessThan(200);

  await press(page, 'Copy link');
  await expect(page.getByText('too long for a link')).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save run')]);
  await page.locator('input[type=file]').setInputFiles(await download.path());
  await expect(page.getByRole('heading', { name: 'Saved log: contract' })).toBeVisible();
  await expect(page.getByText(`${LOG_CAPACITY} of ${LOG_CAPACITY}`, { exact: true })).toBeVisible();
});

test('each commit and each tool that comes or goes is put down to its true cause, or to none', async ({ page }) => {
  await openLab(page, { view: 'timeline', lang: 'es' });
  await play(page, ['add:AV-010']);
  await page.getByRole('combobox', { name: 'Idioma' }).selectOption('en');
  await expect(details(page)).toContainText(/Commit 3.*Caused by Change language/);
  expect(hashToRun(new URL(await copyLink(page)).hash).steps).toEqual([
    { action: 'add:AV-010' },
    { action: 'language' },
  ]);

  // This commit comes in the midst of two steps.
  await newRun(page, {}, SCENARIOS.seatMap);
  await expect(marks(page, 'commit')).toHaveCount(2);
  await marks(page, 'commit').last().click();
  await expect(details(page)).toContainText('React committed a render');
  await expect(details(page)).not.toContainText('Caused by');

  await play(page, SCENARIOS.routeSwap);
  await expect(marks(page, 'abort')).toHaveCount(5);

  await marks(page, 'abort').first().click();
  await expect(details(page)).toContainText(/select_seat.*React unmounted it.*Caused by Close seat map/);
  await marks(page, 'abort').last().click();
  await expect(details(page)).toContainText('React unmounted it');
  await marks(page, 'register').last().click();
  await expect(details(page)).toContainText('A new owner mounted');
  await press(page, 'Commit 4');
  await expect(details(page)).toContainText(/React unmounted <TripCart> and mounted a new one.*Caused by Change route/);

  await play(page, ['show-forms']);
  // The two forms' tools arrive in either order, and the plain one may be late.
  async function readLastTwo() {
    const texts = [];
    for (const index of [-1, -2]) {
      await marks(page, 'register').nth(index).click();
      texts.push(await details(page).textContent());
    }
    return texts;
  }
  await expect
    .poll(readLastTwo)
    .toContainEqual(expect.stringMatching(/save_with_plain_form.*The browser found a <form>/));
});
