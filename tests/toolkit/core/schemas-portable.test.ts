import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { z } from 'zod';
import { restoreNames } from '../../../toolkit/core/schema/names.js';
import { toPortableSchema } from '../../../toolkit/core/schema/portable.js';
import { whyModelsRefuse } from '../../../toolkit/core/schema/refusals.js';
import { connectedRegistry, expect, spec, test, tick } from '../../support/toolkit.ts';

const text = { type: 'string' };
const object = (properties, more) => ({ type: 'object', properties, ...more });
const accepts = (schema, value) => new Ajv2020({ strict: false }).validate(schema, value);

const extras = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('seat'), id: z.string(), row: z.int().optional() }),
  z.object({ kind: z.literal('bag'), id: z.boolean() }),
]);

test('a union at the root becomes one object, which says in words what goes together', () => {
  const { $schema, ...portable } = toPortableSchema(z.toJSONSchema(extras, { io: 'input' }));
  expect(portable).toEqual({
    type: 'object',
    description: 'Give the fields of one of these: {kind: "seat", id, row?} or {kind: "bag", id}.',
    properties: {
      kind: { type: 'string', enum: ['seat', 'bag'] },
      id: { anyOf: [text, { type: 'boolean' }] },
      row: expect.objectContaining({ type: 'integer' }),
    },
    required: ['kind', 'id'],
  });
});

const UNPORTABLE = {
  'one of two fields': [object({ a: text, b: text }, { anyOf: [{ required: ['a'] }, { required: ['b'] }] }), { b: '' }],
  allOf: [{ allOf: [object({ a: text }, { required: ['a'] }), object({ b: text })] }, { a: '', b: '' }],
  'a reference at the root': [{ $ref: '#/$defs/a', $defs: { a: object({ a: { $ref: '#/$defs/a' } }) } }, { a: {} }],
  'a reference into a branch': [
    { anyOf: [object({ a: text }), object({ b: { $ref: '#/anyOf/0/properties/a' } })] },
    { b: '' },
  ],
  not: [object({ a: text }, { not: { required: ['b'] } }), { a: '' }],
  enum: [object({ a: text }, { enum: [{ a: '' }] }), { a: '' }],
  const: [object({ a: text }, { const: { a: '' } }), { a: '' }],
  'arrays without items': [
    object({ a: { type: 'array', items: { type: ['array', 'null'] } }, items: { anyOf: [{ type: 'array' }] } }),
    { a: [[1]], items: [1] },
  ],
  'a tuple': [object({ a: { type: 'array', prefixItems: [text], items: false } }), { a: [''] }],
  'a reference to a renamed field': [object({ 'a/b c': text, c: { $ref: '#/properties/a~1b%20c' } }), { c: '' }],
};

for (const [name, [schema, valid]] of Object.entries(UNPORTABLE)) {
  test(`models would refuse ${name}, but not its portable form, which takes the same input`, () => {
    const before = structuredClone(schema);
    const portable = toPortableSchema(schema);
    expect(whyModelsRefuse(schema)).not.toEqual([]);
    expect(whyModelsRefuse(portable)).toEqual([]);
    expect(Object.keys(portable.properties)).toEqual(expect.arrayContaining(Object.keys(valid)));
    expect([accepts(schema, valid), accepts(portable, valid)]).toEqual([true, true]);
    expect(schema).toEqual(before);
  });
}

test('a portable schema is published as it is, whatever its values and names look like', () => {
  const schema = object({ anyOf: { anyOf: [text] }, 'first-name': text, 'a.b': { const: { type: 'array' } } });
  expect(toPortableSchema(schema)).toBe(schema);
});

test('names are replaced at any depth, and restored only where the schema has them', () => {
  const rows = { type: 'array', items: object({ año: text }) };
  const schema = object(
    { 'user[email]': text, 'topics[]': rows, topics: text, free: { type: 'object' } },
    { required: ['user[email]'] },
  );
  const portable = toPortableSchema(schema);
  const [, topics] = Object.keys(portable.properties);
  const [year] = Object.keys(portable.properties[topics].items.properties);
  expect(Object.keys(portable.properties)).toEqual(['user_email', 'topics__042f9eb5', 'topics', 'free']);
  expect(portable).toMatchObject({ required: ['user_email'], properties: { user_email: { title: 'user[email]' } } });
  const real = { 'user[email]': 'a', 'topics[]': [{ año: 'b' }], topics: 'c', free: { user_email: 'd' } };
  expect(
    restoreNames({ user_email: 'a', [topics]: [{ [year]: 'b' }], topics: 'c', free: { user_email: 'd' } }, schema),
  ).toEqual(real);
  expect(restoreNames(real, schema)).toEqual(real);
  expect(() => restoreNames({ user_email: 'a', 'user[email]': 'b' }, schema)).toThrow('one field');
});

test('a renamed field is made portable within, too', () => {
  const schema = object({ 'a[]': { type: 'array' }, 'b[c]': object({ 'd[e]': text }) });
  expect(toPortableSchema(schema).properties).toEqual({
    a: { title: 'a[]', type: 'array', items: {} },
    b_c: object({ d_e: { title: 'd[e]', ...text } }, { title: 'b[c]' }),
  });
});

