import { SCENARIOS } from '../../lab/scenarios.js';
import { VIEW_NAMES } from '../../lab/settings.js';
import { openLab, settle } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import {
  button,
  findViolations,
  flightsOnScreen,
  holdTimers,
  lastTurn,
  newRun,
  play,
  skipTime,
  takeLesson,
} from '../support/lab.ts';

const VIEWS = ['lab', ...VIEW_NAMES];
const FAULTY = { hook: 'stale', strict: true, catch: false };

/** Brings a view to its fullest state. */
const FILL = {
  async lab(page) {
    await play(page, [...SCENARIOS.addThenRead, ...SCENARIOS.seatMap.slice(0, 2), { call: 'quote_fare' }]);
    await page.locator('[data-tool=select_seat] summary').dispatchEvent('click');
    await page.locator('.call-form summary').dispatchEvent('click');
  },
  async lessons(page) {
    await takeLesson(page, 'error');
    await page.locator('[data-view=lessons] mark').first().waitFor();
  },
  async compare(page) {
    await page.locator('.steps [aria-current]').waitFor();
    for (const _ of SCENARIOS.changeThenRead) await page.locator('[data-action=step]').dispatchEvent('click');
    await page.locator('[data-verdict=wrong]').waitFor();
  },
  async timeline(page) {
    await newRun(page, FAULTY, SCENARIOS.addThenRead);
    await page.locator('.details .versus').waitFor();
    await page.locator('.details mark').waitFor();
  },
};

async function goToView(page, view) {
  await page.locator('.masthead nav a').nth(VIEWS.indexOf(view)).dispatchEvent('click');
  await page
    .locator(view === 'lab' ? '.trip h2' : `[data-view=${view}] h2`)
    .first()
    .waitFor();
}

const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

async function openOn(page, { width, colorScheme, lang }) {
  await page.setViewportSize({ width, height: 768 });
  await page.emulateMedia({ colorScheme });
  await openLab(page, { hook: 'stale', strict: 1, catch: 0, lang });
}

async function checkViews(page, views) {
  for (const view of views) {
    await goToView(page, view);
    await FILL[view]?.(page);
    await page.evaluate(() => scrollTo(0, 0));
    // The cart and the panels beside it are the same in every view, so they are checked with the first screen alone.
    const exclude = view === 'lab' ? [] : ['.trip', '.side', '[data-code]'];
    expect(await findViolations(page, { exclude }), view).toEqual([]);
    expect(await pageWidth(page), view).toBeLessThanOrEqual(page.viewportSize().width);
  }
}

const PHONE = { width: 360, colorScheme: 'dark', lang: 'es' };

test('every view fits and has no axe violation on a laptop, light, in English', async ({ page }) => {
  test.slow();
  await openOn(page, { width: 1366, colorScheme: 'light', lang: 'en' });
  await checkViews(page, VIEWS);
});

test('the first screen fits and has no axe violation on a phone, dark, in Spanish', async ({ page }) => {
  await openOn(page, PHONE);
  await checkViews(page, ['lab']);
});

test('so do the other views, and with large text none scrolls sideways', { tag: '@compat' }, async ({ page }) => {
  test.slow();
  await openOn(page, PHONE);
  await checkViews(page, VIEW_NAMES);

  await page.setViewportSize({ width: 320, height: 700 });
  await page.addStyleTag({ content: 'html { font-size: 28px !important }' });
  await newRun(page, { hook: 'naive' });
  for (const view of VIEWS) {
    await goToView(page, view);
    await expect.poll(() => pageWidth(page), view).toBeLessThanOrEqual(320);
  }
});

test('the lab works by keyboard alone, and focus is never dropped', async ({ page }) => {
  await openLab(page);
  async function tabTo(control) {
    const target = await control.elementHandle();
    while (!(await target.evaluate((element) => element === document.activeElement))) await page.keyboard.press('Tab');
  }
  await tabTo(page.getByRole('radio', { name: 'Contract hook' }));
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('radio', { name: 'Naive hook' })).toBeChecked();
  await settle(page);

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
  await openLab(page, { hook: 'naive' });
  const status = page.getByRole('status');
  await expect(status).toContainText('toolchange events: 5.');
  await holdTimers(page);
  await status.evaluate((element) => {
    window.heard = [];
    const observer = new MutationObserver(() => window.heard.push(element.textContent));
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });

  for (const step of ['add:IB-6584', { call: 'get_cart_items' }]) {
    await play(page, [step]);
    await skipTime(page, 5000);
  }
  await expect
    .poll(() => page.evaluate(() => window.heard))
    .toEqual([
      '<TripCart> commits: 2. registerTool() calls: 9. aborted signals: 4. toolchange events: 13.',
      'No counter moved. IB-6584 · 1 pax · subtotal $742',
    ]);
  await expect(page.locator('[aria-live] [data-counter], [role=status] [data-counter]')).toHaveCount(0);
});
