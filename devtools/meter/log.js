/** @import { Counts, HostEvent, LogEvent, MeterEvent } from './types.ts' */

/** @typedef {ReturnType<typeof createLog>} Log */

/** @typedef {(event: LogEvent, subject?: unknown, signal?: AbortSignal) => void} LogListener */

/** Events past this number are counted and passed to listeners, but not kept. */
export const LOG_CAPACITY = 20_000;

/** @type {readonly (keyof Counts)[]} */
export const COUNTERS = ['commits', 'registrations', 'aborts', 'toolchange', 'rejections'];

/** @type {Counts} */
export const NO_COUNTS = { commits: 0, registrations: 0, aborts: 0, toolchange: 0, rejections: 0 };

/** @type {Partial<Record<LogEvent['type'], keyof Counts>>} */
const COUNTER_OF = {
  commit: 'commits',
  register: 'registrations',
  abort: 'aborts',
  toolchange: 'toolchange',
  unhandled: 'rejections',
};

/** An append-only record of one run. The counters, the tool list's tallies and the timeline are views of it. */
export function createLog() {
  const began = performance.now();
  /** @type {Set<LogListener>} */
  const listeners = new Set();

  const log = {
    /** @type {LogEvent[]} */
    events: [],
    /** How many events there have been, kept or not. */
    total: 0,
    counts: NO_COUNTS,
    /** @type {Map<string, number>} */
    registrationsByTool: new Map(),

    /**
     * @param {MeterEvent | HostEvent} details
     * @param {unknown} [subject] The tool that is registered, or the error that was thrown. Only listeners get it.
     * @param {AbortSignal} [signal] A registration's signal, likewise.
     */
    append(details, subject, signal) {
      // The counters are about `registerTool`, which a form doesn't call.
      const counter = 'form' in details ? undefined : COUNTER_OF[details.type];
      if (counter) log.counts = { ...log.counts, [counter]: log.counts[counter] + 1 };
      if (details.type === 'register') {
        log.registrationsByTool.set(details.tool, (log.registrationsByTool.get(details.tool) ?? 0) + 1);
      }
      const event = { ...details, index: log.total++, time: performance.now() - began, counts: log.counts };
      if (log.events.length < LOG_CAPACITY) log.events.push(event);
      for (const listener of listeners) listener(event, subject, signal);
    },

    /**
     * Listeners run synchronously, on the stack of whatever caused the event.
     * @param {LogListener} listener
     */
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
  return log;
}
