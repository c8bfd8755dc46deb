// Finds the page's `modelContext`, whoever provides it and whenever.
import { anyContext } from '../../toolkit/core/host.js';

/**
 * Reports the context in use, and each one that takes its place, before the app can register anything on it.
 * A property of our own would be simpler, but a polyfill would take it for the browser's and stand back.
 * @param {(context: any) => void} onContext
 */
export function followContext(onContext) {
  /** @type {unknown} */
  let known;
  const stopWatchingAssignments = anyContext() ? [] : [Document, Navigator].map(watchAssignments);

  function look() {
    const context = anyContext();
    if (context === known || typeof context?.registerTool !== 'function') return;
    known = context;
    for (const stop of stopWatchingAssignments.splice(0)) stop();
    onContext(context);
  }

  /** Assigning a new property consults the prototypes, so a proxy among them sees it. @param {Function} Interface */
  function watchAssignments({ prototype }) {
    const parent = Object.getPrototypeOf(prototype);
    const spy = new Proxy(Object.create(parent), {
      set(target, key, value, receiver) {
        const isSet = Reflect.set(target, key, value, receiver);
        if (key === 'modelContext') look();
        return isSet;
      },
    });
    Object.setPrototypeOf(prototype, spy);
    return () => Object.setPrototypeOf(prototype, parent);
  }

  /** @template {Function} Define @param {Define} define */
  const watched = (define) =>
    new Proxy(define, {
      apply(target, self, args) {
        const result = Reflect.apply(target, self, args);
        if (args[1] === 'modelContext' || Object.hasOwn(Object(args[1]), 'modelContext')) look();
        return result;
      },
    });
  Object.defineProperty = watched(Object.defineProperty);
  Object.defineProperties = watched(Object.defineProperties);
  Reflect.defineProperty = watched(Reflect.defineProperty);
  look();
}
