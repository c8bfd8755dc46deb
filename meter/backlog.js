/** A runtime that merges events never sends all that it owes. Give up after this much silence. */
const PATIENCE_MS = 5000;

/** Counts the `toolchange` events that are still on their way. They arrive late, and no timer reliably outwaits them. */
export function createBacklog() {
  let owed = 0;
  /** @type {(() => void)[]} */
  const waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let deadline;

  /** @param {number} count */
  function add(count) {
    owed = Math.max(0, owed + count);
    clearTimeout(deadline);
    if (owed === 0) for (const resolve of waiting.splice(0)) resolve();
    else if (waiting.length > 0) deadline = setTimeout(() => add(-owed), PATIENCE_MS);
  }

  return {
    add,
    /** @returns {Promise<void>} */
    empty: () =>
      new Promise((resolve) => {
        waiting.push(resolve);
        add(0);
      }),
  };
}
