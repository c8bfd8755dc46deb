import { z } from 'zod';
import { expect, test } from '../../support/fixtures.ts';
import { connectedRegistry, spec, tick } from '../../support/toolkit.ts';

const failure = (text) => ({ isError: true, content: [{ type: 'text', text: expect.stringMatching(text) }] });

/** Registers the tool `a`, and gives the `execute` that the browser got. */
async function offer(more) {
  const { registry, tools, errors } = connectedRegistry();
  const handle = registry.registerTool(spec('a', more));
  await tick();
  return { registry, handle, errors, execute: tools.get('a').execute };
}

test('results reach the browser as they are, an isError one too', async () => {
  for (const result of [{ total: 1 }, 'text', 0, null, { isError: true, content: [] }]) {
    const { execute } = await offer({ handler: async () => result });
    expect(await execute({})).toBe(result);
  }
});

test('a handler that returns nothing gives the browser null, since the draft fails a call without a result', async () => {
  const { execute, registry } = await offer({ handler() {} });
  expect([await execute({}), await registry.call('a')]).toEqual([null, undefined]);
});

test('whatever a handler throws becomes an isError result, and onError hears of it', async () => {
  const cyclic = {};
  cyclic.self = cyclic;
  const cases = [
    [new Error('Sold out.'), /^Sold out\.$/],
    [new RangeError(), /^RangeError$/],
    ['plain text', /^plain text$/],
    [{ message: 'like an error' }, /^like an error$/],
    [{ status: 404 }, /"status":404/],
    [new Response('No.', { status: 403, statusText: 'Forbidden' }), /^HTTP 403 Forbidden$/],
    [undefined, /undefined/],
    [cyclic, /unreadable/],
  ];
  for (const [thrown, text] of cases) {
    const throwAtOnce = () => {
      throw thrown;
    };
    for (const handler of [throwAtOnce, () => Promise.reject(thrown)]) {
      const { execute, errors } = await offer({ handler });
      expect(await execute({})).toEqual(failure(text));
      expect(errors.map(({ code, cause }) => [code, cause])).toEqual([['failed', thrown]]);
    }
  }
});

