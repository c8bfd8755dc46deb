import { chromium } from '@playwright/test';
import { WEBMCP_FLAG } from '../../common/node/browser.ts';
import { openLab, readCounters } from '../../scripts/lab-page.ts';
import { launchOptions } from '../../scripts/launch.ts';
import { expect, skipWithoutNative, test } from '../support/fixtures.ts';
import { flightsOnScreen, openLabOn } from '../support/lab.ts';

const usesDocumentContext = (page) => page.evaluate(() => window.demo.modelContext === document.modelContext);

test('native WebMCP is the default where the browser has it', async ({ page }) => {
  await openLab(page);
  await skipWithoutNative(page);
  await expect(page.getByText('Native WebMCP', { exact: true })).toBeVisible();
  expect(await usesDocumentContext(page)).toBe(true);
});

test('without WebMCP the lab runs on the shim, and says how to turn native on', async ({ server }) => {
  const options = launchOptions();
  const browser = await chromium.launch({ ...options, args: options.args.filter((arg) => arg !== WEBMCP_FLAG) });
  try {
    const page = await browser.newPage({ locale: 'en-US' });
    await openLab(page, { runtime: 'native' }, server.url);
    await expect(page.getByRole('alert')).toContainText('no native WebMCP');
    await page.getByText('WebMCP shim', { exact: true }).click();
    await expect(page.getByText('chrome://flags/#enable-webmcp-testing')).toBeVisible();
    expect(await usesDocumentContext(page)).toBe(true);
    expect(await readCounters(page)).toMatchObject({ registrations: 5, toolchange: 5 });
  } finally {
    await browser.close();
  }
});

test("the browser's own agent can list and call the tools from outside the page", async ({ page }) => {
  await openLabOn(page, 'native');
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

test('chrome=160 runs on the shim whatever else is asked, and the agent quotes the fare there', async ({ page }) => {
  await openLab(page, { chrome: ' 160 ', runtime: 'native' });
  await expect(page.locator('[data-runtime=shim] summary')).toHaveText('WebMCP shim · 160');
  await expect(page.getByRole('alert')).toContainText('Only the shim can play Chrome 160');
  expect(await page.evaluate(async () => JSON.stringify((await window.demo.modelContext.getTools())[0]))).toBe('{}');
  await page.getByRole('button', { name: 'Run agent' }).click();
  await expect(page.locator('.agent .turn').last()).toContainText('total $901');
});
