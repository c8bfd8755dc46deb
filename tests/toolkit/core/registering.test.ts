import fc from 'fast-check';
import { z } from 'zod';
import * as zodMini from 'zod/mini';
import { createToolRegistry } from '../../../toolkit/core/index.js';
import { createModelContext } from '../../../webmcp-shim.js';
import { expect, test } from '../../support/fixtures.ts';
import { connectedRegistry, spec, tick } from '../../support/toolkit.ts';

const NO_INPUT = { type: 'object', properties: {} };
const schema = { type: 'object', properties: { id: { type: 'string', minLength: 1 } }, required: ['id'] };

test('an absent or empty schema makes a tool without input', async () => {
  const { registry, tools } = connectedRegistry();
  registry.registerTool(spec('absent'));
  registry.registerTool(spec('cart.empty', { schema: {} }));
  await tick();
  expect([...tools.values()].map(({ inputSchema }) => inputSchema)).toEqual([NO_INPUT, NO_INPUT]);
});

const SAME_CONTRACTS = {
  'keys in another order': [
    schema,
    { required: ['id'], properties: { id: { minLength: 1, type: 'string' } }, type: 'object' },
  ],
  'a key that is undefined': [schema, { ...schema, title: undefined }],
  'a value that JSON rewrites': [1, 2].map(() => ({ type: 'object', default: { day: new Date(0) } })),
  'an equal Zod schema': [z.object({ id: z.string() }), z.object({ id: z.string() })],
};
for (const [label, [before, after]] of Object.entries(SAME_CONTRACTS)) {
  test(`${label} is no change`, async () => {
    const { registry, log } = connectedRegistry();
    const handle = registry.registerTool(spec('a', { schema: before }));
    await tick();
    registry.subscribe(() => log.push('told'));
    handle.update(spec('a', { schema: after, timeoutMs: 5 }));
    await tick();
    expect(log).toEqual(['+a']);
  });
}

const annotations = { readOnlyHint: false, untrustedContentHint: true, consequentialHint: false };
const CHANGES = {
  title: 'New',
  description: 'New.',
  schema: { ...schema, required: [] },
  outputSchema: schema,
  annotations: { ...annotations, consequentialHint: true },
};
for (const [field, value] of Object.entries(CHANGES)) {
  test(`a new ${field} is exactly one new registration`, async () => {
    const { registry, log, tools } = connectedRegistry();
    const handle = registry.registerTool(spec('a', { schema, annotations }));
    await tick();
    handle.update(spec('a', { schema, annotations, [field]: value }));
    await tick();
    expect(log).toEqual(['+a', '-a', '+a']);
    expect(tools.get('a')).toMatchObject({ annotations, [field === 'schema' ? 'inputSchema' : field]: value });
  });
}

test('a schema that was edited in place is announced', async () => {
  const { registry, tools } = connectedRegistry();
  const tool = spec('a', { schema: structuredClone(schema) });
  const handle = registry.registerTool(tool);
  await tick();
  tool.schema.required.pop();
  handle.update(tool);
  await tick();
  expect(tools.get('a').inputSchema.required).toEqual([]);
});

test('a change of mutation reaches subscribers, but costs the browser nothing', async () => {
  const { registry, log } = connectedRegistry();
  const handle = registry.registerTool(spec('a'));
  await tick();
  registry.subscribe(() => log.push(registry.list()[0].mutation));
  handle.update(spec('a', { mutation: true }));
  await tick();
  expect(log).toEqual(['+a', true]);
});

test('whoever saw a tool that came and went within a microtask hears that it went', async () => {
  const { registry, log } = connectedRegistry();
  registry.subscribe(() => log.push('told'));
  const release = registry.registerTool(spec('a'));
  expect(registry.listTools()).toHaveLength(1);
  release();
  await tick();
  expect(log).toEqual(['told']);
});

test('reading a tool changes nothing: subscribers hear the same, and later reads give the same', async () => {
  async function changeAndUndo(read) {
    const { registry, log } = connectedRegistry();
    const handle = registry.registerTool(spec('a'));
    await tick();
    const before = registry.getTool('a');
    registry.subscribe(() => log.push('told'));
    handle.update(spec('a', { description: 'For a moment.' }));
    read(registry);
    handle.update(spec('a'));
    await tick();
    return { log, isSameObject: registry.getTool('a') === before };
  }
  const unread = await changeAndUndo(() => {});
  expect(await changeAndUndo((registry) => registry.getTool('a'))).toEqual(unread);
  expect(unread.log).toEqual(['+a', 'told']);
});

