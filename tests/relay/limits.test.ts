import fc from 'fast-check';
import { LIMITS } from '../../relay/limits.ts';
import { expect, hello, openFakeTab, openSocket, pair, test, tool } from '../support/relay.ts';

const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
const toolList = (tools) => JSON.stringify({ type: 'tools/changed', tools });
const manyTools = (length) => Array.from({ length }, (_, n) => tool(`t${n}`));

const BAD_FRAMES = [
  ['not JSON', '{"type":', 1008, 'not JSON'],
  ['not an object', 'null', 1008, 'expected object'],
  ['of no known type', '{"type":"approve"}', 1008, 'type'],
  ['short of a field', '{"type":"result"}', 1008, 'call_id'],
  ['too large', 'x'.repeat(LIMITS.frameBytes + 1), 1009, ''],
  ['with too many tools', toolList(manyTools(LIMITS.tools + 1)), 1008, '2000 tools at most'],
  ['with one name twice', toolList([tool('a'), tool('a')]), 1008, 'same name'],
  ['nested too deep', toolList([tool('a')]).replace('{}', nested(100_000)), 1008, 'nested deeper than 100'],
];

for (const [fault, frame, code, reason] of BAD_FRAMES) {
  test(`a frame ${fault} closes its own socket alone`, async ({ pairing, connect }) => {
    await openFakeTab(pairing, [tool('who')], { answer: () => 'good', opened_at: 1 });
    const bad = await openFakeTab(pairing, [tool('who')], { opened_at: 2 });
    bad.socket.send(frame);
    expect(await bad.closed).toEqual({ code, reason: expect.stringContaining(reason) });
    expect((await (await connect(pairing)).call('who')).text).toBe('good');
  });
}

test('whatever a tab puts in its frames, the relay keeps serving', async ({ relay, pairing, connect }) => {
  await openFakeTab(pairing, [tool('who')], { answer: () => 'good' });
  const other = await pair(relay);
  const [client, othersClient] = [await connect(pairing), await connect(other)];
  const json = fc.jsonValue({ maxDepth: 3 });
  const object = fc.dictionary(fc.constantFrom('type', 'properties', 'required', 'readOnlyHint', 'title'), json);
  const anyTool = fc.record({
    name: fc.string(),
    description: fc.string(),
    input_schema: object,
    output_schema: object,
    annotations: object,
  });
  const frame = fc.record({
    type: fc.constantFrom('hello', 'tools/changed', 'call_status', 'result', 'pong'),
    tools: fc.oneof(json, fc.array(anyTool, { maxLength: 3 })),
    call_id: json,
    result: json,
  });
  const property = fc.asyncProperty(frame, async (sent) => {
    const tab = await openFakeTab(other, []);
    tab.send(sent);
    await othersClient.list();
    tab.socket.close();
    await tab.closed;
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
  expect((await client.call('who')).text).toBe('good');
});

test('the most tools that are allowed can be listed', async ({ pairing, connect }) => {
  await openFakeTab(pairing, manyTools(LIMITS.tools));
  expect(await (await connect(pairing)).list()).toHaveLength(LIMITS.tools + 2);
});

test('oversized or overly nested arguments and results fail their own call alone', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, [tool('deep')], { answer: ({ args }) => JSON.parse(nested(args.levels)) });
  const client = await connect(pairing);
  expect((await client.call('deep', JSON.parse(nested(101)))).text).toContain('arguments are nested deeper than 100');
  expect((await client.call('deep', { text: 'é'.repeat(600_000) })).text).toContain('larger than 1048576 bytes');
  expect(tab.heard('invoke')).toEqual([]);
  expect((await client.call('deep', { levels: 101 })).text).toContain('result is nested deeper than 100');
  expect((await client.call('deep', { levels: 100 })).text).toBe(nested(100));
});

test('a request body that is not JSON-RPC, or is too large, is refused', async ({ relay, pairing }) => {
  const headers = {
    authorization: `Bearer ${pairing.connection_token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  const post = async (body) => (await fetch(`${relay.url}/mcp`, { method: 'POST', headers, body })).status;
  for (const body of ['{', 'null', '[]', '7', nested(100_000)]) expect(await post(body), body.slice(0, 9)).toBe(400);
  expect(await post(' '.repeat(LIMITS.frameBytes + 1))).toBe(413);
});

test.describe('with low limits', () => {
  test.use({ relayOptions: { limits: { sessions: 1, tabsPerSession: 1, callsPerTab: 1, clientsPerSession: 1 } } });

  test('one session, tab or call too many is refused, and the first carries on', async ({
    relay,
    pairing,
    connect,
  }) => {
    expect(await pair(relay)).toEqual({ error: 'The relay already has 1 pairings.' });
    const tab = await openFakeTab(pairing, [tool('slow')]);
    const second = await openSocket(pairing.ws_url);
    second.send(hello(pairing));
    expect((await second.next('hello/rejected')).reason).toContain('already has 1 tabs');

    const client = await connect(pairing);
    const first = client.call('slow');
    const { call_id } = await tab.next('invoke');
    expect((await client.call('slow')).text).toContain('1 calls are under way');
    await expect(connect(pairing)).rejects.toThrow('already has 1 clients');
    tab.send({ type: 'result', call_id, result: 'done' });
    expect((await first).text).toBe('done');
  });

  test('a client that left without a goodbye makes room', async ({ pairing, connect }) => {
    const tab = await openFakeTab(pairing, [tool('who')], { answer: () => 'ok' });
    await (await connect(pairing)).close();
    await expect(async () => expect((await (await connect(pairing)).call('who')).text).toBe('ok')).toPass();
    expect(tab.heard('invoke')).toHaveLength(1);
  });
});

test.describe('with little time for a hello', () => {
  test.use({ relayOptions: { limits: { helloMs: 50 } } });

  test('a socket that says nothing is closed', async ({ pairing }) => {
    expect(await (await openSocket(pairing.ws_url)).closed).toEqual({ code: 1008, reason: 'No hello in 0.05 s.' });
  });
});
