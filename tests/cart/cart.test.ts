import { setPassengers, useTripStore } from '../../cart/store.js';
import { HOOKS } from '../../lab/settings.js';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, callTool, failure, flightsOnScreen, newRun, play, press, toolRow } from '../support/lab.ts';

test('the cart holds 1 to 9 passengers, a press past either end changes nothing, and a double click removes one flight', async ({
  page,
}) => {
  await openLab(page);
  await expect(button(page, 'Remove passenger')).toBeDisabled();
  await press(page, 'Add IB-6584', 'Add AV-010');
  await expect(page.locator('[data-cart=subtotal]')).toHaveText('$1431');
  await button(page, 'Add passenger').dblclick();
  await expect(page.locator('[data-cart=passengers]')).toHaveText('3');
  await play(page, Array(6).fill('add-passenger'));
  await button(page, 'Add passenger').click({ force: true });
  await button(page, 'Add AV-010').click({ force: true });
  await expect(page.locator('[data-cart=subtotal]')).toHaveText('$12879');
  expect(await readCounters(page)).toMatchObject({ commits: 11 });

  await play(page, ['add:UX-194']);
  await button(page, 'Remove IB-6584').dblclick();
  await expect(page.locator('[data-cart-item] b')).toHaveText(['AV-010', 'UX-194']);
  await press(page, 'Remove UX-194', 'Remove passenger');
  await expect(page.locator('[data-cart=subtotal]')).toHaveText('$5512');
});

test('the store keeps those ends for a caller that is not a button', () => {
  for (const passengers of [9, 10, 0]) setPassengers(passengers);
  expect(useTripStore.getState().passengers).toBe(9);
});

test('get_trip_state gives the route, the offer, the passengers, the seat and the cart, and a row opens to its contract', async ({
  page,
}) => {
  await openLab(page);
  await play(page, ['add:AV-010', 'add-passenger', 'open-seats', 'seat:11A']);
  const state = await callTool(page, 'get_trip_state');
  expect(state).toMatchObject({
    route: { from: 'BOG', to: 'MAD' },
    passengers: 2,
    seat: '11A',
    cart: { flightIds: ['AV-010'], subtotal: 1378 },
  });
  expect(state.flights).toHaveLength(6);

  await toolRow(page, 'get_cart_items').locator('summary').click();
  expect(JSON.parse(await toolRow(page, 'get_cart_items').locator('pre').innerText())).toMatchObject({
    name: 'get_cart_items',
    annotations: { readOnlyHint: true },
  });
});

const BAD_INPUTS = [
  ['add_flight_to_cart', { flightId: 'ZZ-1' }, 'Unknown flightId "ZZ-1". You can add: IB-6584, UX-194'],
  ['add_flight_to_cart', { flightId: 'av-010' }, 'Flight AV-010 is already in the cart. You can add: IB-6584'],
  ['add_flight_to_cart', { flightId: 'x'.repeat(5000) }, 'over 40 characters long'],
  ['add_flight_to_cart', {}, 'flightId'],
  ['add_flight_to_cart', { flightId: 6584 }, 'string'],
  ['remove_from_cart', { flightId: ['AV-010'] }, 'string'],
  ['remove_from_cart', { flightId: 'IB-6584' }, 'Flight IB-6584 is not in the cart. You can remove: AV-010.'],
];

test('under each hook, bad input changes nothing and is told what would work, and loose input gets the new cart', async ({
  page,
}) => {
  await openLab(page);
  for (const hook of HOOKS) {
    await test.step(hook, async () => {
      await newRun(page, { hook });
      expect(await callTool(page, 'remove_from_cart', { flightId: 'AV-010' })).toEqual(failure('The cart is empty'));
      await play(page, ['add:AV-010']);
      for (const [name, input, text] of BAD_INPUTS) expect(await callTool(page, name, input)).toEqual(failure(text));
      expect(await flightsOnScreen(page)).toEqual(['AV-010']);
      expect(await readCounters(page)).toMatchObject({ commits: 2 });

      const added = await callTool(page, 'add_flight_to_cart', { flightId: ' ib-6584' });
      expect(added).toMatchObject({ items: [{ id: 'AV-010' }, { id: 'IB-6584' }], passengers: 1, subtotal: 1431 });
      const removed = await callTool(page, 'remove_from_cart', { flightId: 'av 010\r\n' });
      expect(removed).toMatchObject({ items: [{ id: 'IB-6584' }], subtotal: 742 });
      await expect(page.locator('[data-cart-item] b')).toHaveText(['IB-6584']);
    });
  }
});
