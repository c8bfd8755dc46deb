// What real clients and models send, and what they need back.
import { LIMITS } from '../../relay/limits.ts';
import { CLIENTS, expect, openFakeTab, test, tool } from '../support/relay.ts';

test('webmcp_call_tool takes its arguments as JSON text too', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, [tool('echo')], { answer: ({ args }) => args });
  const client = await connect(pairing);
  const call = async (given) => (await client.call('webmcp_call_tool', { name: 'echo', arguments: given })).text;
  for (const given of ['{"n":"5"}', '\ufeff {"n": "5"}\r\n', { n: '5' }]) expect(await call(given)).toBe('{"n":"5"}');
  for (const given of ['', ' ', 'null', null, undefined]) expect(await call(given)).toBe('{}');
  const callsSoFar = tab.heard('invoke').length;
  for (const given of ['{n: 5}', '[1]', '7', 7]) {
    expect(await call(given)).toBe('Invalid input. arguments: expected an object, or the JSON text of one.');
  }
  expect(await call(`{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`)).toContain('nested deeper than 100');
  expect(tab.heard('invoke')).toHaveLength(callsSoFar);
});

test('a result with structuredContent and no text gets a text copy', async ({ pairing, connect }) => {
  await openFakeTab(pairing, [tool('read')], { answer: () => ({ content: [], structuredContent: { n: 1 } }) });
  expect(await (await connect(pairing)).call('read')).toMatchObject({ text: '{"n":1}', structuredContent: { n: 1 } });
});

const LIST = { type: 'array', items: { type: 'number' } };
const TYPED = {
  list: [LIST, [1, 2], [1, 2]],
  wrapped: [LIST, { content: [], structuredContent: [1] }, [1]],
  count: [{ type: 'number' }, 0, 0],
  quoted: [{ type: 'string' }, '"5"', '"5"'],
  maybe: [{ anyOf: [LIST, { type: 'null' }] }, null, null],
};

for (const clientKind of CLIENTS) {
  const { sdk, transport } = clientKind;

  test(`a ${sdk} client over ${transport} gets the results and the reasons that it can take`, async ({
    pairing,
    connect,
  }) => {
    const tools = Object.entries(TYPED).map(([name, [output_schema]]) => tool(name, { output_schema }));
    await openFakeTab(pairing, tools, { answer: ({ tool_name, args }) => args.instead ?? TYPED[tool_name][1] });
    const client = await connect(pairing, clientKind);
    const listed = await client.list();
    const isTyped = sdk === 'current';
    for (const [name, [schema, , value]] of Object.entries(TYPED)) {
      const { isError, structuredContent, text } = await client.call(name);
      expect([listed.find((one) => one.name === name).outputSchema, structuredContent, isError], name).toEqual(
        isTyped ? [schema, value, false] : [undefined, undefined, false],
      );
      expect(text).toBe(typeof value === 'string' ? value : JSON.stringify(value));
    }
    expect((await client.call('list', { instead: ['x'] })).isError).toBe(isTyped);

    for (const times of [1, 3]) {
      const tooLarge = client.call('list', { text: 'x'.repeat(times * LIMITS.frameBytes) });
      expect(await tooLarge.then(({ text }) => text, String)).toMatch(/larger than .*\d+ bytes/);
    }
    expect((await client.call('count')).text).toBe('0');
  });
}
