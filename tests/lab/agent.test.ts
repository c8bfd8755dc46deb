import fc from 'fast-check';
import { FLIGHTS } from '../../cart/store.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import {
  button,
  flightsOnScreen,
  holdTimers,
  hurry,
  lastTurn,
  newRun,
  openLabOn,
  play,
  press,
  skipTime,
} from '../support/lab.ts';

const FULL_CART = 'IB-6584, AV-010 · 2 pax · subtotal $2862';

async function runScript(page) {
  await page.locator('[data-action=run-agent]').dispatchEvent('click');
  await expect(lastTurn(page)).toContainText('total $901');
}

/** Plays steps in the page. After each, it notes the cart that the agent reads and the cart on screen. */
async function readAfterEachStep(steps) {
  const { pageTools } = await import('/toolkit/core/page-tools.js');
  const textsOf = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
  const seen = { answers: [], screens: [], openings: 0 };
  await demo.lab.restart();
  for (const step of steps) {
    if ('call' in step || document.querySelector(`[data-action="${step.action}"]:not([aria-disabled])`)) {
      await demo.lab.playStep(step);
      if (step.action === 'open-seats') seen.openings++;
    }
    const { items, passengers, subtotal } = await pageTools(demo.modelContext).call('get_cart_items', {});
    seen.answers.push([...items.map(({ id }) => id), `${passengers}`, `$${subtotal}`]);
    seen.screens.push(textsOf('[data-cart-item] b, [data-cart=passengers], [data-cart=subtotal]'));
  }
  return seen;
}

onEachRuntime((runtime) => {
  test(`${runtime}: the agent runs its script and re-reads what a person changed, and a stale answer stands beside the screen's`, async ({
    page,
  }) => {
    await openLabOn(page, runtime);
    await hurry(page);
    await holdTimers(page);
    async function runAgentThenChangeCart(hook) {
      await newRun(page, { hook });
      await runScript(page);
      await play(page, ['add:AV-010', 'add-passenger']);
      await page.locator('[data-action=reread]').dispatchEvent('click');
    }

    for (const hook of ['contract', 'naive', 'toolkit']) {
      await runAgentThenChangeCart(hook);
      await expect(page.locator('.turn > span'), hook).toHaveText([
        '5 tools',
        'empty cart · 1 pax · subtotal $0',
        'IB-6584 · 1 pax · subtotal $742',
        'IB-6584 · 1 pax · subtotal $742',
        'base $742 + taxes $141 + fees $18 + seat $0 = total $901',
        FULL_CART,
      ]);
      expect(await readCounters(page), hook).toMatchObject({ commits: 4, registrations: hook === 'naive' ? 17 : 5 });
    }
    await runAgentThenChangeCart('stale');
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
      const { answers, screens, openings } = await page.evaluate(readAfterEachStep, steps);
      expect(answers).toEqual(screens);
      expect(await readCounters(page)).toMatchObject({ registrations: 5 + openings, rejections: 0 });
    });
    await fc.assert(property, { seed: 6584, numRuns: 10 });
  });
});

test("Stop ends the script before its next step, and the script skips what it needn't ask and goes on after a failure", async ({
  page,
}) => {
  await openLab(page);
  await holdTimers(page);
  await press(page, 'Run agent');
  await expect(lastTurn(page)).toContainText('5 tools');
  await press(page, 'Stop');
  await skipTime(page, 10_000);
  await expect(button(page, 'Run agent')).toBeEnabled();
  await expect(page.locator('.turn')).toHaveText([/5 tools/, 'get_trip_state()Cancelled.']);
  expect(await flightsOnScreen(page)).toEqual([]);

  await hurry(page);
  await play(page, ['add:IB-6584']);
  await runScript(page);
  await expect(page.locator('.turn[data-status=skipped]')).toContainText('already in the cart');
  await expect(page.locator('.turn[data-status=failed]')).toHaveCount(0);

  // The Stale hook tells the agent that the cart is empty, so the agent adds the flight again.
  await newRun(page, { hook: 'stale' }, ['add:IB-6584']);
  await runScript(page);
  await expect(page.locator('[data-status=failed]')).toContainText('Failed: Flight IB-6584 is already in the cart');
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

test('a stale seat differs from the screen too, a whole result opens, and the form keeps a tool that is withdrawn', async ({
  page,
}) => {
  await openLab(page, { hook: 'stale' });
  await play(page, ['open-seats', 'seat:10A']);
  await page.locator('.call-form summary').click();
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('get_trip_state');
  await press(page, 'Call');
  await expect(lastTurn(page)).toContainText('differs from the screen');
  await lastTurn(page).getByText('Whole result').click();
  await expect(lastTurn(page).locator('pre')).toContainText('"seat": null');

  await newRun(page, {}, ['open-seats']);
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('select_seat');
  await play(page, ['close-seats']);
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
