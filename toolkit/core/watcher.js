// The browser never learns of a spec that the toolkit rejects, or of a throw that it turns into a result. So that
// `watchTools` and `webmcp-lab check` can report those, they leave a function on the global object under this key.
const WATCHER = Symbol.for('webmcp-lab.watcher');

/**
 * @typedef {object} ToolkitFault
 * @property {import('./errors.js').ToolError['code'] | 'handler-threw'} code
 * @property {string | undefined} toolName
 * @property {unknown} [cause]
 * @property {string} [message]
 * @property {() => string | undefined} [getAnswer] For a throw, the text that the agent got, once the call has ended.
 */

/**
 * A fault, or a new gate or registry, which the watcher reads to answer prompts and to learn which tools are mutations.
 * @typedef {ToolkitFault
 *   | { code: 'gate', gate: import('./types.ts').ConfirmationGate }
 *   | { code: 'registry', registry: import('./types.ts').ToolRegistry, asksBrowserAgent(name: string): boolean }
 * } ToolkitNews
 */

/** @typedef {(news: ToolkitNews, isRepeat?: boolean) => void} Listener */

/** @type {Listener} */
export function tellWatcher(news, isRepeat) {
  Reflect.get(globalThis, WATCHER)?.(news, isRepeat);
}

/**
 * Reports the news of every copy of the toolkit in this window. An earlier listener goes on being called.
 * @param {Listener} listener
 */
export function watchToolkit(listener) {
  const earlier = Reflect.get(globalThis, WATCHER);
  Reflect.set(globalThis, WATCHER, (/** @type {Parameters<Listener>} */ ...told) => {
    earlier?.(...told);
    listener(...told);
  });
}

/**
 * `check` reads each spec's handler to learn whether it is stale. This is the function that it leaves for that.
 * @returns {((spec: object) => void) | undefined}
 */
export const getSpecWatcher = () => Reflect.get(globalThis, Symbol.for('webmcp-lab.spec-watcher'));
