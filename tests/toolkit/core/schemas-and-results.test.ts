import { format } from '@cfworker/json-schema';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { z } from 'zod';
import * as mini from 'zod/mini';
import * as zod3 from 'zod/v3';
import { connectedRegistry, expect, spec, test, tick } from '../../support/toolkit.ts';

/** Registers the tool `a`. `call` resolves to its result, or to the message of its error. */
function offer(more) {
  const { registry, errors } = connectedRegistry();
  registry.registerTool(spec('a', more));
  return { errors, call: (input) => registry.call('a', input).catch(({ message }) => message) };
}

const withField = (field) => offer({ schema: { properties: { field } }, handler: () => 'ran' });

test('a result is what its Standard Schema parses it to', async () => {
  const outputSchema = z.object({ ok: z.boolean() });
  const value = { ok: true, etag: 'x', lost: new Map() };
  expect(await offer({ outputSchema, handler: () => value }).call()).toEqual({ ok: true });
  const handler = () => ({ content: [], structuredContent: value });
  expect(await offer({ outputSchema, handler }).call()).toEqual({
    content: [{ type: 'text', text: '{"ok":true}' }],
    structuredContent: { ok: true },
  });
});

test("structured content gets a copy as text, unless it has text or is the app's own data", async () => {
  const copy = { type: 'text', text: '[1]' };
  const image = { type: 'image', data: '', mimeType: 'image/png' };
  const resultOf = (more) => offer({ handler: () => ({ structuredContent: [1], ...more }) }).call();
  expect((await resultOf({})).content).toEqual([copy]);
  expect((await resultOf({ content: [image] })).content).toEqual([image, copy]);
  expect((await resultOf({ content: [{ type: 'text', text: 'One' }] })).content).toHaveLength(1);
  expect((await resultOf({ content: [], id: 7 })).content).toEqual([]);
});

test('a $dynamicRef is enforced, or else no input passes', async () => {
  const list = { $id: 'list', items: { $dynamicRef: '#item' }, $defs: { any: { $dynamicAnchor: 'item' } } };
  const item = { $dynamicAnchor: 'item', type: 'string' };
  const withSchema = (field, $defs) => offer({ schema: { properties: { field }, $defs }, handler: () => 'ran' }).call;
  for (const call of [
    withSchema({ items: { $dynamicRef: '#item' } }, { item }),
    withSchema({ items: { $dynamicRef: '#/$defs/item' } }, { item }),
    withSchema({ $ref: 'list' }, { list, item }),
  ]) {
    expect(await call({ field: ['a'] })).toBe('ran');
    expect(await call({ field: [1] })).toContain('Invalid input');
  }
  const byTheWay = withSchema({ $id: 'names', $ref: 'list', $defs: { item } }, { list });
  expect(await byTheWay({ field: [1] })).toContain('several possible targets');
  expect(await withSchema({ $dynamicRef: '#missing' })({ field: 1 })).toContain('a bug in the page');
});

test('a plain id is only a label, however often it is used', async () => {
  const place = { id: 'place', properties: { id: { $ref: '#/$defs/code' } }, example: { id: 'MAD' } };
  const schema = { properties: { from: place, to: place }, $defs: { code: { type: 'string' } } };
  const { call } = offer({ schema, handler: () => 'ran' });
  expect(await call({ from: { id: 'MAD' }, to: { id: 'LIS' } })).toBe('ran');
  expect(await call({ to: { id: 1 } })).toContain('Invalid input');
});

/** Zod 3.23 made the same objects as Zod 3.24 does, but for this one key. */
function beforeStandardSchema(schema) {
  delete schema['~standard'];
  return schema;
}

const OTHER_LIBRARIES = {
  'zod/mini': [mini.object({ id: mini.string() }), 'z.toJSONSchema(schema)', mini.toJSONSchema],
  Valibot: [v.object({ id: v.string() }), 'toStandardJsonSchema(schema)', toStandardJsonSchema],
  'Zod 3': [zod3.object({ id: zod3.string() }), 'zodToJsonSchema(schema)'],
  'Zod 3.23': [beforeStandardSchema(zod3.object({ id: zod3.string() })), 'zodToJsonSchema(schema)'],
};

