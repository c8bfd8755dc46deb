'use client';
/** @import { ReactNode, RefObject } from 'react' */
/** @import { ConfirmationGate, PendingCallPrompt } from '../../core/types.ts' */
/** @import { PromptText } from './text.js' */
import { Fragment, useCallback, useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { html } from './html.js';
import { adoptStyles, copyTheme } from './styles.js';
import { PROMPT_ENGLISH } from './text.js';
import { showTopmost } from './topmost.js';
import { isInTextField, useArming } from './use-arming.js';
import { useGateQueue } from './use-gate-queue.js';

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
 * Says why a call is asked about again. If the summary is the same, it was the arguments that changed.
 * @param {{ id: string, prompt: PendingCallPrompt, text: PromptText }} props
 */
function ChangeNotice({ id, prompt: { summary, previousSummary }, text }) {
  if (previousSummary === undefined) return null;
  return html`
    <div id=${id} className="webmcp-problem webmcp-changed">
      <p>${text.changedSinceApproval}</p>
      ${previousSummary !== summary && html`<p>${text.approvedBefore} <s>${reveal(previousSummary)}</s></p>`}
    </div>
  `;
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
  /** @type {RefObject<HTMLDialogElement | null>} */
  const dialog = useRef(null);
  /** @type {RefObject<HTMLElement | null>} */
  const placeInApp = useRef(null);
  /** @type {RefObject<HTMLElement | null>} */
  const denyButton = useRef(null);
  const focusDeny = useCallback(() => denyButton.current?.focus(), []);
  const { isArmed, waitAgain, ignoreTyping } = useArming(interruptsTyping, focusDeny);

  /** @param {MouseEvent} click */
  function onClick({ target, isTrusted, detail }) {
    const answer = target instanceof Element && target.closest('[data-answer]')?.getAttribute('data-answer');
    // `detail` is 2 for the second half of a double click.
    const isDeliberate = isArmed && detail < 2;
    // A script may deny a call at any time, but it can never approve one.
    if (answer === 'deny' && (isDeliberate || !isTrusted)) deny();
    if (answer === 'approve' && isDeliberate && isTrusted) approve();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== 'Escape') return ignoreTyping(event);
    // Left to the browser, one Escape can close the app's native dialog along with this one.
    event.preventDefault();
    const wasMeantForSomethingElse = event.repeat || (!isArmed && (interruptsTyping || replacesAnother));
    if (!wasMeantForSomethingElse) deny();
  }

  /** @param {Event} event */
  function onEvent(event) {
    if (event instanceof MouseEvent && event.type === 'click') onClick(event);
    if (event instanceof KeyboardEvent && event.type === 'keydown') onKeyDown(event);
    // A phone's back gesture closes the dialog. Bringing it back on top fires `close` too, but leaves it open.
    if (event.type === 'close' && !dialog.current?.open) deny();
  }

  const latestOnEvent = useRef(onEvent);
  useLayoutEffect(() => {
    latestOnEvent.current = onEvent;
  });
  useLayoutEffect(() => {
    if (!dialog.current || !placeInApp.current) return;
    adoptStyles(dialog.current);
    copyTheme(placeInApp.current, dialog.current);
    function onShow() {
      focusDeny();
      waitAgain();
    }
    return showTopmost(dialog.current, { onShow, onEvent: (event) => latestOnEvent.current(event) });
  }, [focusDeny, waitAgain]);

  const content = html`
    <dialog ref=${dialog} className="webmcp webmcp-dialog" role="alertdialog"
      aria-labelledby="${id}title" aria-describedby="${id}change ${id}summary">
      <h2 id="${id}title">${text.confirmTitle}</h2>
      <${ChangeNotice} id="${id}change" prompt=${prompt} text=${text} />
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
        <button ref=${denyButton} type="button" className="webmcp-button" data-answer="deny" aria-disabled=${!isArmed}>${text.deny}</button>
        <button type="button" className="webmcp-button" data-answer="approve" data-primary aria-disabled=${!isArmed}>${text.approve}</button>
      </div>
    </dialog>
  `;
  return html`<${Fragment}><span hidden ref=${placeInApp} />${createPortal(content, document.body)}<//>`;
}

/**
 * Stays mounted from the first prompt until the queue is empty, so it can tell each prompt whether it
 * interrupted typing or replaced another prompt.
 * @param {PromptProps} props
 */
function PromptSeries(props) {
  const { callId } = props.prompt;
  const [firstCallId] = useState(callId);
  const [wasInTextField] = useState(isInTextField);
  const isFirst = callId === firstCallId;
  // The key gives each prompt a dialog of its own, with the focus back on Deny.
  return html`<${Prompt} key=${callId} ...${props} interruptsTyping=${isFirst && wasInTextField} replacesAnother=${!isFirst} />`;
}

/**
 * The `setIsShown` of each mounted dialog that has a prompt, oldest first.
 * @type {Set<(isShown: boolean) => void>}
 */
const dialogsWithPrompt = new Set();
const showOldest = () => [...dialogsWithPrompt][0]?.(true);

/**
 * Of all the dialogs on the page that have a prompt, only the oldest shows it.
 * @param {boolean} hasPrompt
 */
function useIsShown(hasPrompt) {
  const [isShown, setIsShown] = useState(false);
  useLayoutEffect(() => {
    if (!hasPrompt) return;
    dialogsWithPrompt.add(setIsShown);
    showOldest();
    return () => {
      dialogsWithPrompt.delete(setIsShown);
      setIsShown(false);
      showOldest();
    };
  }, [hasPrompt]);
  return isShown;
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

/**
 * The provider's dialog. It uses `gate.watch`, because `gate.subscribe` would count as the app's own dialog.
 * @param {{ gate: ConfirmationGate }} props
 * @returns {ReactNode}
 */
export function GateDialog({ gate }) {
  return html`<${PromptDialog} ...${useGateQueue(gate, gate.watch)} />`;
}
