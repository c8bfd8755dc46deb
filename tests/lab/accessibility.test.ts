import AxeBuilder from '@axe-core/playwright';
import { SCENARIOS } from '../../lab/scenarios.js';
import { VIEW_NAMES } from '../../lab/settings.js';
import { openLab, playSteps } from '../../scripts/lab-page.ts';
import { compatUnless, expect, test } from '../support/fixtures.ts';
import { button, flightsOnScreen, lastTurn, press, takeLesson } from '../support/lab.ts';

/** Brings a view to its fullest state. */
const FILL = {
  async lab(page) {
    await playSteps(page, [...SCENARIOS.addThenRead, ...SCENARIOS.seatMap.slice(0, 2), { call: 'quote_fare' }]);
    for (const summary of await page.locator('[data-tool=select_seat] summary, .call-form summary').all())
      await summary.click();
  },
  async lessons(page) {
    await takeLesson(page, 'error');
    await page.locator('[data-view=lessons] mark').first().waitFor();
  },
  async compare(page) {
    for (let step = 0; step < SCENARIOS.changeThenRead.length; step++) await page.locator('[data-action=step]').click();
    await page.locator('[data-verdict=wrong]').waitFor();
  },
  async timeline(page) {
    await playSteps(page, SCENARIOS.addThenRead);
    await page.locator('.details .versus').waitFor();
    await page.locator('.details mark').waitFor();
  },
};

const SCREENS = [
  { name: 'a laptop, light, in English', width: 1366, colorScheme: 'light', lang: 'en' },
  { name: 'a phone, dark, in Spanish', width: 360, colorScheme: 'dark', lang: 'es' },
];

for (const view of ['lab', ...VIEW_NAMES]) {
  for (const { name, width, colorScheme, lang } of SCREENS) {
    const tag = compatUnless(lang === 'en' || view === 'lab');
    test(`the ${view} view fits and has no axe violation on ${name}`, { tag }, async ({ page }) => {
      await page.setViewportSize({ width, height: 768 });
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await openLab(page, { hook: 'stale', strict: 1, catch: 0, lang, ...(view !== 'lab' && { view }) });
      if (view !== 'lab') await page.locator(`[data-view=${view}] h2`).first().waitFor();
      await FILL[view]?.(page);
      await page.evaluate(() => scrollTo(0, 0));

      const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    });
  }
}

test('the lab works by keyboard alone, and focus is never dropped', async ({ page }) => {
  await openLab(page);
  async function tabTo(control) {
    while (!(await control.evaluate((element) => element === document.activeElement))) await page.keyboard.press('Tab');
  }
  await tabTo(page.getByRole('radio', { name: 'Contract hook' }));
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('radio', { name: 'Naive hook' })).toBeChecked();

  await tabTo(button(page, 'Add AV-010'));
  await page.keyboard.press('Enter');
  await expect(button(page, 'Add AV-010')).toBeFocused();
  await tabTo(button(page, 'Remove AV-010'));
  await page.keyboard.press('Space');
  await expect(page.getByRole('heading', { name: 'Cart', exact: true })).toBeFocused();
  expect(await flightsOnScreen(page)).toEqual([]);

  await tabTo(button(page, 'Re-read cart'));
  await page.keyboard.press('Enter');
  await expect(lastTurn(page)).toContainText('empty cart');
});

test('a screen reader hears one summary per action', async ({ page }) => {
  await page.clock.install();
  await openLab(page, { hook: 'naive' });
  await page.clock.pauseAt(Date.now() + 50_000);
  const status = page.getByRole('status');
  await expect(status).toContainText('toolchange events: 5.');
  await status.evaluate((element) => {
    window.heard = [];
    const observer = new MutationObserver(() => window.heard.push(element.textContent));
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });

  for (const name of ['Add IB-6584', 'Re-read cart']) {
    await press(page, name);
    await page.clock.runFor(5000);
  }
  await expect
    .poll(() => page.evaluate(() => window.heard))
    .toEqual([
      '<TripCart> commits: 2. registerTool() calls: 9. aborted signals: 4. toolchange events: 13.',
      'No counter moved. IB-6584 · 1 pax · subtotal $742',
    ]);
  await expect(page.locator('[aria-live] [data-counter], [role=status] [data-counter]')).toHaveCount(0);
});