test('differing contracts under one name are reported once', async () => {
  const { registry, tools, errors } = connectedRegistry();
  registry.registerTool(spec('a'));
  const newer = registry.registerTool(spec('a', { description: 'Other.' }));
  await tick();
  newer.update(spec('a', { description: 'Yet another.' }));
  await tick();
  expect(tools.get('a').description).toBe('Yet another.');
  expect(errors).toMatchObject([{ code: 'conflict', toolName: 'a' }]);
});

const cyclic = { type: 'object' };
cyclic.not = cyclic;
const UNUSABLE = [
  [{ name: 'add flight' }, '1 to 128 ASCII letters'],
  [{ name: 'a'.repeat(129) }, '1 to 128 ASCII letters'],
  [{ name: undefined }, '1 to 128 ASCII letters'],
  [{ description: ' ' }, 'needs a description'],
  [{ handler: undefined }, 'needs a handler'],
  [{ timeoutMs: 0 }, 'timeoutMs'],
  [{ schema: z.string() }, 'type "object"'],
  [{ schema: 'object' }, 'type "object"'],
  [{ schema: z.object({ days: z.set(z.string()) }) }, 'Set cannot be represented'],
  [{ schema: zodMini.object({}) }, "can't give a JSON Schema"],
  [{ schema: cyclic }, 'circular'],
];
test('an unusable spec is reported with its cause, and registers once it is mended', async () => {
  for (const [fault, cause] of UNUSABLE) {
    const { registry, log, errors } = connectedRegistry();
    const handle = registry.registerTool(spec('a', fault));
    await tick();
    expect([log, registry.listTools()]).toEqual([[], []]);
    handle.update(spec('a'));
    await tick();
    expect(log).toEqual(['+a']);
    expect(errors).toMatchObject([{ code: 'invalid-spec', message: expect.stringContaining(cause) }]);
  }
});

test('a spec that is no object is reported, and nothing is thrown', async () => {
  for (const given of [null, undefined, 'a', 7]) {
    const { registry, errors } = connectedRegistry();
    registry.registerTool(given);
    await tick();
    expect(errors).toMatchObject([{ code: 'invalid-spec', message: expect.stringContaining('must be an object') }]);
  }
});

test('update refuses whatever registerTool does, in the same words, and the old spec stays', async () => {
  const withField = (id) => ({ schema: { type: 'object', properties: { id } } });
  const cases = [
    ...UNUSABLE.map(([fault]) => [{}, fault]),
    ...[-1, Number.NaN, 'soon'].map((timeoutMs) => [{}, { timeoutMs }]),
    [{}, { inputSchema: schema }],
    [withField({}), withField(/x/)],
  ];
  for (const [usable, fault] of cases) {
    const [registered, updated] = [connectedRegistry(), connectedRegistry()];
    registered.registry.registerTool(spec('a', fault));
    const handle = updated.registry.registerTool(spec('a', { ...usable, handler: () => 'old' }));
    await tick();
    for (let render = 0; render < 2; render++) {
      handle.update(spec('a', fault));
      await tick();
    }
    expect(updated.errors).toMatchObject([{ code: 'invalid-spec', message: registered.errors[0].message }]);
    expect([await updated.registry.call('a', {}), updated.log]).toEqual(['old', ['+a']]);
    handle();
    await tick();
    expect(updated.log).toEqual(['+a', '-a']);
  }
});

test("an old registration's late rejection leaves the newer one alone", async () => {
  const registrations = [];
  const registerTool = (_, { signal }) => new Promise((_, reject) => registrations.push({ signal, reject }));
  const { registry, errors } = connectedRegistry({ modelContext: { registerTool } });
  const handle = registry.registerTool(spec('a'));
  await tick();
  handle.update(spec('a', { description: 'New.' }));
  await tick();
  registrations[0].reject(new Error('Late.'));
  await tick();
  expect([registrations.map(({ signal }) => signal.aborted), errors]).toEqual([[true, false], []]);
});

test('an older runtime may return nothing, or throw at once', async () => {
  const accepted = [];
  function registerTool({ name }) {
    if (name === 'bad') throw new TypeError('Not today.');
    accepted.push(name);
  }
  const { registry, errors } = connectedRegistry({ modelContext: { registerTool } });
  registry.registerTool(spec('bad'));
  registry.registerTool(spec('good'));
  await tick();
  expect(accepted).toEqual(['good']);
  expect(errors).toMatchObject([{ code: 'refused', message: expect.stringMatching(/"bad".*Not today/) }]);
});

