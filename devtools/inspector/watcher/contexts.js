// Finds the page's `modelContext`, whoever provides it and whenever.
import { anyContext } from '../../../toolkit/core/host.js';
import { intercept, trapMissingProperties } from '../../patches/built-ins.js';

/**
 * Reports the current context, and each one that replaces it, before the app can register anything on it.
 * A `modelContext` setter would be simpler, but a polyfill would mistake it for native WebMCP and not install itself.
 * @param {(context: any) => void} onContext
 * @param {AbortSignal} [signal] Stops the reports.
 */
export function followContext(onContext, signal) {
  /** @type {unknown} */
  let known;

  function reportIfNew() {
    const context = anyContext();
    if (signal?.aborted || context === known || typeof context?.registerTool !== 'function') return;
    known = context;
    for (const remove of assignmentTraps.splice(0)) remove();
    onContext(context);
  }

  /**
   * Notices `document.modelContext = …`.
   * @type {NonNullable<ProxyHandler<object>['set']>}
   */
  function set(target, key, value, receiver) {
    const isSet = Reflect.set(target, key, value, receiver);
    if (key === 'modelContext') reportIfNew();
    return isSet;
  }

  /**
   * Notices `Object.defineProperty(document, 'modelContext', …)` and the like.
   * @type {Parameters<typeof intercept>[2]}
   */
  function define(callOriginal, args) {
    const result = callOriginal(args);
    if (args[1] === 'modelContext' || Object.hasOwn(args[1] ?? {}, 'modelContext')) reportIfNew();
    return result;
  }

  const assignmentTraps = anyContext() ? [] : [Document, Navigator].map((each) => trapMissingProperties(each, { set }));
  const restorers = [
    intercept(Object, 'defineProperty', define),
    intercept(Object, 'defineProperties', define),
    intercept(Reflect, 'defineProperty', define),
  ];
  signal?.addEventListener('abort', () => {
    for (const restore of [...assignmentTraps, ...restorers]) restore();
  });
  reportIfNew();
}
