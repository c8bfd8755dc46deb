// The part of `watchTools` that runs in the page, ahead of the app's own scripts. The build bundles it.
/** @import { Meter } from '../../meter/meter.js' */
/** @import { CallOutcome, ListedTool, Note } from '../types.ts' */
import { pageTools } from '../../toolkit/core/page-tools.js';
import { installShim } from '../../webmcp-shim.js';
import { followActions } from './actions.js';
import { followContext } from './contexts.js';
import { inspect } from './inspect.js';

/**
 * Starts metering. `binding` and `handle` are names on `window`: the function that sends notes to Node, and the object
 * whose methods Node calls.
 * @param {{ shim: boolean, binding: string, handle: string }} setup
 */
export function watch({ shim, binding, handle }) {
  if (window !== top) return;

  /** @type {Note[]} */
  const outbox = [];
  let delivered = Promise.resolve();
  /**
   * Sends a note to Node. The notes of one microtask travel together.
   * @param {Note} note
   */
  function send(note) {
    if (outbox.push(note) > 1) return;
    delivered = Promise.resolve()
      .then(() => Reflect.get(window, binding)(JSON.stringify(outbox.splice(0))))
      .catch(() => {});
  }

  followActions((action) => send({ type: 'action', action, during: false }));

  /** @type {Meter | undefined} */
  let meter;
  /** @type {unknown} */
  let metered;
  if (shim) installShim();
  followContext((context) => {
    metered = context;
    send({ type: 'context' });
    // A polyfill may wrap the old context and forward to it. Only the newest reports, so that nothing counts twice.
    meter = inspect(context, (note) => context === metered && send(note));
  });

  const tools = pageTools();
  const remote = {
    async settle() {
      await meter?.settled();
      await delivered;
    },

    /** @returns {Promise<ListedTool[]>} */
    list: async () => (await tools.list()).map(({ mutation, ...listed }) => listed),

    /**
     * Resolves to undefined if there is no such tool. The result is sent as JSON, so that none of its keys is lost.
     * @param {string} name
     * @param {string} json
     * @returns {Promise<CallOutcome | undefined>}
     */
    async call(name, json) {
      if (!(await tools.list()).some((tool) => tool.name === name)) return;
      return tools.call(name, JSON.parse(json)).then(
        (result) => ({ output: JSON.stringify(result ?? null) }),
        (error) => ({ failure: `${error.cause ?? error}` }),
      );
    },
  };
  Object.defineProperty(window, handle, { value: remote });
}
