// A call stays with the component that it was sent to. This finds that component's latest spec, or says why it can't.
/** @import { createOwnerTable, Owner } from '../owners.js' */
import { ToolError, unknownTool } from '../errors.js';
import { STUCK_MS } from './lines.js';

/** React announces neither that a hidden component has unmounted nor that it has returned, so a call looks this often. */
const POLL_MS = 25;

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** @param {Pick<Owner, 'component'>} owner */
export const isSuspended = ({ component }) => component.isMounted && component.isUnregistered;

/**
 * @param {Owner} owner
 * @param {number} ms
 */
export async function waitWhileSuspended(owner, ms) {
  for (let waited = 0; waited < ms && isSuspended(owner); waited += POLL_MS) await pause();
}

/** @param {string} name */
export const movedAway = (name) =>
  new ToolError(
    'failed',
    name,
    `"${name}" did not run, because the component that it was sent to was replaced while the call waited. ` +
      'The tool now belongs to another, which may show another record. Look at the page before you call it again.',
  );

/**
 * @param {string} name
 * @param {Owner[]} sentTo The owners that the call could have reached when it arrived.
 * @param {ReturnType<typeof createOwnerTable>} owners
 */
export function followRecipient(name, sentTo, owners) {
  let components = sentTo.map(({ component }) => component);
  /** @type {Owner | undefined} */
  let first;

  /** The owner to run. It is undefined while Suspense hides it or two views overlap, and throws if there is none. */
  function find() {
    const candidates = owners.getCandidates(name).filter(({ component }) => !component.isUnregistered);
    const recipients = candidates.filter(({ component }) => components.includes(component));
    const owner = recipients.at(-1);
    if (!owner) {
      if (components.some((component) => isSuspended({ component }))) return;
      throw candidates.length > 0 && components.length > 0 ? movedAway(name) : unknownTool(name);
    }
    const conflict = owners.findConflict(candidates);
    if (conflict && owners.isOverlapping(name)) return;
    if (conflict) throw conflict;
    components = recipients.map(({ component }) => component);
    first ??= sentTo.find(({ component }) => component === owner.component);
    return owner;
  }

  return {
    find,
    /** The owner as it was when the call arrived. It is known once `find` has found one. */
    getFirst: () => first,
    /** @param {AbortSignal} signal */
    async wait(signal) {
      for (let waited = 0; waited < STUCK_MS; waited += POLL_MS) {
        signal.throwIfAborted();
        const owner = find();
        if (owner) return owner;
        await pause();
      }
      throw new Error(
        `"${name}" did not run, because its part of the page has been loading for 20 s. Try again later.`,
      );
    },
  };
}
