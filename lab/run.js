/** @import { Finding } from '../meter/types.ts' */
/** @import { Settings } from './settings.js' */
import { createDiagnosis } from '../meter/diagnosis.js';
import { createLog } from '../meter/log.js';
import { agreesWithCart } from './cart-view.js';

/**
 * A run is all that happens from one mount of the app to the next: its settings, its log, and that log's diagnosis.
 * @param {Settings} settings
 */
export function createRun(settings) {
  const log = createLog();
  const judge = createDiagnosis({ strict: settings.strict, agrees: agreesWithCart });
  /**
   * What the diagnosis made of each tool's latest answer.
   * @type {Map<string, Finding | undefined>}
   */
  const lastAnswers = new Map();

  log.subscribe((event) => {
    const finding = judge(event);
    if (event.type === 'result') lastAnswers.set(event.tool, finding);
  });
  return { settings, log, lastAnswers };
}
