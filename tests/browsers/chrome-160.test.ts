// No Chrome 160 can be had yet, so the shim plays it. The tests of the numbers and the lessons run on it too.
import { connectClient, pairLab, startPrivateRelay } from '../../scripts/relay-rig.ts';
import { expect, SHIM_160 } from '../support/fixtures.ts';
import { flightsOnScreen, lastTurn, openLabOn, press } from '../support/lab.ts';
import { PLAIN, test, watchOn } from '../support/watch/app.ts';

test('160: Run agent quotes $901, although the Naive hook registers its tools again between calls', async ({
  page,
}) => {
  await openLabOn(page, SHIM_160, { hook: 'naive' });
  await press(page, 'Run agent');
  await expect(lastTurn(page)).toContainText('total $901');
  await expect(page.locator('[data-status=failed]')).toHaveCount(0);
});

test('160: the lab pairs with the relay, and a real client fills the cart', async ({ page }) => {
  await openLabOn(page, SHIM_160, { view: 'connect', hook: 'naive' });
  const relay = await startPrivateRelay();
  let client;
  try {
    client = await connectClient(relay.url, await pairLab(page, relay.url));
    expect(await client.list()).toContainEqual(
      expect.objectContaining({ name: 'get_cart_items', annotations: { readOnlyHint: true } }),
    );
    const adding = client.call('add_flight_to_cart', { flightId: 'IB-6584' });
    await page.getByRole('button', { name: 'Approve' }).click();
    expect((await adding).isError).toBeFalsy();
    expect(await flightsOnScreen(page)).toEqual(['IB-6584']);
    expect((await client.call('get_cart_items')).text).toContain('IB-6584');
  } finally {
    await client?.close();
    await relay.close();
  }
});

test('160: watchTools lists plain contracts, and calls a tool that was registered again', async ({
  page,
  serveApp,
}) => {
  const schemas = { inputSchema: { type: 'object' }, outputSchema: { type: 'object', required: ['text'] } };
  const source = `${PLAIN} offer('echo', ${JSON.stringify(schemas)}); window.withdraw = offer('bare');`;
  const tools = await watchOn(SHIM_160, page, await serveApp(source));
  expect(await tools.list()).toEqual([
    { name: 'bare', description: 'A tool.' },
    { name: 'echo', description: 'A tool.', ...schemas },
  ]);
  expect(await tools.call('bare', { text: 'hola' })).toEqual({ text: 'hola' });

  await page.evaluate(() => {
    withdraw();
    offer('bare', { execute: () => 'the second' });
  });
  expect(await tools.call('bare')).toBe('the second');
});
