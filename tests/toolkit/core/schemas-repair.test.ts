import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import * as v from 'valibot';
import { z } from 'zod';
import { connectedRegistry, expect, spec, test } from '../../support/toolkit.ts';

/** Returns a function that calls a tool, and resolves to what its handler got, or to the error's message. */
function echo(schema) {
  const { registry } = connectedRegistry();
  registry.registerTool(spec('a', { schema, handler: (args) => args }));
  return (input) => registry.call('a', input).catch(({ message }) => message);
}

const row = z.object({ n: z.int(), note: z.string().optional() });
const search = z.object({
  limit: z.int().max(100).optional(),
  price: z.number().optional(),
  open: z.boolean().optional(),
  tags: z.array(z.string()).optional(),
  rows: z.array(row).optional(),
  text: z.string().optional(),
  either: z.union([z.string(), z.number()]).optional(),
  page: z.union([z.literal('all'), z.int()]).optional(),
  cleared: z.int().nullish(),
  pair: z.tuple([z.string(), z.int()]).optional(),
  counts: z.record(z.string(), z.int()).optional(),
});

const REPAIRED = [
  [{ limit: null }, {}],
  [
    { limit: '5', open: 'true', tags: '["x"]', price: '1.10' },
    { limit: 5, open: true, tags: ['x'], price: 1.1 },
  ],
  [
    { limit: ' 5 ', open: 'False' },
    { limit: 5, open: false },
  ],
  [{ rows: [{ n: '1', note: null }, '{"n":"2"}'] }, { rows: [{ n: 1 }, { n: 2 }] }],
  [{ rows: '[{"n":"1","note":"2"}]' }, { rows: [{ n: 1, note: '2' }] }],
  [
    { page: '2', cleared: '3', pair: ['1', '1'], counts: { a: '1' } },
    { page: 2, cleared: 3, pair: ['1', 1], counts: { a: 1 } },
  ],
  [
    { limit: null, text: '5', either: '5', cleared: null },
    { text: '5', either: '5', cleared: null },
  ],
];

const REFUSED = [
  ...['', '5 apples', '1.5', '007', '0x10', '1,000', 'null', '"5"', true, [5]].map((limit) => ({ limit })),
  ...['9007199254740993', '1e999', 'NaN'].map((price) => ({ price })),
  ...['yes', '1', 1].map((open) => ({ open })),
  ...['x', '["x"', [null], '[1]'].map((tags) => ({ tags })),
  { text: 5 },
  { rows: [{ n: null }] },
  { counts: { a: null } },
];

for (const [kind, schema] of Object.entries({ Zod: search, 'JSON Schema': { ...z.toJSONSchema(search) } })) {
  test(`${kind}: a slip with one reading is repaired, at any depth`, async () => {
    const call = echo(schema);
    for (const [sent, expected] of REPAIRED) expect(await call(sent)).toEqual(expected);
  });

  test(`${kind}: anything else is an error that names the field`, async () => {
    const call = echo(schema);
    for (const sent of REFUSED) {
      expect(await call(sent), JSON.stringify(sent)).toMatch(new RegExp(`^Invalid input[^]*${Object.keys(sent)}`));
    }
    expect(await call({ limit: '500' })).toContain('100');
  });

  test(`${kind}: a repaired call keeps its place in the order`, async () => {
    const { registry } = connectedRegistry();
    const started = [];
    registry.registerTool(spec('a', { schema, handler: ({ limit }) => started.push(limit) }));
    await Promise.all(['1', 2, '3', 4].map((limit) => registry.call('a', { limit })));
    expect(started).toEqual([1, 2, 3, 4]);
  });
}

test('Valibot and asynchronous schemas are repaired too', async () => {
  const valibot = toStandardJsonSchema(v.object({ a: v.optional(v.number()), b: v.array(v.boolean()) }));
  expect(await echo(valibot)({ a: null, b: ['true'] })).toEqual({ b: [true] });
  expect(await echo(z.object({ a: z.int().refine(async (a) => a > 1) }))({ a: '2' })).toEqual({ a: 2 });
});

test('a field that a Standard Schema accepts stays as it was sent, though another is repaired', async () => {
  const schema = z.object({ tags: z.preprocess((text) => JSON.parse(text), z.array(z.string())), limit: z.int() });
  expect(await echo(schema)({ tags: '["x"]', limit: '5' })).toEqual({ tags: ['x'], limit: 5 });
});

test('a union is repaired only if its branches agree', async () => {
  const seat = z.strictObject({ kind: z.literal('seat'), id: z.string(), row: z.int().optional() });
  const bag = z.strictObject({ kind: z.literal('bag'), id: z.int() });
  const call = echo(z.discriminatedUnion('kind', [seat, bag]));
  expect(await call({ kind: 'bag', id: '1', row: null })).toEqual({ kind: 'bag', id: 1 });
  expect(await call({ kind: 'seat', id: '1', row: '2' })).toEqual({ kind: 'seat', id: '1', row: 2 });
  expect(await call({ kind: 'bag', id: 1, rwo: null })).toContain('Invalid input');
  const twoReadings = z.union([z.object({ a: z.int(), b: z.string() }), z.object({ a: z.string(), b: z.int() })]);
  expect(await echo(twoReadings)({ a: '1', b: '2' })).toContain('Invalid input');
});

