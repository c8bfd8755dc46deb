import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { VIEW_NAMES } from '../../lab/settings.js';
import { openLab } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, openLabOn, press } from '../support/lab.ts';

const code = (page) => page.locator('[data-code]');
const lit = (page, kind) => code(page).locator(kind ? `[data-lit=${kind}]` : '[data-lit]');
const verdict = (page) => page.locator('[data-run-verdict]');

test.use({ viewport: { width: 1440, height: 900 } });

for (const hook of ['contract', 'naive', 'stale', 'toolkit']) {
  test(`${hook}: its real source fits on a laptop's first screen, highlighted and without types`, async ({ page }) => {
    await openLab(page, { hook });
    const listing = code(page).locator('pre');
    await expect(listing).toHaveCSS('position', 'relative');
    await expect(listing).toBeInViewport({ ratio: 1 });
    expect(
      await listing.evaluate((pre) => [pre.scrollHeight - pre.clientHeight, pre.scrollWidth - pre.clientWidth]),
    ).toEqual([0, 0]);
    await expect(listing.locator('.tok-keyword').first()).toBeVisible();
    await expect(listing).not.toContainText('@param');

    const file = await code(page).getByRole('link').textContent();
    const withoutTypes = readFileSync(join(ROOT, file), 'utf8').replace(/^ *(\/\*\* @|\/\/ biome-ignore).*\n/gm, '');
    const shown = await listing.textContent();
    expect(withoutTypes).toContain(shown);
    if (hook !== 'toolkit') expect(shown).toMatch(/\.registerTool\(.*\.catch\(.*controller\.abort\(\)/s);
    const numbers = await listing.locator('[data-line]').evaluateAll((all) => all.map((it) => Number(it.dataset.line)));
    expect(numbers.length).toBeGreaterThan(10);
    expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  });
}

test('the lines that differ from the Contract hook are marked', async ({ page }) => {
  await openLab(page);
  await expect(code(page)).toContainText('function useWebMCPTool(');
  await expect(code(page).locator('mark')).toHaveCount(0);
  await page.getByRole('radio', { name: 'Stale closure' }).check();
  await expect(code(page).locator('mark').last()).toContainText('}, [modelContext]);');
});

onEachRuntime((runtime) => {
  test(`${runtime}: the Naive hook's lines light up, and the verdict counts the waste`, async ({ page }) => {
    await openLabOn(page, runtime, { hook: 'naive' });
    await expect(verdict(page)).toHaveAttribute('data-run-verdict', 'untested');
    await press(page, 'Add IB-6584', 'Add AV-010');
    await expect(lit(page, 'register').last()).toContainText('.registerTool(');
    await expect(lit(page, 'abort')).toContainText('controller.abort()');
    await expect(lit(page, 'abort')).toHaveAttribute('data-label', 'aborted ×4');
    await expect(verdict(page)).toContainText('8 of 13 registrations told the agent nothing new.');
    await verdict(page).getByRole('link').click();
    await expect(page.getByRole('heading', { name: '2. The Naive hook' })).toBeVisible();
  });

  test(`${runtime}: a stale answer lights its line, and the verdict names both renders`, async ({ page }) => {
    await openLabOn(page, runtime, { hook: 'stale' });
    await press(page, 'Add IB-6584', 'Add AV-010', 'Add passenger', 'Re-read cart');
    await expect(lit(page)).toHaveText([/}, \[modelContext\]\);/]);
    await expect(verdict(page)).toContainText('The last answer came from render 1; the screen shows render 4.');
    await expect(verdict(page).getByRole('link')).toHaveAttribute('href', /lesson=1/);
  });
});

test('a clean run says so and lights nothing, StrictMode included', async ({ page }) => {
  await openLab(page, { strict: 1 });
  await press(page, 'Add IB-6584', 'Re-read cart');
  await expect(verdict(page)).toContainText('A clean run: no registration was wasted');
  await expect(code(page)).toContainText('function useWebMCPTool(');
  await expect(lit(page)).toHaveCount(0);
});

test('without the catch, that line is struck out and the verdict counts the rejections', async ({ page }) => {
  await openLab(page, { strict: 1, catch: 0 });
  await expect(verdict(page)).toContainText('5 rejections went unhandled.');
  await expect(lit(page, 'unhandled')).toContainText('promise.catch(');
  await expect(code(page).locator('[data-off]')).toHaveCount(3);
});

test('the runtime badge closes on Escape, and on a click elsewhere', async ({ page }) => {
  await openLab(page);
  const badge = page.locator('[data-runtime]');
  for (const leave of [() => page.keyboard.press('Escape'), () => page.locator('h1').click()]) {
    await badge.locator('summary').click();
    await expect(badge).toHaveJSProperty('open', true);
    await leave();
    await expect(badge).toHaveJSProperty('open', false);
  }
});

test('a hook whose module is slow to load does not hold up the next choice', async ({ page }) => {
  await page.route('**/toolkit-adapter.js', () => {});
  await openLab(page);
  await page.getByRole('radio', { name: 'Toolkit' }).check();
  await page.getByRole('radio', { name: 'Naive hook' }).check();
  await press(page, 'Add IB-6584');
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('13');
});

for (const width of [390, 320]) {
  test(`at ${width} px the agent is within reach, the code is a tap away, and targets are 44 px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 844 });
    await openLab(page);
    await expect(button(page, 'Run agent')).toBeInViewport({ ratio: 1 });
    await code(page).locator('summary').click();
    await expect(code(page).locator('pre')).toBeVisible();
    await press(page, 'Add IB-6584', 'Open seat map');

    const tooSmall = await page
      .locator('button:visible, summary:visible, select:visible, nav a')
      .evaluateAll((targets) =>
        targets
          .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
          .map((it) => it.textContent),
      );
    expect(tooSmall).toEqual([]);
    const smallest = await page
      .locator('body *:visible:not(sup)')
      .evaluateAll((all) => Math.min(...all.map((it) => Number.parseFloat(getComputedStyle(it).fontSize))));
    expect(smallest).toBeGreaterThanOrEqual(12);
  });
}

test("with large text, a phone doesn't scroll sideways in any view", { tag: '@compat' }, async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 320, height: 700 });
  await openLab(page, { lang: 'es', hook: 'naive' });
  await page.addStyleTag({ content: 'html { font-size: 28px !important }' });
  for (const [index, view] of ['lab', ...VIEW_NAMES].entries()) {
    await page.locator('.masthead nav a').nth(index).click();
    await page
      .locator(index ? `[data-view=${view}] h2` : '.trip h2')
      .first()
      .waitFor();
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(320);
  }
});
