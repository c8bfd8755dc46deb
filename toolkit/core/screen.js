// Keeps calls in step with what the page shows. A handler starts after earlier calls' writes are committed, and a call
// that may write answers after its own are.
/** @import { Renderer } from './types.ts' */
import { waitAtMost } from './waiting.js';

const MAX_HOLD_MS = 10_000;
/** An app whose tools change in every commit must still get its answer. */
const MAX_COMMITS = 10;

/**
 * @param {object} page
 * @param {() => Renderer[]} page.getRenderers One for each mounted provider.
 * @param {() => Promise<unknown> | undefined} page.getListing Resolves when the browser has the latest change of the
 *   tool list. It is a new promise after each change.
 */
export function createScreen({ getRenderers, getListing }) {
  /** @type {Set<Promise<unknown>>} */
  const holds = new Set();
  /** The calls whose handlers have started, and whose writes may not be committed yet. */
  let writers = 0;

  const commitTransitions = () => Promise.all(getRenderers().map((renderer) => renderer.commitTransitions()));

  /**
   * A commit's effects can set more state, as a redirect does. So this waits for a second commit, and for further
   * ones while the tool list keeps changing.
   * @param {unknown} listingAtStart
   */
  async function commitAndList(listingAtStart) {
    /** @type {unknown} */
    let listing;
    for (let commits = 1; commits <= MAX_COMMITS; commits++) {
      const previous = listing;
      await commitTransitions();
      listing = getListing();
      if (commits > 1 && listing === previous) break;
    }
    if (listing !== listingAtStart) await listing;
  }

  /** @param {unknown} listingAtStart */
  async function showEffects(listingAtStart) {
    const giveUpAt = Date.now() + MAX_HOLD_MS;
    do {
      await Promise.all(holds);
      await waitAtMost(commitAndList(listingAtStart));
    } while (holds.size > 0 && Date.now() < giveUpAt);
  }

  return {
    /** Commits what earlier calls wrote after an `await`. It never waits for a transition. */
    catchUp: () => writers > 0 && waitAtMost(Promise.all(getRenderers().map((renderer) => renderer.commitUpdates()))),

    /**
     * Runs a handler, and commits what it wrote before its first `await`.
     * @param {() => unknown} handle
     */
    run(handle) {
      const [renderer] = getRenderers();
      return renderer ? renderer.runAndCommit(handle) : handle();
    },

    /** Call it before a handler that may write. When the call ends, the function that it returns waits for its effects. */
    beginWriting() {
      const listingAtStart = getListing();
      writers++;
      return () => waitAtMost(showEffects(listingAtStart), MAX_HOLD_MS).then(() => void writers--);
    },

    /**
     * Holds the answers of calls that may write until the promise settles. Returns a promise of the hold's end.
     * @param {PromiseLike<unknown>} promise
     */
    hold(promise) {
      /** @type {Promise<unknown>} */
      const hold = waitAtMost(promise, MAX_HOLD_MS).then(() => holds.delete(hold));
      holds.add(hold);
      return hold;
    },
    holds,
  };
}
