import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, readCounters, settle } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, holdTimers, hurry, newRun, play, press, skipTime, stopAnimations, tab } from '../support/lab.ts';

const column = (page, hook) => page.locator(`.run[data-hook=${hook}]`);
const events = (page) => page.locator('.run [data-count=toolchange]');

test('side by side plays by itself: one hook is noisy, one is wrong, and two are neither', async ({ page }) => {
  // It starts by itself only for a visitor who hasn't asked for reduced motion.
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await openLab(page);
  await stopAnimations(page);
  await play(page, ['add:KL-741']);
  await hurry(page);
  await tab(page, 'Side by side').click();
  await page.locator('[data-verdict=wrong]').waitFor();
  await expect(page.locator('.verdict')).toHaveText([/Quiet and right/, /Noisy/, /Wrong/, /Quiet and right/]);
  await expect(column(page, 'naive').locator('.chart b')).toHaveText(['5', '13', '21', '29', '37', '45', '45']);
  await expect(column(page, 'naive')).toContainText('The answer matched the screen');
  await expect(column(page, 'stale').locator('.answers dd')).toHaveText([/\$2862/, /empty cart/]);

  // The runs were isolated from the lab's own, which Back returns to.
  await page.goBack();
  await expect(button(page, 'Remove KL-741')).toBeVisible();
  expect(await readCounters(page)).toEqual({ commits: 2, registrations: 5, aborts: 0, toolchange: 5, rejections: 0 });
});

test('two calls at once cost the Naive hook the same, whether or not React renders between their writes', async ({
  page,
}) => {
  await openLab(page, { runtime: 'shim' });
  await holdTimers(page);
  for (const gap of [0, 200]) {
    await newRun(page, { hook: 'naive' }, ['show-bag']);
    for (const wait of [gap, 400 - gap]) {
      await page.evaluate(() => void window.demo.lab.agent.call('add_bag'));
      await expect
        .poll(() => page.evaluate(() => window.demo.lab.useState.getState().log.events.at(-1).type))
        .toBe('closure');
      await settle(page);
      await skipTime(page, wait);
    }
    await settle(page);
    await skipTime(page, gap);
    await expect(page.locator('[data-run-verdict]')).toContainText('The tool add_bag lost a write');
    expect(await readCounters(page)).toMatchObject({ registrations: 7, aborts: 1, toolchange: 8 });
  }
});

test('with reduced motion it waits, and can be stepped, played, paused, started over and switched', async ({
  page,
}) => {
  await openLab(page, { view: 'compare', described: 1 });
  await page.locator('.steps [aria-current]').waitFor();
  await holdTimers(page);
  await press(page, 'Step');
  await expect(page.locator('.verdict')).toHaveText(Array(4).fill(/The description/));
  await expect(page.locator('[data-count=listChanges]')).toHaveText(['1', '1', '0', '1']);
  await page.getByRole('checkbox', { name: 'Subtotal in description' }).uncheck();
  await expect(page.locator('.steps [aria-current] b')).toHaveText('0');
  await expect(events(page)).toHaveText(['5', '5', '5', '5']);

  await press(page, 'Step');
  await expect(events(page)).toHaveText(['5', '13', '5', '5']);
  await press(page, 'Step');
  await expect(events(page)).toHaveText(['5', '21', '5', '5']);
  await press(page, 'Play');
  await skipTime(page, 700);
  await expect(events(page)).toHaveText(['5', '29', '5', '5']);
  await press(page, 'Pause');
  await skipTime(page, 2000);
  await press(page, 'Step');
  await expect(page.locator('.steps [aria-current]')).toHaveText('4 Add passenger');

  await press(page, 'Start over');
  await expect(events(page)).toHaveText(['5', '5', '5', '5']);
  await page.getByRole('checkbox', { name: 'StrictMode' }).check();
  await expect(events(page)).toHaveText(['15', '15', '15', '5']);
});

test('it offers every scenario, and follows the StrictMode and catch switches', { tag: '@compat' }, async ({
  page,
}) => {
  test.slow();
  await openLab(page, { view: 'compare', strict: 1, catch: 0 });
  await expect(page.locator('.run [data-count=rejections]')).toHaveText(['5', '5', '5', '0']);
  await page.getByRole('checkbox', { name: 'StrictMode' }).uncheck();

  for (const [name, steps] of Object.entries(SCENARIOS)) {
    await page.getByRole('combobox', { name: 'Scenario' }).selectOption(name);
    await expect(page.locator('.steps li')).toHaveCount(steps.length + 1);
    await expect(page.locator('.steps [aria-current] b')).toHaveText('0');
    // Presses wait for each other, so none is lost.
    await page.locator('[data-action=step]').evaluate((step, count) => {
      for (let press = 0; press < count; press++) step.click();
    }, steps.length);
    await expect(page.locator('.steps [aria-current] b')).toHaveText(`${steps.length}`);
    await expect(column(page, 'toolkit').locator('.verdict'), name).toContainText('Quiet');
    await expect(button(page, 'Step')).toBeDisabled();
    if (name === 'seatMap') await expect(column(page, 'toolkit').locator('.answers')).toContainText('"seat":"12A"');
    if (name === 'twoCallsAtOnce') {
      await expect(page.locator('.verdict')).toHaveText([
        /Lost a write/,
        /Lost a write/,
        /Lost a write/,
        /no write lost/,
      ]);
      await expect(column(page, 'contract')).toContainText('The tool add_bag lost a write: 2 bags booked, 1 counted.');
      await expect(column(page, 'naive').locator('[data-count]')).toHaveText(['1', '7', '1', '8', '0', '1']);
    }
  }
});
