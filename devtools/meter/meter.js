/** @import { Log } from './log.js' */
/** @import { Meterable, MeterOptions } from './types.ts' */
import { meterCalls } from './calls.js';
import { describe, toText } from './describe.js';
import { createLog } from './log.js';
import { createPendingEvents, nextTask } from './settling.js';
import { createRejectionTracer, createReplacementTracer } from './tracing.js';

/** @typedef {ReturnType<typeof attachMeter>} Meter */

/**
 * Doesn't use `instanceof`, because some frameworks replace the global Promise.
 * @param {any} value
 * @returns {value is PromiseLike<unknown>}
 */
const isThenable = (value) => typeof value?.then === 'function';

/** Without better knowledge of the app, every URL is a route of its own. */
function noteUrl() {
  const url = globalThis.location?.href;
  return () => url !== globalThis.location?.href;
}

/**
 * Watches a `modelContext` by wrapping its `registerTool` in place, so that it sees every caller.
 * @param {Meterable} modelContext
 * @param {MeterOptions} [meterOptions]
 */
export function attachMeter(modelContext, meterOptions = { noteRoute: noteUrl }) {
  const original = modelContext.registerTool;
  const pendingEvents = createPendingEvents();
  const rejections = createRejectionTracer();
  const traceReplacement = createReplacementTracer(meterOptions);
  /**
   * The name of each registration that is neither aborted nor refused, by its id.
   * @type {Map<number, string>}
   */
  const liveNames = new Map();
  let lastRegistration = 0;
  let isUnexpected = false;
  let isAttached = true;

  const meter = {
    /** Assign a new log to begin a new run. An earlier registration's abort or rejection still goes to the old log. */
    log: createLog(),

    /** How many registrations and removals the browser has yet to announce. */
    countPendingEvents: pendingEvents.count,

    noteRoute: meterOptions.noteRoute,

    /** Whether the latest `toolchange` event had a cause other than `registerTool` and its signals. */
    wasLastChangeUnexpected: () => isUnexpected,

    /** Gives a registration its id. Form tools take theirs from the same series. */
    nextRegistration: () => ++lastRegistration,

    /** The names that `registerTool` holds now. */
    registeredNames: () => new Set(liveNames.values()),

    /** Resolves once the browser has announced every registration and removal so far. */
    async settled() {
      await nextTask();
      if (isAttached && modelContext.addEventListener) await pendingEvents.allArrived();
      // `unhandledrejection` comes in a task of its own.
      await nextTask();
    },

    /** Stops watching. The tools that were registered meanwhile go on working. */
    detach() {
      isAttached = false;
      // If somebody has wrapped our wrapper since, it stays in place and only passes calls on.
      if (modelContext.registerTool === registerTool) modelContext.registerTool = original;
      modelContext.removeEventListener?.('toolchange', noteToolChange);
      globalThis.removeEventListener?.('unhandledrejection', noteUnhandled);
      pendingEvents.add(Number.NEGATIVE_INFINITY);
    },
  };

  /**
   * A registration or a call can outlive the meter, and must then add nothing.
   * @param {Log} log
   * @returns {Pick<Log, 'append'>}
   */
  const whileAttached = (log) => ({ append: (...args) => void (isAttached && log.append(...args)) });

  /** @type {Meterable['registerTool']} */
  function registerTool(tool, options) {
    if (!isAttached) return original.call(modelContext, tool, options);
    const { name, title, description, inputSchema, outputSchema, annotations, execute } = tool ?? {};
    const contract = { name, title, description, inputSchema, outputSchema, annotations };
    const id = { tool: describe(name), registration: meter.nextRegistration() };
    const origin = { log: meter.log, ...id };
    const log = whileAttached(meter.log);
    const signal = options?.signal instanceof AbortSignal ? options.signal : undefined;
    const replacement = traceReplacement(id.tool, id.registration);
    log.append({ type: 'register', ...id, contract: toText(contract), ...replacement.facts }, tool, signal);

    // The browser fires one event for the registration and one for its removal, unless it refuses the tool.
    let eventsExpected = 0;
    let refused = false;
    function expectEvent() {
      if (refused) return;
      eventsExpected++;
      pendingEvents.add(1);
    }
    /** @param {unknown} reason */
    function noteRejection(reason) {
      refused = !signal?.aborted || reason !== signal.reason;
      if (refused) pendingEvents.add(-eventsExpected);
      liveNames.delete(id.registration);
      rejections.remember(reason, origin);
      log.append({ type: 'rejection', ...id, reason: describe(reason), refused });
      throw reason;
    }
    function noteAbort() {
      expectEvent();
      liveNames.delete(id.registration);
      replacement.noteAbort();
      rejections.noteAbort();
      log.append({ type: 'abort', ...id });
    }
    liveNames.set(id.registration, id.tool);
    if (!signal?.aborted) expectEvent();
    signal?.addEventListener('abort', noteAbort, { once: true });

    const about = { tool: id.tool, inputSchema };
    const metered = typeof execute === 'function' && meterCalls(about, execute, () => whileAttached(meter.log));
    let outcome;
    try {
      outcome = original.call(modelContext, metered ? { ...tool, ...contract, execute: metered } : tool, options);
    } catch (error) {
      noteRejection(error);
    }
    if (!isThenable(outcome)) return outcome;
    // Watching a promise marks it handled. The caller gets a derived one, which rejects just the same.
    const derived = outcome.then(undefined, noteRejection);
    rejections.remember(derived, origin);
    return derived;
  }

  function noteToolChange() {
    isUnexpected = pendingEvents.count() === 0;
    meter.log.append({ type: 'toolchange' });
    pendingEvents.add(-1);
  }

  /** @param {PromiseRejectionEvent} event */
  function noteUnhandled(event) {
    const { log, ...id } = rejections.trace(event) ?? { log: meter.log };
    log.append({ type: 'unhandled', ...id, reason: describe(event.reason) });
  }

  modelContext.registerTool = registerTool;
  modelContext.addEventListener?.('toolchange', noteToolChange);
  globalThis.addEventListener?.('unhandledrejection', noteUnhandled);
  return meter;
}
