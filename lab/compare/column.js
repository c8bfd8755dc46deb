/** @import { HookName } from '../settings.js' */
/** @import { Reading } from './race.js' */
import { text as inspectorText } from '../../inspector/text.js';
import { COUNTERS } from '../../meter/log.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { text as labText } from '../text.js';
import { text } from './text.js';

/** @param {{ hook: HookName, names: string[], readings: Reading[] }} props `names` labels the mount and each step. */
export function Column({ hook, names, readings }) {
  const t = useText(text);
  const lab = useText(labText);
  const { shortCounters } = useText(inspectorText);
  const latest = readings.at(-1);
  const turn = latest?.turn;
  const verdict = turn?.contradicts ? 'wrong' : latest?.hasChurn ? 'noisy' : turn ? 'fine' : 'open';

  return html`<section className="card run" data-hook=${hook} data-verdict=${verdict} aria-labelledby="run-${hook}">
    <header><h3 id="run-${hook}">${lab.hooks[hook]}</h3><b className="verdict">${latest ? t.verdicts[verdict] : lab.loading}</b></header>
    <figure>
      <figcaption>${t.chart}</figcaption>
      <ol className="chart">
        ${names.map((name, step) => {
          const events = readings[step]?.counts.toolchange;
          return html`<li key=${name} style=${{ '--events': events ?? 0 }}>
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
      <dd>${latest && lab.cart(latest.screen)}</dd>
      <dt>${lab.agentSaw}</dt>
      <dd>${turn?.cart ? lab.cart(turn.cart) : '…'}</dd>
    </dl>
    ${turn && html`<p className=${turn.contradicts ? 'bad' : 'good'}>${turn.contradicts ? t.differs : t.matches}</p>`}
  </section>`;
}
