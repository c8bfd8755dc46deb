// Works out which effect registers a tool, even if the effect has returned by then.
/** @import { TimerListener } from '../../patches/timers.js' */
/** @import { Component, HookCall } from './page-types.ts' */
import { captureStack, intercept } from '../../patches/built-ins.js';
import { followTimers } from '../../patches/timers.js';
import { isReference, peek, sourceOf } from './values.js';

/** How many `await`s of settled promises in a row an effect is followed through. */
const AWAITS_FOLLOWED = 12;
/** A bundler evaluates a lazily imported module in a promise's callback, which would pass for the effect's own. */
const MODULE_LOADER = /\b(__init|__require|__webpack_require__|instantiateModule)\b/;
/** In a minified bundle those names are gone, and this is what is left of `import()`. */
const MINIFIED_IMPORT = 'Promise.resolve().then(()=>';

/** @param {HookCall} effect */
export const sourceOfEffect = ({ given }) => (typeof given === 'function' ? sourceOf(given) : '');

export function followEffects() {
  /** @type {HookCall | undefined} */
  let running;
  /**
   * The effect that began the timer, request or promise whose callback runs now.
   * @type {HookCall | undefined}
   */
  let continuing;
  /** @type {WeakMap<object, HookCall>} */
  const effectOfSignal = new WeakMap();
  const resolved = Promise.resolve();
  const { then } = Promise.prototype;

  /**
   * Queues a microtask that sets `continuing`, and queues itself again. One such series before some work and another
   * after it enclose all the promise callbacks that the work causes, since microtasks run in order.
   * @param {HookCall | undefined} effect
   */
  function mark(effect, remaining = AWAITS_FOLLOWED) {
    then.call(resolved, () => {
      continuing = effect;
      if (remaining > 1) mark(effect, remaining - 1);
    });
  }

  /**
   * @template Result
   * @param {HookCall} effect
   * @param {() => Result} work
   */
  function continueWith(effect, work) {
    const outer = continuing;
    continuing = effect;
    mark(effect);
    try {
      return work();
    } finally {
      continuing = outer;
      mark(undefined);
    }
  }

  /** @type {TimerListener} */
  function throughTimer() {
    const effect = continuing;
    return effect && ((runCallback) => continueWith(effect, runCallback));
  }

  /** @type {Parameters<typeof intercept>[2]} */
  function throughPromise(callOriginal, args) {
    const effect = continuing;
    if (!effect) return callOriginal(args);
    return new Promise((resolve, reject) => {
      callOriginal(args).then((/** @type {unknown} */ value) => continueWith(effect, () => resolve(value)), reject);
    });
  }

  return {
    /** @param {typeof globalThis} realm */
    watch(realm) {
      followTimers(realm, throughTimer, { intervals: true });
      intercept(realm, 'fetch', throughPromise);
      for (const name of ['json', 'text']) intercept(realm.Response.prototype, name, throughPromise);
      realm.AbortController = new Proxy(realm.AbortController, {
        construct(Native, args, Subclass) {
          const controller = Reflect.construct(Native, args, Subclass);
          if (running) effectOfSignal.set(Reflect.get(Native.prototype, 'signal', controller), running);
          return controller;
        },
      });
    },

    /**
     * @param {HookCall} effect
     * @param {() => unknown} create
     */
    run(effect, create) {
      const outer = running;
      running = effect;
      try {
        return continueWith(effect, create);
      } finally {
        running = outer;
      }
    },

    running: () => running,

    /**
     * Call it while `registerTool` is on the stack. `isCertain` is false if a library may be registering the tools of
     * several effects at once. `isLate` is true if the effect has returned.
     * @param {unknown} tool
     * @param {unknown} signal
     * @param {Iterable<Component>} mounted
     */
    findBehind(tool, signal, mounted) {
      const signals = [signal, peek(tool, 'signal')].filter(isReference);
      const certain = running ?? signals.map((each) => effectOfSignal.get(each)).find(Boolean);
      if (certain) return { effect: certain, isCertain: true, isLate: !running };
      if (continuing && !isLoadingModule(continuing)) return { effect: continuing, isCertain: false, isLate: true };
      const written = findByText(tool, mounted);
      return written && { effect: written, isCertain: true, isLate: true };
    },
  };
}

/** @param {HookCall} effect */
function isLoadingModule(effect) {
  const { stack = '' } = captureStack(isLoadingModule);
  return MODULE_LOADER.test(stack) || sourceOfEffect(effect).includes(MINIFIED_IMPORT);
}

/**
 * Finds the one effect in whose source the tool is written out. This serves after a wait that can't be followed, such
 * as that for an `import()` or an event.
 * @param {unknown} tool
 * @param {Iterable<Component>} mounted
 */
function findByText(tool, mounted) {
  const [name, execute] = [peek(tool, 'name'), peek(tool, 'execute')];
  if (typeof name !== 'string' || typeof execute !== 'function') return undefined;
  const holdsTool = (/** @type {string} */ source) => source.includes(name) && source.includes(sourceOf(execute));
  const found = [...mounted].flatMap(({ calls }) =>
    calls.filter((call) => call.kind === 'effect' && holdsTool(sourceOfEffect(call))),
  );
  return found.length === 1 ? found[0] : undefined;
}