const withFields = (names) => object(Object.fromEntries(names.map((name) => [name, { title: name }])));
const aliasIn = (names, name) =>
  Object.entries(toPortableSchema(withFields(names)).properties).find(([, { title }]) => title === name)[0];

test('a call with the alias of a field that has gone fails, and reaches no other field', async () => {
  const { registry } = connectedRegistry();
  registry.registerTool(spec('find', { schema: withFields(['price>']), handler: (args) => args }));
  const [below, above] = ['price<', 'price>'].map((name) => aliasIn(['price<', 'price>'], name));
  expect([below, above]).toEqual(['price__d278c1a2', 'price__d078be7c']);
  expect(await registry.call('find', { [above]: 5 })).toEqual({ 'price>': 5 });
  await expect(registry.call('find', { [below]: 5 })).rejects.toThrow(`There is no field "${below}" now`);
});

test('whichever fields come and go, an alias with a checksum means its own field or fails', () => {
  const names = fc.subarray('price< price> price<= price año anó 价格 数量 a[b_c] a_b[c] a[b][c]'.split(' '));
  const property = fc.property(names, names, (before, after) => {
    for (const name of before.filter((each) => each !== 'price')) {
      const alias = aliasIn(before, name);
      // Only a name of plain words has a short alias, and only while no other name has the same words.
      if (alias === 'a_b_c') expect(before.filter((each) => each.includes('['))).toEqual([name]);
      else if (after.includes(name)) expect(restoreNames({ [alias]: 1 }, withFields(after))).toEqual({ [name]: 1 });
      else expect(() => restoreNames({ [alias]: 1 }, withFields(after))).toThrow('no field');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a field that is named like another one's alias keeps its name", () => {
  const alias = aliasIn(['price<'], 'price<');
  const sent = { [alias]: 1, [aliasIn(['price<', alias], 'price<')]: 2 };
  expect(restoreNames(sent, withFields(['price<', alias]))).toEqual({ [alias]: 1, 'price<': 2 });
});

test('any set of names gets distinct portable ones, which lead back', () => {
  const name = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.string({ unit: fc.constantFrom('a', '_', '[', ']', '2'), maxLength: 4 }),
    fc.constantFrom('__proto__', '__proto__[]', 'a'.repeat(65), 'a'.repeat(66)),
  );
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const schema = object(Object.fromEntries(names.map((each) => [each, { const: each }])));
    const fields = Object.entries(toPortableSchema(schema).properties);
    for (const [alias] of fields) expect(alias).toMatch(/^[a-zA-Z0-9_.-]{1,64}$/);
    const restored = restoreNames(Object.fromEntries(fields.map(([alias, field]) => [alias, field.const])), schema);
    expect(Object.entries(restored).sort()).toEqual(names.map((each) => [each, each]).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a malformed schema from other code never makes the conversion throw', () => {
  const keyword = fc.constantFrom(...'properties required items anyOf allOf $ref type const a[]'.split(' '));
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, tie('value'), { maxKeys: 4 }),
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 1, '#', '#/%', 'array', '#/anyOf/0'),
      tie('schema'),
      fc.array(tie('value'), { maxLength: 3 }),
    ),
  }));
  const property = fc.property(schema, (given) => {
    expect(whyModelsRefuse(toPortableSchema(given)).join()).not.toContain('at its root');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the browser gets the portable schema, and a call is validated against the real one', async () => {
  const { registry, tools } = connectedRegistry();
  registry.registerTool(spec('add', { schema: extras, handler: (args) => args }));
  await tick();
  const { inputSchema, execute } = tools.get('add');
  expect([whyModelsRefuse(inputSchema), Object.keys(inputSchema.properties)]).toEqual([[], ['kind', 'id', 'row']]);
  expect(await execute({ kind: 'bag', id: true })).toEqual({ kind: 'bag', id: true });
  expect(accepts(inputSchema, { kind: 'seat', id: true })).toBe(true);
  expect(await execute({ kind: 'seat', id: true })).toMatchObject({ isError: true });
});

test('a prompt shows the real names and the repaired input, and the handler gets just that', async () => {
  const { registry, tools } = connectedRegistry();
  const schema = object({ 'order[seats]': { type: 'integer' }, note: text });
  const confirmationSummary = (args) => `${args['order[seats]'] + 1} with you`;
  registry.registerTool(spec('book', { schema, mutation: true, confirmationSummary, handler: (args) => args }));
  await tick();
  const result = tools.get('book').execute({ order_seats: '2', note: null });
  await expect.poll(() => registry.gate.getQueue().length).toBe(1);
  const [{ callId, summary, argsPreview }] = registry.gate.getQueue();
  registry.gate.approve(callId);
  expect([summary, argsPreview, await result]).toEqual(['3 with you', { 'order[seats]': 2 }, { 'order[seats]': 2 }]);
});
