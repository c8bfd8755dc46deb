// Suspense unregisters the tools that it hides, though their components are still mounted and may return.
/** @import { Owner } from '../owners.js' */
/** @import { Shared } from './types.ts' */
import { LOADING_MS } from '../limits.js';
import { waitAtMost } from '../waiting.js';

/** React announces neither that a hidden component has unmounted nor that it has returned, so a call checks this often. */
const POLL_MS = 25;

/** @param {Owner} owner */
export const isSuspended = ({ component }) => Boolean(component.isMounted && component.isUnregistered);

/**
 * Resolves to true once the condition is false, or to false when the time is up.
 * @param {() => boolean} condition
 * @param {number} ms
 */
export async function waitWhile(condition, ms) {
  if (!condition()) return true;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let poll;
  const ended = new Promise((resolve) => {
    poll = setInterval(() => condition() || resolve(undefined), POLL_MS);
  });
  return waitAtMost(ended, ms).finally(() => clearInterval(poll));
}

/**
 * If a write has hidden a tool, the agent's next calls are on their way, and the browser would refuse them. So the tool
 * stays listed for a while, and its calls wait for its return.
 * @param {Shared} shared
 * @param {Owner} owner
 * @param {() => void} unlistOwner
 */
export function keepListed({ keptListed }, owner, unlistOwner) {
  const unlist = () => void (keptListed.delete(owner) && unlistOwner());
  keptListed.set(owner, unlist);
  // After a microtask it is usually known whether the component has really unmounted.
  queueMicrotask(() => waitWhile(() => isSuspended(owner), LOADING_MS).then(unlist));
}
