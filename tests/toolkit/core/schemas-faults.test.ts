import fc from 'fast-check';
import { adviseOn } from '../../../devtools/check/advice.ts';
import { connectedRegistry, expect, spec, test, tick } from '../../support/toolkit.ts';

const text = { type: 'string' };
const holding = (a, more) => ({ type: 'object', properties: { a }, ...more });
const SPEC_FIELDS = { inputSchema: 'schema', outputSchema: 'outputSchema' };

async function adviceOn(schemas) {
  const contract = { name: 'a', description: 'A tool.', ...schemas };
  return adviseOn([{ name: 'a', contract, versions: [], longResults: [], locate: async () => '' }], 1);
}

/** What `check` and the toolkit hold against a schema, and how the toolkit answers calls with these values. */
async function judge(field, schema, values = [{}]) {
  const { registry, errors } = connectedRegistry();
  registry.registerTool(spec('a', { [SPEC_FIELDS[field]]: schema, handler: (args) => args }));
  const answers = [];
  for (const value of values) answers.push(await registry.call('a', value).then(JSON.stringify, String));
  await tick();
  return {
    check: (await adviceOn({ [field]: schema })).find(({ kind }) => kind === 'invalid-schema')?.message,
    toolkit: errors.find(({ code }) => code === 'invalid-spec')?.message,
    answers: answers.join('\n'),
  };
}

/** Each schema, with the words in which both must name its fault. */
const FAULTY = [
  [holding({ minimum: 5, maximum: 1 }), 'At #/properties/a, minimum is above maximum'],
  [holding({ minItems: 2, maxItems: 1 }), 'minItems is above maxItems'],
  [holding({ type: 'string', enum: [1] }), 'no value of enum has the type string'],
  [holding(text, { required: ['b'], additionalProperties: false }), '"b" is required'],
  [holding({ type: 'strng' }), 'type must be one of'],
  [holding({ required: true }), 'required must be a list'],
  [holding({ enum: [] }), 'enum must be a list'],
  [holding({ pattern: '(' }), 'pattern must be'],
  [holding({ patternProperties: { '(': text } }), 'patternProperties must be'],
  [holding({ multipleOf: 0 }), 'multipleOf must be'],
  [holding({ exclusiveMinimum: true }), 'exclusiveMinimum must be a number'],
  [holding({ uniqueItems: 'false' }), 'uniqueItems must be'],
  [holding({ dependentRequired: { b: 1 } }), 'dependentRequired must be'],
  [holding({ dependencies: { b: null } }), 'dependencies must be'],
  [holding('string'), 'properties must be an object of schemas'],
  [holding({ anyOf: [] }), 'anyOf must be a list'],
  [holding({ items: 'string' }), 'items must be a schema'],
  [holding({ not: null }), 'not must be a schema'],
  [holding(text, { $defs: { 'b/c': { type: 'int' } } }), 'At #/$defs/b~1c, type'],
  [holding({ $ref: '#/components/b' }, { components: { b: { type: 'int' } } }), 'At #/components/b, type'],
  [holding({ $ref: '#/$defs/gone' }), 'leads nowhere'],
  [holding({ $ref: '#/constructor' }), 'leads nowhere'],
  [holding({ $ref: '#/$defs/b/c' }, { $defs: { 'b/c': text } }), 'leads nowhere'],
  [holding({ $ref: 'other.json' }), 'leads nowhere'],
  [holding({ $ref: 5 }), 'leads nowhere'],
  [holding({ $ref: '#b' }, { $defs: { inner: { $id: 'inner', $anchor: 'b' } } }), 'leads nowhere'],
  [holding({ $dynamicRef: '#gone' }), 'leads nowhere'],
  [holding({ $ref: 'b' }, { $defs: { b: { $id: 'b' }, c: { $id: 'b', ...text } } }), 'several possible targets'],
  [holding({ $ref: '#/properties/a' }), 'leads back to itself'],
  [holding(text, { anyOf: [{ not: { $ref: '#' } }] }), 'leads back to itself'],
];

/** Each schema, with a value that its field `a` takes and one that it doesn't. */
const SOUND = {
  'a required name without a property': [holding(text, { anyOf: [{ required: ['b'] }, {}] }), 'x', 1],
  'escapes in a pointer': [holding({ $ref: '#/$defs/b~1c~0%20d' }, { $defs: { 'b/c~ d': text } }), 'x', 1],
  'a percent sign in a pointer': [holding({ $ref: '#/$defs/5% off' }, { $defs: { '5% off': text } }), 'x', 1],
  'an anchor': [holding({ $ref: '#b' }, { $defs: { b: { $anchor: 'b', ...text } } }), 'x', 1],
  "draft 7's anchor": [holding({ $ref: '#b' }, { definitions: { b: { $id: '#b', ...text } } }), 'x', 1],
  'a pointer within an inner document': [holding({ $id: 'inner', $ref: '#/$defs/b', $defs: { b: text } }), 'x', 1],
  'a relative address': [
    holding({ $ref: '../b.json' }, { $id: 'app://shop/x/a.json', $defs: { b: { $id: '/b.json', ...text } } }),
    'x',
    1,
  ],
  'a schema with an $id that is used twice': [
    holding({ $ref: 'b' }, { $defs: { b: { $id: 'b', ...text }, c: { $id: 'b', ...text } } }),
    'x',
    1,
  ],
  'a reference to false': [holding({ items: { $ref: '#/$defs/no' } }, { $defs: { no: false } }), [], [1]],
  recursion: [holding({ $ref: '#' }), { a: {} }, { a: 1 }],
  "draft 2019's recursion": [holding({ $recursiveRef: '#' }, { $recursiveAnchor: true }), { a: {} }, { a: 1 }],
  "draft 7's tuple": [holding({ items: [text] }), ['x'], [1]],
  'an everyday pattern': [holding({ pattern: '^[\\w-.]$' }), '-', ' '],
  'values that look like faults': [holding({ ...text, default: { type: 5 }, example: { $ref: 'x' } }), 'x', 1],
  'an unknown format': [holding({ ...text, format: '__proto__' }), 'x', 1],
};

