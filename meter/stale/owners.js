// Works out which component offers a tool, and through which of its hooks.
/** @import { Fiber, Owner, Renderer } from './types.ts' */
import { isEffect, isRef, storedBy } from './fibers.js';
import { rememberMemos, toolNamesIn } from './renewable.js';

/**
 * Calls back with the index of the effect that is running now. React doesn't say which one that is, but it stores an
 * effect's clean-up as `destroy` as soon as the effect returns, so the first `destroy` to be assigned gives it away.
 * @param {Fiber} fiber
 * @param {(hookIndex: number) => void} onFound
 */
function findRunningEffect(fiber, onFound) {
  const removeTraps = storedBy(fiber).flatMap((effect, hookIndex) => {
    if (!isEffect(effect)) return [];
    const holder = effect.inst ?? effect;
    const original = Object.getOwnPropertyDescriptor(holder, 'destroy');
    // An effect that has a clean-up isn't running.
    if (!original || original.value) return [];
    Object.defineProperty(holder, 'destroy', {
      get: () => undefined,
      set(destroy) {
        for (const remove of removeTraps) remove();
        Reflect.set(holder, 'destroy', destroy);
        onFound(hookIndex);
      },
    });
    return () => Object.defineProperty(holder, 'destroy', original);
  });
}

/** Returns a function that names the owner of a tool. Call it from within `registerTool`. */
export function createOwnerTracker() {
  /**
   * The owners whose effect hasn't returned yet. One effect may register many tools.
   * @type {WeakMap<Fiber, Owner>}
   */
  const running = new WeakMap();
  /** @type {Map<string, Owner>} */
  const latest = new Map();
  /**
   * An effect may await one registration before it makes the next. React has moved on by then, but the signal is the same.
   * @type {WeakMap<AbortSignal, Owner>}
   */
  const bySignal = new WeakMap();

  /**
   * @param {string} tool
   * @param {Renderer} renderer
   */
  function findRunningOwner(tool, renderer) {
    const fiber = renderer.getCurrentFiber();
    if (!fiber) return undefined;
    // When StrictMode repeats an effect, React 18 names the root. The owner is the one of a moment ago.
    if (!fiber.return) return latest.get(tool);

    const owner = running.get(fiber) ?? { fiber };
    if (!running.has(fiber)) {
      running.set(fiber, owner);
      rememberMemos(fiber);
      findRunningEffect(fiber, (hookIndex) => {
        owner.hookIndex = hookIndex;
        running.delete(fiber);
      });
    }
    latest.set(tool, owner);
    return owner;
  }

  /**
   * @param {string} tool
   * @param {Renderer} renderer
   * @param {AbortSignal} [signal]
   */
  return function findOwner(tool, renderer, signal) {
    const owner = findRunningOwner(tool, renderer) ?? (signal && bySignal.get(signal));
    if (owner && signal) bySignal.set(signal, owner);
    return owner;
  };
}

/**
 * Finds the components that keep a tool in a ref. This is how the owner is known if a library registers the tool after
 * the effect has returned, as the toolkit does.
 * @param {Fiber[]} fibers
 */
export function findHolders(fibers) {
  /** @type {Map<string, Owner>} */
  const holders = new Map();
  for (const fiber of fibers) {
    for (const [hookIndex, stored] of storedBy(fiber).entries()) {
      if (isRef(stored)) for (const name of toolNamesIn(stored.current)) holders.set(name, { fiber, hookIndex });
    }
  }
  return holders;
}
