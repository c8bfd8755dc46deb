import { rmSync } from 'node:fs';
import { mock } from 'node:test';
import { WebSocket as ServerSocket } from 'ws';
import { z } from 'zod';
import { createRelaySession, createToolRegistry } from '../../../toolkit/core/index.js';
import { parseRelayUrl } from '../../../toolkit/core/relay/pairing.js';
import { errorCode, expect, namesOf } from '../../support/relay.ts';
import { spec, tick } from '../../support/toolkit.ts';
import { test, tokenOf, until } from '../../support/toolkit-relay.ts';

function createShop() {
  const registry = createToolRegistry();
  const schema = z.object({ item: z.string() });
  registry.registerTool(spec('read', { schema: z.looseObject({}) }));
  registry.registerTool(spec('big', { handler: () => '€'.repeat(1_500_000) }));
  registry.registerTool(spec('buy', { schema, mutation: true, handler: ({ item }) => `bought ${item}` }));
  return registry;
}

const nextPrompt = ({ gate }) => until(gate, () => gate.getQueue()[0]);

test.afterEach(() => mock.restoreAll());

test("a registry's tools reach a client, and its mutations wait in its own gate", async ({ startSession, connect }) => {
  const registry = createShop();
  const session = startSession({ source: registry });
  const client = await connect(await tokenOf(session));
  expect(session.gate).toBe(registry.gate);
  expect((await client.call('read')).text).toBe('read');

  const approved = client.call('buy', { item: 'tea' });
  session.gate.approve((await nextPrompt(session)).callId);
  expect((await approved).text).toBe('bought tea');
  const denied = client.call('buy', { item: 'jam' });
  session.gate.deny((await nextPrompt(session)).callId);
  expect(errorCode(await denied)).toBe('denied');

  registry.registerTool(spec('late'));
  await expect.poll(async () => namesOf(await client.list())).toContain('late');

  const abandoned = client.call('buy', { item: 'oil' });
  await nextPrompt(session);
  session.stop();
  expect([(await abandoned).isError, session.gate.getQueue()]).toEqual([true, []]);
  expect(session.getState().status).toBe('disconnected');
});

test('any other source gets a gate too, and serve replaces the offer', async ({ startSession, connect }) => {
  const contract = { name: 'pay', description: 'Pays.', mutation: true };
  const session = startSession({ source: { list: () => [contract], call: () => 'paid', subscribe: () => () => {} } });
  const client = await connect(await tokenOf(session));
  const call = client.call('pay');
  session.gate.approve((await nextPrompt(session)).callId);
  expect((await call).text).toBe('paid');

  const { gate } = createToolRegistry();
  session.serve({ source: createShop(), gate, confirmationWindowSeconds: 0.001 });
  expect(session.gate).toBe(gate);
  await expect.poll(async () => namesOf(await client.list())).toEqual(['big', 'buy', 'read']);
  expect((await client.call('buy', { item: 'tea' })).text).toContain('this page has no dialog');
  gate.subscribe(() => {});
  expect(errorCode(await client.call('buy', { item: 'tea' }))).toBe('expired');
});

test('an approved call starts only once the relay has heard of the approval', async ({
  startSession,
  connect,
  relay,
}) => {
  const handler = mock.fn(() => 'paid');
  const source = createToolRegistry();
  source.registerTool(spec('pay', { mutation: true, handler }));
  const session = startSession({ source });
  const client = await connect(await tokenOf(session));
  const prompt = nextPrompt(session);
  const call = client.call('pay');
  const { callId } = await prompt;
  await client.call('webmcp_list_tools');

  const lostFrames = mock.method(WebSocket.prototype, 'send', () => {}).mock;
  session.gate.approve(callId);
  await expect.poll(() => lostFrames.calls.flatMap((sent) => sent.arguments).join()).toContain('"approved"');
  await relay.stop();
  expect((await call).text).toBe('The relay stopped. The call was never approved, so it did not run.');
  await until(session, () => session.getState().status === 'reconnecting');
  expect(handler.mock.callCount()).toBe(0);
  await relay.resume();
});

test('an older relay is sent only the frames that it knows', async ({ startSession, connect }) => {
  const { send } = ServerSocket.prototype;
  const sent = [];
  mock.method(ServerSocket.prototype, 'send', function sendAsOlder(text) {
    const { call_states, takes_navigation, takes_activities, ...frame } = JSON.parse(text);
    sent.push(frame);
    send.call(this, JSON.stringify(frame));
  });
  async function call(_name, _args, { onStatus }) {
    for (const state of ['behind_prompt', 'awaiting_submit']) onStatus(state);
    return 'paid';
  }
  const contract = { name: 'pay', description: 'Pays.', mutation: true };
  const session = startSession({ source: { list: () => [contract], call, subscribe: () => () => {} } });
  const result = (await connect(await tokenOf(session))).call('pay');
  session.gate.approve((await nextPrompt(session)).callId);
  expect((await result).text).toBe('paid');
  await until(session, () => session.getState().activity[0]?.status === 'ok');
  window.dispatchEvent(new Event('pagehide'));
  expect(sent.flatMap(({ state }) => state ?? [])).toEqual(['awaiting_approval', 'running']);
});

