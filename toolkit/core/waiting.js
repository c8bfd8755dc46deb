/** The longest delay that `setTimeout` takes. With a longer one it fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** How long an answer waits for React or the browser before it goes out without them. */
export const PATIENCE_MS = 2000;

/** How long an answer waits for tools that the app says are coming. */
export const MAX_LOADING_MS = 10_000;

/**
 * Resolves to true when the promise settles, or to false when the time is up. It never rejects.
 * @param {unknown} promise
 * @param {number} [ms]
 * @returns {Promise<boolean>}
 */
export function waitAtMost(promise, ms = PATIENCE_MS) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    function end() {
      clearTimeout(timer);
      resolve(true);
    }
    Promise.resolve(promise).then(end, end);
  });
}

let lastMoment = 0;

/** A number that is higher each time. Unlike the clock, it can put two events of one millisecond in order. */
export const nextMoment = () => ++lastMoment;
