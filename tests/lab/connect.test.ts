import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { HOOKS } from '../../lab/settings.js';
import { openLab, playStep, settle } from '../../scripts/lab-page.ts';
import { pairLab } from '../../scripts/relay-rig.ts';
import { onEachRuntime, openBlankPage } from '../support/fixtures.ts';
import { hurryPrompts } from '../support/prompt-clock.ts';
import { errorCode, expect, namesOf, test } from '../support/relay.ts';

const TOOLS = ['add_flight_to_cart', 'get_cart_items', 'get_trip_state', 'quote_fare', 'remove_from_cart'];
const readCart = async (client) => JSON.parse((await client.call('get_cart_items')).text).items.map(({ id }) => id);
const feed = (page) => page.locator('[data-view=connect] .transcript > li');
const answer = (page, verdict) => page.locator(`[data-answer=${verdict}]`).click();
const addressField = (page) => page.locator('[data-view=connect] input[inputmode=url]');

async function openConnectView(page, params = {}) {
  await openLab(page, { view: 'connect', ...params });
  await page.evaluate(hurryPrompts);
}

onEachRuntime((runtime) => {
  test(`a real client drives the cart under each hook, on ${runtime}`, async ({ page, relay, connect }) => {
    await openConnectView(page, { runtime });
    const client = await connect(await pairLab(page, relay.url));
    for (const hook of HOOKS) {
      await page.locator(`.hooks [data-hook=${hook}] input`).check();
      await settle(page);
      await expect.poll(async () => namesOf(await client.list())).toEqual(TOOLS);

      const adding = client.call('add_flight_to_cart', { flightId: 'IB-6584' });
      await expect(page.locator('[role=alertdialog]')).toContainText('Add flight IB-6584 to the cart');
      await answer(page, 'approve');
      expect((await adding).isError).toBeFalsy();
      await expect(page.locator('[data-action="remove:IB-6584"]')).toBeVisible();

      expect(await readCart(client), hook).toEqual(hook === 'stale' ? [] : ['IB-6584']);
      const newest = feed(page).first();
      await expect(newest).toContainText('get_cart_items()');
      await expect(newest).toContainText(hook === 'stale' ? 'differs from the screen' : 'IB-6584');
    }
  });
});

test('the lab contacts no relay until asked, resumes after a reload in any view, and stops once unpaired', async ({
  page,
  relay,
  baseURL,
  connect,
}) => {
  const contacts = [];
  page.on('request', (request) => request.url().startsWith(baseURL) || contacts.push(request.url()));
  page.on('websocket', (socket) => contacts.push(socket.url()));
  // With this stored, the lab never has the address of a relay that isn't this test's.
  await openBlankPage(page);
  await page.evaluate(
    (value) => localStorage.setItem('webmcp-lab:relay-address', JSON.stringify({ version: 1, value })),
    relay.url,
  );
  async function expectNoContact() {
    contacts.length = 0;
    await openLab(page, { view: 'connect' });
    await addressField(page).fill(`${relay.url}/mcp`);
    await playStep(page, { action: 'add:IB-6584' });
    expect(contacts).toEqual([]);
  }

  await expectNoContact();
  const client = await connect(await pairLab(page, ` ${relay.port} `));
  await openLab(page);
  await playStep(page, { action: 'add:AV-010' });
  await expect(async () => expect(await readCart(client)).toEqual(['AV-010'])).toPass();
  await page.locator('a[href*="view=connect"]').first().click();
  await expect(page.locator('.webmcp-status')).toHaveText('Agent connected');

  const ended = page.waitForResponse((response) => response.request().method() === 'DELETE');
  await page.locator('.webmcp-button', { hasText: 'End pairing' }).click();
  await ended;
  await expectNoContact();
});

