// Works out which effect registers a tool, even if the effect has returned by then.
/** @import { Component, HookCall, Owner } from './page-types.ts' */
import { captureStack, intercept } from '../../patches/built-ins.js';
import { followTimers } from '../../patches/timers.js';
import { isReference, peek, sourceOf } from './values.js';

/** How many `await`s of settled promises in a row an effect is followed through. */
const AWAITS_FOLLOWED = 12;
/** A bundler evaluates a lazily imported module in a promise's callback, which would pass for the effect's own. */
const MODULE_LOADER = /\b(__init|__require|__webpack_require__|instantiateModule)\b/;
/** In a minified bundle those names are gone, and this is what is left of `import()`. */
const MINIFIED_IMPORT = 'Promise.resolve().then(()=>';

/** @type {HookCall | undefined} */
export let runningEffect;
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
 * @param {HookCall} effect
 * @param {() => unknown} work The effect's own function if `isOwn` is set, or else a callback that it has caused.
 */
export function runAs(effect, work, isOwn = false) {
  const outer = [continuing, runningEffect];
  continuing = effect;
  if (isOwn) runningEffect = effect;
  mark(effect);
  try {
    return work();
  } finally {
    [continuing, runningEffect] = outer;
    mark(undefined);
  }
}

/** Returns a function that runs a later callback as part of the current effect, if there is one. */
function keepEffect() {
  const effect = continuing;
  return effect && ((/** @type {() => unknown} */ callback) => runAs(effect, callback));
}

/** @type {Parameters<typeof intercept>[2]} */
function throughPromise(callOriginal, args) {
  const resume = keepEffect();
  if (!resume) return callOriginal(args);
  return new Promise((resolve, reject) => {
    callOriginal(args).then((/** @type {unknown} */ value) => resume(() => resolve(value)), reject);
  });
}

/** @param {typeof globalThis} realm */
export function followEffects(realm) {
  followTimers(realm, keepEffect, { intervals: true });
  intercept(realm, 'fetch', throughPromise);
  for (const name of ['json', 'text']) intercept(realm.Response.prototype, name, throughPromise);
  realm.AbortController = new Proxy(realm.AbortController, {
    construct(Native, args, Subclass) {
      const controller = Reflect.construct(Native, args, Subclass);
      if (runningEffect) effectOfSignal.set(Reflect.get(Native.prototype, 'signal', controller), runningEffect);
      return controller;
    },
  });
}

/** @param {HookCall} effect */
const isLoadingModule = ({ given }) =>
  MODULE_LOADER.test(captureStack(isLoadingModule).stack ?? '') || sourceOf(given).includes(MINIFIED_IMPORT);

/**
 * Finds the one effect in whose source the tool is written out. This serves after a wait that can't be followed, such
 * as that for an `import()` or an event.
 * @param {unknown} tool
 * @param {Iterable<Component>} mounted
 */
function findByText(tool, mounted) {
  const [name, execute] = [peek(tool, 'name'), sourceOf(peek(tool, 'execute'))];
  if (typeof name !== 'string' || !execute) return undefined;
  const holdsTool = (/** @type {HookCall} */ { kind, given }) =>
    kind === 'effect' && sourceOf(given).includes(name) && sourceOf(given).includes(execute);
  const found = [...mounted].flatMap(({ calls }) => calls.filter(holdsTool));
  return found.length === 1 ? found[0] : undefined;
}

/**
 * Call it while `registerTool` is on the stack.
 * @param {unknown} tool
 * @param {unknown} signal
 * @param {Iterable<Component>} mounted
 * @returns {Pick<Owner, 'effect' | 'isLate' | 'mayBeBatched'> | undefined}
 */
export function findEffectBehind(tool, signal, mounted) {
  if (runningEffect) return { effect: runningEffect };
  const signals = [signal, peek(tool, 'signal')].filter(isReference);
  const bySignal = signals.map((each) => effectOfSignal.get(each)).find(Boolean);
  if (!bySignal && continuing && !isLoadingModule(continuing))
    return { effect: continuing, isLate: true, mayBeBatched: true };
  const effect = bySignal ?? findByText(tool, mounted);
  return effect && { effect, isLate: true };
}
