// Waits for what the browser has yet to say about the registrations so far.

/** A runtime that merges events sends fewer than we expect, so the wait ends after this much silence. */
const PATIENCE_MS = 5000;

/** @returns {Promise<unknown>} */
export const nextTask = () =>
  new Promise((resolve) => {
    // Unlike a timer, a message isn't throttled in a background tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** Counts the `toolchange` events that are still on their way. They arrive late, and no fixed delay is long enough. */
export function createPendingEvents() {
  let expected = 0;
  /** @type {(() => void)[]} */
  const waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let deadline;

  /** @param {number} count Negative for events that have arrived, or that never will. */
  function add(count) {
    expected = Math.max(0, expected + count);
    clearTimeout(deadline);
    if (expected === 0) for (const resolve of waiting.splice(0)) resolve();
    else if (waiting.length > 0) deadline = setTimeout(() => add(-expected), PATIENCE_MS);
  }

  return {
    add,
    count: () => expected,
    /** @returns {Promise<void>} */
    allArrived: () =>
      new Promise((resolve) => {
        waiting.push(resolve);
        add(0);
      }),
  };
}