test('repair follows conditions and references, even through a deep recursive union', async () => {
  const branch = (type) => ({ properties: { value: { type } } });
  const conditional = JSON.parse(
    `{"if": {"properties": {"on": {"const": true}}}, "then": ${JSON.stringify(branch('integer'))}}`,
  );
  const call = echo({ properties: { on: { type: 'boolean' } }, ...conditional, else: branch('boolean') });
  expect(await call({ on: 'true', value: '1' })).toEqual({ on: true, value: 1 });
  expect(await call({ on: false, value: 'true' })).toEqual({ on: false, value: true });

  const step = (op) => z.object({ op: z.literal(op), next: z.lazy(() => tree).optional(), n: z.int().optional() });
  const tree = z.discriminatedUnion('op', [step('and'), step('or'), step('not')]);
  const nest = (leaf) => Array.from({ length: 50 }).reduce((next) => ({ op: 'not', next }), { op: 'or', ...leaf });
  expect(await echo(tree)(nest({ n: '1', next: null }))).toEqual(nest({ n: 1 }));
});

test('text cannot carry input past the depth limit, or reach a prototype', async () => {
  const call = echo({ properties: { list: { type: 'array' }, map: { type: 'object' } } });
  for (const depth of [64, 100_000]) {
    expect(await call({ list: '['.repeat(depth) + ']'.repeat(depth) })).toContain('Invalid input');
  }
  const { map } = await call({ map: '{"__proto__":{"admin":true}}' });
  expect([map.admin, Object.keys(map)]).toEqual([undefined, ['__proto__']]);
});

test('valid input is never changed, and a handler only gets valid input', async () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(...['string', 'integer', 'boolean', 'null', ['string', 'integer']].map((type) => ({ type }))),
      fc.record({ type: fc.constant('array'), items: tie('schema') }),
      fc.record({ type: fc.constant('object'), properties: fc.record({ a: tie('schema') }) }),
      fc.record({ anyOf: fc.tuple(tie('schema'), tie('schema')) }),
    ),
  }));
  const leaf = fc.constantFrom(null, 1, '1', true, 'true', 'x', '[1]', '{"a":"1"}');
  const values = fc.array(fc.oneof(leaf, fc.array(leaf, { maxLength: 2 }), fc.record({ a: leaf })), { minLength: 8 });
  const ajv = new Ajv2020({ strict: false });
  const seen = new Set();
  const property = fc.asyncProperty(schema, values, async (field, fields) => {
    const root = JSON.parse(JSON.stringify({ properties: { field } }));
    const [call, isValid] = [echo(root), ajv.compile(root)];
    for (const sent of fields.map((value) => JSON.parse(JSON.stringify({ field: value })))) {
      const got = await call(sent);
      seen.add(isValid(sent) ? 'valid' : typeof got === 'string' ? 'refused' : 'repaired');
      if (isValid(sent)) expect(got).toEqual(sent);
      else expect(typeof got === 'string' || isValid(got)).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect([...seen].sort()).toEqual(['refused', 'repaired', 'valid']);
});

const DATE_SCHEMAS = {
  'z.coerce.date()': z.object({ at: z.array(z.coerce.date()) }),
  'z.date()': z.object({ at: z.array(z.date()) }),
  'v.date()': toStandardJsonSchema(v.object({ at: v.array(v.date()) })),
};

for (const [name, schema] of Object.entries(DATE_SCHEMAS)) {
  test(`${name} is a date-time string for the agent, and a Date for the handler`, async () => {
    const { registry } = connectedRegistry();
    const handler = ({ at }) => ({ at: [new Date(at[0].getTime() + 1000)] });
    registry.registerTool(spec('a', { schema, outputSchema: schema, handler }));
    const [{ inputSchema, outputSchema }] = registry.list();
    for (const { properties } of [inputSchema, outputSchema]) {
      expect(properties.at.items).toEqual({ type: 'string', format: 'date-time' });
    }
    const result = await registry.call('a', { at: ['2027-01-05T10:00:00+01:00'] });
    expect(JSON.stringify(result)).toBe('{"at":["2027-01-05T09:00:01.000Z"]}');
    await expect(registry.call('a', { at: ['soon'] })).rejects.toThrow('at/0');
  });
}

test('a day that no calendar has is not turned into another', async () => {
  expect(await echo(z.object({ at: z.date() }))({ at: '2027-02-30T10:00:00Z' })).toContain('Invalid input');
});

const COERCED = {
  number: z.coerce.number(),
  date: z.coerce.date(),
  string: z.coerce.string(),
  boolean: z.coerce.boolean(),
  union: z.union([z.coerce.number(), z.literal('all')]),
};

for (const [kind, field] of Object.entries(COERCED)) {
  test(`null for an optional coerced ${kind} means absent, at any depth`, async () => {
    const row = z.object({ field: field.optional(), id: z.coerce.string().optional() });
    const tagged = z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('clear'), field: field.nullable() }),
      row.extend({ kind: z.literal('set') }),
    ]);
    const call = echo(row.extend({ one: row.nullish(), rows: z.array(row).optional(), tagged: tagged.optional() }));
    expect(await call({ field: null, one: { field: null }, rows: [{ field: null }] })).toEqual({ one: {}, rows: [{}] });
    expect(await call({ rows: '[{"field":null}]' })).toEqual({ rows: [{}] });
    // A number for `id` fits no branch of the listed schema, and Zod accepts it all the same.
    expect(await call({ one: { field: null, id: 7 }, tagged: { kind: 'set', field: null, id: 7 } })).toEqual({
      one: { id: '7' },
      tagged: { kind: 'set', id: '7' },
    });
    expect(await call({ tagged: { kind: 'clear', field: null } })).toEqual({ tagged: { kind: 'clear', field: null } });
  });

  test(`null for a coerced ${kind} that can't be left out is an error that names it`, async () => {
    const row = z.object({ field });
    const either = z.union([row.extend({ id: z.coerce.string() }), z.object({ field: field.optional(), n: z.int() })]);
    for (const [schema, sent, path] of [
      [row, { field: null }, 'field'],
      [row.transform(({ field }) => ({ renamed: field })), { field: null }, 'field'],
      [z.object({ list: z.array(field) }), { list: [null] }, 'list/0'],
      [z.object({ rows: z.array(row) }), { rows: '[{"field":null}]' }, 'rows/0/field'],
      [z.object({ map: z.record(z.string(), field) }), { map: { a: null } }, 'map/a'],
      [z.object({ either }), { either: { field: null, id: 7 } }, 'either/field'],
    ]) {
      expect(await echo(schema)(sent)).toBe(`Invalid input for "a".\n${path}: Expected a value, but received null.`);
    }
  });
}

