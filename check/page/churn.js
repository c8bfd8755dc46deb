/** Nothing marks a task's end, but a chain of microtasks can't outlive it. This one outlasts a library's `await`s. */
const MICROTASKS = 100;

/** @typedef {{ contract: string, url: string, repeats: number }} Registration */

/** Churn is an abort followed, in the same task and at the same URL, by an identical registration. */
export function createChurnDetector() {
  const live = /** @type {Map<number, Registration>} */ (new Map());
  const justAborted = /** @type {Map<string, Registration>} */ (new Map());
  let microtasksLeft = 0;

  async function forgetAfterTask() {
    const isCounting = microtasksLeft > 0;
    microtasksLeft = MICROTASKS;
    if (isCounting) return;
    while (--microtasksLeft > 0) await undefined;
    justAborted.clear();
  }

  return {
    /** Tells whether this registration is churn. @param {number} id @param {string} contract */
    register(id, contract) {
      const url = location.href;
      const previous = justAborted.get(contract);
      justAborted.delete(contract);
      // A router changes the URL before the old route cleans up, so compare with where the tool was registered.
      const repeats = previous?.url === url ? previous.repeats + 1 : 0;
      live.set(id, { contract, url, repeats });
      // A mount's first repeat is what StrictMode does to correct code.
      return repeats > 1;
    },

    /** @param {number} id */
    abort(id) {
      const registration = live.get(id);
      if (!registration) return;
      live.delete(id);
      justAborted.set(registration.contract, registration);
      forgetAfterTask();
    },
  };
}