test("a call doesn't read the other tools of a list that hasn't changed", async ({ startSession, connect }) => {
  const readDescription = mock.fn(() => 'Another tool.');
  const other = Object.defineProperty({ name: 'other' }, 'description', { get: readDescription });
  const tools = [{ name: 'write', description: 'Writes.' }, other];
  const session = startSession({ source: { list: () => tools, call: () => 'done', subscribe: () => () => {} } });
  const client = await connect(await tokenOf(session));
  expect((await client.call('write')).text).toBe('done');
  expect(readDescription.mock.callCount()).toBe(1);
});

test('a session can be made on a server, and refuses to start without tools', () => {
  const session = createRelaySession({ relayBaseUrl: '/relay', storageKey: 'shop' });
  expect(session.getState().status).toBe('disconnected');
  expect(session.start).toThrow('Pass a `source`');
});

test('bad input asks nobody, and an oversized result fails alone', async ({ startSession, connect }) => {
  const session = startSession({ source: createShop() });
  const client = await connect(await tokenOf(session));
  expect((await client.call('buy', { item: 7 })).text).toContain('item');
  expect((await client.call('big')).text).toContain("over the relay's limit");
  expect(session.getState().status).toBe('connected');
});

test('the activity holds the last 50 calls', async ({ startSession, connect }) => {
  const session = startSession({ source: createShop() });
  const client = await connect(await tokenOf(session));
  for (let n = 0; n < 52; n++) await client.call('webmcp_call_tool', { name: 'read', arguments: { n } });
  const last50 = Array.from({ length: 50 }, (_, index) => index + 2);
  await expect.poll(() => session.getState().activity.map(({ args }) => args.n)).toEqual(last50);
});

test('a pairing that the relay has lost is replaced, or without autoPair reported', async ({ startSession, relay }) => {
  async function pairAndLose() {
    const session = startSession({ source: createShop() });
    const token = await tokenOf(session);
    session.stop();
    rmSync(relay.dataDir, { recursive: true });
    return token;
  }
  const first = await pairAndLose();
  expect(await pairAndLose()).not.toBe(first);

  const session = startSession({ source: createShop(), autoPair: false });
  await expect.poll(session.getState).toMatchObject({ status: 'disconnected', problem: { code: 'ended' } });
});

test('storage that is damaged or full does no harm', async ({ startSession }) => {
  localStorage.setItem('shop', '{"version":1,"pairings":');
  localStorage.setItem = () => {
    throw new DOMException('Full', 'QuotaExceededError');
  };
  expect(await tokenOf(startSession({ source: createShop() }))).toMatch(/^wml_/);
});

test('pairings that a later version stored are left alone', async ({ startSession, connect }) => {
  const later = '{"version":2,"relays":[]}';
  localStorage.setItem('shop', later);
  const session = startSession({ source: createShop() });
  const client = await connect(await tokenOf(session));
  expect(namesOf(await client.list())).toContain('buy');
  session.disconnect();
  expect(localStorage.getItem('shop')).toBe(later);
});

for (const [title, hidden, expected] of [
  ['a hidden tab backs off from 1 to 30 s', true, [1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]],
  ['a visible tab tries again every 3 s', false, [1000, 2000, 3000, 3000, 3000, 3000, 3000]],
]) {
  test(title, async ({ startSession }) => {
    document.hidden = hidden;
    mock.method(globalThis, 'fetch', () => Promise.reject(new TypeError('Failed to fetch')));
    const timers = mock.method(globalThis, 'setTimeout', () => undefined).mock;
    startSession({ source: createShop() });
    const waits = [];
    while (waits.length < expected.length) {
      await tick();
      // Other code in this process sets timers too.
      const [retry, ms] = timers.calls.findLast((call) => call.arguments[0].name === 'tryNow').arguments;
      waits.push(ms);
      retry();
    }
    await tick();
    mock.restoreAll();
    expect(waits).toEqual(expected);
  });
}

test("a source that can't list its tools is a problem that says so", async ({ startSession }) => {
  const source = { list: () => Promise.reject(new Error('Not allowed.')), subscribe: () => () => {} };
  const session = startSession({ source });
  const problem = await until(session, () => session.getState().problem);
  expect(problem).toEqual({ code: 'refused', detail: 'The page could not list its tools: Not allowed.' });
});

test('an address is taken as people type it', ({ globals }) => {
  const parse = (texts) => texts.map(parseRelayUrl);
  const typed = ['4000', ':4000', ' 127.0.0.1:4000 ', 'HTTP://127.0.0.1:4000/', 'http://127.0.0.1:4000/mcp/'];
  expect(parse(typed)).toEqual(typed.map(() => 'http://127.0.0.1:4000'));
  expect(parse(['/relay/'])).toEqual([`${globals.location}relay`]);
  const bad = ['', 'ftp://127.0.0.1', 'http://', '99999', 'two words', 'http://a$(b)', 'http://a/;b'];
  expect(parse(bad)).toEqual(bad.map(() => null));
});
