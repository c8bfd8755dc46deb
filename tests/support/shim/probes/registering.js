import { entry, tool } from '../recorder.js';

const TRUSTED = [
  'https://a.test',
  'HTTPS://A.TEST:8443/path?query#hash',
  ' https://a.test ',
  'wss://a.test',
  'http://localhost:3000',
  'http://a.localhost',
  'http://localhost.',
  'ws://localhost',
  'ftp://localhost',
  'http://127.0.0.2',
  'http://127.1',
  'http://[::1]:80',
  'file:///a',
  'blob:https://a.test/id',
  'chrome-extension://abc',
];
const UNTRUSTED = [
  '',
  '*',
  ' *',
  '/',
  'null',
  'a.test',
  'http://a.test',
  'ftp://a.test',
  'https://a.test:port',
  'https://\ud800.test',
  'http://localhost.a.test',
  'http://notlocalhost',
  'http://127.0.0.1.a.test',
  'http://128.0.0.1',
  'http://a.test//localhost',
  'about:blank',
  'about:srcdoc',
  'data:,',
  'blob:http://a.test/id',
  'custom://localhost',
];

function circular() {
  const object = {};
  object.self = object;
  return object;
}

/** The engine words these errors, and Chromium alone adds a prefix. */
const errorName = (promise) => promise.catch((error) => error.name);

