// The `modelContext` that Your hook finds, wherever it looks for one.
/** @import { ModelContext } from '../../webmcp-shim.js' */

/**
 * Returns a stand-in for a browser object, with some fields replaced. The object itself doesn't change.
 * @template {object} Target
 * @param {Target} target
 * @param {object} fields
 */
const overriding = (target, fields) =>
  new Proxy(target, {
    get(_, name) {
      if (Object.hasOwn(fields, name)) return Reflect.get(fields, name);
      const value = Reflect.get(target, name);
      // The browser's methods refuse a stand-in as `this`. A class has a prototype, and is left as it is.
      return typeof value === 'function' && !value.prototype ? value.bind(target) : value;
    },
    set: (_, name, value) => Reflect.set(target, name, value),
  });

/**
 * Returns a `modelContext` whose tools are all removed when the signal aborts. Otherwise a hook that forgets to clean up
 * would keep the tools' names from the next hook.
 * @param {ModelContext} modelContext
 * @param {AbortSignal} ended
 */
export const lendContext = (modelContext, ended) =>
  overriding(modelContext, {
    /** @type {ModelContext['registerTool']} */
    registerTool(tool, options) {
      if (ended.aborted) return Promise.resolve();
      const signal = options?.signal ? AbortSignal.any([options.signal, ended]) : ended;
      return modelContext.registerTool(tool, { ...options, signal });
    },
  });

/**
 * Returns globals in which `document.modelContext` is the given one. The real one may be the browser's own while the
 * lab runs on the shim.
 * @param {ModelContext} modelContext
 */
export function globalsWith(modelContext) {
  const globals = {
    document: overriding(document, { modelContext }),
    navigator: overriding(navigator, 'modelContext' in navigator ? { modelContext } : {}),
  };
  const global = overriding(window, globals);
  return Object.assign(globals, { window: global, self: global, globalThis: global });
}
