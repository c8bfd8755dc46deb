import { entry, throwing, tool } from '../recorder.js';

const circular = {};
circular.self = circular;

/** Calls one tool for each handler. */
async function callEach({ register, attempt, call }, handlers) {
  for (const [index, execute] of handlers.entries()) {
    await register(`tool${index}`, { execute });
    await attempt(`call ${index}`, () => call(`tool${index}`));
  }
}

const returning = (values) => values.map((value) => () => value);

export default {
  async 'execute gets the input and a fresh signal'({ register, note, call }) {
    const signals = [];
    await register('a', {
      execute(...args) {
        const { signal } = args[1];
        signals.push(signal);
        note('called', this, args.length, args[0], Object.keys(args[1]), signal instanceof AbortSignal, signal.aborted);
        return null;
      },
    });
    const { signal } = new AbortController();
    await call('a');
    await call('a', { x: 1 }, { signal });
    note('distinct', new Set([...signals, signal]).size, signals[0].aborted);
  },

  async 'input goes through JSON'({ register, note, attempt, call }) {
    await register('a', { execute: (input) => note('received', input) });
    const inputs = [
      [1, [2]],
      { a: undefined, b: Number.NaN, c: new Date(0), d: new Set([1]), e: -0, f: '\ud800' },
      Object.create({ inherited: 1 }),
      Object.create(null),
      new Uint8Array(2),
      { toJSON: () => ({ replaced: true }) },
      { toJSON: () => undefined },
      { toJSON: () => null },
      { toJSON: () => '{}' },
      new Date(0),
      Object(1),
    ];
    for (const [index, input] of inputs.entries()) await attempt(`input ${index}`, () => call('a', input));
    for (const input of [circular, { big: 1n }]) note('refused', await call('a', input).catch((error) => error.name));
  },

  async 'input is copied at the call, and not validated'({ register, note, call }) {
    const inputSchema = { type: 'object', properties: { n: { enum: [9] } }, required: ['missing'] };
    await register('a', { inputSchema, execute: (input) => Object.assign(input, { touched: true }) });
    const input = { n: 1 };
    const result = call('a', input);
    input.n = 2;
    note('result', await result, input);
  },

  'a primitive result becomes text': (recorder) =>
    callEach(
      recorder,
      returning(['hi', '', ' ', '{"a":1}', undefined, null, 0, -0, Number.NaN, false, 7n, '😀', 'a\0']),
    ),

  'a result with a lone surrogate is lost': (recorder) => callEach(recorder, returning(['😀'.slice(0, 1), ['\ud800']])),

  'an object result becomes JSON': (recorder) =>
    callEach(
      recorder,
      returning([
        { content: [{ type: 'text', text: 'hi' }], isError: true },
        [],
        new Date(0),
        new Map([[1, 2]]),
        new Error('returned'),
        Object(''),
        () => {},
        { toJSON: () => undefined },
        { toJSON: () => '' },
        circular,
        { big: 1n },
        { toJSON: throwing(new Error('mine')) },
      ]),
    ),

  'a promise or a thenable is awaited': (recorder) =>
    callEach(recorder, [
      async () => 'async',
      () => new Promise((resolve) => setTimeout(resolve, 0, 'later')),
      () => Object.defineProperty({}, 'then', { value: (resolve) => resolve('thenable') }),
      () => Object.defineProperty({}, 'then', { get: throwing(new Error('mine')) }),
    ]),

  'a failure loses its message, and window hears nothing': (recorder) =>
    callEach(recorder, [
      throwing(new TypeError('mine')),
      throwing('text'),
      throwing(undefined),
      () => Promise.reject(new DOMException('mine', 'AbortError')),
      async () => throwing(new Error('later'))(await null),
      class {},
    ]),

  async 'an entry is matched by name and origin'({ context, register, attempt, list }) {
    await register('a');
    const [listed] = await list();
    await attempt('listed', () => context.executeTool(listed));
    await attempt('other description', () => context.executeTool({ ...listed, description: '' }));
    await attempt('other name', () => context.executeTool({ ...listed, name: 'A' }));
    const origins = [`${origin}/path`, `blob:${origin}/id`, 'https://a.test', 'file:///a', 'null', 'data:,', '*'];
    for (const [index, origin] of origins.entries()) {
      await attempt(`origin ${index}`, () => context.executeTool({ ...listed, origin }));
    }
  },

  async "an entry for another frame's window finds nothing"({ context, register, attempt }) {
    await register('a');
    const frame = document.body.appendChild(document.createElement('iframe'));
    await attempt('call', () => context.executeTool(entry('a', { window: frame.contentWindow })));
  },

  async 'of several mistakes in a call, the same one is reported'({ context, attempt }) {
    const aborted = { signal: AbortSignal.abort('early') };
    await attempt('origin, options', () => context.executeTool(entry('a', { origin: '' }), {}, 1));
    await attempt('origin, input', () => context.executeTool(entry('a', { origin: '' }), 1));
    await attempt('input, signal', () => context.executeTool(entry('a'), 1, aborted));
    await attempt('signal, name', () => context.executeTool(entry('a'), {}, aborted));
  },

  async 'a tool can be called while its registration is pending, but not before'({ context, note, call }) {
    const before = call('a');
    context.registerTool(tool('a'));
    note('calls', await Promise.allSettled([before, call('a')]));
  },

  async 'a tool withdrawn before it starts is not found'({ register, attempt, call }) {
    const controller = await register('a');
    const pending = call('a');
    controller.abort();
    await attempt('pending', () => pending);
    await attempt('later', () => call('a'));
  },

  async 'an old entry reaches a new tool of the same name'({ context, register, note, list }) {
    const controller = await register('a', { execute: () => 'old' });
    const [old] = await list();
    const pending = context.executeTool(old);
    controller.abort();
    await register('a', { execute: () => 'new' });
    note('results', await pending, await context.executeTool(old));
  },

  async 'a call outlives the removal of its tool'({ register, note, call, names, settle }) {
    const finish = Promise.withResolvers();
    const controller = await register('a', {
      execute: (_input, { signal }) => finish.promise.then(() => signal.aborted),
    });
    const pending = call('a');
    await settle();
    controller.abort();
    await settle();
    finish.resolve();
    note('aborted', await pending, await names());
  },

  async 'a tool can withdraw itself or another'({ register, note, call, names }) {
    const other = await register('other');
    const before = await register('before', { execute: async () => before.abort() ?? other.abort() ?? 'one' });
    const after = await register('after', { execute: () => new Promise((resolve) => resolve('two') ?? after.abort()) });
    note('results', await call('before'), await call('after'), await names());
  },

  async 'calls run side by side, and can nest'({ register, note, call }) {
    const gate = Promise.withResolvers();
    await register('slow', { execute: () => gate.promise });
    await register('inner', { execute: (input) => input });
    await register('outer', { execute: () => call('inner', { nested: true }) });
    const slow = call('slow');
    note('outer', await call('outer'));
    gate.resolve('opened');
    note('slow', await slow);
  },
};
