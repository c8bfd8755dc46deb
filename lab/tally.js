// Adds up a run's findings as they come, for the verdict.
/** @import { EventOf, Finding, LogEvent } from '../meter/types.ts' */

/**
 * @typedef {object} Tally
 * @property {Partial<Record<Finding['kind'], number>>} found How many findings there are of each kind.
 * @property {number} remounted How much of the churn came from a new owner, which no hook of one component can avoid.
 * @property {boolean} isMounting Whether the latest commit mounted the cart.
 * @property {{ closure?: EventOf<'closure'>, commits: number }} [staleAnswer] Set if the last answer judged was stale.
 */

/** @type {Tally} */
export const EMPTY_TALLY = { found: {}, remounted: 0, isMounting: false };

/**
 * @param {Tally} tally
 * @param {LogEvent} event
 * @param {Finding} [finding]
 * @returns {Tally}
 */
export function addToTally(tally, event, finding) {
  if (event.type === 'commit') return { ...tally, isMounting: event.mounted === true };
  if (!finding) return tally;

  const next = { ...tally, found: { ...tally.found, [finding.kind]: (tally.found[finding.kind] ?? 0) + 1 } };
  if (finding.kind === 'churn' && tally.isMounting) next.remounted++;
  if ('screen' in finding) {
    next.staleAnswer =
      finding.kind === 'stale' ? { closure: finding.closure, commits: event.counts.commits } : undefined;
  }
  return next;
}
