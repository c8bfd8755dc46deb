// Adds up a run's events as they come, and says what they prove. A run counts as correct only once a fresh answer
// proves it.
/** @import { EventOf, Finding, LogEvent } from '../devtools/meter/types.ts' */
/** @import { Settings } from './settings.js' */

import { keysOf } from '../common/ui/parts.js';
import { agreesWithCart } from './cart-view.js';

/**
 * @typedef {object} Tally
 * @property {Partial<Record<Finding['kind'] | 'refused-call', number>>} found
 * @property {number} remounted How much of the churn came from mounting the cart again, which no hook of one component can avoid.
 * @property {boolean} isMounting Whether the latest commit mounted the cart.
 * @property {{ closure?: EventOf<'closure'>, commits: number }} [staleAnswer] Set if the last answer judged was stale.
 * @property {EventOf<'fault'>[]} logged The faults that the app has logged itself: each tool's latest of each kind.
 * @property {EventOf<'checked'>} [checks] What the checker made of Your hook, once it has finished.
 * @property {unknown} [firstCart] The cart as its first render showed it.
 * @property {unknown} [latestCart] The cart at the latest commit.
 * @property {boolean} [wasCartEdited] Whether the cart has ever changed, even if it has changed back.
 * @property {boolean} isProven Whether the agent has read the cart as it is now, and that differs from the first
 *   render's.
 */

/** @type {Tally} */
export const EMPTY_TALLY = { found: {}, remounted: 0, isMounting: false, logged: [], isProven: false };

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Returns a new tally only for an event that bears on the verdict, so that the verdict renders for no other.
 * @param {Tally} before
 * @param {LogEvent} event
 * @param {Finding} [finding]
 * @returns {Tally}
 */
export function addToTally(before, event, finding) {
  const kind = event.type === 'result' && 'refused' in event ? 'refused-call' : finding?.kind;
  if (!kind && !['commit', 'fault', 'checked'].includes(event.type)) return before;

  const tally = { ...before };
  if (kind) tally.found = { ...tally.found, [kind]: (tally.found[kind] ?? 0) + 1 };
  if (kind === 'churn' && tally.isMounting) tally.remounted++;
  if (event.type === 'checked') tally.checks = event;
  if (event.type === 'fault') {
    tally.logged = [...tally.logged.filter((fault) => fault.kind !== event.kind || fault.tool !== event.tool), event];
  }
  if (event.type === 'commit') {
    const isEdit = tally.latestCart !== undefined && !isSame(event.screen, tally.latestCart);
    tally.isMounting = event.mounted ?? false;
    if (tally.isMounting) tally.firstCart = event.screen;
    tally.latestCart = event.screen;
    tally.wasCartEdited ||= isEdit;
    tally.isProven &&= !tally.isMounting && !isEdit;
  }
  if (event.type === 'result' && finding && 'screen' in finding) {
    const isRightNow = kind === 'fresh' && agreesWithCart(event, tally.latestCart) === true;
    tally.isProven = isRightNow && (tally.isProven || agreesWithCart(event, tally.firstCart) === false);
    tally.staleAnswer = kind === 'stale' ? { closure: finding.closure, commits: event.counts.commits } : undefined;
  }
  return tally;
}

/**
 * Says how the cart differs from its first render's. A read of the cart can't prove anything about the seat alone.
 * @param {Tally} tally
 */
export function changeOfCart({ latestCart, firstCart }) {
  if (isSame(latestCart, firstCart)) return 'none';
  return isSame({ ...Object(latestCart), seat: null }, { ...Object(firstCart), seat: null }) ? 'seat' : 'cart';
}

/**
 * Whether a run without faults may be called clean. One run can't show that Your hook is right, so that also takes the
 * checker's word.
 * @param {Tally} tally
 * @param {Settings} settings
 */
export const isProvenRight = ({ isProven, checks }, { hook }) =>
  isProven && (hook !== 'custom' || checks?.isComplete === true);

/** @typedef {ReturnType<typeof faultsOf>[number]} RunFault */

/**
 * Returns what has gone wrong in a run, the worst first.
 * @param {Tally} tally
 * @param {Settings} settings
 */
export function faultsOf({ found, logged, checks, wasCartEdited }, settings) {
  // With state in a description, changing hooks cures nothing. So the verdict leaves out the two faults that would
  // send a learner to another hook, which the counters and the transcript still show.
  const blamesDescription = settings.described && wasCartEdited;
  const counts = {
    described: blamesDescription ? 1 : 0,
    stale: blamesDescription ? 0 : found.stale,
    refusedCall: found['refused-call'],
    hiddenError: found['hidden-error'],
    unhandled: found['unhandled-rejection'],
    refused: found.refused,
    churn: blamesDescription ? 0 : found.churn,
    failedCheck: checks?.failed.length,
  };
  return [...logged, ...keysOf(counts).flatMap((kind) => (counts[kind] ? [{ kind, count: counts[kind] }] : []))];
}
