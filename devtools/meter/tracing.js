// Ties an event to the registration behind it, where the order of the log alone can't.
/** @import { Log } from './log.js' */
/** @import { RegisterEvent, MeterOptions } from './types.ts' */

/**
 * The registration that a rejection came from.
 * @typedef {{ log: Log, tool: string, registration: number }} Origin
 */

/**
 * The registrations that one task has aborted, by tool. `timers` counts the timers in a row that have led from there.
 * @typedef {Map<string, { registration: number, hasLeftRoute(): boolean, timers: number }>} Aborted
 */

/** No event marks the end of a task, so we wait this many microtasks, which is longer than a library's `await`s. */
const MICROTASKS = 100;
/** A debounce may set its timer again, and some code waits two frames. A longer chain is the app's own loop. */
const TIMERS_IN_A_ROW = 3;

/**
 * Notices when a tool is aborted and registered again by the same task, or by a timer which that task has set.
 * @param {MeterOptions} options
 */
export function createReplacementTracer({ noteRoute, followTimers }) {
  /** @type {Aborted} */
  let aborted = new Map();
  let microtasksLeft = 0;

  async function forgetAfterTask() {
    const isCounting = microtasksLeft > 0;
    microtasksLeft = MICROTASKS;
    if (isCounting) return;
    const ofThisTask = aborted;
    const stopFollowing = followTimers?.(() => resume(ofThisTask));
    while (--microtasksLeft > 0) await undefined;
    stopFollowing?.();
    aborted = new Map();
  }

  /** @param {Aborted} earlier */
  function resume(earlier) {
    for (const [tool, entry] of earlier) {
      if (entry.timers < TIMERS_IN_A_ROW) aborted.set(tool, { ...entry, timers: entry.timers + 1 });
    }
    if (aborted.size > 0) forgetAfterTask();
  }

  /**
   * @param {string} tool
   * @param {number} registration
   * @returns {{ facts: Pick<RegisterEvent, 'replaces' | 'navigated'>, noteAbort(): void }}
   */
  return function trace(tool, registration) {
    // A router changes the URL before the old route cleans up, so the route that counts is the one at registration.
    const hasLeftRoute = noteRoute();
    const replaced = aborted.get(tool);
    aborted.delete(tool);
    return {
      facts: { replaces: replaced?.registration ?? 0, ...(replaced?.hasLeftRoute() && { navigated: true }) },
      noteAbort() {
        aborted.set(tool, { registration, hasLeftRoute, timers: 0 });
        forgetAfterTask();
      },
    };
  };
}

/** Traces an `unhandledrejection` event back to a registration, even if the app passed the rejection on. */
export function createRejectionTracer() {
  /**
   * Keyed by the registration's promise, and by its reason, which stays the same through a caller's `then` or `await`.
   * @type {WeakMap<object, Origin>}
   */
  const origins = new WeakMap();
  /**
   * A reason such as `abort('unmounted')` has no identity, so the rejections since the last abort are kept in order.
   * @type {{ reason: unknown, origin: Origin }[]}
   */
  let plainRejections = [];

  return {
    /**
     * @param {unknown} promiseOrReason
     * @param {Origin} origin
     */
    remember(promiseOrReason, origin) {
      if (typeof promiseOrReason === 'object' && promiseOrReason) origins.set(promiseOrReason, origin);
      else plainRejections.push({ reason: promiseOrReason, origin });
    },

    noteAbort() {
      plainRejections = [];
    },

    /** @param {PromiseRejectionEvent} event */
    trace({ promise, reason }) {
      const origin = origins.get(promise) ?? origins.get(reason);
      if (origin) return origin;
      const index = plainRejections.findIndex((rejection) => rejection.reason === reason);
      return index < 0 ? undefined : plainRejections.splice(index, 1)[0]?.origin;
    },
  };
}
