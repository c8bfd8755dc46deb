/** @import { HookName } from '../settings.js' */
/** @import { Reading } from './race.js' */
import { text as inspectorText } from '../../inspector/text.js';
import { COUNTERS } from '../../meter/log.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { ShownValues } from '../extras/shown-values.js';
import { summarizeTurn } from '../panels/agent-panel.js';
import { text as labText } from '../text.js';
import { text } from './text.js';

/**
 * Returns the worst thing that the diagnosis found. A good verdict waits until the scenario is over.
 * @param {Reading | undefined} latest
 * @param {boolean} isOver
 */
function verdictOf(latest, isOver) {
  const found = latest?.tally.found ?? {};
  if (found.stale) return 'wrong';
  if (found['unhandled-rejection'] || found.refused) return 'rejected';
  if (found.churn) return 'noisy';
  if (!isOver) return 'open';
  return found.fresh ? 'fine' : 'quiet';
}

/** @param {{ hook: HookName, names: string[], readings: Reading[] }} props `names` labels the mount and each step. */
export function Column({ hook, names, readings }) {
  const t = useText(text);
  const lab = useText(labText);
  const { shortCounters } = useText(inspectorText);
  const latest = readings.at(-1);
  const answered = readings.findLast((reading) => reading.turn);
  const turn = answered?.turn;
  const verdict = verdictOf(latest, readings.length === names.length);
  const match = turn?.contradicts ? (turn.isAhead ? 'ahead' : 'differs') : 'matches';

  return html`<section className="card run" data-hook=${hook} data-verdict=${verdict} aria-labelledby="run-${hook}">
    <header><h3 id="run-${hook}">${lab.hooks[hook]}</h3><b className="verdict">${latest ? t.verdicts[verdict] : lab.loading}</b></header>
    <figure>
      <figcaption>${t.chart}</figcaption>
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
    </dl>
    <dl className="answers">
      <dt>${lab.screenShowed}</dt>
      <dd>${latest && lab.cart((answered ?? latest).screen)}</dd>
      <dt>${lab.agentSaw}</dt>
      <dd>${turn ? summarizeTurn(turn, lab) : '…'}</dd>
    </dl>
    ${turn?.cart && html`<p className=${match === 'differs' ? 'bad' : 'good'}>${t[match]}</p>`}
    ${latest && html`<${ShownValues} shown=${latest.shown} />`}
  </section>`;
}
