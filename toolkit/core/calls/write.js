// Follows one handler's writes to the screen: it says when the call may answer, and when the next write may start.
/** @import { Owner } from '../owners.js' */
/** @import { CallHost } from './types.ts' */
/** @import { createScreen } from './screen.js' */
/** @import { Turn } from './turn.js' */
import { MAX_LOADING_MS, PATIENCE_MS, waitAtMost } from '../waiting.js';
import { watchForCrash } from './crashes.js';
import { isSuspended, waitWhileSuspended } from './recipient.js';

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
  let isHandlerAtWork = true;
  const findCrash =
    getRenderers().length > 0 ? watchForCrash(component, () => isHandlerAtWork, getRenderers) : undefined;
  /** @type {unknown} */
  let committed;
  /** @type {{ cause: unknown } | undefined} */
  let thrownByCommit;
  const endWriting = screen.beginWriting();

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
      waitForNextTurn(shown, turn.hasCompany).then(() => {
        endWriting();
        turn.leave();
      });
      return waitAtMost(waitForAnswer(shown), MAX_LOADING_MS).then(() => findCrash?.() ?? thrownByCommit);
    },
  };
}
