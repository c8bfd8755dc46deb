import fc from 'fast-check';
import { FLIGHTS } from '../../cart/store.js';
import { openLab, playStep, readCounters } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, callTool, flightsOnScreen, hurry, lastTurn, openLabOn, press } from '../support/lab.ts';

const FULL_CART = 'IB-6584, AV-010 · 2 pax · subtotal $2862';

async function runAgentThenChangeCart(page) {
  await hurry(page);
  await press(page, 'Run agent');
  await expect(lastTurn(page)).toContainText('total $901');
  await press(page, 'Add AV-010', 'Add passenger', 'Re-read cart');
}

onEachRuntime((runtime) => {
  for (const hook of ['contract', 'naive', 'toolkit']) {
    test(`${runtime}, ${hook}: the agent runs its script, then re-reads what a person changed`, async ({ page }) => {
      await openLabOn(page, runtime, { hook });
      await runAgentThenChangeCart(page);
      await expect(page.locator('.turn > span')).toHaveText([
        '5 tools',
        'empty cart · 1 pax · subtotal $0',
        'IB-6584 · 1 pax · subtotal $742',
        'IB-6584 · 1 pax · subtotal $742',
        'base $742 + taxes $141 + fees $18 + seat $0 = total $901',
        FULL_CART,
      ]);
      expect(await readCounters(page)).toMatchObject({ commits: 4, registrations: hook === 'naive' ? 17 : 5 });
    });
  }

  test(`${runtime}: the Stale hook's answer stands beside the screen's`, async ({ page }) => {
    await openLabOn(page, runtime, { hook: 'stale' });
    await runAgentThenChangeCart(page);
    await expect(lastTurn(page)).toContainText('differs from the screen');
    await expect(lastTurn(page).locator('dd')).toHaveText(['empty cart · 1 pax · subtotal $0', FULL_CART]);
  });

  test(`${runtime}: whatever user and agent do, the Contract hook stays quiet and fresh`, { tag: '@compat' }, async ({
    page,
  }) => {
    await openLabOn(page, runtime);
    const flightId = fc.constantFrom(...FLIGHTS.map(({ id }) => id));
    const control = fc.oneof(
      flightId.map((id) => `add:${id}`),
      flightId.map((id) => `remove:${id}`),
      fc.constantFrom('add-passenger', 'remove-passenger', 'refresh-seats', 'seat:11A', 'seat:12A'),
      fc.constantFrom('open-seats', 'close-seats'),
    );
    const step = fc.oneof(
      control.map((action) => ({ action })),
      fc.record({
        call: fc.constantFrom('add_flight_to_cart', 'remove_from_cart', 'select_seat', 'get_trip_state'),
        input: fc.record({ flightId: fc.oneof(flightId, fc.string()), seat: fc.constantFrom('12a', '13E', '?') }),
      }),
    );

    const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16 }), async (steps) => {
      await page.evaluate(() => window.demo.lab.restart());
      let openings = 0;
      for (const step of steps) {
        if ('call' in step) await playStep(page, step);
        else if (await page.locator(`[data-action="${step.action}"]:not([aria-disabled])`).count()) {
          await page.evaluate((step) => window.demo.lab.playStep(step), step);
          if (step.action === 'open-seats') openings++;
        }
        const cart = await callTool(page, 'get_cart_items');
        expect(cart.items.map(({ id }) => id)).toEqual(await flightsOnScreen(page));
        const figures = await page.locator('[data-cart=passengers], [data-cart=subtotal]').allTextContents();
        expect([`${cart.passengers}`, `$${cart.subtotal}`]).toEqual(figures);
      }
      expect(await readCounters(page)).toMatchObject({ registrations: 5 + openings, rejections: 0 });
    });
    await fc.assert(property, { seed: 6584, numRuns: 10 });
  });
});

test('an isError result shows as a failure, and the script goes on', async ({ page }) => {
  // The Stale hook tells the agent that the cart is empty, so the agent adds the flight again.
  await openLab(page, { hook: 'stale' });
  await hurry(page);
  await press(page, 'Add IB-6584', 'Run agent');
  await expect(page.locator('[data-status=failed]')).toContainText('Failed: Flight IB-6584 is already in the cart');
  await expect(lastTurn(page)).toContainText('total $901');
});

