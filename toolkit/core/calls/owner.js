// A call stays with the component that it was sent to. This finds that component's latest spec, or says why it can't.
/** @import { Owner } from '../owners.js' */
/** @import { Call } from './types.ts' */
import { ToolError, unknownTool } from '../errors.js';
import { BUSY_MS } from '../limits.js';
import { catchUp } from './commits.js';
import { failAsBusy } from './queues.js';
import { isSuspended, waitWhile } from './suspense.js';

/** @param {string} name */
export const changedWhileWaiting = (name) =>
  new ToolError('failed', name, `"${name}" changed while it waited, so it did not run. List the tools again.`);

/** @param {string} name */
const replaced = (name) =>
  new ToolError(
    'failed',
    name,
    `"${name}" did not run, because the component that it was sent to was replaced while the call waited. ` +
      'The tool now belongs to another, which may show another record. Look at the page before you call it again.',
  );

/**
 * The owner that the call can run now, or the reason why it never can. It is undefined while Suspense hides the
 * owner, and while two views have the tool for a moment.
 * @param {Call} call
 * @returns {Owner | ToolError | undefined}
 */
function currentOwner({ name, sentTo, options: { approval }, shared: { owners } }) {
  const candidates = owners.getCandidates(name).filter(({ component }) => !component.isUnregistered);
  const asSent = (/** @type {Owner} */ { component }) => sentTo.find((sent) => sent.component === component);
  const owner = candidates.findLast(asSent);
  if (!owner) {
    if (sentTo.some(isSuspended)) return;
    return candidates.length > 0 ? replaced(name) : unknownTool(name);
  }
  const conflict = owners.findConflict(candidates);
  if (conflict) return owners.isOverlapping(name) ? undefined : conflict;
  if (approval && Number(owner.component.since) > approval.sentAt) return replaced(name);

  // Whoever sent the call, or let it through, took the tool for one that needs no approval, or that only reads.
  const [before, now] = [asSent(owner)?.contract, owner.contract];
  const hasStartedToWrite = before?.annotations?.readOnlyHint && !now.annotations?.readOnlyHint;
  return hasStartedToWrite || (now.mutation && !before?.mutation) ? changedWhileWaiting(name) : owner;
}

/**
 * Notes the owner whose handler would run now. Returns a promise if there is none yet.
 * @param {Call} call
 */
export function findOwner(call) {
  call.signal.throwIfAborted();
  const owner = currentOwner(call);
  if (owner instanceof ToolError) throw owner;
  if (!owner) return waitForOwner(call);
  call.owner = { ...owner };
  // Of two views that overlapped, the call now belongs to the one that stayed.
  if (call.sentTo.length > 1) call.sentTo = call.sentTo.filter(({ component }) => !component.isUnregistered);
}

/** @param {Call} call */
async function waitForOwner(call) {
  if (await waitWhile(() => !call.signal.aborted && !currentOwner(call), BUSY_MS)) return catchUp(call);
  throw failAsBusy(call, `the part of it that has "${call.name}" is still loading`);
}
