// The toolkit's one wait for React. A handler starts after earlier calls' writes are committed, and a call that may
// write answers after its own are.
/** @import { Owner } from '../owners.js' */
/** @import { CallHost } from './types.ts' */
import { MAX_LOADING_MS, waitAtMost } from '../waiting.js';
import { isSuspended, waitWhileSuspended } from './recipient.js';

/** An app whose tools change in every commit must still get its answer. */
const MAX_COMMITS = 10;
/** If a transition isn't committed within this time, React is taken to be busy with somebody else's. */
const BUSY_MS = 250;
/** For this long after a commit, React is known to have no old transition pending. */
const RECENT_MS = 50;

/** @param {CallHost} host */
export function createScreen({ getRenderers, getListing }) {
  /** The calls whose handlers have started, and whose writes may not be committed yet. */
  let writers = 0;
  let lastCommitAt = -Infinity;
  let commitsAskedFor = 0;
  /**
   * The owners that were hidden during a write and are still listed, each with the function that unlists it.
   * @type {Map<Owner, () => void>}
   */
  const suspended = new Map();

  /** @param {'whenCommitted' | 'commitUpdates' | 'commitTransitions'} method */
  const askRenderers = (method) => Promise.all(getRenderers().map((renderer) => renderer[method]()));

  const commitNow = () => askRenderers('commitUpdates');

  /** @param {Owner} owner */
  function unlist(owner) {
    suspended.get(owner)?.();
    suspended.delete(owner);
  }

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
      commitsAskedFor++;
      await askRenderers('commitTransitions');
      lastCommitAt = performance.now();
      for (const owner of suspended.keys()) if (!isSuspended(owner)) unlist(owner);
      listing = getListing();
      if (commits > 1 && listing === previous) break;
    }
    if (listing !== listingAtStart) await waitAtMost(listing);
  }

  return {
    askRenderers,
    commitAndList,
    countCommits: () => commitsAskedFor,

    /**
     * Calls the function, and commits what it wrote.
     * @param {() => unknown} handle
     */
    run(handle) {
      const [renderer] = getRenderers();
      return renderer ? renderer.runAndCommit(handle) : handle();
    },

    /** Returns the function to call when the writes are on the screen. */
    beginWriting() {
      writers++;
      return () => void writers--;
    },

    commit: async () => void (await waitAtMost(commitNow())),

    /**
     * Commits what running handlers have written after an `await`. It never waits for a transition.
     * @param {number} [ms]
     */
    catchUp: (ms) => waitAtMost(commitNow(), ms),

    /** If not, there is nothing to catch up with. */
    hasWriters: () => writers > 0,

    /** Lets React commit what a person or the app has pending. Resolves to true if that takes too long to wait for. */
    isBusy() {
      if (getRenderers().length === 0 || performance.now() - lastCommitAt < RECENT_MS) return false;
      return waitAtMost(askRenderers('commitTransitions'), BUSY_MS).then((isCommitted) => !isCommitted);
    },

    /**
     * Suspense unregisters the tools that it hides. If a write caused that, the agent's next calls are on their way,
     * and the browser would refuse them. So the tool stays listed for a while, and its calls wait for its return.
     * @param {Owner} owner
     * @param {() => void} unlistOwner
     */
    keepsListed(owner, unlistOwner) {
      if (writers === 0) return false;
      suspended.set(owner, unlistOwner);
      // After a microtask it is usually known whether the component has really unmounted.
      queueMicrotask(() => waitWhileSuspended(owner, MAX_LOADING_MS).then(() => unlist(owner)));
      return true;
    },
  };
}
