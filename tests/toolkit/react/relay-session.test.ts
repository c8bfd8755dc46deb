import { readdirSync } from 'node:fs';
import { createElement as h } from 'react';
import { renderToString } from 'react-dom/server';
import { TabFrame } from '../../../relay/frames.ts';
import { toDefinitions } from '../../../toolkit/core/relay/definitions.js';
import { ConnectDialog, ConnectionStatus } from '../../../toolkit/dialogs/connect/index.js';
import { useRelaySession, WebMCPProvider } from '../../../toolkit/index.js';
import { logOf, openShop, recordFrames, renderShop, sessionOf } from '../../support/connect.ts';
import { HOUR } from '../../support/long-clock.ts';
import { errorCode, expect, namesOf, test } from '../../support/relay.ts';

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

test.describe('with a call timeout that the test lets pass', () => {
  test.use({ relayOptions: { limits: { callMs: HOUR } } });

  test('a person may take longer to approve than a call may run, and a write behind the prompt may wait too', async ({
    page,
    relay,
    connect,
    skipTime,
  }) => {
    const client = await connect(await openShop(page, relay));
    const purchase = client.call('buy', { item: 'tea' });
    await expect(page.getByRole('alertdialog')).toBeVisible();
    const progress = [];
    const behind = client.call('wait', {}, undefined, ({ message }) => progress.push(message));
    await expect.poll(() => progress).toContainEqual(expect.stringContaining('behind an earlier call'));
    skipTime(HOUR);
    expect(await logOf(page)).toEqual([]);
    await page.getByRole('button', { name: 'Approve' }).click();
    expect((await purchase).text).toBe('order 1');
    await expect.poll(() => progress.at(-1)).toContain('working on the call');
    skipTime(HOUR);
    expect(errorCode(await behind)).toBe('timeout');
    await expect.poll(() => logOf(page)).toEqual(['tea', 'started', 'aborted']);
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

test("a source's bad contracts and errors fail alone, and the page says why", async ({ page, relay, connect }) => {
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  await renderShop(page, { relayBaseUrl: relay.url, autoPair: false });
  await page.evaluate((relayBaseUrl) => {
    const nulls = { title: null, description: null, inputSchema: null, annotations: null, mutation: null };
    const source = {
      list: () => [null, { name: 'odd', ...nulls }, { name: 'text', description: '', inputSchema: '{}' }],
      subscribe: () => () => {},
      call(name, _, { onStatus }) {
        onStatus('thinking');
        throw new ToolError('conflict', name, 'Taken.');
      },
    };
    render({ relayBaseUrl, source });
  }, relay.url);
  await expect(page.getByRole('status')).toHaveText('Waiting for an agent');
  const client = await connect((await sessionOf(page)).connectionToken);
  expect(namesOf(await client.list())).toEqual(['odd']);
  const result = await client.call('odd');
  expect([result.text, errorCode(result), (await sessionOf(page)).status]).toEqual(['Taken.', 'failed', 'connected']);
  await page.getByRole('button', { name: 'Set up' }).click();
  await expect(page.getByRole('alert')).toContainText('text: Its inputSchema is not an object.');
  expect(warnings).toEqual([expect.stringContaining('"text": Its inputSchema is not an object.')]);
});

test('whatever a source lists, the relay accepts the frame', () => {
  const named = (name, more) => ({ name, description: '', ...more });
  const nested = (levels) => (levels ? { a: nested(levels - 1) } : 1);
  const circular = {};
  circular.self = circular;
  const bad = [
    undefined,
    named(''),
    named(7),
    named('ok'),
    named('title', { title: 7 }),
    named('array', { annotations: [] }),
    named('circular', { inputSchema: circular }),
    named('bigint', { outputSchema: { const: 1n } }),
    named('deep', { inputSchema: nested(99) }),
    named('large', { description: '€'.repeat(1_400_000) }),
  ];
  const good = [named('ok', { mutation: 'yes', inputSchema: nested(98) })];
  const many = Array.from({ length: 2000 }, (_, n) => named(`tool${n}`));
  const { tools, unlisted } = toDefinitions([...good, ...bad, ...many]);
  expect([tools.length, unlisted.length, tools[0].mutation]).toEqual([2000, bad.length + 1, true]);
  expect(TabFrame.safeParse(JSON.parse(JSON.stringify({ type: 'tools/list', tools }))).error).toBeUndefined();
});

function Agent() {
  const session = useRelaySession({ relayBaseUrl: '/relay', storageKey: 'shop' });
  return h('div', null, h(ConnectionStatus, { session }), h(ConnectDialog, { session, open: true }));
}

test('it renders on a server, and says what is missing without a provider', () => {
  expect(renderToString(h(WebMCPProvider, null, h(Agent)))).toContain('Not connected');
  expect(() => renderToString(h(Agent))).toThrow('Add <WebMCPProvider>');
});
