/** @import { Log } from '../../meter/log.js' */
/** @import { Lab } from '../lab.js' */
/** @import { Tally } from '../tally.js' */
import { useLog } from '../../inspector/use-log.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { CART_TOOLS } from '../cart-view.js';
import { text } from '../text.js';
import { Link } from './link.js';

/** The number of the lesson that explains each fault. */
const LESSON_ON = { stale: 1, churn: 2, missing: 3, rejection: 5, hiddenError: 6, remount: 7 };

/**
 * Puts each fault of the run in words, the worst first.
 * @param {Tally} tally
 * @param {Log} log
 * @param {typeof text.en.verdict} t
 */
function faultsOf({ found, remounted, staleAnswer }, { counts, registrationsByTool }, t) {
  const { stale = 0, churn = 0, refused = 0, 'unhandled-rejection': unhandled = 0, 'hidden-error': hidden = 0 } = found;
  const missing = CART_TOOLS.filter((name) => !registrationsByTool.has(name)).length;
  /** @type {{ words: string, lesson: number }[]} */
  const faults = [];
  /**
   * @param {keyof typeof LESSON_ON} topic
   * @param {string} words
   */
  const add = (topic, words) => faults.push({ words, lesson: LESSON_ON[topic] });

  if (staleAnswer?.closure) {
    const { render, latestRender } = staleAnswer.closure;
    add('stale', (staleAnswer.commits === counts.commits ? t.staleNow : t.staleThen)(render, latestRender));
  } else if (stale > 0) add('stale', t.staleEarlier(stale));
  if (churn > 0) add(churn > remounted ? 'churn' : 'remount', t.churn(churn, counts.registrations));
  if (unhandled > 0) add('rejection', t.unhandled(unhandled));
  if (refused > 0) add('rejection', t.refused(refused));
  if (hidden > 0) add('hiddenError', t.hiddenError(hidden));
  if (missing > 0) add('missing', t.missing(missing, CART_TOOLS.length));
  return faults;
}

/**
 * Says in words whether the run so far is good or bad.
 * @param {{ lab: Lab }} props
 */
export function Verdict({ lab }) {
  const t = useText(text);
  const { log, currentTally } = lab.useState();
  const tally = useLog(log, currentTally);
  if (log.counts.commits === 0) return html`<div className="run-verdict" data-run-verdict="pending">${t.loading}</div>`;

  const faults = faultsOf(tally, log, t.verdict);
  return html`<div className="run-verdict" data-run-verdict=${faults.length > 0 ? 'faulty' : 'clean'}>
    ${faults.length === 0 && html`<p>${tally.found.fresh ? t.verdict.clean : t.verdict.cleanSoFar}</p>`}
    ${faults.map(
      ({ words, lesson }, index) => html`<p key=${index}>
        ${words} <${Link} to=${{ view: 'lessons', lesson: `${lesson}` }}>${t.verdict.why(lesson)}<//>
      </p>`,
    )}
  </div>`;
}
