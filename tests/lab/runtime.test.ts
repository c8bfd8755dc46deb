import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { expect, removeNative, skipWithoutNative, test } from '../support/fixtures.ts';
import { flightsOnScreen, holdTimers, hurry } from '../support/lab.ts';

const usesDocumentContext = (page) => page.evaluate(() => window.demo.modelContext === document.modelContext);

test('native WebMCP is the default where the browser has it, and its own agent can list and call the tools', async ({
  page,
}) => {
  await openLab(page);
  await skipWithoutNative(page);
  await expect(page.getByText('Native WebMCP', { exact: true })).toBeVisible();
  expect(await usesDocumentContext(page)).toBe(true);

  const names = (await page.webmcp.tools()).map(({ name }) => name).sort();
  expect(names).toEqual(['add_flight_to_cart', 'get_cart_items', 'get_trip_state', 'quote_fare', 'remove_from_cart']);

  const cart = await page.webmcp.callTool('add_flight_to_cart', { flightId: 'AV-010' });
  expect(cart).toMatchObject({ items: [{ id: 'AV-010' }], subtotal: 689 });
  expect(await flightsOnScreen(page)).toEqual(['AV-010']);
  const calls = await page.evaluate(() =>
    window.demo.lab.useState.getState().log.events.filter((e) => e.type === 'call'),
  );
  expect(calls).toMatchObject([{ tool: 'add_flight_to_cart', input: '{"flightId":"AV-010"}' }]);
});

test('without WebMCP the lab runs on the shim, and a badge that closes like a menu says how to turn native on', async ({
  page,
}) => {
  await removeNative(page);
  await openLab(page, { runtime: 'native' });
  await expect(page.getByRole('alert')).toContainText('no native WebMCP');
  expect(await usesDocumentContext(page)).toBe(true);
  expect(await readCounters(page)).toMatchObject({ registrations: 5, toolchange: 5 });

  const badge = page.locator('[data-runtime]');
  for (const leave of [() => page.keyboard.press('Escape'), () => page.locator('h1').click()]) {
    await badge.getByText('WebMCP shim', { exact: true }).click();
    await expect(badge).toHaveJSProperty('open', true);
    await expect(badge.getByText('chrome://flags/#enable-webmcp-testing')).toBeVisible();
    await leave();
    await expect(badge).toHaveJSProperty('open', false);
  }
});

test('chrome=160 runs on the shim whatever else is asked, and the agent quotes the fare there', async ({ page }) => {
  await openLab(page, { chrome: ' 160 ', runtime: 'native' });
  await expect(page.locator('[data-runtime=shim] summary')).toHaveText('WebMCP shim · 160');
  await expect(page.getByRole('alert')).toContainText('Only the shim can play Chrome 160');
  expect(await page.evaluate(async () => JSON.stringify((await window.demo.modelContext.getTools())[0]))).toBe('{}');
  await hurry(page);
  await holdTimers(page);
  await page.getByRole('button', { name: 'Run agent' }).click();
  await expect(page.locator('.agent .turn').last()).toContainText('total $901');
});
