// Finds the page's `modelContext`, whoever provides it and whenever.
import { anyContext } from '../../toolkit/core/host.js';

/**
 * Reports the current context, and each one that replaces it, before the app can register anything on it.
 * A `modelContext` setter would be simpler, but a polyfill would mistake it for native WebMCP and not install itself.
 * @param {(context: any) => void} onContext
 */
export function followContext(onContext) {
  /** @type {unknown} */
  let known;
  const stopWatchingAssignments = anyContext() ? [] : [Document, Navigator].map(watchAssignments);

  function reportIfNew() {
    const context = anyContext();
    if (context === known || typeof context?.registerTool !== 'function') return;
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
  Object.defineProperty = watched(Object.defineProperty);
  Object.defineProperties = watched(Object.defineProperties);
  Reflect.defineProperty = watched(Reflect.defineProperty);
  reportIfNew();
}
