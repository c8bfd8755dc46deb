'use client';
/** @import { KeyboardEvent, MouseEvent, ReactNode } from 'react' */
/** @import { PendingCallPrompt } from '../core/types.ts' */
/** @import { PromptText } from './text.js' */
import { useEffect, useId, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { createEmitter } from '../core/emitter.js';
import { html } from './html.js';
import { Modal } from './modal.js';
import { PROMPT_ENGLISH } from './text.js';
import { useArming } from './use-arming.js';

/** Shows invisible and text-reordering characters as escapes, so that the person sees the real arguments. */
const reveal = (/** @type {string} */ text) =>
  text.replace(
    /[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );

/** @param {{ expiresAt: string, text: PromptText }} props */
function Countdown({ expiresAt, text }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return html`<span role="timer">${text.expiresIn(Math.max(0, Math.ceil((Date.parse(expiresAt) - now) / 1000)))}</span>`;
}

/**
 * @typedef {object} PromptProps
 * @property {number} pendingQueueLength
 * @property {() => void} approve
 * @property {() => void} deny
 * @property {PendingCallPrompt} prompt
 * @property {PromptText} text
 */

/**
 * One call's dialog. It ignores input that was meant for something else, so that only a call that was seen is answered.
 * @param {PromptProps & { interruptsTyping: boolean, replacesAnother: boolean }} props
 */
function Prompt({ pendingQueueLength, approve, deny, prompt, text, interruptsTyping, replacesAnother }) {
  const id = useId();
  const { isArmed, ignoreTyping } = useArming(interruptsTyping);

  /** @param {MouseEvent} click `detail` is 2 for the second half of a double click. */
  const isDeliberate = (click) => isArmed && click.detail < 2;
  // A script may deny a call at any time, but it can never approve one.
  /** @param {MouseEvent} click */
  const onDeny = (click) => (!click.isTrusted || isDeliberate(click)) && deny();
  /** @param {MouseEvent} click */
  const onApprove = (click) => click.isTrusted && isDeliberate(click) && approve();

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== 'Escape') return ignoreTyping(event);
    // Escape closes the dialog, which denies the call. Ignore one that was meant for a field or an earlier prompt.
    const isStray = event.repeat || (!isArmed && (interruptsTyping || replacesAnother));
    if (isStray) event.preventDefault();
  }

  return html`
    <${Modal} role="alertdialog" onDismiss=${deny} onKeyDown=${onKeyDown}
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
        <button type="button" className="webmcp-button" data-autofocus aria-disabled=${!isArmed} onClick=${onDeny}>${text.deny}</button>
        <button type="button" className="webmcp-button" data-primary aria-disabled=${!isArmed} onClick=${onApprove}>${text.approve}</button>
      </div>
    <//>
  `;
}

/**
 * Stays mounted from the first prompt until the queue is empty, so it can tell each prompt whether it
 * interrupted typing or replaced another prompt.
 * @param {PromptProps} props
 */
function PromptSeries(props) {
  const { callId } = props.prompt;
  const [firstCallId] = useState(callId);
  const [wasInTextField] = useState(() => Boolean(globalThis.document?.activeElement?.matches(':read-write')));
  const isFirst = callId === firstCallId;
  // The key gives each call a dialog of its own, with the focus back on Deny.
  return html`<${Prompt} key=${callId} ...${props} interruptsTyping=${isFirst && wasInTextField} replacesAnother=${!isFirst} />`;
}

/**
 * The mounted dialogs that have a prompt, oldest first.
 * @type {object[]}
 */
let dialogsWithPrompt = [];
const { subscribe, emit } = createEmitter();

/**
 * Of all the dialogs on the page that have a prompt, only the oldest shows it.
 * @param {boolean} hasPrompt
 */
function useIsShown(hasPrompt) {
  const [id] = useState({});
  useLayoutEffect(() => {
    if (!hasPrompt) return;
    dialogsWithPrompt = [...dialogsWithPrompt, id];
    emit();
    return () => {
      dialogsWithPrompt = dialogsWithPrompt.filter((other) => other !== id);
      emit();
    };
  }, [id, hasPrompt]);
  return useSyncExternalStore(
    subscribe,
    () => dialogsWithPrompt[0] === id,
    () => false,
  );
}

/**
 * Asks about the oldest waiting call. Escape denies it.
 * @param {object} props
 * @param {PendingCallPrompt | null} props.pendingConfirmation
 * @param {number} props.pendingQueueLength Counts `pendingConfirmation` too.
 * @param {() => void} props.approve
 * @param {() => void} props.deny
 * @param {Partial<PromptText>} [props.text]
 * @returns {ReactNode}
 */
export function PromptDialog({ pendingConfirmation: prompt, text, ...queue }) {
  const isShown = useIsShown(Boolean(prompt));
  if (!prompt || !isShown) return null;
  return html`<${PromptSeries} ...${queue} prompt=${prompt} text=${{ ...PROMPT_ENGLISH, ...text }} />`;
}
