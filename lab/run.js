/** @import { Log } from '../meter/log.js' */
/** @import { Finding } from '../meter/types.ts' */
/** @import { Settings } from './settings.js' */
import { createDiagnosis, diagnose } from '../meter/diagnosis.js';
import { createLog } from '../meter/log.js';
import { agreesWithCart } from './cart-view.js';
import { followEffects } from './effects.js';
import { addToTally, EMPTY_TALLY } from './tally.js';

/** @param {Settings} settings */
const factsOf = ({ strict }) => ({ strict, agrees: agreesWithCart });

/**
 * Returns all that the diagnosis finds in a run so far.
 * @param {{ settings: Settings, log: Log }} run
 */
export const diagnoseRun = ({ settings, log }) => diagnose(log.events, factsOf(settings));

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
