/** @import { HookName } from '../settings.js' */
/** @import { RunFault } from '../tally.js' */
/** @import { Reading } from './race.js' */

import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { text as inspectorText } from '../../devtools/inspector/text.js';
import { COUNTERS } from '../../devtools/meter/log.js';
import { ShownValues } from '../extras/shown-values.js';
import { summarizeTurn } from '../panels/agent-panel.js';
import { describeFault } from '../panels/scoreboard.js';
import { text as labText } from '../text.js';
import { text } from './text.js';

/** @type {Record<RunFault['kind'], keyof typeof text.en.verdicts>} */
const VERDICT_ON = {
  crashed: 'broken',
  threw: 'broken',
  lostWrite: 'lost',
  lostField: 'lost',
  wrongCharge: 'wrong',
  described: 'described',
  stale: 'wrong',
  refusedCall: 'failed',
  hiddenError: 'failed',
  unhandled: 'rejected',
  refused: 'rejected',
  churn: 'noisy',
  failedCheck: 'failedCheck',
};

/**
 * Returns the worst thing that happened. A good verdict waits until the scenario is over.
 * @param {Reading[]} readings
 * @param {Reading[]} reference The Contract hook's readings. A call that fails there too is meant to fail.
 * @param {boolean} isOver
 */
function verdictOf(readings, reference, isOver) {
  const latest = readings.at(-1);
  const [worst] = latest?.faults ?? [];
  if (worst && worst.kind !== 'churn') return VERDICT_ON[worst.kind];
  if (readings.some(({ turn }, step) => turn?.status !== 'ok' && reference[step]?.turn?.status === 'ok'))
    return 'failed';
  if (worst) return VERDICT_ON[worst.kind];
  if (!isOver) return 'open';
  if (latest?.shown.booked) return 'kept';
  return latest?.isProven ? 'fine' : 'quiet';
}

/**
 * @param {object} props
 * @param {HookName} props.hook
 * @param {string[]} props.names Labels the mount and each step.
 * @param {Reading[]} props.readings
 * @param {Reading[]} props.reference
 */
export function Column({ hook, names, readings, reference }) {
  const t = useText(text);
  const lab = useText(labText);
  const { shortCounters } = useText(inspectorText);
  const latest = readings.at(-1);
  const answered = readings.findLast((reading) => reading.turn);
  const turn = answered?.turn;
  const verdict = verdictOf(readings, reference, readings.length === names.length);
  const match = turn?.contradicts ? (turn.isAhead ? 'ahead' : 'differs') : 'matches';

  return html`<section className="card run" data-hook=${hook} data-verdict=${verdict} aria-labelledby="run-${hook}">
    <header><h3 id="run-${hook}">${lab.hooks[hook]}</h3><b className="verdict">${latest ? t.verdicts[verdict] : lab.loading}</b></header>
    <figure>
      <figcaption className="label">${t.chart}</figcaption>
      <ol className="chart">
        ${names.map((name, step) => {
          const events = readings[step]?.counts.toolchange;
          return html`<li key=${step} style=${{ '--events': events ?? 0 }}>
            <span className="visually-hidden">${name}: </span><b>${events}</b><small aria-hidden="true">${step}</small>
          </li>`;
        })}
      </ol>
    </figure>
    <dl className="figures">
      ${COUNTERS.map((name) => html`<div key=${name}><dt>${shortCounters[name]}</dt><dd data-count=${name}>${latest?.counts[name]}</dd></div>`)}
      <div><dt>${lab.listChanges}</dt><dd data-count="listChanges">${latest?.listChanges}</dd></div>
    </dl>
    <dl className="answers">
      <dt className="label">${lab.screenShowed}</dt>
      <dd>${latest && lab.cart((answered ?? latest).screen)}</dd>
      <dt className="label">${lab.agentSaw}</dt>
      ${!turn && html`<dd>…</dd>`}
      ${readings.map(
        ({ turn }, step) =>
          turn &&
          html`<dd key=${step} className=${turn.status === 'failed' || turn.status === 'missing' ? 'bad' : undefined}>
            <small>${step} · </small>${summarizeTurn(turn, lab)}
          </dd>`,
      )}
    </dl>
    ${turn?.cart && html`<p className=${match === 'differs' ? 'bad' : 'good'}>${t[match]}</p>`}
    ${latest && html`<${ShownValues} shown=${latest.shown} />`}
    <div className="faults">
      ${latest?.faults.map((fault, index) => html`<p key=${index} className="bad">▲ ${describeFault(fault, latest, lab)}</p>`)}
    </div>
  </section>`;
}
