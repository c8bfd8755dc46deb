// Keeps calls in step with React: a handler starts on committed state, and a write answers once it is committed.
/** @import { Owner } from '../owners.js' */
/** @import { Call, CallHost } from './types.ts' */
import { ToolError } from '../errors.js';
import { BRIEF_MS, BUSY_MS, LISTING_MS, LOADING_MS } from '../limits.js';
import { failAfter, waitAtMost } from '../waiting.js';
import { watchForCrash } from './crashes.js';
import { isSuspended, waitWhile } from './owner.js';

/** An app whose tools change in every commit must still get its answer. */
const MAX_COMMITS = 10;

/** @param {Call} call */
function stillLoading({ name, result }) {
  const message =
    `"${name}" ran, but the page is still loading after 10 s. Do not repeat the call. Look at the page later. ` +
    `Its result was: ${typeof result === 'string' ? result : JSON.stringify(result ?? null)}`;
  return new ToolError('failed', name, message, result);
}

/**
 * Returns a function that says whether anybody has asked for an animation frame since now. Waiting for a frame after
 * every write would make each slow. Requests are numbered in turn, so a gap in the numbers shows another's.
 */
function watchFrameRequests() {
  if (!('requestAnimationFrame' in globalThis)) return () => false;
  const takeNumber = () => requestAnimationFrame(() => {});
  const first = takeNumber();
  return () => takeNumber() !== first + 1;
}

