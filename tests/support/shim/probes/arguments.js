import { entry, throwing, tool } from '../recorder.js';

const ODD_VALUES = [undefined, null, true, 0, 7n, '', 'text', Symbol('s'), {}, [], () => {}];

const spy = (note, label, object) =>
  new Proxy(object, {
    get(target, key) {
      note(`read ${label}.${String(key)}`);
      return target[key];
    },
  });

/** One probe for each member, which tries every odd value in its place. */
const eachMember = (owner, members, act) =>
  Object.fromEntries(
    members.map((member) => [
      `odd values for ${owner}.${member}`,
      async (recorder) => {
        await recorder.register('target');
        for (const [index, value] of ODD_VALUES.entries()) {
          await recorder.attempt(`value ${index}`, () => act(recorder.context, { [member]: value }, `tool${index}`));
        }
        // A function converts to its source text, which a bundler may respace.
        recorder.note('listed', JSON.stringify(await recorder.list(), withoutWindow).replaceAll(/\\n|\s/g, ''));
      },
    ]),
  );

const withoutWindow = (key, value) => (key === 'window' || key === 'origin' ? undefined : value);

export default {
  ...eachMember(
    'tool',
    ['name', 'title', 'description', 'inputSchema', 'annotations', 'execute'],
    (context, members, name) => context.registerTool(tool(name, members)),
  ),
  ...eachMember(
    'annotations',
    ['readOnlyHint', 'untrustedContentHint', 'consequentialHint', 'debugging'],
    (context, annotations, name) => context.registerTool(tool(name, { annotations })),
  ),
  ...eachMember('registerTool options', ['signal', 'exposedTo'], (context, options, name) =>
    context.registerTool(tool(name), options),
  ),
  ...eachMember(
    'getTools options',
    ['fromOrigins'],
    async (context, options) => (await context.getTools(options)).length,
  ),
  ...eachMember(
    'entry',
    ['name', 'title', 'description', 'inputSchema', 'annotations', 'origin', 'window'],
    (context, members) => context.executeTool(entry('target', members)),
  ),
  ...eachMember('executeTool options', ['signal'], (context, options) =>
    context.executeTool(entry('target'), {}, options),
  ),

  async 'odd values for each argument'({ context, attempt, register }) {
    await register('target');
    for (const [index, value] of ODD_VALUES.entries()) {
      await attempt(`tool ${index}`, () => context.registerTool(value));
      await attempt(`registerTool options ${index}`, () => context.registerTool(tool(`tool${index}`), value));
      await attempt(`getTools options ${index}`, async () => (await context.getTools(value)).length);
      await attempt(`entry ${index}`, () => context.executeTool(value));
      await attempt(`input ${index}`, () => context.executeTool(entry('target'), value));
      await attempt(`input before options ${index}`, () => context.executeTool(entry('target'), value, {}));
      await attempt(`options after no input ${index}`, () => context.executeTool(entry('target'), undefined, value));
      await attempt(`executeTool options ${index}`, () => context.executeTool(entry('target'), {}, value));
    }
  },

  async 'missing and surplus arguments'({ context, attempt }) {
    await attempt('registerTool', () => context.registerTool());
    await attempt('executeTool', () => context.executeTool());
    await attempt('registerTool', () => context.registerTool(tool('a'), {}, 'surplus'));
    await attempt('executeTool', () => context.executeTool(entry('a'), {}, {}, 'surplus'));
    await attempt('executeTool', () => context.executeTool(entry('a'), undefined, undefined, 'surplus'));
  },

  async 'members are read once, in order, before the method returns'({ context, note }) {
    const annotations = spy(note, 'annotations', {});
    const inputSchema = spy(note, 'schema', { type: 'object' });
    const exposedTo = spy(note, 'exposedTo', ['https://a.test']);
    const pending = [
      context.registerTool(
        spy(note, 'tool', tool('a', { annotations, inputSchema })),
        spy(note, 'options', { exposedTo }),
      ),
      context.getTools(spy(note, 'options', {})),
      context.executeTool(
        spy(note, 'entry', entry('a', { annotations, inputSchema })),
        spy(note, 'input', { a: 1 }),
        spy(note, 'options', {}),
      ),
    ];
    note('returned');
    await Promise.all(pending);
  },

  async 'members may be inherited, or come from toString'({ context, note, list, call }) {
    class Tool {
      get name() {
        return { toString: () => 'a', valueOf: () => 'b' };
      }
      get description() {
        return ['one', 'two'];
      }
      execute() {
        return this === undefined;
      }
    }
    await context.registerTool(new Tool());
    note('listed', await list());
    note('has no this', await call('a'));
  },

  async "an error from the page's own code passes through"({ context, attempt }) {
    for (const error of [new TypeError('mine'), 'text', undefined]) {
      const fail = throwing(error);
      await attempt('getter', () => context.registerTool(Object.defineProperty(tool('a'), 'title', { get: fail })));
      await attempt('toString', () => context.registerTool(tool({ toString: fail })));
      await attempt('schema', () => context.registerTool(tool('a', { inputSchema: { toJSON: fail } })));
      await attempt('iterator', () => context.registerTool(tool('a'), { exposedTo: { [Symbol.iterator]: fail } }));
      await attempt('input', () => context.executeTool(entry('a'), { toJSON: fail }));
    }
  },

  async 'a look-alike is no signal'({ context, attempt }) {
    const lookAlike = Object.assign(new EventTarget(), { aborted: false, throwIfAborted() {} });
    for (const signal of [new AbortController(), lookAlike]) {
      await attempt('register', () => context.registerTool(tool('a'), { signal }));
    }
  },

  async 'a list of origins is any iterable'({ context, attempt }) {
    const lists = [
      new Set(['https://a.test']),
      ['https://a.test'].values(),
      [new URL('https://a.test')],
      { length: 1, 0: 'https://a.test' },
      [Symbol('s')],
      [undefined],
      Object('https://a.test'),
    ];
    for (const [index, exposedTo] of lists.entries()) {
      await attempt(`list ${index}`, () => context.registerTool(tool(`tool${index}`), { exposedTo }));
    }
  },
};
