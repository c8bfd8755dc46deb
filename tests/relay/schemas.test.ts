import assert from 'node:assert/strict';
import { Validator } from '@cfworker/json-schema';
import { AjvJsonSchemaValidator as Validators1 } from '@modelcontextprotocol/sdk/validation/ajv';
import fc from 'fast-check';
import { z } from 'zod';
import { compileOutput } from '../../relay/output-schema.ts';
import { CLIENTS, errorCode, expect, namesOf, openFakeTab, tagOf, test, tool } from '../support/relay.ts';

const holding = (value, more = {}) => ({ type: 'object', properties: { value }, ...more });
const fromZod = (value) => z.toJSONSchema(z.object({ value }));
const text = (text) => ({ type: 'text', text });
const TOTAL = z.toJSONSchema(z.object({ total: z.number() }));

/** Each tool's outputSchema, and a `value` that must arrive. */
const AWKWARD = {
  dangling: [holding({ $ref: '#/$defs/gone' }), 1],
  remote: [holding({ $ref: 'other.json' }), 1],
  circular: [holding({}, { $ref: '#' }), 1],
  pattern: [holding({ type: 'string', pattern: '[\\w-.]' }), 'a'],
  required_inside: [holding({ type: 'string', required: true }), 'a'],
  required_on_top: [holding({}, { required: true }), 1],
  unknown_type: [holding({ type: 'float' }), 1.5],
  empty_enum: [holding({ enum: [] }), 1],
  true_property: [holding(true), 1],
  draft_4: [holding({ type: 'number' }, { $schema: 'http://json-schema.org/draft-04/schema#' }), 1],
  async: [holding({ type: 'number' }, { $async: true }), 1],
  same_id_a: [holding({ type: 'number' }, { $id: 'urn:shop:result' }), 1],
  same_id_b: [holding({ type: 'string' }, { $id: 'urn:shop:result' }), 'a'],
  inner_id_a: [holding({ $id: 'urn:shop:value', type: 'number' }), 1],
  inner_id_b: [holding({ $id: 'urn:shop:value', type: 'string' }), 'a'],
  tuple: [fromZod(z.tuple([z.string(), z.number()])), ['a', 1]],
  tuple_with_rest: [fromZod(z.tuple([z.string()], z.number())), ['a', 1, 2]],
  draft_7_tuple: [holding({ items: [{ type: 'string' }], additionalItems: false }), ['a']],
  cents: [fromZod(z.number().multipleOf(0.01)), 0.07],
  url: [fromZod(z.url()), 'https://shop.example/año'],
  none_contained: [holding({ contains: { type: 'string' }, minContains: 0 }), [1]],
};

for (const clientKind of CLIENTS) {
  test.describe(`the ${clientKind.sdk} client over ${clientKind.transport}`, { tag: tagOf(clientKind) }, () => {
    test.use({ clientKind });

    test('lists and calls every tool, whatever its outputSchema', async ({ pairing, connect }) => {
      const tools = Object.entries(AWKWARD).map(([name, [output_schema]]) => tool(name, { output_schema }));
      const answer = ({ tool_name }) => ({ value: AWKWARD[tool_name][1] });
      await openFakeTab(pairing, [...tools, tool('sound', { output_schema: TOTAL })], { answer });
      const client = await connect(pairing);
      const listed = Object.fromEntries((await client.list()).map((entry) => [entry.name, entry.outputSchema]));
      expect(listed.sound).toEqual(TOTAL);
      expect(listed.tuple).toMatchObject({ required: ['value'], properties: { value: { type: 'array' } } });
      for (const [name, [, value]] of Object.entries(AWKWARD)) {
        expect(listed).toHaveProperty(name);
        expect(await client.call(name), name).toMatchObject({ isError: false, structuredContent: { value } });
      }
    });

    test('gets a valid result with the meaning that the handler gave it', async ({ pairing, connect }) => {
      const tools = [tool('plain'), tool('typed', { output_schema: TOTAL })];
      await openFakeTab(pairing, tools, { answer: ({ args }) => args.result });
      const client = await connect(pairing);
      await client.list();
      const json = text('{"total":3}');
      const structuredContent = { total: 3 };
      const ran = text(expect.stringContaining('The tool ran'));
      for (const [name, result, expected] of [
        ['plain', { structuredContent }, { content: [json], structuredContent }],
        ['typed', { structuredContent, content: null, isError: false }, { content: [json], structuredContent }],
        ['plain', { structuredContent: [1] }, { content: [text('[1]')] }],
        ['typed', { content: [json] }, { content: [json], structuredContent }],
        ['typed', json.text, { content: [json], structuredContent }],
        ['plain', { isError: true }, { isError: true, content: [text('The tool failed and gave no reason.')] }],
        ['typed', { isError: true, why: 1 }, { isError: true, content: [text('{"isError":true,"why":1}')] }],
        ['typed', { isError: true, structuredContent: { why: 1 } }, { isError: true, content: [text('{"why":1}')] }],
        ['typed', { content: [text('Done.')] }, { isError: true, content: [text('Done.'), ran] }],
        ['typed', { total: 'x' }, { isError: true, content: [text('{"total":"x"}'), ran] }],
        ['typed', null, { isError: true, content: [text('null'), ran] }],
      ]) {
        const { content, structuredContent, isError } = await client.call(name, { result });
        expect({ content, structuredContent, isError }, JSON.stringify(result)).toEqual({
          isError: false,
          ...expected,
        });
      }
      const indirect = { name: 'typed', arguments: { result: { content: [text('Done.')] } } };
      expect(await client.call('webmcp_call_tool', indirect)).toMatchObject({ isError: false, text: 'Done.' });
    });

    test('gets the result of a tool whose outputSchema changed since it listed', async ({ pairing, connect }) => {
      const answer = () => ({ sum: 3 });
      const tab = await openFakeTab(pairing, [tool('pay', { output_schema: TOTAL })], { answer });
      const client = await connect(pairing);
      await client.list();
      tab.send({ type: 'tools/changed', tools: [tool('pay', { description: 'New.' })] });
      await expect.poll(async () => (await client.call('webmcp_list_tools')).text).toContain('New.');
      expect((await client.call('pay')).text).toBe('{"sum":3}');
      await client.list();
      expect(await client.call('pay')).toMatchObject({ isError: false, text: '{"sum":3}' });
    });

    test("gets WebMCP's hints in MCP's terms, and no field that it would refuse", async ({ pairing, connect }) => {
      const absent = { title: null, input_schema: null, output_schema: null, annotations: null, mutation: null };
      await openFakeTab(pairing, [
        tool('absent', absent),
        tool('calm', { annotations: { readOnlyHint: true, consequentialHint: false, untrustedContentHint: false } }),
        tool('grave', { annotations: { consequentialHint: true, untrustedContentHint: true } }),
        tool('odd', { title: 7, output_schema: true, annotations: { title: 7, readOnlyHint: null } }),
        tool('odder', { annotations: 'read only' }),
      ]);
      const listed = (await (await connect(pairing)).list()).slice(0, -2);
      expect(Object.fromEntries(listed.map(({ name, annotations }) => [name, annotations ?? 'none']))).toEqual({
        absent: 'none',
        calm: { readOnlyHint: true },
        grave: { destructiveHint: true, openWorldHint: true },
        odd: {},
        odder: 'none',
      });
    });
  });
}

