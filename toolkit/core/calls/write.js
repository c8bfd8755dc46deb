// Follows one handler's writes to the screen: it says when the call may answer, and when the next write may start.
/** @import { Owner } from '../owners.js' */
/** @import { CallHost } from './types.ts' */
/** @import { createScreen } from './screen.js' */
/** @import { Turn } from './turn.js' */
import { MAX_LOADING_MS, PATIENCE_MS, waitAtMost } from '../waiting.js';
import { watchForCrash } from './crashes.js';
import { isSuspended, waitWhileSuspended } from './recipient.js';

/** A hidden tab paints no frames, so the wait for one has a limit. */
const MAX_FRAME_MS = 120;

/**
 * Returns a function that waits for the next animation frame, if anybody has asked for one since now. Waiting for a
 * frame after every write would make each slow. Requests are numbered in turn, so a gap in the numbers shows another's.
 */
function watchFrameRequests() {
  const takeNumber = () => requestAnimationFrame(() => {});
  const first = takeNumber();
  return () => takeNumber() !== first + 1 && waitAtMost(new Promise(requestAnimationFrame), MAX_FRAME_MS);
}

/**
 * Call it just before a handler that may write.
 * @param {Owner} owner
 * @param {boolean} wasBusy Whether somebody else's transition was pending already.
 * @param {ReturnType<typeof createScreen>} screen
 * @param {CallHost} host
 */
export function beginWrite(owner, wasBusy, screen, { getRenderers, getListing, pendingTools }) {
  const { askRenderers, commitAndList } = screen;
  const { spec, component } = owner;
  const listingAtStart = getListing();
  const [renderer] = getRenderers();
  const findCrash = renderer && watchForCrash(component, getRenderers);
  const hasFrames = renderer && !renderer.isPaused() && 'requestAnimationFrame' in globalThis;
  const waitForFrame = hasFrames ? watchFrameRequests() : undefined;
  /** @type {unknown} */
  let committed;
  /** @type {{ cause: unknown } | undefined} */
  let thrownByCommit;
  const endWriting = screen.beginWriting();

  /** @param {boolean} wasAsync */
  async function commit(wasAsync) {
    await Promise.all([committed, wasAsync && askRenderers('whenCommitted'), commitAndList(listingAtStart)]);
    if (!isSuspended(owner) || renderer?.isPaused()) return;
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

  /** @param {Promise<unknown>} shown */
  async function waitForNextTurn(shown) {
    const timer = Promise.resolve(renderer?.nextTimer()).then(screen.countCommits);
    // Each render of the handler's component gives it a new spec.
    const hasRendered = () => owner.spec !== spec;
    // React can't say whose transition is pending. If one was before the handler ran, waiting for it could stop
    // every write, so the wait has a limit. It is short if the handler's component has shown something since.
    if (!wasBusy) await shown;
    else if (!(await waitAtMost(shown)) && !hasRendered()) await waitAtMost(shown, MAX_LOADING_MS - PATIENCE_MS);
    // Stores such as TanStack Query tell React of a change in a timer, and Redux Toolkit's in an animation frame.
    const isCommittedSinceTimer = (await timer) < screen.countCommits();
    const frame = waitForFrame?.();
    if (isCommittedSinceTimer && !frame) return;
    await frame;
    await screen.commit();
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
        screen.run(() => {
          committed = askRenderers('whenCommitted');
          returned = { value: handle() };
        });
      } catch (cause) {
        if (!returned) throw cause;
        // React 18 throws a render's error from the commit. The handler itself has run well.
        thrownByCommit = { cause };
      }
      // A render that has suspended is over, so an unmount that follows it must not be taken for its crash.
      if (component.render && isSuspended(owner)) component.render.isPending = false;
      return returned?.value;
    },

    /**
     * Call it when the handler has ended. It resolves when the call may answer, to the crash if there was one. The
     * call leaves its line when the next write may start, which can be much later.
     * @param {boolean} wasAsync
     * @param {Turn} turn
     */
    end(wasAsync, turn) {
      const shown = commit(wasAsync);
      waitForNextTurn(shown).then(() => {
        endWriting();
        turn.leave();
      });
      return waitAtMost(waitForAnswer(shown), MAX_LOADING_MS).then(() => findCrash?.() ?? thrownByCommit);
    },
  };
}
