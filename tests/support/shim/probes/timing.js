import { never, tool } from '../recorder.js';

const MICROTASKS = 50;

/** How many turns of the microtask queue a promise takes to settle, or that it waits for a task. */
async function turnsToSettle(promise) {
  let isSettled = false;
  const mark = () => {
    isSettled = true;
  };
  promise.then(mark, mark);
  for (let turn = 1; turn <= MICROTASKS; turn++) {
    await null;
    if (isSettled) return turn;
  }
  return 'a task';
}

export default {
  async 'success waits for a task'({ context, note, call }) {
    note('register', await turnsToSettle(context.registerTool(tool('a'))));
    note('list', await turnsToSettle(context.getTools()));
    note('call', await turnsToSettle(call('a')));
    note('call of a missing tool', await turnsToSettle(call('missing')));
  },

  async 'a mistake is rejected before the method returns'({ context, note, call }) {
    note('type', await turnsToSettle(context.registerTool({})));
    note('name', await turnsToSettle(context.registerTool(tool(''))));
    note('origin', await turnsToSettle(context.getTools({ fromOrigins: ['*'] })));
    note('input', await turnsToSettle(call('a', 'text')));
    note('aborted registration', await turnsToSettle(context.registerTool(tool('a'), { signal: AbortSignal.abort() })));
    note('aborted call', await turnsToSettle(call('a', {}, { signal: AbortSignal.abort() })));
  },

  async 'an abort rejects before it returns'({ context, note, call, register }) {
    await register('slow', { execute: never });
    for (const start of [
      (options) => context.registerTool(tool('a'), options),
      (options) => call('slow', {}, options),
    ]) {
      const controller = new AbortController();
      const pending = start(controller);
      controller.signal.onabort = () => queueMicrotask(() => note("a listener's microtask"));
      pending.catch(() => note('rejected'));
      controller.abort();
      note('turns', await turnsToSettle(pending));
    }
  },

  async 'toolchange comes in a task, before the registration resolves'({ context, note, onEvents }) {
    onEvents((event) => {
      note(event.type);
      queueMicrotask(() => note('its microtask'));
    });
    const controller = new AbortController();
    const pending = context.registerTool(tool('a'), controller);
    note('microtasks ran', await turnsToSettle(never()));
    note('resolved', await pending);
    controller.abort();
    note('microtasks ran', await turnsToSettle(never()));
  },

  async 'changes are never merged, and each has a task of its own'({ context, note, onEvents }) {
    onEvents(async () => {
      note('event');
      note('its microtasks ran', await turnsToSettle(never()));
    });
    for (let round = 0; round < 3; round++) {
      const controller = new AbortController();
      context.registerTool(tool('a'), controller).catch(() => {});
      controller.abort();
    }
  },

  async 'execute, its microtasks, toolactivated, the result'({ trace, register, call }) {
    // Among the events, as the first listener sees them.
    const mark = (text) => trace.events.push(text);
    await register('a', {
      execute() {
        mark('execute');
        turnsToSettle(never()).then(() => mark('its microtasks ran'));
        return { toJSON: () => mark('toJSON') };
      },
    });
    const pending = call('a');
    await turnsToSettle(never());
    mark("the caller's microtasks ran");
    await pending;
    mark('result');
  },

  async 'replies come in the order asked, and results after them'({ context, attempt, call, names }) {
    attempt('register a', () => context.registerTool(tool('a')));
    attempt('call a', () => call('a'));
    attempt('list', names);
    attempt('call b', () => call('b'));
    attempt('register b', () => context.registerTool(tool('b')));
  },
};
