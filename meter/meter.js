/** @import { Log } from './log.js' */
import { createBacklog } from './backlog.js';
import { meterCalls } from './calls.js';
import { describe, toText } from './describe.js';
import { createLog } from './log.js';

/** @typedef {Partial<EventTarget> & { registerTool(tool: any, options?: { signal?: AbortSignal }): unknown }} Meterable */
/** @typedef {ReturnType<typeof attachMeter>} Meter */

/** @returns {Promise<unknown>} */
const nextTask = () =>
  new Promise((resolve) => {
    // Unlike a timer, a message isn't throttled in a background tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/**
 * Watches a `modelContext` by wrapping its `registerTool` in place, so that it sees every caller.
 * @param {Meterable} modelContext
 */
export function attachMeter(modelContext) {
  const registerTool = modelContext.registerTool.bind(modelContext);
  const backlog = createBacklog();
  /** Whose rejection this was, by its promise and by its reason, which survives a caller's `then`. */
  const owners = /** @type {WeakMap<object, { log: Log, tool: string, registration: number }>} */ (new WeakMap());
  let lastRegistration = 0;

  const meter = {
    /** Assign a new log to begin a new run. What an earlier registration still does goes to its own log. */
    log: createLog(),

    /** Resolves once the browser has announced every registration and removal so far. */
    async settled() {
      await nextTask();
      // An older polyfill has no events.
      if (modelContext.addEventListener) await backlog.empty();
      // `unhandledrejection` comes in a task of its own.
      await nextTask();
    },
  };

  modelContext.registerTool = (tool, options) => {
    const { log } = meter;
    const { name, title, description, inputSchema, outputSchema, annotations, execute } = Object(tool);
    const contract = { name, title, description, inputSchema, outputSchema, annotations };
    const id = { tool: describe(name), registration: ++lastRegistration };
    const signal = options?.signal instanceof AbortSignal ? options.signal : undefined;
    log.append({ type: 'register', ...id, contract: toText(contract) });

    // One event is owed for the registration and one for its removal, unless the runtime refuses it.
    let eventsOwed = 0;
    let refused = false;
    const expectEvent = () => {
      if (refused) return;
      eventsOwed++;
      backlog.add(1);
    };
    /** @param {unknown} reason */
    const noteRejection = (reason) => {
      refused = !signal?.aborted || reason !== signal.reason;
      if (refused) backlog.add(-eventsOwed);
      owners.set(Object(reason), { log, ...id });
      log.append({ type: 'rejection', ...id, reason: describe(reason), refused });
      throw reason;
    };
    const noteAbort = () => {
      expectEvent();
      log.append({ type: 'abort', ...id });
    };
    if (!signal?.aborted) expectEvent();
    signal?.addEventListener('abort', noteAbort, { once: true });

    const metered = typeof execute === 'function' && meterCalls(id.tool, execute, () => meter.log);
    let outcome;
    try {
      outcome = registerTool(metered ? { ...tool, ...contract, execute: metered } : tool, options);
    } catch (error) {
      noteRejection(error);
    }
    // Not `instanceof`: some frameworks replace the global Promise.
    if (typeof Object(outcome).then !== 'function') return outcome;
    // Watching a promise marks it handled. The caller gets a derived one, which rejects just the same.
    const derived = Object(outcome).then(undefined, noteRejection);
    owners.set(derived, { log, ...id });
    return derived;
  };

  modelContext.addEventListener?.('toolchange', () => {
    meter.log.append({ type: 'toolchange' });
    backlog.add(-1);
  });

  addEventListener('unhandledrejection', ({ promise, reason }) => {
    const { log, ...id } = owners.get(promise) ?? owners.get(reason) ?? { log: meter.log };
    log.append({ type: 'unhandled', ...id, reason: describe(reason) });
  });

  return meter;
}