for (const field of Object.keys(SPEC_FIELDS)) {
  test(`check and the toolkit name the same fault in an ${field}`, async () => {
    for (const [schema, words] of FAULTY) {
      const fault = expect.stringContaining(words);
      expect(await judge(field, schema), JSON.stringify(schema)).toMatchObject({ check: fault, toolkit: fault });
    }
  });

  test(`neither finds a fault in a sound ${field}, and the toolkit enforces it`, async () => {
    for (const [name, [schema, right, wrong]] of Object.entries(SOUND)) {
      const { check, toolkit, answers } = await judge(field, schema, [{ a: right }, { a: wrong }]);
      expect([check, toolkit], name).toEqual([undefined, undefined]);
      expect(answers, name).toMatch(/^\{"a".*\n.*(Invalid input|breaks its outputSchema)/);
    }
  });
}

test('an input must be an object, and a result may be of any type', async () => {
  for (const [schema, input, output] of [
    [{}, 'sound', 'sound'],
    [text, 'faulty', 'sound'],
    [{ type: ['object', 'null'] }, 'faulty', 'sound'],
    [{ enum: [1] }, 'faulty', 'sound'],
    ...[[text], 'object', true].map((schema) => [schema, 'faulty', 'faulty']),
  ]) {
    const verdicts = [await judge('inputSchema', schema), await judge('outputSchema', schema)].flatMap(
      ({ check, toolkit }) => [check, toolkit].map((fault) => (fault ? 'faulty' : 'sound')),
    );
    expect(verdicts, JSON.stringify(schema)).toEqual([input, input, output, output]);
  }
});

test('check calls any schema invalid exactly when the toolkit does, and no other schema breaks the validator', async () => {
  const among = (words) => fc.constantFrom(...words.split(' '));
  const junk = fc.constantFrom(null, true, 0, -1, 'x', [], {}, [null], { a: null }, { a: 1 });
  const { schema } = fc.letrec((tie) => {
    const one = tie('schema');
    const rules = [
      ['type', among('object string array integer')],
      ['minimum maximum minLength maxLength minItems maxItems minContains multipleOf', fc.integer({ min: 1, max: 3 })],
      ['required enum', fc.subarray(['a', 'b'], { minLength: 1 })],
      ['dependentRequired dependencies', fc.constant({ a: ['b'] })],
      ['uniqueItems additionalProperties $recursiveAnchor', fc.boolean()],
      ['pattern format', among('a \\- ( date valueOf')],
      ['$id id $anchor $dynamicAnchor', among('a b #a')],
      ['$ref $dynamicRef $recursiveRef', among('# #a a #/$defs/a #/properties/a #/example b#/$defs/b')],
      ['items contains not if then else propertyNames unevaluatedProperties example', one],
      ['allOf anyOf oneOf prefixItems', fc.array(one, { minLength: 1, maxLength: 2 })],
      ['properties patternProperties $defs dependentSchemas', fc.dictionary(among('a b'), one)],
    ];
    const entries = rules.map(([keywords, value]) =>
      fc.tuple(among(keywords), fc.oneof({ arbitrary: value, weight: 6 }, { arbitrary: junk, weight: 1 })),
    );
    const filled = fc.array(fc.oneof(...entries), { minLength: 1, maxLength: 3 }).map(Object.fromEntries);
    return { schema: fc.oneof({ maxDepth: 3 }, fc.constant({}), { arbitrary: filled, weight: 4 }) };
  });
  const values = [1, 'a', [1, 'a'], { a: 1 }, { a: { a: [] }, b: 'a' }].map((a) => ({ a }));
  const counts = { faulty: 0, sound: 0 };
  const roots = fc.oneof(schema, schema.map(holding));
  const property = fc.asyncProperty(among('inputSchema outputSchema'), roots, async (field, root) => {
    const { check, toolkit, answers } = await judge(field, JSON.parse(JSON.stringify(root)), values);
    expect(Boolean(check)).toBe(Boolean(toolkit));
    if (!toolkit) expect(answers).not.toMatch(/could not be checked|a bug in the page/);
    counts[toolkit ? 'faulty' : 'sound']++;
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
  expect(Math.min(counts.faulty, counts.sound)).toBeGreaterThan(100);
});

test('a required name without a property is advice of another kind', async () => {
  const inputSchema = holding({ description: 'A.' }, { required: ['a', 'A'] });
  expect(await adviceOn({ inputSchema })).toMatchObject([
    { kind: 'undeclared-property', message: expect.stringContaining('inputSchema requires "A"') },
  ]);
});

test("check finds a parameter's description behind any reference that the toolkit follows", async () => {
  const $defs = { 'b/c': { $anchor: 'b', description: 'B.' } };
  for (const $ref of ['#/$defs/b~1c', '#b']) {
    expect(await adviceOn({ inputSchema: holding({ $ref }, { $defs }) })).toEqual([]);
  }
});
