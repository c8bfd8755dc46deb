import { tool } from '../recorder.js';

export default {
  async 'tools are sorted by code unit'({ register, note, names }) {
    note('none', await names());
    const controllers = [];
    for (const name of ['b', 'a_', 'a.', 'B', '10', '9', '_', 'a', '-', 'a-']) controllers.push(await register(name));
    note('all', await names());
    controllers[1].abort();
    note('one less', await names());
  },

  async 'an entry has only the known members'({ register, note, list }) {
    await register('bare');
    await register('empty', { title: '', inputSchema: {}, annotations: {} });
    await register('full', {
      title: 'Full',
      inputSchema: { type: 'object', properties: { b: { type: 'string' }, a: { type: 'number' } }, required: ['b'] },
      outputSchema: { type: 'object' },
      annotations: { readOnlyHint: true, consequentialHint: true, destructiveHint: true, title: 'Other' },
      unknown: 1,
    });
    for (const listed of await list()) {
      note('entry', listed, Object.getPrototypeOf(listed) === Object.prototype, Object.isFrozen(listed));
    }
  },

  async 'a schema goes through JSON'({ register, note, list }) {
    const inputSchema = { a: undefined, b: Number.NaN, c: new Date(0), d: new Map(), e: [() => {}], f: -0, 2: 2 };
    await register('a', { inputSchema });
    await register('b', { inputSchema: JSON.parse('{"__proto__": {"x": 1}}') });
    note('listed', await list());
  },

  async 'each listing is a fresh copy'({ register, note, list }) {
    await register('a', { inputSchema: { required: [] }, annotations: {} });
    const [first] = await list();
    first.inputSchema.required.push('x');
    first.annotations.readOnlyHint = true;
    Reflect.set(first, 'description', 'Changed');
    note('listed', await list());
  },

  async 'text with lone surrogates, NUL and emoji'({ register, note, list }) {
    for (const [index, text] of ['x\ud800', '\udc00', 'a\0b', '✈️😀', '\ufeff\uffff'].entries()) {
      await register(`tool${index}`, { title: text, description: text, inputSchema: { text } });
    }
    note('listed', await list());
  },

  async 'a listing shows the moment of the call'({ context, note, names }) {
    const controller = new AbortController();
    const before = names();
    context.registerTool(tool('a'), controller).catch(() => {});
    const during = names();
    controller.abort();
    note('listed', await before, await during, await names());
  },

  async 'a toolchange listener lists the new tool'({ context, note, names }) {
    const seen = new Promise((resolve) => context.addEventListener('toolchange', () => resolve(names())));
    context.registerTool(tool('a'));
    note('listed', await seen);
  },
};
