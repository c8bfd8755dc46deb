import { LOG_CAPACITY } from '../../devtools/meter/log.js';
import { hashToRun } from '../../devtools/meter/run-format.js';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, playSteps, readCounters } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, openLabOn, press } from '../support/lab.ts';

const marks = (page, type) => page.locator(`.scroller .${type}[data-column]`);
const details = (page) => page.locator('.details');

onEachRuntime((runtime) => {
  test(`${runtime}: StrictMode's register, abort, register and late rejection read in order`, async ({ page }) => {
    await openLabOn(page, runtime, { view: 'timeline', strict: 1, catch: 0 });
    await expect(marks(page, 'unhandled')).toHaveCount(5);
    await expect(marks(page, 'toolchange')).toHaveCount(15);
    await expect(page.locator('.scroller .life')).toHaveCount(10);

    const story = [];
    await page.getByRole('group', { name: /Timeline/ }).press('Home');
    for (let column = 0; column < 41; column++) {
      const [name, reason] = await details(page).locator('p').allTextContents();
      if (name.includes('get_cart_items')) story.push(`${name.split(' ·')[0]}: ${reason}`);
      await page.keyboard.press('ArrowRight');
    }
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
  await press(page, 'Add IB-6584', 'Add AV-010');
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

for (const [hook, render, answer] of [
  ['stale', 1, 'empty cart · 1 pax · subtotal $0'],
  ['contract', 4, 'IB-6584, AV-010 · 2 pax · subtotal $2862'],
  ['toolkit', 4, 'IB-6584, AV-010 · 2 pax · subtotal $2862'],
]) {
  test(`${hook}: a call shows which render answered, beside the screen`, async ({ page }) => {
    await openLab(page, { view: 'timeline', hook, strict: 1 });
    await playSteps(page, SCENARIOS.addThenRead);
    await marks(page, 'call').click();
    await expect(details(page)).toContainText(`closure of render ${render}. Its component was on render 4`);
    await expect(details(page).locator('.versus dd')).toHaveText([answer, 'IB-6584, AV-010 · 2 pax · subtotal $2862']);
  });
}

test('past the cap the counters stay exact, and the picture draws only what is in view', { tag: '@compat' }, async ({
  page,
}) => {
  await openLab(page, { runtime: 'shim' });
  const cycles = LOG_CAPACITY / 4;
  await page.evaluate((cycles) => {
    for (let cycle = 0; cycle < cycles; cycle++) {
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

test("a change of language is its commit's cause, and a step of the run", async ({ page }) => {
  await openLab(page, { view: 'timeline', lang: 'es' });
  await press(page, 'Añadir AV-010');
  await page.getByRole('combobox', { name: 'Idioma' }).selectOption('en');
  await expect(details(page)).toContainText(/Commit 3.*Caused by Change language/);
  await press(page, 'Copy link');
  const link = new URL(await page.getByLabel('Link to this run').inputValue());
  expect(hashToRun(link.hash).steps).toEqual([{ action: 'add:AV-010' }, { action: 'language' }]);
});

test('a commit in the midst of two steps is put down to neither, and a form is no call of registerTool', async ({
  page,
}) => {
  await openLab(page, { view: 'timeline' });
  await playSteps(page, SCENARIOS.seatMap);
  await expect(marks(page, 'commit')).toHaveCount(2);
  await marks(page, 'commit').last().click();
  await expect(details(page)).toContainText('React committed a render');
  await expect(details(page)).not.toContainText('Caused by');

  await playSteps(page, [{ action: 'show-forms' }]);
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

test('a tool that comes or goes with its owner is put down to that owner', async ({ page }) => {
  await openLab(page, { view: 'timeline' });
  await playSteps(page, [...SCENARIOS.seatMap, ...SCENARIOS.routeSwap]);
  await expect(marks(page, 'abort')).toHaveCount(5);

  await marks(page, 'abort').first().click();
  await expect(details(page)).toContainText(/select_seat.*React unmounted it.*Caused by Close seat map/);
  await marks(page, 'abort').last().click();
  await expect(details(page)).toContainText('React unmounted it');
  await marks(page, 'register').last().click();
  await expect(details(page)).toContainText('A new owner mounted');
  await press(page, 'Commit 4');
  await expect(details(page)).toContainText(/React unmounted <TripCart> and mounted a new one.*Caused by Change route/);
});
