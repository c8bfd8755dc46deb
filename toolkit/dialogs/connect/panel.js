'use client';
/** @import { RefObject } from 'react' */
/** @import { UseRelaySessionResult } from '../../react/types.ts' */
/** @import { ConnectText } from './text.js' */
import { useId, useRef, useState } from 'react';
import { html } from '../../../common/ui/html.js';
import { isOnLoopback, TIMED_OUT } from '../../core/relay/pairing.js';
import { clientSetups } from './clients.js';
import { ConnectionStatus } from './status.js';

export const DEFAULT_PORT = '7331';

/**
 * @param {UseRelaySessionResult} session
 * @param {ConnectText} text
 */
function describeProblem({ problem, relayUrl }, text) {
  if (!problem) return null;
  const { code, detail = '' } = problem;
  if (code === 'address') return text.badAddress(detail);
  if (code === 'refused') return text.refused(detail);
  if (code === 'unreachable') return (detail === TIMED_OUT.detail ? text.timedOut : text.unreachable)(String(relayUrl));
  return code === 'origin' ? text.wrongOrigin(String(relayUrl)) : text[code];
}

/**
 * The command that starts a relay which this page can reach.
 * @param {string | null} relayUrl
 * @param {ConnectText} text
 */
function startCommand(relayUrl, text) {
  const port = (relayUrl && new URL(relayUrl).port) || DEFAULT_PORT;
  const flags = [port !== DEFAULT_PORT && `--port ${port}`, !isOnLoopback() && `--allow-origin ${location.origin}`];
  return text.startCommand(flags.filter(Boolean).join(' '));
}

/**
 * Code with a Copy button. Give it the code as its `key`, so that "Copied" is cleared when the code changes.
 * @param {{ code: string, text: ConnectText }} props
 */
function Snippet({ code, text }) {
  /** @type {ReturnType<typeof useState<'copied' | 'copyFailed'>>} */
  const [outcome, setOutcome] = useState();
  /** @type {RefObject<HTMLElement | null>} */
  const block = useRef(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(code);
      setOutcome('copied');
    } catch {
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setOutcome('copyFailed');
    }
  }

  return html`
    <div className="webmcp-snippet">
      <pre ref=${block} className="webmcp-code" tabIndex="0">${code}</pre>
      <button type="button" className="webmcp-button" onClick=${copy}>${text.copy}</button>
      <output className="webmcp-note">${outcome && text[outcome]}</output>
    </div>
  `;
}

/**
 * Shows nothing if there are no tools to warn about.
 * @param {{ heading: string, tools: { name: string, reason?: string }[] }} props
 */
function ToolWarning({ heading, tools }) {
  if (tools.length === 0) return null;
  const items = tools.map(
    ({ name, reason }, index) => html`<li key=${index}><code>${name}</code>${reason && `: ${reason}`}</li>`,
  );
  return html`<div className="webmcp-problem" role="alert"><p>${heading}</p><ul tabIndex="0">${items}</ul></div>`;
}

/** @param {{ setups: ReturnType<typeof clientSetups>, text: ConnectText }} props */
function ClientPicker({ setups, text }) {
  const group = useId();
  const [chosen, choose] = useState(0);
  const [wantsStdio, setWantsStdio] = useState(false);
  const { hint, code: httpCode, stdioCode, note, warning } = setups[chosen] ?? {};
  const code = (wantsStdio && stdioCode) || httpCode;
  const stdioChoice = html`
    <div className="webmcp-choices">
      <label><input type="checkbox" checked=${wantsStdio} onChange=${() => setWantsStdio(!wantsStdio)} />${text.overStdio}</label>
    </div>
  `;
  const choices = setups.map(
    ({ label }, index) => html`
      <label key=${label}>
        <input type="radio" name=${group} checked=${index === chosen} onChange=${() => choose(index)} />${label}
      </label>
    `,
  );
  return html`
    <div className="webmcp-stack">
      <fieldset className="webmcp-choices"><legend>${text.chooseClient}</legend>${choices}</fieldset>
      ${stdioCode && stdioChoice}
      <p>${hint}</p>
      <${Snippet} key=${code} code=${code} text=${text} />
      ${warning && html`<${ToolWarning} ...${warning} />`}
      ${note && html`<p className="webmcp-note">${note}</p>`}
      <p className="webmcp-note">${text.keepSecret}</p>
    </div>
  `;
}

/**
 * Shows the user's next step: start the relay, or add the page to a client.
 * @param {{ session: UseRelaySessionResult, name: string, text: ConnectText }} props
 */
export function ConnectPanel({ session, name, text }) {
  const { status, relayUrl, connectionToken: token, stdioCommand, connect, disconnect } = session;
  const { toolNames, unlisted, revocationPending } = session;
  const isLinked = status === 'ready' || status === 'connected';
  const problem = describeProblem(session, text);
  const command = startCommand(relayUrl, text);

  // The same button connects and disconnects, so that it keeps the focus. It ignores the second half of a double click.
  const isOff = status === 'disconnected';
  const label = isOff ? text.connect : token ? text.endPairing : text.stop;
  const toggle = (/** @type {{ detail: number }} */ click) => click.detail < 2 && (isOff ? connect() : disconnect());

  return html`
    <div className="webmcp webmcp-stack">
      <div className="webmcp-row">
        <${ConnectionStatus} session=${session} text=${text} />
        ${status === 'reconnecting' && problem && html`<button type="button" className="webmcp-button" onClick=${connect}>${text.retry}</button>`}
        <button type="button" className="webmcp-button" data-primary=${isOff || undefined} onClick=${toggle}>${label}</button>
      </div>
      ${problem && html`<p className="webmcp-problem" role="alert">${problem}</p>`}
      ${revocationPending && html`<p className="webmcp-problem" role="alert">${text.revocationPending}</p>`}
      <${ToolWarning} heading=${text.unlisted} tools=${unlisted} />
      ${
        isLinked && relayUrl && token
          ? html`<${ClientPicker} setups=${clientSetups({ name, relayUrl, token, stdioCommand, toolNames }, text)} text=${text} />`
          : html`<div className="webmcp-stack"><p>${text.intro}</p><${Snippet} key=${command} code=${command} text=${text} /></div>`
      }
    </div>
  `;
}
