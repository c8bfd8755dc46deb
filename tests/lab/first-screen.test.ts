import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../common/node/paths.ts';
import { openLab, settle } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, newRun, openLabOn, play, press, verdict } from '../support/lab.ts';

const code = (page) => page.locator('[data-code]');
const lit = (page, kind) => code(page).locator(kind ? `[data-lit=${kind}]` : '[data-lit]');

const FIRST_FUNCTION = {
  contract: 'useWebMCPTool',
  naive: 'useNaiveWebMCPTool',
  stale: 'useStaleWebMCPTool',
  toolkit: 'ToolkitProvider',
};

test("each hook's real source fits on a laptop's first screen, highlighted, without types and with its differences marked", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await openLab(page);
  for (const [hook, name] of Object.entries(FIRST_FUNCTION)) {
    await page.locator(`[name=hook][value=${hook}]`).dispatchEvent('click');
    const listing = code(page).locator('pre');
    await expect(listing).toContainText(`function ${name}(`);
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
    if (hook === 'contract') await expect(listing.locator('mark')).toHaveCount(0);
    if (hook === 'stale') await expect(listing.locator('mark').last()).toContainText('}, [modelContext]);');
  }
});

onEachRuntime((runtime) => {
  test(`${runtime}: the line behind a fault lights up, the verdict counts it, and a clean run lights nothing`, async ({
    page,
  }) => {
    await openLabOn(page, runtime, { hook: 'stale' });
    await play(page, ['add:IB-6584', 'add:AV-010', 'add-passenger', { call: 'get_cart_items' }]);
    await expect(lit(page)).toHaveText([/}, \[modelContext\]\);/]);
    await expect(verdict(page)).toContainText('The last answer came from render 1; the screen shows render 4.');
    await expect(verdict(page).getByRole('link')).toHaveAttribute('href', /lesson=1/);

    await newRun(page, { strict: true }, ['add:IB-6584', { call: 'get_cart_items' }]);
    await expect(verdict(page)).toContainText('A clean run: no registration was wasted');
    await expect(code(page)).toContainText('function useWebMCPTool(');
    await expect(lit(page)).toHaveCount(0);

    await newRun(page, { strict: true, catch: false });
    await expect(verdict(page)).toContainText('5 rejections went unhandled.');
    await expect(lit(page, 'unhandled')).toContainText('promise.catch(');
    await expect(code(page).locator('[data-off]')).toHaveCount(3);

    await newRun(page, { hook: 'naive' });
    await expect(verdict(page)).toHaveAttribute('data-run-verdict', 'untested');
    await play(page, ['add:IB-6584', 'add:AV-010']);
    await expect(lit(page, 'register').last()).toContainText('.registerTool(');
    await expect(lit(page, 'abort')).toContainText('controller.abort()');
    await expect(lit(page, 'abort')).toHaveAttribute('data-label', 'aborted ×4');
    await expect(verdict(page)).toContainText('8 of 13 registrations told the agent nothing new.');
    await expect(verdict(page).getByRole('link')).toHaveAttribute('href', /view=lessons&lesson=2/);
  });
});

test('a hook whose module is slow to load does not hold up the next choice', async ({ page }) => {
  await openLab(page);
  await page.route('**/toolkit-adapter.js', () => {});
  await page.getByRole('radio', { name: 'Toolkit' }).check();
  await page.getByRole('radio', { name: 'Naive hook' }).check();
  await settle(page);
  await press(page, 'Add IB-6584');
  await expect(page.locator('[data-counter=toolchange]')).toHaveText('13');
});

test('on a phone the agent is within reach, the code is a tap away, and targets are 44 px', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openLab(page);
  await expect(button(page, 'Run agent')).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 320, height: 844 });
  await expect(button(page, 'Run agent')).toBeInViewport({ ratio: 1 });
  await code(page).locator('summary').click();
  await play(page, ['add:IB-6584', 'open-seats']);

  for (const width of [320, 390]) {
    await page.setViewportSize({ width, height: 844 });
    await expect(code(page).locator('pre')).toBeVisible();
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
  }
});
