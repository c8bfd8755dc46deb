import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { HOOKS } from '../../lab/settings.js';
import { openLab, playStep, settle } from '../../scripts/lab-page.ts';
import { pairLab } from '../../scripts/relay-rig.ts';
import { onEachRuntime } from '../support/fixtures.ts';
import { errorCode, expect, namesOf, test } from '../support/relay.ts';

const TOOLS = ['add_flight_to_cart', 'get_cart_items', 'get_trip_state', 'quote_fare', 'remove_from_cart'];
const readCart = async (client) => JSON.parse((await client.call('get_cart_items')).text).items.map(({ id }) => id);
const feed = (page) => page.getByRole('list', { name: 'Agent activity' });

onEachRuntime((runtime) => {
  test(`a real client drives the cart under each hook, on ${runtime}`, async ({ page, relay, connect }) => {
    await openLab(page, { view: 'connect', runtime });
    const client = await connect(await pairLab(page, relay.url));
    for (const hook of HOOKS) {
      await page.locator(`.hooks [data-hook=${hook}] input`).check();
      await settle(page);
      await expect.poll(async () => namesOf(await client.list())).toEqual(TOOLS);

      const adding = client.call('add_flight_to_cart', { flightId: 'IB-6584' });
      await expect(page.getByRole('alertdialog')).toContainText('Add flight IB-6584 to the cart');
      await page.getByRole('button', { name: 'Approve' }).click();
      expect((await adding).isError).toBeFalsy();
      await expect(page.getByRole('button', { name: 'Remove IB-6584' })).toBeVisible();

      expect(await readCart(client), hook).toEqual(hook === 'stale' ? [] : ['IB-6584']);
      const newest = feed(page).getByRole('listitem').first();
      await expect(newest).toContainText('get_cart_items()');
      await expect(newest).toContainText(hook === 'stale' ? 'differs from the screen' : 'IB-6584');
    }
  });
});

test('the lab contacts no relay until asked, resumes after a reload, and stops once unpaired', async ({
  page,
  relay,
  baseURL,
  connect,
}) => {
  const contacts = [];
  await page.route(
    (url) => ![baseURL, `${relay.url}/`].includes(`${url.origin}/`),
    (route) => route.abort(),
  );
  page.on('request', (request) => request.url().startsWith(baseURL) || contacts.push(request.url()));
  page.on('websocket', (socket) => contacts.push(socket.url()));
  async function expectNoContact() {
    contacts.length = 0;
    await openLab(page, { view: 'connect' });
    await page.getByRole('textbox', { name: 'Relay address' }).fill(relay.url);
    await playStep(page, { action: 'add:IB-6584' });
    expect(contacts).toEqual([]);
  }

  await expectNoContact();
  const client = await connect(await pairLab(page, ` ${relay.port} `));
  await page.reload();
  await expect(page.getByText('Agent connected')).toBeVisible();
  expect(await readCart(client)).toEqual([]);

  const ended = page.waitForResponse((response) => response.request().method() === 'DELETE');
  await page.getByRole('button', { name: 'End pairing' }).click();
  await ended;
  await expectNoContact();
});

test('it says how to start a relay if none answers, and what is wrong with an address', async ({ page, relay }) => {
  await page.route(`${relay.url}/**`, (route) => route.abort());
  await openLab(page, { view: 'connect' });
  const address = page.getByRole('textbox', { name: 'Relay address' });
  await address.fill('not an address');
  await expect(page.getByText('"not an address" is not an address')).toBeVisible();
  await address.fill(relay.url);
  await address.press('Enter');
  await expect(page.getByText(`No relay answers at ${relay.url}.`)).toBeVisible();
  await expect(page.getByText(`npm run relay -- --port ${relay.port}`)).toBeVisible();
});

test('a prompt shows from another view, and a new tool reaches the client', async ({ page, relay, connect }) => {
  await openLab(page, { view: 'connect' });
  const lists = [];
  const client = await connect(await pairLab(page, relay.url), {
    onToolsChanged: (tools) => lists.push(namesOf(tools)),
  });
  await page.getByRole('link', { name: 'Lab', exact: true }).click();
  await playStep(page, { action: 'open-seats' });
  await expect.poll(() => lists).toEqual([[...TOOLS, 'select_seat']]);

  const seat = client.call('select_seat', { seat: '12A' });
  await page.getByRole('button', { name: 'Deny' }).click();
  expect(errorCode(await seat)).toBe('denied');
  const unknown = client.call('add_flight_to_cart', { flightId: 'ZZ-1' });
  await page.getByRole('button', { name: 'Approve' }).click();
  expect(await unknown).toMatchObject({ isError: true, text: expect.stringContaining('ZZ-1') });

  await page.goBack();
  await expect(feed(page).getByRole('listitem')).toContainText(['ZZ-1', 'You denied this call']);
});

test('it speaks Spanish, passes axe and fits 360 px', { tag: '@compat' }, async ({ page, relay, connect }) => {
  const violations = async (selector) => (await new AxeBuilder({ page }).include(selector).analyze()).violations;
  await page.setViewportSize({ width: 360, height: 740 });
  await openLab(page, { view: 'connect', lang: 'es' });
  const client = await connect(await pairLab(page, relay.url));
  const adding = client.call('add_flight_to_cart', { flightId: 'IB-6584' });
  await expect(page.getByRole('alertdialog')).toContainText('Añadir el vuelo IB-6584 al carrito');
  await expect(page.getByRole('button', { name: 'Aprobar' })).toBeEnabled();
  expect(await violations('dialog')).toEqual([]);
  await page.getByRole('button', { name: 'Aprobar' }).click();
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

test('a pairing resumes after a reload in any view', async ({ page, relay, connect }) => {
  await openLab(page, { view: 'connect' });
  const client = await connect(await pairLab(page, relay.url));
  await openLab(page);
  await playStep(page, { action: 'add:AV-010' });
  await expect(async () => expect(await readCart(client)).toEqual(['AV-010'])).toPass();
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
  await expect(page.getByRole('textbox', { name: 'Relay address' })).toHaveValue(address);
  const socketUrl = `${address.replace('http', 'ws')}/ws/sessions/${pairing.session_id}`;
  await expect.poll(() => hellos[0]).toEqual([socketUrl, pairing.connection_token]);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(stored);
});
