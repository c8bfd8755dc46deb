/**
 * @typedef {{ commits: number, registrations: number, aborts: number, toolchange: number, rejections: number }} Counts
 * @typedef {{ flights: string[], passengers: number, subtotal: number }} CartView
 */

/**
 * What the meter sees. `registration` and `call` are ids that tie events together.
 * A `rejection` is a registration's promise rejecting; `unhandled` is the browser saying that nobody caught one.
 * @typedef {{ type: 'register', tool: string, registration: number, contract: string }
 *   | { type: 'abort', tool: string, registration: number }
 *   | { type: 'toolchange' }
 *   | { type: 'rejection', tool: string, registration: number, reason: string, refused: boolean }
 *   | { type: 'unhandled', tool?: string, registration?: number, reason: string }
 *   | { type: 'call', tool: string, call: number, input: string }
 *   | { type: 'cancel', tool: string, call: number }
 *   | { type: 'result', tool: string, call: number, outcome: 'ok' | 'error' | 'threw', output: string }} MeterEvent
 */

/**
 * What only the page's owner can know, and adds to the same log.
 * @typedef {{ type: 'commit', screen: CartView }
 *   | { type: 'action', action: string, during: boolean }
 *   | { type: 'closure', tool: string, render: number, latestRender: number, screen: CartView }} HostEvent
 */

/**
 * An event with its place in the log, the milliseconds since the log began, and the counters just after it.
 * @typedef {(MeterEvent | HostEvent) & { index: number, time: number, counts: Counts }} LogEvent
 */

/** @typedef {ReturnType<typeof createLog>} Log */

/** Later events are counted and announced, but not kept. */
export const LOG_CAPACITY = 20_000;

/** @type {Counts} */
export const NO_COUNTS = { commits: 0, registrations: 0, aborts: 0, toolchange: 0, rejections: 0 };
export const COUNTERS = /** @type {(keyof Counts)[]} */ (Object.keys(NO_COUNTS));

/** @type {Partial<Record<LogEvent['type'], keyof Counts>>} */
const COUNTER_OF = {
  commit: 'commits',
  register: 'registrations',
  abort: 'aborts',
  toolchange: 'toolchange',
  unhandled: 'rejections',
};

/** An append-only record of one run. Counters, the tool list's tallies and the timeline are views of it. */
export function createLog() {
  const began = performance.now();
  /** @type {Set<(event: LogEvent) => void>} */
  const listeners = new Set();

  const log = {
    events: /** @type {LogEvent[]} */ ([]),
    /** How many events there have been, kept or not. */
    total: 0,
    counts: NO_COUNTS,
    registrationsByTool: /** @type {Map<string, number>} */ (new Map()),

    /** @param {MeterEvent | HostEvent} details */
    append(details) {
      const counter = COUNTER_OF[details.type];
      if (counter) log.counts = { ...log.counts, [counter]: log.counts[counter] + 1 };
      if (details.type === 'register') {
        log.registrationsByTool.set(details.tool, (log.registrationsByTool.get(details.tool) ?? 0) + 1);
      }
      const event = { ...details, index: log.total++, time: performance.now() - began, counts: log.counts };
      if (log.events.length < LOG_CAPACITY) log.events.push(event);
      for (const listener of listeners) listener(event);
    },

    /** Listeners run synchronously, on the stack of whatever caused the event. @param {(event: LogEvent) => void} listener */
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
  return log;
}
