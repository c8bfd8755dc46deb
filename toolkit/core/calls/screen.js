// The toolkit's one wait for React. A handler starts after earlier calls' writes are committed, and a call that may
// write answers after its own are.
/** @import { Owner } from '../owners.js' */
/** @import { Renderer } from '../types.ts' */
/** @import { CallHost } from './index.js' */
/** @import { Turn } from './turn.js' */
import { MAX_LOADING_MS, PATIENCE_MS, waitAtMost } from '../waiting.js';
import { watchForCrash } from './crashes.js';
import { POLL_MS } from './recipient.js';

/** An app whose tools change in every commit must still get its answer. */
const MAX_COMMITS = 10;
/** If a transition isn't committed within this time, React is taken to be busy with somebody else's. */
const BUSY_MS = 250;
/** For this long after a commit, React is known to have no old transition pending. */
const RECENT_MS = 50;

/** @param {Pick<CallHost, 'getRenderers' | 'getListing' | 'pendingTools'>} host */
export function createScreen({ getRenderers, getListing, pendingTools }) {
  /** The calls whose handlers have started, and whose writes may not be committed yet. */
  let writers = 0;
  let lastCommitAt = -Infinity;
  /**
   * The owners that were hidden during a write and are still listed, each with the function that unlists it.
   * @type {Map<Owner, () => void>}
   */
  const suspended = new Map();

  /** @param {Exclude<keyof Renderer, 'runAndCommit' | 'isPaused'>} method */
  const askRenderers = (method) => Promise.all(getRenderers().map((renderer) => renderer[method]()));

  const commitNow = () => askRenderers('commitUpdates');

  /** @param {Owner} owner */
  const isSuspended = ({ component }) => component.isMounted && component.isUnregistered;

  /** @param {Owner} owner */
  function unlist(owner) {
    suspended.get(owner)?.();
    suspended.delete(owner);
  }

  /**
   * @param {Owner} owner
   * @param {number} ms
   */
  async function waitWhileSuspended(owner, ms) {
    for (let waited = 0; waited < ms && isSuspended(owner); waited += POLL_MS) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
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
      await askRenderers('commitTransitions');
      lastCommitAt = performance.now();
      for (const owner of suspended.keys()) if (!isSuspended(owner)) unlist(owner);
      listing = getListing();
      if (commits > 1 && listing === previous) break;
    }
    if (listing !== listingAtStart) await waitAtMost(listing);
  }

  /**
   * Call it just before a handler that may write.
   * @param {Owner} owner
   * @param {boolean} wasBusy Whether somebody else's transition was pending already.
   */
  function beginWrite(owner, wasBusy) {
    const { spec, component } = owner;
    const listingAtStart = getListing();
    let isHandlerAtWork = true;
    const findCrash =
      getRenderers().length > 0 ? watchForCrash(component, () => isHandlerAtWork, getRenderers) : undefined;
    /** @type {unknown} */
    let committed;
    /** @type {{ cause: unknown } | undefined} */
    let thrownByCommit;
    writers++;

    /** @param {boolean} wasAsync */
    async function commit(wasAsync) {
      await Promise.all([committed, wasAsync && askRenderers('whenCommitted'), commitAndList(listingAtStart)]);
      if (!isSuspended(owner) || getRenderers().some((renderer) => renderer.isPaused())) return;
      await waitWhileSuspended(owner, PATIENCE_MS);
      await commitAndList(listingAtStart);
    }

    /** @param {Promise<unknown>} shown */
    async function waitForAnswer(shown) {
      const giveUpAt = Date.now() + MAX_LOADING_MS;
      await (pendingTools.size > 0 ? undefined : waitAtMost(shown));
      while (pendingTools.size > 0 && Date.now() < giveUpAt) {
        await Promise.all(pendingTools);
        await waitAtMost(commitAndList(listingAtStart));
      }
    }

    /**
     * @param {Promise<unknown>} shown
     * @param {() => boolean} hasFollowers
     */
    async function waitForNextTurn(shown, hasFollowers) {
      let hasTimerFired = false;
      const timer = askRenderers('nextTimer').then(() => (hasTimerFired = true));
      // Each render of the handler's component gives it a new spec.
      const hasRendered = () => owner.spec !== spec;
      // React can't say whose transition is pending. If one was before the handler ran, waiting for it could stop
      // every write, so the wait has a limit. It is short if the handler's component has shown something since.
      if (!wasBusy) await shown;
      else if (!(await waitAtMost(shown)) && !hasRendered()) await waitAtMost(shown, MAX_LOADING_MS - PATIENCE_MS);
      // Stores such as TanStack Query tell React of a change in a timer, and Redux Toolkit's in an animation frame.
      if (hasTimerFired && !hasFollowers()) return;
      await timer;
      if (hasFollowers() && !hasRendered()) await askRenderers('nextFrame');
      await waitAtMost(commitNow());
    }

    return {
      /**
       * Runs the handler, and commits what it wrote before its first `await`.
       * @param {() => unknown} handle
       */
      run(handle) {
        /** @type {{ value: unknown } | undefined} */
        let returned;
        try {
          run(() => {
            committed = askRenderers('whenCommitted');
            returned = { value: handle() };
            isHandlerAtWork = false;
          });
        } catch (cause) {
          if (!returned) throw cause;
          // React 18 throws a render's error from the commit. The handler itself has run well.
          thrownByCommit = { cause };
        }
        isHandlerAtWork = true;
        return returned?.value;
      },

      /**
       * Call it when the handler has ended. It resolves when the call may answer, to the crash if there was one. The
       * call leaves its line when the next write may start, which can be much later.
       * @param {boolean} wasAsync
       * @param {Turn} turn
       */
      end(wasAsync, turn) {
        isHandlerAtWork = false;
        const shown = commit(wasAsync);
        waitForNextTurn(shown, turn.hasFollowers).then(() => {
          writers--;
          turn.leave();
        });
        return waitAtMost(waitForAnswer(shown), MAX_LOADING_MS).then(() => findCrash?.() ?? thrownByCommit);
      },
    };
  }

  /** @param {() => unknown} handle */
  function run(handle) {
    const [renderer] = getRenderers();
    return renderer ? renderer.runAndCommit(handle) : handle();
  }

  return {
    run,
    beginWrite,
    commit: async () => void (await waitAtMost(commitNow())),

    /**
     * Commits what running handlers have written after an `await`. It never waits for a transition.
     * @param {number} [ms]
     */
    catchUp: (ms) => writers > 0 && waitAtMost(commitNow(), ms),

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
      waitWhileSuspended(owner, MAX_LOADING_MS).then(() => unlist(owner));
      return true;
    },
  };
}
