// Once the page has begun to load another document, it shows what it showed before, and forgets what is written to it.
/** @import { Call } from './types.ts' */
import { LEAVING_MS } from '../limits.js';
import { watchLeaving } from '../navigation.js';
import { didNotRun } from './queues.js';

/** The browser never says that a navigation has ended in a download, so one counts only until this time. */
let leavingUntil = 0;
let isWatching = false;

/** All registries share the page, so this watches once for them. */
export function startWatchingForLeaving() {
  if (!isWatching) watchLeaving((hasBegun) => (leavingUntil = hasBegun ? performance.now() + LEAVING_MS : 0));
  isWatching = true;
}

const isLeaving = () => performance.now() < leavingUntil;

/**
 * @param {Call} call
 * @returns {undefined}
 */
export function assertPageStays(call) {
  if (!call.mayWrite || !isLeaving()) return;
  throw didNotRun(call, 'the page is loading another. Look at the new page, and call again if that is still right.');
}

/**
 * Ends a write's wait for React if the page leaves, since that would take the answer with it.
 * @param {Promise<boolean>} wait
 * @returns {Promise<boolean>}
 */
export async function unlessLeaving(wait) {
  if (isLeaving()) return true;
  let stopWatching = () => {};
  /** @type {Promise<boolean>} */
  const leaving = new Promise((resolve) => (stopWatching = watchLeaving(resolve)));
  return Promise.race([wait, leaving]).finally(stopWatching);
}
