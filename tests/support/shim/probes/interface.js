import { EVENT_TYPES, entry, never, tool } from '../recorder.js';

const METHODS = ['registerTool', 'getTools', 'executeTool'];
const EVENT_CLASSES = ['ToolActivatedEvent', 'ToolCancelEvent'];

function shape(object, key) {
  const { value, get, set, ...flags } = Object.getOwnPropertyDescriptor(object, key);
  const signature = typeof value === 'function' ? `${value.name}/${value.length}` : value;
  const { writable, enumerable, configurable } = flags;
  return { signature, get: Boolean(get), set: Boolean(set), writable, enumerable, configurable };
}

export default {
  'the context is one ModelContext, found on Document.prototype'({ context, note }) {
    note('same', context === document.modelContext);
    note('classes', context instanceof ModelContext, context instanceof EventTarget, `${context}`);
    note(
      'own',
      Object.hasOwn(document, 'modelContext'),
      Reflect.ownKeys(context).filter((key) => typeof key === 'string'),
    );
    note('property', shape(Document.prototype, 'modelContext'));
    note('assigned', Reflect.set(document, 'modelContext', null));
    note('elsewhere', 'modelContext' in navigator, 'modelContext' in window);
  },

  'each interface has the same members'({ note }) {
    for (const name of ['ModelContext', ...EVENT_CLASSES]) {
      const { prototype } = window[name];
      note(name, shape(window, name), Object.getPrototypeOf(window[name]).name, Object.keys(prototype));
      for (const key of Reflect.ownKeys(prototype).map(String).sort()) {
        note(key, shape(prototype, key.startsWith('Symbol') ? Symbol.toStringTag : key));
      }
    }
  },

  async 'a page cannot make a context'({ attempt }) {
    await attempt('new', () => new ModelContext());
    await attempt('subclass', () => new (class extends ModelContext {})());
  },

  async 'methods reject a wrong receiver, and never throw'({ context, attempt, note }) {
    for (const method of METHODS) {
      for (const receiver of [undefined, {}, new EventTarget(), Object.create(context), new Proxy(context, {})]) {
        await attempt(method, () => context[method].call(receiver, tool('a')));
      }
      const result = context[method](1);
      note('a promise', result instanceof Promise);
      await attempt(method, () => result);
    }
  },

  async 'getters and setters throw on a wrong receiver'({ context, attempt }) {
    const accessors = [
      [Document.prototype, 'modelContext', document],
      ...EVENT_TYPES.map((type) => [ModelContext.prototype, `on${type}`, context]),
      ...EVENT_CLASSES.map((name) => [window[name].prototype, 'toolName', new window[name]('x')]),
    ];
    for (const [prototype, key, instance] of accessors) {
      const { get, set } = Object.getOwnPropertyDescriptor(prototype, key);
      for (const receiver of [prototype, undefined, 1, {}, new Event('x'), Object.create(instance)]) {
        await attempt(`get ${key}`, () => get.call(receiver));
        if (set) await attempt(`set ${key}`, () => set.call(receiver, null));
      }
    }
  },

  async 'a page can wrap a method on the instance'({ context, note, register, call }) {
    const { registerTool } = context;
    context.registerTool = (...args) => {
      note('wrapped');
      return registerTool.apply(context, args);
    };
    context.dispatchEvent = () => note('own dispatchEvent');
    await register('a');
    note('result', await call('a'));
  },

  async 'a page can make tool events'({ attempt, note }) {
    for (const name of EVENT_CLASSES) {
      for (const init of [undefined, null, {}, { toolName: 'a', bubbles: true }, { toolName: 1 }, { toolName: null }]) {
        const event = new window[name]('x', init);
        note(`${event}`, event.type, event.toolName, event.bubbles, Reflect.set(event, 'toolName', 'b'));
      }
      await attempt('no type', () => new window[name]());
    }
  },

  async 'events are plain, and reach the context alone'({ context, note, onEvents, register, call }) {
    onEvents((event) => {
      const { type, toolName, bubbles, cancelable, composed, target } = event;
      note(`${event}`, { type, toolName, bubbles, cancelable, composed }, target === context);
    });
    for (const type of EVENT_TYPES) {
      window.addEventListener(type, () => note('window', type), true);
      document.addEventListener(type, () => note('document', type), true);
    }
    const caller = new AbortController();
    await register('a', { execute: never });
    call('a', {}, { signal: caller.signal }).catch(() => {});
    caller.abort();
  },

  'an on… property holds any object, and null for the rest'({ context, note }) {
    for (const type of EVENT_TYPES) {
      note('at first', context[`on${type}`]);
      for (const value of [() => {}, 'text', { handleEvent() {} }, 1, [], undefined]) {
        context[`on${type}`] = value;
        note(type, context[`on${type}`] === value, context[`on${type}`]);
        context.dispatchEvent(new Event(type));
      }
    }
  },

  'an on… handler keeps its place until it is cleared'({ context, note }) {
    const fire = () => context.dispatchEvent(new Event('toolchange'));
    context.ontoolchange = () => note('first handler');
    context.addEventListener('toolchange', () => note('listener'));
    const second = () => note('second handler');
    context.ontoolchange = second;
    fire();
    context.removeEventListener('toolchange', second);
    fire();
    context.ontoolchange = null;
    fire();
    context.ontoolchange = second;
    context.addEventListener('toolchange', second);
    fire();
  },

  'an on… handler that returns false cancels the event'({ context, note }) {
    for (const value of [false, 0, true]) {
      context.ontoolcancel = () => value;
      note('not cancelled', context.dispatchEvent(new Event('toolcancel', { cancelable: true })));
    }
  },

  async 'on… handlers hear the real events'({ context, note, register }) {
    for (const type of EVENT_TYPES) {
      context[`on${type}`] = function (event) {
        note(type, this === context, event.toolName);
      };
    }
    const caller = new AbortController();
    await register('a', { execute: never });
    context.executeTool(entry('a'), {}, { signal: caller.signal }).catch(() => {});
    caller.abort();
    await new Promise((resolve) => context.addEventListener('toolcancel', resolve));
    for (const type of EVENT_TYPES) context[`on${type}`] = null;
  },

  async 'a listener that throws stops nothing'({ context, attempt }) {
    const fail = () => {
      throw new RangeError('from a listener');
    };
    for (const type of ['toolchange', 'toolactivated']) context.addEventListener(type, fail, { once: true });
    await attempt('register', () => context.registerTool(tool('a')));
    await attempt('call', () => context.executeTool(entry('a')));
  },
};
