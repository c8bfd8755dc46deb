// Adds up a run's events as they come, and says what they prove. A run counts as correct only once a fresh answer
// proves it.
/** @import { EventOf, Finding, LogEvent } from '../devtools/meter/types.ts' */

import { keysOf } from '../common/ui/parts.js';
import { fromText } from '../devtools/meter/describe.js';
import { agreesWithCart, CART_TOOLS, cartInResult, unwrapResult } from './cart-view.js';

/**
 * @typedef {object} Tally
 * @property {Partial<Record<Finding['kind'] | 'lost-input' | 'lost-result' | 'refused-call', number>>} found
 * @property {number} remounted How much of the churn came from mounting the cart again, which no hook of one component can avoid.
 * @property {boolean} isMounting Whether the latest commit mounted the cart.
 * @property {{ closure?: EventOf<'closure'>, commits: number }} [staleAnswer] Set if the last answer judged was stale.
 * @property {EventOf<'register'>[]} registered The cart's tools that the browser has now.
 * @property {EventOf<'call'>[]} running The calls that have no result yet.
 * @property {unknown} [firstCart] The cart as its first render showed it.
 * @property {unknown} [latestCart] The cart at the latest commit.
 * @property {boolean} [wasCartEdited] Whether the cart has ever changed, even if it has changed back.
 * @property {boolean} isProven Whether the agent has read the cart as it is now, and that differs from the first
 *   render's.
 */

/** @type {Tally} */
export const EMPTY_TALLY = { found: {}, remounted: 0, isMounting: false, registered: [], running: [], isProven: false };

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {Tally} tally
 * @param {keyof Tally['found']} kind
 * @returns {Tally}
 */
const count = (tally, kind) => ({ ...tally, found: { ...tally.found, [kind]: (tally.found[kind] ?? 0) + 1 } });

/**
 * Whether a handler was given something else than any running call of its tool had sent.
 * @param {Tally['running']} running
 * @param {EventOf<'closure'> & { input?: string }} closure An older log doesn't have the input.
 */
function lostInput(running, { tool, input }) {
  if (input === undefined || !CART_TOOLS.includes(tool)) return false;
  const sent = running.filter((call) => call.tool === tool).map((call) => fromText(call.input)?.flightId);
  const received = fromText(input)?.flightId;
  return sent.length > 0 && sent.every((flightId) => typeof flightId === 'string' && flightId !== received);
}

/**
 * Every cart tool answers with the cart or with a failure, so any other answer means that the hook lost the result.
 * @param {EventOf<'result'>} result
 */
function lostResult({ tool, outcome, output }) {
  if (outcome !== 'ok' || !CART_TOOLS.includes(tool)) return false;
  const result = fromText(output);
  return !cartInResult(result) && unwrapResult(result)?.isError !== true;
}

/**
 * @param {Tally} tally
 * @param {LogEvent} event
 * @returns {Tally}
 */
function addEvent(tally, event) {
  const { registered, running } = tally;
  switch (event.type) {
    case 'commit': {
      const { screen, mounted: isMounting = false } = event;
      const isEdit = tally.latestCart !== undefined && !isSame(screen, tally.latestCart);
      return {
        ...tally,
        isMounting,
        firstCart: isMounting ? screen : tally.firstCart,
        latestCart: screen,
        wasCartEdited: tally.wasCartEdited || isEdit,
        isProven: tally.isProven && !isMounting && !isEdit,
      };
    }
    case 'register':
      return CART_TOOLS.includes(event.tool) ? { ...tally, registered: [...registered, event] } : tally;
    case 'abort':
    case 'rejection':
      return { ...tally, registered: registered.filter(({ registration }) => registration !== event.registration) };
    case 'call':
      return { ...tally, running: [...running, event] };
    case 'closure':
      return lostInput(running, event) ? count(tally, 'lost-input') : tally;
    case 'result': {
      const next = { ...tally, running: running.filter(({ call }) => call !== event.call) };
      if ('refused' in event) return count(next, 'refused-call');
      return lostResult(event) ? count(next, 'lost-result') : next;
    }
    default:
      return tally;
  }
}

/**
 * @param {Tally} before
 * @param {LogEvent} event
 * @param {Finding} [finding]
 * @returns {Tally}
 */
export function addToTally(before, event, finding) {
  if (!finding) return addEvent(before, event);

  const tally = count(addEvent(before, event), finding.kind);
  if (finding.kind === 'churn' && tally.isMounting) tally.remounted++;
  if ('screen' in finding && event.type === 'result') {
    const isRightNow = finding.kind === 'fresh' && agreesWithCart(event, tally.latestCart) === true;
    tally.isProven = isRightNow && (tally.isProven || agreesWithCart(event, tally.firstCart) === false);
    tally.staleAnswer =
      finding.kind === 'stale' ? { closure: finding.closure, commits: event.counts.commits } : undefined;
  }
  return tally;
}

/** @param {Tally} tally */
export const hasCartChanged = ({ latestCart, firstCart }) => !isSame(latestCart, firstCart);

/** @typedef {ReturnType<typeof faultsOf>[number]} RunFault */

/**
 * Returns what has gone wrong in a run, the worst first.
 * @param {Tally} tally
 * @param {{ settings: { hook: string, described?: boolean }, ownFault?: { isFatal: boolean }, isForeign?: boolean }} run
 */
export function faultsOf({ found, registered, wasCartEdited }, { settings, ownFault, isForeign }) {
  const missing = CART_TOOLS.filter((name) => !registered.some(({ tool }) => tool === name));
  // The handlers that Your hook gets read only rendered state, so if an answer differs, the hook has changed it.
  const altered = settings.hook === 'custom' ? (found.differs ?? 0) : 0;
  // With state in a description, changing hooks cures nothing. So the verdict leaves out the two faults that would
  // send a learner to another hook, which the counters and the transcript still show.
  const blamesDescription = settings.described && wasCartEdited;
  const counts = {
    crashed: ownFault?.isFatal ? 1 : 0,
    threw: ownFault && !ownFault.isFatal ? 1 : 0,
    missing: isForeign ? 0 : missing.length,
    lostInput: found['lost-input'],
    lostResult: (found['lost-result'] ?? 0) + altered,
    described: blamesDescription ? 1 : 0,
    stale: blamesDescription ? 0 : found.stale,
    refusedCall: found['refused-call'],
    hiddenError: found['hidden-error'],
    unhandled: found['unhandled-rejection'],
    refused: found.refused,
    churn: blamesDescription ? 0 : found.churn,
  };
  return keysOf(counts).flatMap((kind) => (counts[kind] ? [{ kind, count: counts[kind] }] : []));
}