test('it says what keeps it from pairing; then a prompt shows in any view, and a new tool reaches the client', async ({
  page,
  relay,
  connect,
}) => {
  await openConnectView(page);
  const view = page.locator('[data-view=connect]');
  const address = view.getByRole('textbox', { name: 'Relay address' });
  await address.fill('not an address');
  await expect(view).toContainText('"not an address" is not an address');
  await relay.stop();
  await address.fill(relay.url);
  await address.press('Enter');
  await expect(view).toContainText(`No relay answers at ${relay.url}.`);
  await expect(view).toContainText(`npm run relay -- --port ${relay.port}`);
  await relay.resume();

  const lists = [];
  const [token] = (await view.getByText('claude mcp add').textContent()).match(/wml_\w+/);
  const client = await connect(token, { onToolsChanged: (tools) => lists.push(namesOf(tools)) });
  await page.getByRole('link', { name: 'Lab', exact: true }).click();
  await playStep(page, { action: 'open-seats' });
  await expect.poll(() => lists).toEqual([[...TOOLS, 'select_seat']]);

  const seat = client.call('select_seat', { seat: '12A' });
  await answer(page, 'deny');
  expect(errorCode(await seat)).toBe('denied');
  const unknown = client.call('add_flight_to_cart', { flightId: 'ZZ-1' });
  await answer(page, 'approve');
  expect(await unknown).toMatchObject({ isError: true, text: expect.stringContaining('ZZ-1') });

  await page.goBack();
  const calls = view.getByRole('list', { name: 'Agent activity' }).getByRole('listitem');
  await expect(calls).toContainText(['ZZ-1', 'You denied this call']);
});

test('it speaks Spanish, passes axe and fits 360 px', { tag: '@compat' }, async ({ page, relay, connect }) => {
  const violations = async (selector) =>
    (await new AxeBuilder({ page }).setLegacyMode().include(selector).analyze()).violations;
  await page.setViewportSize({ width: 360, height: 740 });
  await openConnectView(page, { lang: 'es' });
  const client = await connect(await pairLab(page, relay.url));
  const adding = client.call('add_flight_to_cart', { flightId: 'IB-6584' });
  await expect(page.getByRole('alertdialog')).toContainText('Añadir el vuelo IB-6584 al carrito');
  await expect(page.locator('dialog').getByRole('button', { name: 'Aprobar' })).toBeEnabled();
  expect(await violations('dialog')).toEqual([]);
  await answer(page, 'approve');
  await adding;
  await client.call('add_flight_to_cart', { flightId: 7 });
  const waiting = new AbortController();
  client.call('remove_from_cart', { flightId: 'IB-6584' }, waiting.signal).catch(() => {});
  await expect(page.getByRole('alertdialog')).toBeVisible();
  waiting.abort();
  await expect(page.getByRole('list', { name: 'Actividad del agente' }).getByRole('listitem')).toContainText([
    'el cliente canceló la llamada',
    'los argumentos no son válidos',
    'IB-6584',
  ]);
  expect(await violations('[data-view=connect]')).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('the pairing and the address that the first release stored still open', async ({ page }) => {
  const stored = JSON.parse(readFileSync(new URL('../support/released/relay-storage.json', import.meta.url), 'utf8'));
  const [[address, pairing]] = Object.entries(JSON.parse(stored['webmcp-lab:relay']).pairings);
  await page.addInitScript((stored) => Object.assign(localStorage, stored), stored);
  await page.route(`${address}/**`, (route) => route.abort());
  const hellos = [];
  await page.routeWebSocket(/./, (socket) =>
    socket.onMessage((frame) => hellos.push([socket.url(), JSON.parse(frame).connection_token])),
  );
  await openLab(page, { view: 'connect' });
  await expect(addressField(page)).toHaveValue(address);
  const socketUrl = `${address.replace('http', 'ws')}/ws/sessions/${pairing.session_id}`;
  await expect.poll(() => hellos[0]).toEqual([socketUrl, pairing.connection_token]);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(stored);
});
