import { openLab } from '../../scripts/lab-page.ts';
import { expect, onEachRuntime, test } from '../support/fixtures.ts';
import { button, callTool, failure, newRun, openLabOn, play, press, toolRow } from '../support/lab.ts';

onEachRuntime((runtime) => {
  test(`${runtime}: select_seat sees local state change, on one registration`, async ({ page }) => {
    await openLabOn(page, runtime);
    for (const hook of ['contract', 'toolkit']) {
      await newRun(page, { hook });
      await expect(toolRow(page, 'select_seat')).toHaveCount(0);
      await play(page, ['open-seats']);
      expect(await callTool(page, 'select_seat', { seat: '12A' })).toEqual(failure('Seat 12A is occupied'));

      await play(page, ['refresh-seats']);
      expect(await callTool(page, 'select_seat', { seat: '12a' })).toEqual({ seat: '12A', price: 35 });
      await expect(button(page, 'Seat 12A')).toHaveAttribute('aria-pressed', 'true');
      await expect(toolRow(page, 'select_seat')).toContainText('registered ×1');

      await play(page, ['close-seats']);
      await expect(toolRow(page, 'select_seat')).toHaveCount(0);
      await play(page, ['open-seats']);
      await expect(button(page, 'Seat 12A')).toBeEnabled();
    }
  });
});

test('a person can pick a free seat and clear it, bad input leaves it chosen, and a refresh outlasts the map', async ({
  page,
}) => {
  await openLab(page);
  await press(page, 'Open seat map', 'Seat 13C');
  await expect(button(page, 'Seat 12A, occupied')).toBeDisabled();
  for (const input of [{}, { seat: 12 }, { seat: '99Z' }, { seat: '' }, { seat: null }]) {
    expect(await callTool(page, 'select_seat', input)).toEqual(failure('Free seats: 10A, 10D'));
  }
  await expect(page.locator('[data-cart=seat]')).toHaveText('13C');

  await press(page, 'Refresh availability', 'Close seat map', 'Open seat map', 'Seat 12A');
  await expect(page.locator('[data-cart=seat]')).toHaveText('12A');
  await press(page, 'Close seat map', 'Clear seat');
  await expect(page.locator('[data-cart=seat]')).toHaveText('–');
});