test('Stop ends the script before its next step', async ({ page }) => {
  await page.clock.install();
  await openLab(page);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await press(page, 'Run agent');
  await expect(lastTurn(page)).toContainText('5 tools');
  await press(page, 'Stop');
  await page.clock.runFor(10_000);
  await expect(button(page, 'Run agent')).toBeEnabled();
  await expect(page.locator('.turn')).toHaveText([/5 tools/, 'get_trip_state()Cancelled.']);
  expect(await flightsOnScreen(page)).toEqual([]);
});

test('the form calls any listed tool, filled in from its schema', async ({ page }) => {
  await openLab(page);
  await page.getByText('Call a tool by hand').click();
  await expect(page.getByLabel('flightId')).toHaveValue('IB-6584');
  await page.getByLabel('flightId').fill('<img src=x>');
  await press(page, 'Call');
  await expect(lastTurn(page)).toContainText('Unknown flightId "<img src=x>"');

  await page.evaluate(() =>
    window.demo.modelContext.registerTool({
      name: 'double',
      description: 'Doubles a number.',
      inputSchema: { type: 'object', properties: { amount: { type: 'number', default: 21 } } },
      execute: ({ amount }) => ({ doubled: amount + amount }),
    }),
  );
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('double');
  await press(page, 'Call');
  await expect(lastTurn(page)).toContainText('{"doubled":42}');
  await page.getByLabel('amount').fill('many');
  await press(page, 'Call');
  await expect(page.getByLabel('amount')).toHaveJSProperty('validationMessage', 'Enter valid JSON here.');
});

test("the script doesn't ask for a flight that is already in the cart", async ({ page }) => {
  await openLab(page);
  await hurry(page);
  await press(page, 'Add IB-6584', 'Run agent');
  await expect(lastTurn(page)).toContainText('total $901');
  await expect(page.locator('.turn[data-status=skipped]')).toContainText('already in the cart');
  await expect(page.locator('.turn[data-status=failed]')).toHaveCount(0);
});

test('a stale seat differs from the screen too, and the whole result can be opened', async ({ page }) => {
  await openLab(page, { hook: 'stale' });
  await press(page, 'Open seat map', 'Seat 10A');
  await page.locator('.call-form summary').click();
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('get_trip_state');
  await press(page, 'Call');
  await expect(lastTurn(page)).toContainText('differs from the screen');
  await lastTurn(page).getByText('Whole result').click();
  await expect(lastTurn(page).locator('pre')).toContainText('"seat": null');
});

test('the form keeps a tool that is withdrawn, and its button stays where it is', async ({ page }) => {
  await openLab(page);
  await press(page, 'Open seat map');
  await page.locator('.call-form summary').click();
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('select_seat');
  await press(page, 'Close seat map');
  await expect(page.locator('.call-form')).toContainText('not listed');
  const before = await button(page, 'Call').boundingBox();
  await press(page, 'Call', 'Call');
  await expect(page.locator('.agent .turn')).toHaveText([/no such tool is listed/, /no such tool is listed/]);
  expect(await button(page, 'Call').boundingBox()).toEqual(before);
  await expect(page.locator('[data-cart-item]')).toHaveCount(0);
});

test('Stop ends a first turn whose code is still downloading, and the cart stays in place meanwhile', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const held = [];
  await page.route('**/page-tools.js', (route) => held.push(route));
  await page.goto('/');
  await page.locator('[data-run-verdict=untested]').waitFor();
  const cartTop = () => page.locator('.trip').evaluate(({ offsetTop }) => offsetTop);
  const before = await cartTop();
  await page.locator('[data-action=reread]').click();
  await page.locator('[data-action=stop-agent]').click();
  await expect(lastTurn(page)).toHaveAttribute('data-status', 'stopped');

  await held[0].continue();
  await page.locator('.call-form').waitFor();
  await page.getByRole('button', { name: 'Reset' }).click();
  await page.locator('[data-run-verdict=untested]').waitFor();
  expect(await cartTop()).toBe(before);
});
