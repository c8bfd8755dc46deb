import { never } from '../recorder.js';

/** A handler that runs until it is cancelled, and then notes why. */
const hanging =
  (note, label, onAbort = () => {}) =>
  (_input, { signal }) =>
    new Promise((resolve, reject) => {
      signal.onabort = () => {
        note(`${label} aborted`, signal.reason);
        onAbort(resolve, reject);
      };
    });

export default {
  async 'a cancel rejects the caller, aborts the tool, then fires toolcancel'(recorder) {
    const { register, note, attempt, call, settle, onEvents } = recorder;
    await register('a', { execute: hanging(note, 'tool', () => queueMicrotask(() => note('microtask'))) });
    onEvents((event) => note(event.type));
    for (const reason of [undefined, 'mine']) {
      const caller = new AbortController();
      attempt('call', () => call('a', {}, caller));
      await settle();
      caller.abort(reason);
      note('abort returned');
      await settle();
    }
  },

  async 'an aborted signal runs nothing'({ register, note, attempt, call }) {
    await register('a', { execute: () => note('ran') });
    await attempt('call', () => call('a', {}, { signal: AbortSignal.abort('early') }));
  },

  async 'a tool that is cancelled at once still starts'({ register, note, attempt, call, settle }) {
    await register('quick', { execute: () => note('quick ran') });
    await register('slow', { execute: hanging(note, 'slow') });
    for (const name of ['quick', 'slow', 'missing']) {
      const caller = new AbortController();
      attempt(name, () => call(name, {}, caller));
      caller.abort();
      await settle();
    }
  },

  async 'what a tool does after a cancel is ignored'({ register, note, attempt, call, settle }) {
    await register('resolves', {
      execute: hanging(note, 'tool', (resolve) => resolve({ toJSON: () => note('toJSON') })),
    });
    await register('rejects', { execute: hanging(note, 'tool', (_resolve, reject) => reject(new Error('late'))) });
    for (const name of ['resolves', 'rejects']) {
      const caller = new AbortController();
      attempt(name, () => call(name, {}, caller));
      caller.abort();
      await settle();
    }
  },

  async 'a cancel after the result does nothing'({ register, note, call, settle }) {
    const signals = [];
    await register('a', { execute: (_input, { signal }) => signals.push(signal) });
    const caller = new AbortController();
    await call('a', {}, caller);
    caller.abort();
    await settle();
    note('aborted', signals[0].aborted);
  },

  async 'a cancel from execute or from toolactivated beats the result'({ context, register, attempt, call }) {
    const [first, second] = [new AbortController(), new AbortController()];
    await register('a', { execute: () => first.abort('from execute') });
    await attempt('call', () => call('a', {}, first));
    context.addEventListener('toolactivated', () => second.abort('from the event'));
    await attempt('call', () => call('a', {}, second));
  },

  async 'calls of one tool are cancelled apart'({ register, note, attempt, call, settle }) {
    const finish = Promise.withResolvers();
    await register('a', {
      execute: (input, options) => Promise.race([hanging(note, input.id)(input, options), finish.promise]),
    });
    const [first, second] = [new AbortController(), new AbortController()];
    attempt('first', () => call('a', { id: 'first' }, first));
    attempt('second', () => call('a', { id: 'second' }, second));
    first.abort();
    await settle();
    finish.resolve('finished');
  },

  async 'one signal cancels several calls and withdraws the tool'({ context, note, attempt, call, settle }) {
    const controller = new AbortController();
    await context.registerTool({ name: 'a', description: 'A tool', execute: hanging(note, 'tool') }, controller);
    for (const label of ['first', 'second']) attempt(label, () => call('a', {}, controller));
    await settle();
    controller.abort();
  },

  async 'a call can be cancelled after its tool is withdrawn'({ register, note, attempt, call, settle }) {
    const registration = await register('a', { execute: hanging(note, 'tool') });
    const caller = new AbortController();
    attempt('call', () => call('a', {}, caller));
    await settle();
    registration.abort();
    caller.abort();
  },

  async 'a cancel cascades through nested calls'({ register, note, attempt, call, settle }) {
    let caller;
    await register('waits', { execute: hanging(note, 'inner') });
    await register('cancels', { execute: () => caller.abort('from the inner tool') ?? never() });
    await register('outer', { execute: ({ inner }, options) => call(inner, {}, options) });
    for (const inner of ['waits', 'cancels']) {
      caller = new AbortController();
      attempt(inner, () => call('outer', { inner }, caller));
      await settle();
      caller.abort('from the caller');
      await settle();
    }
  },

  async 'a toolcancel listener can finish another call'({ context, register, note, call }) {
    const finish = Promise.withResolvers();
    await register('a', { execute: never });
    await register('b', { execute: () => finish.promise });
    context.ontoolcancel = ({ toolName }) => finish.resolve(toolName);
    const caller = new AbortController();
    const calls = Promise.allSettled([call('a', {}, caller), call('b')]);
    caller.abort();
    note('calls', await calls);
  },
};
