// What real clients and models send, and what they need back.
import { z } from 'zod';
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

test("Gemini CLI's own field is dropped, unless the tool declares it", async ({ pairing, connect }) => {
  const declaring = tool('declaring', { input_schema: { properties: { wait_for_previous: { type: 'boolean' } } } });
  const closed = tool('closed', { input_schema: { properties: { n: {} }, additionalProperties: false } });
  await openFakeTab(pairing, [closed, declaring], { answer: ({ args }) => args });
  const client = await connect(pairing);
  const added = { wait_for_previous: true };
  expect((await client.call('closed', { n: 1, ...added })).text).toBe('{"n":1}');
  const indirect = { name: 'closed', arguments: { n: 1, ...added }, ...added };
  expect((await client.call('webmcp_call_tool', indirect)).text).toBe('{"n":1}');
  expect((await client.call('declaring', added)).text).toBe('{"wait_for_previous":true}');
});

test('constraints are listed in words too, except those that Zod adds by itself', async ({ pairing, connect }) => {
  const fields = z.object({
    seats: z.int().min(1).max(9).default(2).describe('How many.'),
    code: z.string().regex(/^[A-Z]{2}-\d+$/),
    email: z.email(),
    rows: z.array(z.object({ kilos: z.number().positive().nullable() })).max(3),
    id: z.int().describe('The order.'),
    small: z.int32(),
    maximum: z.literal('x'),
  });
  const input_schema = z.toJSONSchema(fields, { io: 'input' });
  await openFakeTab(pairing, [tool('book', { input_schema })]);
  const client = await connect(pairing);
  const [{ inputSchema }] = await client.list();
  expect(Object.values(inputSchema.properties).map(({ description }) => description)).toEqual([
    'How many. (minimum: 1, maximum: 9, default: 2)',
    '(pattern: ^[A-Z]{2}-\\d+$)',
    '(format: email)',
    '(maxItems: 3)',
    'The order.',
    undefined,
    undefined,
  ]);
  expect(inputSchema.properties.rows.items.properties.kilos.description).toBe('(exclusiveMinimum: 0)');
  expect(inputSchema.properties.seats).toMatchObject({ minimum: 1, maximum: 9, default: 2 });
  expect(JSON.parse((await client.call('webmcp_list_tools')).text).tools[0].inputSchema).toEqual(input_schema);
});

test('media in a data URL arrives as media, and what no client could use as an error', async ({ pairing, connect }) => {
  await openFakeTab(pairing, [tool('echo')], { answer: ({ args }) => args });
  const client = await connect(pairing);
  const caption = { type: 'text', text: 'The map.' };
  const echo = (block) => client.call('echo', { content: [caption, block] });
  const image = (data, mimeType) => ({ type: 'image', data, mimeType });
  const file = (blob, mimeType) => ({ type: 'resource', resource: { uri: 'file:///a.pdf', blob, mimeType } });

  for (const [given, sent] of [
    [image('AAAA', 'image/png'), image('AAAA', 'image/png')],
    [image('data:image/png;base64,AAAA'), image('AAAA', 'image/png')],
    [image('data:image/png;base64,AAAA', 'image/avif'), image('AAAA', 'image/png')],
    [image('data:image/svg+xml;charset=utf-8,%3Csvg/>'), image(btoa('<svg/>'), 'image/svg+xml')],
    [
      { type: 'audio', data: 'data:audio/webm;codecs=opus;base64,AAAA' },
      { type: 'audio', data: 'AAAA', mimeType: 'audio/webm' },
    ],
    [file('data:application/pdf;base64,AAAA'), file('AAAA', 'application/pdf')],
  ]) {
    expect(await echo(given)).toMatchObject({ isError: false, content: [caption, sent] });
  }
  for (const [given, cause] of [
    [image('data:,', 'image/png'), 'is empty'],
    [image('blob:http://localhost/1', 'image/png'), 'base64'],
    [image('AAAA'), 'mimeType'],
    [image({ 0: 137 }, 'image/png'), 'base64'],
  ]) {
    const reason = { type: 'text', text: expect.stringMatching(`The tool ran.*${cause}`) };
    expect(await echo(given)).toMatchObject({ isError: true, content: [caption, reason] });
  }
  const node = { type: 'image', data: { src: 'a.png' } };
  expect(await echo(node)).toMatchObject({ isError: false, text: JSON.stringify({ content: [caption, node] }) });
});

test('the instructions say where to start, with or without a page, and stay short', async ({ pairing, connect }) => {
  const instructions = async () => (await connect(pairing)).client.getInstructions();
  expect(await instructions()).toContain('Start with webmcp_list_tools');
  const tools = Array.from({ length: 500 }, (_, n) => tool(`tool_${n}`));
  await openFakeTab(pairing, tools, { title: `Shop\n"${'x'.repeat(9000)}` });
  expect(await instructions()).toMatch(/^(?=.{1,900}$).* "Shop\\n\\"x+" offered tool_0, .* and 480 more\./);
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
    expect(client.client.getInstructions()).toContain('offered count, list, maybe, quoted, wrapped.');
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
