// Keeps calls in step with React: a handler starts on committed state, and a write answers once it is committed.
/** @import { Call, Shared } from './types.ts' */
import { BRIEF_MS, BUSY_MS, LISTING_MS, LOADING_MS } from '../limits.js';
import { waitAtMost } from '../waiting.js';
import { failAsBusy, isWriting } from './queues.js';
import { isSuspended, waitWhile } from './suspense.js';

/** An app whose tools change in every commit must still get its answer. */
const MAX_COMMITS = 10;

/**
 * Commits what is pending, transitions aside.
 * @param {Shared} shared
 */
export const commitUpdates = (shared) => Promise.all(shared.getRenderers().map((each) => each.commitUpdates()));

/**
 * Resolves when all that is pending has been committed. React can't say whose transition it is still waiting for.
 * @param {Shared} shared
 */
export const commitTransitions = (shared) => Promise.all(shared.getRenderers().map((each) => each.commitTransitions()));

/**
 * A commit's effects can set more state, as a redirect does. So one more follows, and others while the tools change.
 * Resolves to false if there was still more to come after the last.
 * @param {Shared} shared
 * @param {() => boolean} [isMoreComing]
 */
async function commitWithEffects(shared, isMoreComing) {
  /** @type {unknown} */
  let listing;
  for (let commits = 1; commits <= MAX_COMMITS; commits++) {
    const [previous, mayBeLast] = [listing, commits > 1 && !isMoreComing?.()];
    await commitTransitions(shared);
    for (const [owner, unlist] of shared.keptListed) if (!isSuspended(owner)) unlist();
    listing = shared.getListing();
    if (mayBeLast && listing === previous) return true;
  }
  return false;
}

/**
 * Brings the page up to date just before a call's checks.
 * @param {Call} call
 */
export async function catchUp(call) {
  const { shared } = call;
  const [renderer] = shared.getRenderers();
  if (!renderer) return;
  if (call.mayWrite) {
    call.wasPageBusy = !(await waitAtMost(commitTransitions(shared), BRIEF_MS));
    const isCurrent = !call.wasPageBusy || (await waitAtMost(commitUpdates(shared), BUSY_MS));
    if (!isCurrent) throw failAsBusy(call, 'React commits nothing');
  } else if (isWriting(shared)) {
    await waitAtMost(commitUpdates(shared), BRIEF_MS);
  }
  // Without frames, a store that notifies in one never does. But `useSyncExternalStore` reads it in any render.
  if (shared.framesAwaited > 0 || globalThis.document?.visibilityState === 'hidden') {
    for (const { component } of call.sentTo) renderer.runAndCommit(() => component.refresh?.());
  }
}

/**
 * Waiting for an animation frame after every write would make each slow. Requests for one are numbered in turn, so a
 * gap since our last number shows that somebody has asked, perhaps before the write, for a frame that may be yet to come.
 * @param {Shared} shared
 */
function waitForFrameIfRequested(shared) {
  const expected = shared.lastFrameNumber + 1;
  const frame = new Promise((resolve) => (shared.lastFrameNumber = requestAnimationFrame(resolve)));
  if (shared.lastFrameNumber === expected) return;
  shared.framesAwaited++;
  return waitAtMost(
    frame.then(() => shared.framesAwaited--),
    BRIEF_MS,
  );
}

/**
 * Call it just before a handler that may write. Call the function that it returns when the handler has ended, and that
 * resolves when the next write may start.
 * @param {Call} call
 */
export function followWrite(call) {
  const { shared } = call;
  const [renderer] = shared.getRenderers();
  const listingBefore = shared.getListing();
  const hasFrames = renderer && !renderer.isPaused() && 'requestAnimationFrame' in globalThis;

  // Stores such as TanStack Query tell React of a change in a timer, and Redux Toolkit's in a frame. A hidden tab
  // delays both, so only the next write insists on them, and the answer doesn't.
  return async () => {
    let isTimerPending = Boolean(renderer);
    const timer = Promise.resolve(renderer?.nextTimer()).then(() => (isTimerPending = false));
    const committed = commitWithEffects(shared, () => isTimerPending).catch((cause) => {
      // In a test, `act` throws a render's error from the commit.
      call.crash = { cause };
    });
    call.write = { committed, listingBefore };
    const [hasCommittedSinceTimer] = await Promise.all([committed, timer]);
    const frame = hasFrames && waitForFrameIfRequested(shared);
    await frame;
    if (frame || !hasCommittedSinceTimer) await commitUpdates(shared);
  };
}

/**
 * Resolves when a call may answer: to false if its write is still not on the page after 10 s.
 * @param {Call} call
 */
export async function waitForReact({ shared, write, owner, wasPageBusy, answersNow }) {
  if (!write) return true;
  const { pendingTools } = shared;
  // If somebody else's transition is pending, waiting for all transitions would say nothing about this write.
  const ownPartOf = (/** @type {Promise<unknown>} */ commit) =>
    wasPageBusy || answersNow ? Promise.all([commitUpdates(shared), waitAtMost(commit, BRIEF_MS)]) : commit;
  const isHidden = () => !answersNow && !shared.getRenderers()[0]?.isPaused() && isSuspended(owner);
  let isShown = false;
  let isOver = false;

  const wait = async () => {
    await ownPartOf(write.committed);
    // A fallback with `useToolsPending` is the app's own word that the write has arrived, and more is on its way.
    isShown = pendingTools.size > 0 || !isHidden();
    while (!isOver && (pendingTools.size > 0 || isHidden())) {
      await (pendingTools.size > 0 ? Promise.all(pendingTools) : waitWhile(isHidden, LOADING_MS));
      await ownPartOf(commitWithEffects(shared));
      isShown ||= !isHidden();
    }
  };
  await waitAtMost(wait(), LOADING_MS);
  isOver = true;
  const listing = shared.getListing();
  if (listing !== write.listingBefore) await waitAtMost(listing, LISTING_MS);
  return isShown;
}
