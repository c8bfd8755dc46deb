/** @import { PropsWithChildren, ReactNode } from 'react' */
/** @import { Turn } from '../agent.js' */
/** @import { Lab } from '../lab.js' */
/** @import { CartView } from '../cart-view.js' */
import { memo, useLayoutEffect, useRef, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Button } from '../../common/ui/parts.js';
import { useLog } from '../../devtools/inspector/use-log.js';
import { describe } from '../../devtools/meter/describe.js';
import { text } from '../text.js';

/**
 * @param {Turn} turn
 * @param {typeof text.en} t
 */
export function summarizeTurn({ tool, status, result, cart }, t) {
  if (status === 'failed') return `${t.status.failed} ${describe(result)}`;
  if (status !== 'ok') return t.status[status];
  if (tool === null) return t.listed(result.length);
  if (cart) return t.cart(cart);
  return tool === 'quote_fare' ? t.fare(result) : describe(result);
}

/**
 * The children stand above the transcript, and the picture of the requests beneath it.
 * @param {PropsWithChildren<{ lab: Lab, picture: ReactNode }>} props
 */
export function AgentPanel({ lab, picture, children }) {
  const t = useText(text);
  const { agent } = lab;
  const { turns, scriptRunning } = agent.useState();
  const isBusy = scriptRunning || turns.some(({ status }) => status === 'running');

  return html`<section className="card agent" aria-labelledby="agent-title">
    <header>
      <h2 id="agent-title">${t.agent}</h2>
      <div className="row">
        <${Button} action="run-agent" className="primary" unavailable=${scriptRunning} onClick=${agent.runScript}>
          ${t.runAgent}
        <//>
        <${Button} action="reread" onClick=${() => agent.call('get_cart_items')}>${t.reread}<//>
        <${Button} action="stop-agent" unavailable=${!isBusy} onClick=${agent.stop}>${t.stop}<//>
      </div>
    </header>
    <div className="call-slot">${children}</div>
    ${turns.length === 0 ? html`<p className="muted">${t.agentIntro}</p>` : html`<${Transcript} turns=${turns} />`}
    <${WhatIsSent} lab=${lab}>${picture}<//>
  </section>`;
}

/**
 * A `<details>` that mounts its children only while it is open.
 * @param {PropsWithChildren<{ summary: ReactNode, className?: string }>} props
 */
function Folded({ summary, className, children }) {
  const [isOpen, setIsOpen] = useState(false);
  /** @param {{ currentTarget: HTMLDetailsElement }} event */
  const follow = ({ currentTarget }) => setIsOpen(currentTarget.open);
  return html`<details className=${className} onToggle=${follow}>${summary}${isOpen && children}</details>`;
}

/**
 * Counts the changes of the tool list, even while it is folded.
 * @param {PropsWithChildren<{ lab: Lab }>} props
 */
function WhatIsSent({ lab, children }) {
  const t = useText(text);
  const { log, countListChanges } = lab.useState();
  const changes = useLog(log, countListChanges);
  const summary = html`<summary>
    <span>${t.sent}</span>${' '}
    <small>${t.listChanges} <b data-list-changes=${changes}>${changes}</b></small>
  </summary>`;
  return html`<${Folded} className="sent" summary=${summary}>${children}<//>`;
}

/** @param {{ turns: Turn[] }} props */
function Transcript({ turns }) {
  const t = useText(text);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (turns.length > 0) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [turns]);
  return html`<ol className="transcript" ref=${list} tabIndex="0" aria-label=${t.transcript}>
    ${turns.map((turn) => html`<${MemoTurnWithResult} key=${turn.id} turn=${turn} />`)}
  </ol>`;
}

/** @param {PropsWithChildren<{ turn: Turn }>} props */
export function TurnLine({ turn, children }) {
  const t = useText(text);
  const { tool, input, status, cart, contradicts, isAhead } = turn;
  const difference = isAhead ? 'ahead' : 'mismatch';
  return html`<li className="turn" data-status=${contradicts ? difference : status}>
    <code className="muted">${tool ?? 'getTools'}(${Object.keys(input).length > 0 ? describe(input) : ''})</code>
    <span>${contradicts ? t[difference] : summarizeTurn(turn, t)}</span>
    ${contradicts && html`<${AnswerBesideScreen} answer=${cart} screen=${contradicts} />`}
    ${children}
  </li>`;
}

/** @param {{ turn: Turn }} props */
function TurnWithResult({ turn }) {
  const t = useText(text);
  const result = html`<${Folded} summary=${html`<summary className="label">${t.wholeResult}</summary>`}>
    <pre lang="en">${JSON.stringify(turn.result, null, 2)}</pre>
  <//>`;
  return html`<${TurnLine} turn=${turn}>${turn.status === 'ok' && result}<//>`;
}

/** A new turn leaves the earlier ones as they are, so they needn't render. */
const MemoTurnWithResult = memo(TurnWithResult);

/** @param {{ answer: CartView, screen: CartView }} props */
export function AnswerBesideScreen({ answer, screen }) {
  const t = useText(text);
  return html`<dl className="versus">
    <div><dt>${t.agentSaw}</dt><dd>${t.cart(answer)}</dd></div>
    <div><dt>${t.screenShowed}</dt><dd>${t.cart(screen)}</dd></div>
  </dl>`;
}