export default {
  async 'each printable ASCII character in a name'({ context, attempt }) {
    for (let code = 32; code < 127; code++) {
      const name = `a${String.fromCharCode(code)}`;
      await attempt(name, () => context.registerTool(tool(name)));
    }
  },

  async 'long, empty and unusual names'({ context, attempt, call }) {
    const names = [
      '',
      'a'.repeat(128),
      'a'.repeat(129),
      'a\n',
      '\na',
      'a\0',
      'ñ',
      '\u212a',
      '\ud800',
      '0',
      '.',
      '__proto__',
    ];
    for (const [index, name] of names.entries()) {
      await attempt(`register ${index}`, () => context.registerTool(tool(name)));
      if (name.isWellFormed()) await attempt(`call ${index}`, () => call(name));
    }
  },

  async 'a duplicate is refused, and the first tool stays'({ context, attempt, note, call }) {
    const loser = new AbortController();
    const first = context.registerTool(tool('a', { execute: () => 'first' }));
    await attempt('while pending', () => context.registerTool(tool('a'), { signal: loser.signal }));
    await first;
    await attempt('afterwards', () => context.registerTool(tool('a')));
    await attempt('in another case', () => context.registerTool(tool('A')));
    loser.abort();
    note('result', await call('a'));
  },

  async 'a description may be blank, but not empty'({ context, attempt, note, list }) {
    await attempt('empty', () => context.registerTool(tool('a', { description: '' })));
    await attempt('blank', () => context.registerTool(tool('b', { description: ' ' })));
    note('listed', await list());
  },

  async 'a schema must serialize, and is not validated'({ context, attempt, note, list }) {
    const schemas = [
      circular(),
      { big: 1n },
      { toJSON: () => undefined },
      { toJSON: () => 'undefined' },
      { toJSON: () => null },
      { toJSON: () => 0 },
      { toJSON: () => ({ type: 'object' }) },
      { $ref: '#/nowhere', pattern: '[', format: 'email', additionalProperties: true, type: 7 },
    ];
    for (const [index, inputSchema] of schemas.entries()) {
      await attempt(`schema ${index}`, () => errorName(context.registerTool(tool(`tool${index}`, { inputSchema }))));
      await attempt(`call ${index}`, () => context.executeTool(entry(`tool${index}`)));
    }
    note('listed', await list());
  },

  async 'of several mistakes, the same one is reported'({ context, attempt, register }) {
    await register('taken');
    const mistakes = [
      [{ execute: null }, {}],
      [{}, { signal: null }],
      [{ name: 'taken' }, {}],
      [{ name: 'a b' }, {}],
      [{ description: '' }, {}],
      [{ inputSchema: () => {} }, {}],
      [{}, { signal: AbortSignal.abort('early') }],
      [{}, { exposedTo: ['about:blank'] }],
    ];
    for (const [i, [members, options]] of mistakes.entries()) {
      for (const [j, [moreMembers, moreOptions]] of mistakes.slice(0, i).entries()) {
        const both = [tool('a', { ...members, ...moreMembers }), { ...options, ...moreOptions }];
        await attempt(`${i} and ${j}`, () => context.registerTool(...both));
      }
    }
  },

  async 'exposedTo and fromOrigins take only trustworthy origins'({ context, attempt, names, note }) {
    for (const [index, url] of [...TRUSTED, ...UNTRUSTED].entries()) {
      const origins = ['https://first.test', url];
      await attempt(`exposedTo ${index}`, () => context.registerTool(tool(`tool${index}`), { exposedTo: origins }));
      await attempt(`fromOrigins ${index}`, async () => (await context.getTools({ fromOrigins: origins })).length);
    }
    note('listed', await names());
  },

  async "a refused registration's signal withdraws nothing"({ context, attempt, register, call }) {
    const refused = new AbortController();
    await attempt('refused', () => context.registerTool(tool('a'), { signal: refused.signal, exposedTo: ['*'] }));
    await register('a');
    refused.abort();
    await attempt('call', () => call('a'));
  },

  async 'an abort rejects a pending registration with its reason'({ context, attempt, note, names }) {
    for (const reason of [undefined, null, 'text', new RangeError('mine')]) {
      const controller = new AbortController();
      const { signal } = controller;
      const pending = context.registerTool(tool('a'), { signal });
      controller.abort(reason);
      await attempt('pending', () => pending);
      await attempt('already aborted', () => context.registerTool(tool('a'), { signal }));
      note('the very reason', (await pending.catch((error) => error)) === signal.reason, await names());
    }
  },

  async 'an abort frees the name at once'({ context, attempt, register, call }) {
    const old = await register('a', { execute: () => 'old' });
    old.abort();
    await attempt('again', () => context.registerTool(tool('a', { execute: () => 'new' })));
    old.abort();
    await attempt('call', () => call('a'));
  },

  async 'one signal withdraws many tools'({ context, attempt, note, names }) {
    const controller = new AbortController();
    const { signal } = controller;
    await context.registerTool(tool('settled'), { signal });
    const pending = ['b', 'a', 'c'].map((name) => attempt(name, () => context.registerTool(tool(name), { signal })));
    controller.abort();
    await Promise.all(pending);
    note('listed', await names());
  },

  async 'a dependent signal withdraws a tool'({ context, note, names }) {
    const controller = new AbortController();
    await context.registerTool(tool('a'), { signal: AbortSignal.any([controller.signal]) });
    controller.abort();
    note('listed', await names());
  },

  async 'an earlier abort listener finds the tool gone'({ context, note, names, call }) {
    const controller = new AbortController();
    let seen;
    controller.signal.addEventListener('abort', () => {
      seen = Promise.allSettled([call('a'), names(), context.registerTool(tool('a'))]);
    });
    await context.registerTool(tool('a'), { signal: controller.signal });
    controller.abort();
    note('seen', await seen, await names());
  },

  async 'a listener cannot stop an abort'({ context }) {
    const controller = new AbortController();
    controller.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
    await context.registerTool(tool('a'), { signal: controller.signal });
    controller.abort();
  },

  async 'a forged abort event withdraws nothing'({ note, names, register }) {
    const controller = await register('a');
    controller.signal.dispatchEvent(new Event('abort'));
    note('after the event', await names());
    controller.abort();
    note('after the abort', await names());
  },

  async "a schema's toJSON can abort the registration"({ context, attempt }) {
    const controller = new AbortController();
    const toJSON = () => controller.abort('from toJSON') ?? {};
    await attempt('register', () => context.registerTool(tool('a', { inputSchema: { toJSON } }), controller));
  },

  async 'a tool is copied when it is registered'({ context, note, list, call }) {
    const original = tool('a', {
      title: 'Old',
      inputSchema: { required: ['old'] },
      annotations: { readOnlyHint: true },
    });
    const pending = context.registerTool(original);
    original.inputSchema.required.push('new');
    original.annotations.readOnlyHint = false;
    Object.assign(original, { name: 'b', title: 'New', description: 'New', execute: () => 'new' });
    await pending;
    note('listed', await list(), await call('a'));
  },
};
