/** The longest delay that `setTimeout` takes. With a longer one it fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * Resolves to true when the promise settles, or to false when the time is up. It never rejects.
 * @param {unknown} promise
 * @param {number} ms
 * @returns {Promise<boolean>}
 */
export function waitAtMost(promise, ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    function end() {
      clearTimeout(timer);
      resolve(true);
    }
    Promise.resolve(promise).then(end, end);
  });
}

/**
 * Settles as the promise does, or rejects with the message when the time is up.
 * @template Value
 * @param {Value} promise
 * @param {number} ms
 * @param {string} message
 * @returns {Promise<Awaited<Value>>}
 */
export async function failAfter(promise, ms, message) {
  if (await waitAtMost(promise, ms)) return await promise;
  throw new Error(message);
}

let lastMoment = 0;

/** A number that is higher each time. Unlike the clock, it can put two events of one millisecond in order. */
export const nextMoment = () => ++lastMoment;
