// Decides when a call may start: a write in its line's order, and a read after the writes that were sent before it.
/** @import { Owner } from '../owners.js' */
/** @import { Place } from './lines.js' */
import { waitAtMost } from '../waiting.js';
import { createLines } from './lines.js';

/** How long a read, or a prompt, waits for the writes that were sent before it. */
const EARLIER_WRITES_MS = 250;

/** @param {Pick<Owner, 'contract'>} owner */
export const mayWrite = ({ contract }) => !contract.annotations?.readOnlyHint;

/** @typedef {ReturnType<ReturnType<typeof createTurns>>} Turn */

/** Returns the function that gives each of a registry's calls its turn. */
export function createTurns() {
  const join = createLines();
  /**
   * One promise for each write that is on its way to the screen, unless it waits for a person.
   * @type {Set<Promise<void>>}
   */
  const writes = new Set();

  return () => {
    /** @type {Place | undefined} */
    let place;
    /** @type {(() => void) | undefined} */
    let endWrite;

    /**
     * The time counts from the end of the downloads, or on a slow network the first read would miss the first write.
     * @param {Promise<void> | undefined} loaded
     */
    async function waitForEarlierWrites(loaded) {
      const earlier = [...writes];
      await loaded;
      if (earlier.length > 0) await waitAtMost(Promise.all(earlier), EARLIER_WRITES_MS);
    }

    return {
      waitForEarlierWrites,

      /**
       * Joins the tool's line at once. It returns a promise if the call has to wait.
       * @param {Owner} owner
       * @param {Promise<void> | undefined} loaded Set while this call or an earlier one loads its validators.
       */
      take(owner, loaded) {
        const line = owner.spec.queue ?? mayWrite(owner);
        place = line ? join(line, owner.contract.name) : undefined;
        if (mayWrite(owner)) {
          /** @type {Promise<void>} */
          const write = new Promise((resolve) => {
            endWrite = () => resolve(void writes.delete(write));
          });
          writes.add(write);
        }
        if (!place && !endWrite && writes.size > 0) return waitForEarlierWrites(loaded);
        return loaded ? Promise.all([place?.turn, loaded]) : place?.turn;
      },

      isWriteInLine: () => Boolean(place && endWrite),
      hasCompany: () => Boolean(place?.hasCompany()),
      /** @type {Place['note']} */
      note: (isBusyWith) => place?.note(isBusyWith),

      leave() {
        endWrite?.();
        place?.leave();
        place = undefined;
      },
    };
  };
}
