/** @import { Log } from '../meter/log.js' */
/** @import { Finding, Recording } from '../meter/types.ts' */
/** @import { Settings } from './settings.js' */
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
 * @param {Settings} settings
 */
export function createRun(settings) {
  const log = createLog();
  const judge = createDiagnosis(factsOf(settings));
  /**
   * What the diagnosis made of each tool's latest answer.
   * @type {Map<string, Finding | undefined>}
   */
  const lastAnswers = new Map();
  let tally = EMPTY_TALLY;
  const effects = followEffects();

  log.subscribe((event) => {
    const finding = judge(event);
    tally = addToTally(tally, event, finding);
    if (event.type === 'result') lastAnswers.set(event.tool, finding);
    effects.note(event, finding);
  });
  return { settings, log, lastAnswers, currentTally: () => tally, latestEffects: effects.latest };
}