/** @param {CallHost} host */
export function createCommits({ getRenderers, getListing, pendingTools }) {
  /** How many writes have asked for an animation frame that hasn't come. */
  let framesAwaited = 0;
  /**
   * The owners that Suspense hid during a write and that are still listed, each with the function that unlists it.
   * @type {Map<Owner, () => void>}
   */
  const keptListed = new Map();

  /** Commits what is pending, transitions aside. */
  const commitUpdates = () => Promise.all(getRenderers().map((renderer) => renderer.commitUpdates()));

  /** Resolves when all that is pending has been committed. React can't say whose transition it is still waiting for. */
  const commitTransitions = () => Promise.all(getRenderers().map((renderer) => renderer.commitTransitions()));

  /**
   * A commit's effects can set more state, as a redirect does. So one more follows, and others while the tools change.
   * @param {() => boolean} [isMoreComing] Asks for another. Resolves to false if it still did at the end.
   */
  async function commitWithEffects(isMoreComing) {
    /** @type {unknown} */
    let listing;
    for (let commits = 1; commits <= MAX_COMMITS; commits++) {
      const [previous, isLast] = [listing, commits > 1 && !isMoreComing?.()];
      await commitTransitions();
      for (const [owner, unlist] of keptListed) if (!isSuspended(owner)) unlist();
      listing = getListing();
      if (isLast && listing === previous) return true;
    }
    return false;
  }

  /**
   * Stores such as TanStack Query tell React of a change in a timer, and Redux Toolkit's in an animation frame. A hidden
   * tab delays both, so only the next write insists on them, and the answer doesn't.
   * @param {() => boolean} wasFrameRequested
   */
  function commitWrite(wasFrameRequested) {
    const [renderer] = getRenderers();
    let isTimerPending = Boolean(renderer);
    const timer = Promise.resolve(renderer?.nextTimer()).then(() => (isTimerPending = false));
    const forAnswer = commitWithEffects(() => isTimerPending);
    const forNextWrite = Promise.all([forAnswer, timer]).then(async ([hasSeenTimer]) => {
      if (wasFrameRequested()) {
        framesAwaited++;
        const frame = new Promise(requestAnimationFrame).then(() => framesAwaited--);
        await waitAtMost(frame, BRIEF_MS);
      } else if (hasSeenTimer) return;
      await commitUpdates();
    });
    return { forAnswer, forNextWrite };
  }

  /**
   * Resolves to false if the write is still uncommitted after 10 s.
   * @param {Call} call
   * @param {Promise<unknown>} committed
   */
  async function waitUntilShown(call, committed) {
    const isPaused = getRenderers()[0]?.isPaused();
    // If somebody else's transition is pending, waiting for all transitions would say nothing about this write.
    const skipsTransitions = call.wasPageBusy || call.answersNow;
    const limit = (/** @type {Promise<unknown>} */ commit) =>
      skipsTransitions ? Promise.all([commitUpdates(), waitAtMost(commit, BRIEF_MS)]) : commit;
    const isHidden = () => !isPaused && !call.answersNow && isSuspended(call.owner);
    let isShown = false;
    let isOver = false;

    async function wait() {
      await limit(committed);
      // A fallback with `useToolsPending` is the app's own word that the write has arrived, and more is on its way.
      isShown = pendingTools.size > 0 || !isHidden();
      while (!isOver && (pendingTools.size > 0 || isHidden())) {
        await (pendingTools.size > 0 ? Promise.all(pendingTools) : waitWhile(isHidden, LOADING_MS));
        await limit(commitWithEffects());
        isShown ||= !isHidden();
      }
    }
    await waitAtMost(wait(), LOADING_MS);
    isOver = true;
    return isShown;
  }

  return {
    commit: async () => void (await waitAtMost(commitUpdates(), LISTING_MS)),

    /**
     * Brings the page up to date just before a call's checks.
     * @param {Call} call
     */
    async catchUp(call) {
      const [renderer] = getRenderers();
      if (!renderer) return;
      if (call.mayWrite) {
        call.wasPageBusy = !(await waitAtMost(commitTransitions(), BRIEF_MS));
        const busy = `"${call.name}" did not run, because the page is busy. Try again later.`;
        if (call.wasPageBusy) await failAfter(commitUpdates(), BUSY_MS, busy);
      } else if (call.queues.isWriting()) {
        await waitAtMost(commitUpdates(), BRIEF_MS);
      }
      // Without frames, a store that notifies in one never does. But `useSyncExternalStore` reads it in any render.
      if (framesAwaited > 0 || globalThis.document?.visibilityState === 'hidden') {
        for (const { component } of call.sentTo) renderer.runAndCommit(() => component.refresh?.());
      }
    },

    /**
     * Calls a handler, and commits what it wrote before its first `await`.
     * @param {Call} call
     * @param {() => unknown} handle
     */
    runAndCommit(call, handle) {
      const [renderer] = getRenderers();
      if (!renderer) return handle();
      /** @type {{ value: unknown } | undefined} */
      let returned;
      try {
        renderer.runAndCommit(() => {
          returned = { value: handle() };
        });
      } catch (cause) {
        if (!returned || !call.write) throw cause;
        // React 18 throws a render's error from the commit. The handler itself has run well.
        call.write.noteCrash(cause);
      }
      return returned?.value;
    },

    /**
     * Call it just before a handler that may write.
     * @param {Call} call
     */
    followWrite(call) {
      const listingAtStart = getListing();
      const crashes = watchForCrash(call);
      const wasFrameRequested = getRenderers()[0]?.isPaused() === false ? watchFrameRequests() : () => false;
      /** @type {ReturnType<typeof commitWrite> | undefined} */
      let committed;
      return {
        noteCrash: crashes.note,

        /** Call it when the handler has ended. It resolves when the next write may start. */
        end() {
          committed = commitWrite(wasFrameRequested);
          return committed.forNextWrite;
        },

        /** Resolves when the call may answer, to an error if the page doesn't show the write. */
        async waitForReact() {
          const isShown = !committed || (await waitUntilShown(call, committed.forAnswer));
          const crash = crashes.stop();
          const listing = getListing();
          if (listing !== listingAtStart) await waitAtMost(listing, LISTING_MS);
          return crash ?? (isShown ? undefined : stillLoading(call));
        },
      };
    },

    /**
     * Suspense unregisters the tools that it hides. If a write caused that, the agent's next calls are on their way,
     * and the browser would refuse them. So the tool stays listed for a while, and its calls wait for its return.
     * @param {Owner} owner
     * @param {() => void} unlistOwner
     */
    keepListed(owner, unlistOwner) {
      const unlist = () => void (keptListed.delete(owner) && unlistOwner());
      keptListed.set(owner, unlist);
      // After a microtask it is usually known whether the component has really unmounted.
      queueMicrotask(() => waitWhile(() => isSuspended(owner), LOADING_MS).then(unlist));
    },
  };
}
