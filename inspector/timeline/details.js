/** @import { Settings } from '../../lab/settings.js' */
/** @import { Mark } from './model.js' */

import { cartInResult, isSameCart, parseOutput } from '../../lab/cart-view.js';
import { AnswerBesideScreen, withCode } from '../../lab/panels/parts.js';
import { Source } from '../../lab/source/source.js';
import { nameAction } from '../../lab/step-names.js';
import { text as labText } from '../../lab/text.js';
import { excerptFor, reasonFor } from '../../lab/timeline/explain.js';
import { COUNTERS } from '../../meter/log.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { text } from './text.js';

/** Gives a function that names an event in the current language. */
export function useMarkName() {
  const t = useText(text);
  const lab = useText(labText);
  /** @param {Mark} mark */
  return ({ event }) => {
    if (event.type === 'action') return nameAction(event.action, lab);
    if (event.type === 'commit') return `${t.names.commit} ${event.counts.commits}`;
    return 'tool' in event && event.tool ? `${t.names[event.type]} · ${event.tool}` : t.names[event.type];
  };
}

/** @param {{ mark: Mark, settings?: Settings, strict?: boolean, onPick(column: number): void }} props */
export function Details({ mark, settings, strict, onPick }) {
  const t = useText(text);
  const lab = useText(labText);
  const nameOf = useMarkName();
  const { event, cause, screen } = mark;
  const excerpt = settings && excerptFor(mark, settings);
  const call = event.type === 'call' ? mark : event.type === 'result' && mark.start;

  return html`<div className="details" tabIndex="0">
    <div className="story">
      <p><b data-picked=${event.type}>${nameOf(mark)}</b> <small>${event.time.toFixed(1)} ms</small></p>
      <p>${withCode(t.reasons[reasonFor(mark, strict)])}</p>
      ${'reason' in event && html`<p className="bad"><code>${event.reason}</code></p>`}
      ${cause && html`<p>${t.causedBy} <button type="button" onClick=${() => onPick(cause.column)}>${nameOf(cause)}</button></p>`}
      ${call && html`<${CallDetails} call=${call} />`}
      <dl className="moment">
        ${COUNTERS.map((name) => html`<div key=${name}><dt>${lab.shortCounters[name]}</dt><dd>${event.counts[name]}</dd></div>`)}
        ${screen && html`<div><dt>${t.cartThen}</dt><dd>${lab.cart(screen)}</dd></div>`}
      </dl>
    </div>
    ${excerpt && html`<${Source} excerpt=${excerpt} />`}
  </div>`;
}

/** @param {{ call: Mark }} props */
function CallDetails({ call: { event, closure, end } }) {
  const t = useText(text);
  const output = end?.event.type === 'result' ? end.event.output : undefined;
  const answer = cartInResult(parseOutput(output ?? ''));
  // A call that changes the cart answers before React commits, so compare only a reader with the screen.
  const screen = event.type === 'call' && event.tool.startsWith('get_') ? closure?.screen : undefined;
  const isWrong = answer && screen && !isSameCart(answer, screen);

  return html`<div className="story" data-status=${isWrong ? 'mismatch' : undefined}>
    ${closure && html`<p className=${closure.render < closure.latestRender ? 'bad' : undefined}>${t.answeredBy(closure.render, closure.latestRender)}</p>`}
    ${
      answer && screen
        ? html`<${AnswerBesideScreen} answer=${answer} screen=${screen} />`
        : html`<pre tabIndex="0">${Object(event).input} → ${output ?? '…'}</pre>`
    }
  </div>`;
}