test('whatever matches a schema in the page also matches the listed one in a 1.x client', () => {
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('a', 1, 0.07, null),
      fc.array(tie('any'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b'), tie('any'), { noNullPrototype: true }),
    ),
  })).any;
  const { schema } = fc.letrec((tie) => {
    const one = tie('schema');
    const some = fc.array(one, { minLength: 1, maxLength: 2 });
    const leaves = [{}, { type: 'string' }, { type: 'array' }, { multipleOf: 0.01 }, { format: 'byte' }, false];
    const shapes = [
      { prefixItems: some, items: one },
      { oneOf: some },
      { anyOf: some, allOf: some },
      { not: one },
      { if: one, else: one },
      { contains: one, minContains: fc.nat(2) },
      { properties: fc.record({ a: one }), additionalProperties: one },
      { allOf: some, unevaluatedProperties: one },
    ];
    return {
      schema: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...leaves), ...shapes.map((shape) => fc.record(shape))),
    };
  });
  const client = new Validators1();
  const property = fc.property(schema, fc.array(value, { minLength: 10 }), (inner, values) => {
    const written = JSON.stringify(holding(inner));
    const page = new Validator(JSON.parse(written), '2020-12');
    const check = compileOutput(JSON.parse(written));
    const validate = client.getValidator(check.schema);
    for (const result of values.map((value) => ({ value })).filter((result) => page.validate(result).valid)) {
      assert.deepEqual([validate(result).errorMessage, check.faultIn(result)], [undefined, undefined]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

test('a result is not lost when checking it against an endless schema throws', async ({ pairing, connect }) => {
  const output_schema = holding({ allOf: [{ $ref: '#/properties/value' }], type: 'number' });
  await openFakeTab(pairing, [tool('pay', { output_schema })], { answer: () => ({ value: 1 }) });
  const client = await connect(pairing);
  await client.list();
  expect((await client.call('pay')).content).toEqual([text('{"value":1}'), text(expect.stringContaining('ran'))]);
});

test('a tab hears which of its tools are unlisted and why, until they are mended', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, [
    tool('a.null', { input_schema: { required: null } }),
    tool('b', { input_schema: { properties: { anything: true } } }),
    tool('c', { input_schema: { type: 'string' } }),
    tool('d', { input_schema: '{}' }),
    tool('fine'),
  ]);
  expect(tab.heard('harness_status')[0].unlisted).toEqual([
    { name: 'a.null', reason: expect.stringMatching(/required: .*expected array, received null/) },
    { name: 'b', reason: expect.stringContaining('properties.anything') },
    { name: 'c', reason: expect.stringContaining('type') },
    { name: 'd', reason: expect.stringContaining('type') },
  ]);
  expect(namesOf(await (await connect(pairing)).list())).toEqual(['fine']);
  tab.send({ type: 'tools/changed', tools: [tool('fine')] });
  await expect.poll(() => tab.heard('harness_status').at(-1)).not.toHaveProperty('unlisted');
});

test('an error code that the relay lacks fails that call, and the tab stays', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, [tool('pay')]);
  const client = await connect(pairing);
  for (const [outcome, expected] of [
    [{ error: 'Taken.', error_code: 'conflict' }, ['failed', 'Taken.']],
    [{ error_code: 409 }, ['failed', 'The page gave no reason.']],
    [{ result: 'paid', error: null, error_code: null }, [undefined, 'paid']],
  ]) {
    const call = client.call('pay');
    tab.send({ type: 'result', call_id: (await tab.next('invoke')).call_id, ...outcome });
    expect([errorCode(await call), (await call).text]).toEqual(expected);
  }
});
