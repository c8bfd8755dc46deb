// The browser never learns of a spec that the toolkit rejects, or of a throw that it turns into a result. So that
// `watchTools` and `webmcp-lab check` can report those, they leave a function on the global object under this key.
const WATCHER = Symbol.for('webmcp-lab.watcher');

/**
 * @typedef {object} ToolkitFault
 * @property {import('./errors.js').ToolError['code'] | 'handler-threw'} code
 * @property {string | undefined} toolName
 * @property {unknown} [cause]
 * @property {string} [message]
 */

/** @param {ToolkitFault} fault */
export function tellWatcher(fault) {
  Reflect.get(globalThis, WATCHER)?.(fault);
}

/**
 * Reports the faults of every copy of the toolkit in this window. An earlier listener goes on being called.
 * @param {(fault: ToolkitFault) => void} listener
 */
export function watchToolkit(listener) {
  const earlier = Reflect.get(globalThis, WATCHER);
  Reflect.set(globalThis, WATCHER, (/** @type {ToolkitFault} */ fault) => {
    earlier?.(fault);
    listener(fault);
  });
}
