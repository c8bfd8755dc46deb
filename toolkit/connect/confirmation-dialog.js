'use client';
/** @import { MouseEvent, ReactNode } from 'react' */
/** @import { UseRelaySessionResult } from '../relay/types.ts' */
/** @import { ConnectText } from './text.js' */
import { useEffect, useId, useState } from 'react';
import { html } from './html.js';
import { Modal } from './modal.js';
import { ENGLISH } from './text.js';

/** Spells out characters that are invisible or reorder their neighbours, so that what shows is what would run. */
const reveal = (/** @type {string} */ text) =>
  text.replace(
    /[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );

/** @param {{ expiresAt: string, text: ConnectText }} props */
function Countdown({ expiresAt, text }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return html`<span role="timer">${text.expiresIn(Math.max(0, Math.ceil((Date.parse(expiresAt) - now) / 1000)))}</span>`;
}

/** One call's dialog can replace another's under the pointer. A click this soon was meant for the old one. */
const ARMING_MS = 500;

/** @param {{ approve(): void, label: string }} props */
function ApproveButton({ approve, label }) {
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setArmed, ARMING_MS, true);
    return () => clearTimeout(timer);
  }, []);
  /** Not a script's click, nor the second half of a double click. */
  const onClick = (/** @type {MouseEvent} */ event) => isArmed && event.isTrusted && event.detail < 2 && approve();
  return html`<button type="button" className="webmcp-button" data-primary aria-disabled=${!isArmed} onClick=${onClick}>${label}</button>`;
}

/**
 * Asks about the oldest waiting call. Escape denies it.
 * @param {object} props
 * @param {Pick<UseRelaySessionResult, 'pendingConfirmation' | 'pendingQueueLength' | 'approve' | 'deny'>} props.session
 *   The result of `useRelaySession` or of `useConfirmationQueue`.
 * @param {Partial<ConnectText>} [props.text]
 * @returns {ReactNode}
 */
export function ConfirmationDialog({ session, text: given }) {
  const id = useId();
  const { pendingConfirmation: prompt, pendingQueueLength, approve, deny } = session;
  if (!prompt) return null;
  const text = { ...ENGLISH, ...given };

  // The key gives each call a dialog of its own, with the focus back on Deny.
  return html`
    <${Modal} key=${prompt.callId} role="alertdialog" onDismiss=${deny}
      aria-labelledby="${id}title" aria-describedby="${id}summary">
      <h2 id="${id}title">${text.confirmTitle}</h2>
      <p id="${id}summary" className="webmcp-summary" tabIndex="0">${reveal(String(prompt.summary))}</p>
      <dl>
        <dt>${text.tool}</dt>
        <dd><code>${prompt.toolName}</code></dd>
        <dt>${text.arguments}</dt>
        <dd><pre className="webmcp-code" tabIndex="0">${reveal(JSON.stringify(prompt.argsPreview, null, 2))}</pre></dd>
      </dl>
      <div className="webmcp-row">
        <p className="webmcp-note">
          <${Countdown} expiresAt=${prompt.expiresAt} text=${text} />
          <span role="status">${pendingQueueLength > 1 && ` · ${text.moreWaiting(pendingQueueLength - 1)}`}</span>
        </p>
        <button type="button" className="webmcp-button" data-autofocus onClick=${deny}>${text.deny}</button>
        <${ApproveButton} approve=${approve} label=${text.approve} />
      </div>
    <//>
  `;
}
