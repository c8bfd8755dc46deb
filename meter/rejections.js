/** @import { Log } from './log.js' */

/**
 * The registration that a rejection came from.
 * @typedef {{ log: Log, tool: string, registration: number }} Origin
 */

/**
 * @param {unknown} value
 * @returns {value is object}
 */
const isObject = (value) => typeof value === 'object' && value !== null;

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
      if (isObject(promiseOrReason)) origins.set(promiseOrReason, origin);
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