test('null gets a default or a fallback, and stays where the schema allows it', async () => {
  const schema = z.object({
    page: z.coerce.number().default(1),
    size: z.coerce.number().catch(20),
    cleared: z.coerce.number().nullable(),
    anything: z.unknown(),
  });
  const sent = { page: null, size: null, cleared: null, anything: null };
  expect(await echo(schema)(sent)).toEqual({ page: 1, size: 20, cleared: null, anything: null });
});

test("null means absent for any library's schema, unless that leaves a required field empty itself", async () => {
  const json = { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } }, required: ['b'] };
  const using = (read) => ({
    '~standard': {
      vendor: 'other',
      jsonSchema: { input: () => json },
      validate: (input) => ({ value: Object.fromEntries(Object.entries(input).map(([key, n]) => [key, read(n)])) }),
    },
  });
  expect(await echo(using(Number))({ a: null, b: '2' })).toEqual({ b: 2 });
  expect(await echo(using(Number))({ b: null })).toContain('b: Expected a value');
  expect(await echo(using((n) => n ?? undefined))({ b: null })).toEqual({});
  const lenient = z.object({ a: z.number().nullish(), b: z.coerce.number() })['~standard'];
  const both = { ...json, required: ['a', 'b'] };
  const call = echo({ '~standard': { ...lenient, jsonSchema: { input: () => both } } });
  expect(await call({ a: null, b: null })).toContain('b: Expected a value');
});

test('"false" is false for a coerced boolean too', async () => {
  const call = echo(z.object({ forever: z.coerce.boolean(), note: z.string() }));
  expect(await call({ forever: 'False', note: 'false' })).toEqual({ forever: false, note: 'false' });
});

test('a Standard Schema runs again only for what it refused, and the handler gets its last run', async () => {
  let runs = 0;
  const schema = z.object({
    run: z
      .int()
      .default(0)
      .transform(() => ++runs),
    n: z.int().optional(),
    at: z.date().optional(),
    dates: z.array(z.date()).optional(),
  });
  const call = echo(schema);
  const at = '2027-01-05T10:00:00Z';
  for (const [sent, expected] of [
    [{ n: 1 }, 1],
    [{ n: null, at: null }, 1],
    [{ n: '1' }, 2],
    [{ n: '1', at }, 2],
    [{ at, dates: `["${at}"]` }, 3],
  ]) {
    runs = 0;
    expect([(await call(sent)).run, runs], JSON.stringify(sent)).toEqual([expected, expected]);
  }
  runs = 0;
  expect([await call({ n: 'x', at: 'soon' }), runs]).toEqual([expect.stringContaining('Invalid input'), 1]);
});