test('a registry offers its tools only while it is connected', async () => {
  const { modelContext, log } = connectedRegistry();
  const registry = createToolRegistry();
  registry.registerTool(spec('a'));
  await tick();
  expect(log).toEqual([]);
  const disconnect = registry.connect({ modelContext });
  await tick();
  disconnect();
  await tick();
  expect(log).toEqual(['+a', '-a']);
});

test('after any edits, the browser has the wanted contracts, and was told only the difference', async () => {
  const edit = fc.record({
    slot: fc.nat(3),
    tool: fc.option(
      fc.record({ name: fc.constantFrom('a', 'b'), description: fc.constantFrom('X', 'Y'), enabled: fc.boolean() }),
    ),
  });
  const property = fc.asyncProperty(fc.array(fc.array(edit)), async (batches) => {
    const { registry, log, tools } = connectedRegistry();
    const handles = new Map();
    const owners = new Map();
    let before = {};
    for (const batch of batches) {
      for (const { slot, tool } of batch) {
        if (!tool?.enabled || owners.get(slot)?.name !== tool.name) owners.delete(slot);
        if (tool?.enabled) owners.set(slot, tool);
        if (!tool) {
          handles.get(slot)?.();
          handles.delete(slot);
        } else if (handles.has(slot)) handles.get(slot).update(spec('', tool));
        else handles.set(slot, registry.registerTool(spec('', tool)));
      }
      await tick();
      const describe = (list) => Object.fromEntries([...list].map(({ name, description }) => [name, description]));
      const wanted = describe(owners.values());
      expect([describe(tools.values()), describe(registry.listTools())]).toEqual([wanted, wanted]);
      const difference = ['a', 'b']
        .filter((name) => before[name] !== wanted[name])
        .flatMap((name) => [before[name] && `-${name}`, wanted[name] && `+${name}`].filter(Boolean));
      expect(log.splice(0).sort()).toEqual(difference.sort());
      before = wanted;
    }
  });
  await fc.assert(property, { seed: 4 });
});

test('a name that other code holds is reported once, and taken when it is free', async () => {
  const modelContext = createModelContext();
  const other = new AbortController();
  await modelContext.registerTool({ name: 'a', description: 'Not ours.', execute() {} }, other);
  const { registry, errors } = connectedRegistry({ modelContext });
  registry.registerTool(spec('a'));
  await modelContext.registerTool({ name: 'b', description: 'Unrelated.', execute() {} });
  await modelContext.registerTool({ name: 'c', description: 'Unrelated.', execute() {} });
  other.abort();
  await expect.poll(async () => (await modelContext.getTools())[0].description).toBe('The tool a.');
  expect(errors.map(({ code }) => code)).toEqual(['refused']);
});

test('a schema that would silently mean something else is reported, and null means absent', async () => {
  const withField = (id) => ({ schema: { type: 'object', properties: { id } } });
  for (const [more, message] of [
    [{ schema: { id: z.string() } }, '"id" is a ZodString'],
    [withField({ type: 'string', pattern: /^\d+$/ }), '"pattern" is a RegExp'],
    [withField({ maximum: Number.POSITIVE_INFINITY }), '"maximum" is Infinity'],
    [{ inputSchema: { type: 'object' } }, 'rename inputSchema to schema'],
    [{ title: 7 }, 'its title must be text'],
    [{ annotations: 'readOnly' }, 'its annotations must be an object'],
  ]) {
    const { registry, errors, log } = connectedRegistry();
    registry.registerTool(spec('a', more));
    await tick();
    expect([log, errors.map((error) => error.message)]).toEqual([[], [expect.stringContaining(message)]]);
  }

  const { registry } = connectedRegistry();
  registry.registerTool(spec('a', { title: null, annotations: null, schema: null, outputSchema: null }));
  expect(Object.keys(registry.list()[0])).toEqual(['name', 'description', 'inputSchema', 'mutation']);
});

test('a part of a schema that becomes an instance with the same keys is reported', async () => {
  class Text {
    type = 'string';
  }
  const { registry, errors } = connectedRegistry();
  const withId = (id) => spec('a', { schema: { type: 'object', properties: { id } } });
  registry.registerTool(withId({ type: 'string' })).update(withId(new Text()));
  await tick();
  expect(errors).toMatchObject([{ code: 'invalid-spec', message: expect.stringContaining('"id" is a Text') }]);
});
