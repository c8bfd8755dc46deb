import { readdirSync, rmSync } from 'node:fs';
import { createElement as h } from 'react';
import { renderToString } from 'react-dom/server';
import { ConnectDialog, ConnectionStatus } from '../toolkit/connect/index.js';
import { useRelaySession, WebMCPProvider } from '../toolkit/index.js';
import { logOf, openShop, recordFrames, renderShop, sessionOf } from './support/connect.ts';
import { errorCode, expect, test } from './support/relay.ts';

test('StrictMode makes one pairing and one socket, and only a changed contract is advertised', async ({
  page,
  relay,
  connect,
}) => {
  const sent = recordFrames(page);
  const noise = [];
  page.on('console', (message) => noise.push(message.text())).on('pageerror', (error) => noise.push(error.message));
  const client = await connect(await openShop(page, relay));
  const rerender = (props) => page.evaluate((props) => render(props), { relayBaseUrl: relay.url, ...props });

  await rerender({});
  await rerender({ title: 'Another title', confirmationWindowSeconds: 9 });
  await rerender({ description: 'Reads the basket.' });
  await expect.poll(async () => JSON.stringify(await client.list())).toContain('Reads the basket.');
  await expect.poll(() => ['hello', 'tools/list', 'tools/changed'].map((type) => sent(type).length)).toEqual([1, 1, 1]);
  expect(readdirSync(relay.dataDir)).toHaveLength(1);
  expect(noise.filter((text) => !text.includes('DevTools'))).toEqual([]);
});

test('unmounting withdraws the tools and cancels the calls', async ({ page, relay, connect }) => {
  const client = await connect(await openShop(page, relay));
  const call = client.call('wait');
  await expect.poll(() => logOf(page)).toEqual(['started']);
  await page.evaluate(() => unmount());
  expect([(await call).isError, await logOf(page)]).toEqual([true, ['started', 'aborted']]);
  expect((await client.call('wait')).text).toContain('No page is connected');
});

test('bad input asks nobody, and an oversized result fails alone', async ({ page, relay, connect }) => {
  const client = await connect(await openShop(page, relay));
  expect((await client.call('buy', { item: 7 })).text).toContain('item');
  expect((await client.call('big')).text).toContain("over the relay's limit");
  expect((await sessionOf(page)).status).toBe('connected');
});

test('the activity holds the last 50 calls', async ({ page, relay, connect }) => {
  const client = await connect(await openShop(page, relay));
  for (let n = 0; n < 52; n++) await client.call('webmcp_call_tool', { name: 'cart.read', arguments: { n } });
  const last50 = Array.from({ length: 50 }, (_, index) => index + 2);
  await expect.poll(async () => (await sessionOf(page)).activity.map(({ args }) => args.n)).toEqual(last50);
});

test.describe('with a short call timeout', () => {
  test.use({ relayOptions: { limits: { callMs: 3000 } } });

  test('a person may take longer to approve than a call may run', async ({ page, relay, connect }) => {
    const client = await connect(await openShop(page, relay));
    const purchase = client.call('buy', { item: 'tea' });
    await expect(page.getByRole('alertdialog')).toBeVisible();
    expect(errorCode(await client.call('wait'))).toBe('timeout');
    await expect.poll(() => logOf(page)).toEqual(['started', 'aborted']);
    await page.getByRole('button', { name: 'Approve' }).click();
    expect((await purchase).text).toBe('order 3');
  });
});

test('ending the pairing stops its token, and every tab', async ({ context, page, relay, connect }) => {
  const token = await openShop(page, relay);
  const second = await context.newPage();
  await openShop(second, relay);
  await page.evaluate(() => session.disconnect());
  await expect.poll(() => sessionOf(second)).toMatchObject({ status: 'disconnected', problem: { code: 'ended' } });
  expect(await sessionOf(page)).toMatchObject({ status: 'disconnected', problem: null, connectionToken: null });
  await expect(connect(token)).rejects.toThrow('missing, wrong or expired');
  expect(await page.evaluate(() => localStorage.shop)).not.toContain(token);
});

test('a pairing that the relay has lost is replaced, or without autoPair reported', async ({ page, relay }) => {
  const first = await openShop(page, relay);
  rmSync(relay.dataDir, { recursive: true });
  expect(await openShop(page, relay)).not.toBe(first);

  rmSync(relay.dataDir, { recursive: true });
  await renderShop(page, { relayBaseUrl: relay.url, autoPair: false });
  await expect.poll(() => sessionOf(page)).toMatchObject({ status: 'disconnected', problem: { code: 'ended' } });
});

test('storage that is damaged or full does no harm', async ({ page, relay }) => {
  await page.addInitScript(() => {
    localStorage.shop = '{"version":1,"pairings":';
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  expect(await openShop(page, relay)).toMatch(/^wml_/);
});

test('it backs off from 1 to 30 s', async ({ page, relay }) => {
  await page.route(`${relay.url}/**`, (route) => route.abort());
  await page.addInitScript(() => {
    const { setTimeout } = globalThis;
    globalThis.waits = [];
    globalThis.setTimeout = (run, ms) => setTimeout(run, ms >= 1000 && waits.push(ms) < 7 ? 0 : ms);
  });
  await renderShop(page, { relayBaseUrl: relay.url });
  await expect.poll(() => page.evaluate(() => waits)).toEqual([1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
});

test('an address is taken as people type it', async ({ page, relay, baseURL }) => {
  await renderShop(page, { relayBaseUrl: relay.url, autoPair: false });
  const parse = (texts) =>
    page.evaluate(async (texts) => texts.map((await import('/toolkit/relay/pairing.js')).parseRelayUrl), texts);
  const typed = ['4000', ':4000', ' 127.0.0.1:4000 ', 'HTTP://127.0.0.1:4000/', 'http://127.0.0.1:4000/mcp/'];
  expect(await parse(typed)).toEqual(typed.map(() => 'http://127.0.0.1:4000'));
  expect(await parse(['/relay/'])).toEqual([`${baseURL}relay`]);
  const bad = ['', 'ftp://127.0.0.1', 'http://', '99999', 'two words', 'http://a$(b)', 'http://a/;b'];
  expect(await parse(bad)).toEqual(bad.map(() => null));
});

function Agent() {
  const session = useRelaySession({ relayBaseUrl: '/relay', storageKey: 'shop' });
  return h('div', null, h(ConnectionStatus, { session }), h(ConnectDialog, { session, open: true }));
}

test('it renders on a server, and says what is missing without a provider', () => {
  expect(renderToString(h(WebMCPProvider, null, h(Agent)))).toContain('Not connected');
  expect(() => renderToString(h(Agent))).toThrow('Add <WebMCPProvider>');
});

test("a source that can't list its tools is a problem that says so", async ({ page, relay }) => {
  await page.goto('./');
  const problem = await page.evaluate(async (relayBaseUrl) => {
    const { createRelaySession } = await import('/toolkit/relay/session.js');
    const session = createRelaySession({ relayBaseUrl, storageKey: 'test' });
    session.serve({ source: { list: () => Promise.reject(new Error('Not allowed.')), subscribe: () => () => {} } });
    session.start();
    while (!session.getState().problem) await new Promise((resolve) => session.subscribe(resolve));
    return session.getState().problem;
  }, relay.url);
  expect(problem).toEqual({ code: 'refused', detail: 'The page could not list its tools: Not allowed.' });
});