test("a result that can't be turned into JSON says so", async () => {
  const cyclic = {};
  cyclic.self = cyclic;
  for (const result of [cyclic, { total: 1n }, () => {}, Symbol()]) {
    const { execute } = await offer({ handler: () => result });
    expect(await execute({})).toEqual(failure(/ran, but its result can't be turned into JSON/));
  }
});

test('a result must match the outputSchema, unless it is an error', async () => {
  const { execute } = await offer({ outputSchema: z.object({ total: z.number() }), handler: ({ result }) => result });
  for (const result of [
    { total: 1 },
    { content: [{ type: 'text', text: 'One.' }], structuredContent: { total: 1 } },
    { isError: true, content: [] },
  ]) {
    expect(await execute({ result })).toEqual(result);
  }
  expect(await execute({ result: { total: 'one' } })).toEqual(failure(/outputSchema[\s\S]*total/));
  expect(await execute({})).toEqual(failure(/outputSchema/));
});

const legSchema = z.strictObject({ id: z.string(), legs: z.array(z.object({ año: z.number() })).optional() });
for (const [kind, schema] of [
  ['Zod', legSchema],
  ['JSON Schema', Object.freeze({ ...z.toJSONSchema(legSchema) })],
]) {
  test(`input that breaks a ${kind} never reaches the handler, and the result names the field`, async () => {
    const seen = [];
    const { execute } = await offer({ schema, handler: (args) => void seen.push(args) });
    expect(await execute({})).toEqual(failure(/Invalid input for "a"[\s\S]*\bid\b/));
    expect(await execute({ id: 7 })).toEqual(failure(/\nid: .*string/));
    expect(await execute({ id: 'x', legs: [{ año: 'one' }] })).toEqual(failure(/legs\/0\/año: /));
    expect(await execute({ id: 'x', extra: 1 })).toEqual(failure(/"extra"/));
    expect(await execute([])).toEqual(failure(/must be an object/));
    await execute({ id: 'x', legs: undefined });
    expect(seen).toEqual([{ id: 'x' }]);
  });
}

test("a Standard Schema's defaults, transforms and async refinements apply", async () => {
  const id = z
    .string()
    .trim()
    .refine(async (value) => value !== 'gone', 'That flight is gone.');
  const { execute } = await offer({ schema: z.object({ id, seats: z.number().default(1) }), handler: (args) => args });
  expect(await execute({ id: ' x ' })).toEqual({ id: 'x', seats: 1 });
  expect(await execute({ id: 'gone' })).toEqual(failure(/id: That flight is gone/));
});

test('input is taken up to 64 levels and a million characters, and refused past them', async () => {
  const { execute } = await offer();
  const nested = (levels) => JSON.parse(`${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`);
  const sized = (length) => ({ a: 'x'.repeat(length - '{"a":""}'.length) });
  expect([await execute(nested(64)), await execute(sized(1_000_000))]).toEqual(['a', 'a']);
  for (const levels of [65, 100_000]) expect(await execute(nested(levels))).toEqual(failure(/64 levels/));
  expect(await execute(sized(1_000_001))).toEqual(failure(/1000000 characters/));
});

test('an older runtime passes no options or input, and the handler still gets both', async () => {
  const { execute } = await offer({ handler: (args, { signal }) => [args, signal instanceof AbortSignal] });
  expect(await execute()).toEqual([{}, true]);
});

test('a timeout aborts the signal and answers, though the handler never does', async () => {
  const signals = [];
  const handler = (_, { signal }) => new Promise(() => signals.push(signal));
  const { execute, registry } = await offer({ timeoutMs: 1, queue: false, handler });
  expect(await execute({})).toEqual(failure(/more than 1 ms/));
  await expect(registry.call('a', {})).rejects.toMatchObject({ code: 'timeout' });
  expect(signals.map(({ reason }) => reason.name)).toEqual(['TimeoutError', 'TimeoutError']);
});

test('an endless timeout never fires', async () => {
  const handler = () => new Promise((resolve) => setTimeout(resolve, 5, 'late'));
  const { execute } = await offer({ timeoutMs: Infinity, handler });
  expect(await execute({})).toBe('late');
});

test('a cancellation reaches a handler that runs, keeps one from starting, and is no error to report', async () => {
  const signals = [];
  const { registry, errors } = await offer({ handler: (_, { signal }) => new Promise(() => signals.push(signal)) });
  const [early, late] = [new AbortController(), new AbortController()];
  const calls = Promise.allSettled(
    [AbortSignal.abort(), early.signal, late.signal].map((signal) => registry.call('a', {}, { signal })),
  );
  early.abort();
  await tick();
  late.abort('enough');
  expect((await calls).map(({ reason }) => reason.code)).toEqual(['cancelled', 'cancelled', 'cancelled']);
  expect([signals.map(({ reason }) => reason), errors]).toEqual([['enough'], []]);
});

test('a call of a tool that has just left says so', async () => {
  const { execute, handle } = await offer();
  handle();
  expect(await execute({})).toEqual(failure(/no tool "a"/));
});

test('activity counts overlapping calls, keeps the last result, and is forgotten with its tool', async () => {
  const finishers = [];
  const { registry, execute, handle } = await offer({
    queue: false,
    handler: () => new Promise((resolve) => finishers.push(resolve)),
  });
  const calls = [execute({}), execute({})];
  await tick();
  finishers[0]('first');
  await calls[0];
  expect(registry.getActivity('a')).toEqual({ running: true, lastResult: 'first', lastError: null });
  finishers[1]({ isError: true, content: [{ type: 'text', text: 'Sold out.' }] });
  await calls[1];
  expect(registry.getActivity('a')).toMatchObject({
    running: false,
    lastResult: 'first',
    lastError: { message: 'Sold out.' },
  });
  handle();
  await tick();
  expect(registry.getActivity('a')).toEqual({ running: false, lastResult: undefined, lastError: null });
});

test('a Map or a Set in a result is a failure, not an empty object', async () => {
  const { execute } = await offer({ handler: () => ({ empty: {}, ids: new Set([1, 2]) }) });
  expect(await execute({})).toEqual(failure(/can't be turned into JSON: "ids" is a Set/));
});

test('calls that are sent together start in that order, whatever their kinds', async () => {
  const annotations = { readOnlyHint: true };
  const kinds = [{}, { queue: false }, { queue: 'own' }, { annotations }, { annotations, queue: 'reads' }];
  for (const first of kinds) {
    for (const second of kinds) {
      const { registry } = connectedRegistry();
      const started = [];
      for (const [name, kind] of Object.entries({ first, second })) {
        registry.registerTool(spec(name, { ...kind, handler: () => started.push(name) }));
        await registry.call(name);
      }
      await tick();
      started.length = 0;
      await Promise.all([registry.call('first'), registry.call('second')]);
      expect(started, JSON.stringify([first, second])).toEqual(['first', 'second']);
    }
  }
});

test('a tool whose handler is a getter does not conflict with itself', async () => {
  const { registry } = connectedRegistry();
  registry.registerTool(Object.defineProperty(spec('a'), 'handler', { get: () => () => 'ran' }));
  expect(await registry.call('a')).toBe('ran');
});
