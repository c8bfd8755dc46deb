// Finds the page's `modelContext`, whoever provides it and whenever.
import { anyContext } from '../../../toolkit/core/host.js';

/** @type {[object, string][]} */
const DEFINERS = [
  [Object, 'defineProperty'],
  [Object, 'defineProperties'],
  [Reflect, 'defineProperty'],
];

/**
 * Reports the current context, and each one that replaces it, before the app can register anything on it.
 * A `modelContext` setter would be simpler, but a polyfill would mistake it for native WebMCP and not install itself.
 * @param {(context: any) => void} onContext
 * @param {AbortSignal} [signal] Stops the reports.
 */
export function followContext(onContext, signal) {
  /** @type {unknown} */
  let known;
  const stopWatchingAssignments = anyContext() ? [] : [Document, Navigator].map(watchAssignments);

  function reportIfNew() {
    const context = anyContext();
    if (signal?.aborted || context === known || typeof context?.registerTool !== 'function') return;
    known = context;
    for (const stop of stopWatchingAssignments.splice(0)) stop();
    onContext(context);
  }

  /**
   * Notices `document.modelContext = …`. Assigning a new property goes through the prototype chain, so a proxy in that
   * chain sees it. Returns a function that removes the proxy.
   * @param {Function} Interface
   */
  function watchAssignments({ prototype }) {
    const parent = Object.getPrototypeOf(prototype);
    const spy = new Proxy(Object.create(parent), {
      set(target, key, value, receiver) {
        const isSet = Reflect.set(target, key, value, receiver);
        if (key === 'modelContext') reportIfNew();
        return isSet;
      },
    });
    Object.setPrototypeOf(prototype, spy);
    return () => Object.setPrototypeOf(prototype, parent);
  }

  /**
   * Wraps a function such as `Object.defineProperty`, to notice when it defines `modelContext`.
   * @template {Function} Define
   * @param {Define} define
   */
  const watched = (define) =>
    new Proxy(define, {
      apply(target, self, args) {
        const result = Reflect.apply(target, self, args);
        if (args[1] === 'modelContext' || Object.hasOwn(args[1] ?? {}, 'modelContext')) reportIfNew();
        return result;
      },
    });
  for (const [owner, name] of DEFINERS) {
    const original = Reflect.get(owner, name);
    const wrapper = watched(original);
    Reflect.set(owner, name, wrapper);
    // If somebody has wrapped the wrapper since, it stays in place and only passes calls on.
    signal?.addEventListener('abort', () => Reflect.get(owner, name) === wrapper && Reflect.set(owner, name, original));
  }
  signal?.addEventListener('abort', () => {
    for (const stop of stopWatchingAssignments) stop();
  });
  reportIfNew();
}