for (const [library, [schema, line, convert]] of Object.entries(OTHER_LIBRARIES)) {
  test(`a ${library} schema is refused with the line that makes it work`, async () => {
    for (const field of ['schema', 'outputSchema']) {
      const { errors } = offer({ [field]: schema });
      await tick();
      expect(errors).toMatchObject([{ code: 'invalid-spec', message: expect.stringContaining(line) }]);
    }
    if (!convert) return;
    const { call } = offer({ schema: convert(schema), handler: ({ id }) => id });
    expect([await call({ id: 'x' }), await call({ id: 1 })]).toEqual(['x', expect.stringContaining('id: ')]);
  });
}

const LOSSY_RESULTS = [
  [new FormData(), 'it is a FormData'],
  [{ rows: Promise.resolve([]) }, '"rows" is a Promise'],
  [{ error: new Error('no stock') }, '"error" is an error: no stock'],
  [{ pages: [{ tags: new Set('a') }] }, '"pages/0/tags" is a Set'],
  [new Error('no stock'), 'no stock'],
  [{ total: Number.NaN }, '"total" is NaN'],
  [{ rows: [{ rate: -1 / 0 }] }, '"rows/0/rate" is -Infinity'],
  [{ at: new Date('soon') }, '"at" is an invalid Date'],
];

for (const [result, message] of LOSSY_RESULTS) {
  test(`a result that JSON would empty is an error: ${message}`, async () => {
    expect(await offer({ handler: () => result }).call()).toContain(message);
  });
}

test('a thrown Response gives its status', async () => {
  const handler = () => Promise.reject(new Response('', { status: 404, statusText: 'Not Found' }));
  expect(await offer({ handler }).call()).toBe('HTTP 404 Not Found');
});

test('text that was cut within an emoji arrives well formed', async () => {
  const cut = 'Seat 💺'.slice(0, -1);
  expect(await offer({ handler: () => cut }).call()).toBe('Seat \uFFFD');
  expect(await offer({ handler: () => ({ rows: [cut] }) }).call()).toEqual({ rows: ['Seat \uFFFD'] });
});

for (const pattern of ['^[A-Z]{2}\\-\\d+$', '^[\\w-.]+$', '^\\p{Lu}+\\-1\\_?$']) {
  test(`the pattern ${pattern} works as people mean it`, async () => {
    const { call } = withField({ type: 'string', pattern });
    expect([await call({ field: 'IB-1' }), await call({ field: 'IB 1' })]).toEqual([
      'ran',
      expect.stringContaining('Invalid input'),
    ]);
  });
}

test('every format gives a verdict on long text, where a slow pattern would never end', async () => {
  const starts = ['', 'https://', 'https://a.com/', 'a@', '/', '#/', 'P', '{'];
  const texts = starts.flatMap((start) =>
    ['a', 'a.', 'a-', '1', '1:', '/a', '%41', 'a,'].map((piece) => `${start}${piece.repeat(300)} \u0000~`),
  );
  for (const name of Object.keys(format)) {
    const { call } = withField({ format: name });
    for (const field of texts) expect(await call({ field })).toMatch(/^ran$|^Invalid input/);
  }
  const { call } = withField({ format: 'url' });
  expect(await call({ field: `https://${'flights'.repeat(8)}.example.com:8443/a?to=Madrid#top` })).toBe('ran');
  expect(await call({ field: 'flights to Madrid' })).toContain('Invalid input');
});

const FAULTY_FIELDS = [
  { type: 'strng' },
  { enum: [] },
  { pattern: '(' },
  { $ref: '#/$defs/missing' },
  { minLength: 5, maxLength: 2 },
];

for (const field of FAULTY_FIELDS) {
  test(`the developer is told of ${JSON.stringify(field)}, and the agent isn't blamed`, async () => {
    const { call, errors } = withField(field);
    expect(await call({ field: 'abc' })).toContain('a bug in the page');
    await call({ field: 'abc' });
    await tick();
    expect(errors.filter(({ code }) => code === 'invalid-spec')).toMatchObject([
      { message: expect.stringContaining('#/properties/field') },
    ]);
  });
}
