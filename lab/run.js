/** @import { Log } from '../meter/log.js' */
/** @import { Finding, Recording } from '../meter/types.ts' */
/** @import { Effect } from './effects.js' */
/** @import { Fault } from './hook-checker/protocol.js' */
/** @import { Settings } from './settings.js' */
/** @import { Tally } from './tally.js' */
import { createDiagnosis } from '../meter/diagnosis.js';
import { createLog } from '../meter/log.js';
import { agreesWithCart, CART_TOOLS } from './cart-view.js';
import { followEffects } from './effects.js';
import { addToTally, EMPTY_TALLY } from './tally.js';

/**
 * What the diagnosis and the timeline need to know of the cart.
 * @param {{ strict?: boolean }} run
 */
export const factsOf = ({ strict }) => ({ strict, agrees: agreesWithCart, committedTools: CART_TOOLS });

/**
 * Returns a copy of a run's log so far, which can be saved and looked at later.
 * @param {{ settings: Settings, log: Log }} run
 * @returns {Recording}
 */
export const recordingOf = ({ settings, log }) => ({
  title: settings.hook,
  events: [...log.events],
  total: log.total,
  strict: settings.strict,
});

/**
 * A run is all that happens from one mount of the app to the next: its settings, its log, and that log's diagnosis.
 * @typedef {object} Run
 * @property {Settings} settings
 * @property {Log} log
 * @property {Map<string, Finding | undefined>} lastAnswers What the diagnosis made of each tool's latest answer.
 * @property {() => Tally} currentTally
 * @property {() => readonly Effect[]} latestEffects
 * @property {boolean} isLoading True until the app has mounted and the browser has announced its tools.
 * @property {boolean} [isForeign] True for the saved log of another app, which has no cart.
 * @property {AbortController} ending Aborted once the app has been unmounted.
 * @property {{ fault: Fault, isFatal: boolean } | undefined} ownFault What went wrong in Your hook, if it is running.
 */

/**
 * @param {Settings} settings
 * @returns {Run}
 */
export function createRun(settings, facts = factsOf(settings)) {
  const log = createLog();
  const judge = createDiagnosis(facts);
  /** @type {Run['lastAnswers']} */
  const lastAnswers = new Map();
  let tally = EMPTY_TALLY;
  const effects = followEffects();

  log.subscribe((event) => {
    const finding = judge(event);
    tally = addToTally(tally, event, finding);
    if (event.type === 'result') lastAnswers.set(event.tool, finding);
    effects.note(event, finding);
  });
  return {
    settings,
    log,
    lastAnswers,
    currentTally: () => tally,
    latestEffects: effects.latest,
    isLoading: true,
    ending: new AbortController(),
    ownFault: undefined,
  };
}
