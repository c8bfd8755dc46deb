/** The longest delay that `setTimeout` takes. With a longer one it fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** How long a call waits for React, the browser or an earlier call before it goes on without them. */
const PATIENCE_MS = 2000;

// These are saved at import, so that a wait ends even if a test installs fake timers later and never advances them.
const { setTimeout: setRealTimeout, clearTimeout: clearRealTimeout } = globalThis;

/**
 * Resolves when the promise settles or the time is up, on the real clock or on a test's. It never rejects.
 * @param {unknown} promise
 * @param {number} [ms]
 * @returns {Promise<void>}
 */
export function waitAtMost(promise, ms = PATIENCE_MS) {
  return new Promise((resolve) => {
    const realTimer = setRealTimeout(end, ms);
    const fakeTimer = setTimeout === setRealTimeout ? undefined : setTimeout(end, ms);
    function end() {
      clearRealTimeout(realTimer);
      clearTimeout(fakeTimer);
      resolve();
    }
    Promise.resolve(promise).then(end, end);
  });
}

/**
 * A place in a queue. `turn` resolves when all who joined earlier have left, and is absent if the queue was empty.
 * @typedef {{ turn?: Promise<unknown>, leave(): void }} Place
 */

/**
 * Named first-in, first-out queues. Returns the function that joins one.
 * @returns {(name: string) => Place}
 */
export function createQueues() {
  /** @type {Map<string, { size: number, emptied?: Promise<unknown> }>} */
  const queues = new Map();
  return (name) => {
    const queue = queues.get(name) ?? { size: 0 };
    queues.set(name, queue);
    queue.size++;
    const turn = queue.emptied;
    let hasLeft = false;
    let leave = () => {};
    queue.emptied = new Promise((resolve) => {
      leave = () => {
        if (hasLeft) return;
        hasLeft = true;
        if (--queue.size === 0) queues.delete(name);
        // Somebody who leaves before their turn must not let the next one overtake those in front.
        resolve(turn);
      };
    });
    return { turn, leave };
  };
}
