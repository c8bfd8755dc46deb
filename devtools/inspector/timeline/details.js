/** @import { AppParts, Mark } from '../types.ts' */

import { html } from '../../../common/ui/html.js';
import { useText } from '../../../common/ui/language.js';
import { withCode } from '../../../common/ui/parts.js';
import { COUNTERS } from '../../meter/log.js';
import { text as inspectorText } from '../text.js';
import { reasonFor } from './reasons.js';
import { text } from './text.js';

/**
 * Returns a function that names an event in the current language.
 * @param {AppParts} app
 */
export function useMarkName(app) {
  const t = useText(text);
  /** @param {Mark} mark */
  return ({ event }) => {
    if (event.type === 'action') return app.nameAction?.(event.action) ?? event.action;
    if (event.type === 'commit') return `${t.names.commit} ${event.counts.commits}`;
    if (event.type === 'result' && 'refused' in event) return `${t.names.refusedCall} · ${event.tool}`;
    return 'tool' in event && event.tool ? `${t.names[event.type]} · ${event.tool}` : t.names[event.type];
  };
}

/** @param {{ mark: Mark, app: AppParts, onPick(column: number): void }} props */
export function Details({ mark, app, onPick }) {
  const t = useText(text);
  const { shortCounters } = useText(inspectorText);
  const nameOf = useMarkName(app);
  const { event, cause } = mark;
  const reason = t.reasons[reasonFor(mark)];
  const call = event.type === 'call' ? mark : event.type === 'result' && mark.start;
  // Only the lab counts commits. In another app's log there are none.
  const counters = COUNTERS.filter((name) => name !== 'commits' || app.component || event.counts.commits > 0);
  const screen = app.describeScreen?.(mark.screen);

  return html`<div className="details" tabIndex="0">
    <div className="story">
      <p><b data-picked=${event.type}>${nameOf(mark)}</b> <small>${event.time.toFixed(1)} ms</small></p>
      <p>${withCode(typeof reason === 'string' ? reason : reason(app.component ?? '<App>'))}</p>
      ${event.type === 'fault' && html`<p className="bad">${app.describeFault?.(event)}</p>`}
      ${'reason' in event && html`<p className="bad"><code>${event.reason}</code></p>`}
      ${cause && html`<p>${t.causedBy} <button type="button" onClick=${() => onPick(cause.column)}>${nameOf(cause)}</button></p>`}
      ${call && html`<${CallDetails} call=${call} app=${app} />`}
      <dl className="moment">
        ${counters.map((name) => html`<div key=${name}><dt>${shortCounters[name]}</dt><dd>${event.counts[name]}</dd></div>`)}
        ${screen && html`<div><dt>${screen.label}</dt><dd>${screen.text}</dd></div>`}
      </dl>
    </div>
    ${app.showSource?.(mark)}
  </div>`;
}

/** @param {{ call: Mark, app: AppParts }} props */
function CallDetails({ call: { event, closure, end }, app }) {
  const t = useText(text);
  const input = event.type === 'call' ? event.input : '';
  const output = end?.event.type === 'result' ? end.event.output : '…';
  const judged = end?.finding && 'screen' in end.finding ? end.finding : undefined;
  const comparison = judged && app.showAnswer?.(output, judged.screen);

  return html`<div className="story" data-status=${judged && judged.kind !== 'fresh' ? 'mismatch' : undefined}>
    ${closure && html`<p className=${judged?.kind === 'stale' ? 'bad' : undefined}>${t.answeredBy(closure.render, closure.latestRender)}</p>`}
    ${comparison || html`<pre tabIndex="0">${input} → ${output}</pre>`}
  </div>`;
}
