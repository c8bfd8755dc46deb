'use client';
// One call's dialog: what it shows, and which input counts as an answer.
/** @import { RefObject } from 'react' */
/** @import { PendingCallPrompt } from '../../core/types.ts' */
/** @import { PromptText } from './text.js' */
/** @import { OutOfSight } from './use-out-of-sight.js' */
import { Fragment, useCallback, useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Button, pressButton } from './button.js';
import { html } from './html.js';
import { reveal } from './invisible.js';
import { adoptStyles, copyTheme } from './styles.js';
import { showTopmost, wouldInterruptTyping } from './topmost.js';
import { useArming } from './use-arming.js';
import { useOutOfSight } from './use-out-of-sight.js';
import { useTypingGuard } from './use-typing-guard.js';
import { FoldedText, Rows, SUMMARY_FITS } from './values.js';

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
      ${previousSummary !== summary && html`<p>${text.approvedBefore} <s><${FoldedText} value=${previousSummary} text=${text} /></s></p>`}
    </div>
  `;
}

/**
 * What the person is asked to approve.
 * @param {{ id: string, prompt: PendingCallPrompt, text: PromptText }} props
 */
function Request({ id, prompt, text }) {
  return html`
    <div className="webmcp-stack">
      <${ChangeNotice} id="${id}change" prompt=${prompt} text=${text} />
      <p className="webmcp-summary">
        <${FoldedText} id="${id}summary" value=${String(prompt.summary)} fits=${SUMMARY_FITS} text=${text} />
      </p>
      <p className="webmcp-note">${text.tool} <code>${reveal(prompt.toolName)}</code></p>
      <div className="webmcp-arguments" role="group" aria-label=${text.arguments}>
        <${Rows} value=${prompt.argsPreview ?? {}} text=${text} />
      </div>
    </div>
  `;
}

/**
 * Names the fields that don't fit, and scrolls to them.
 * @param {OutOfSight & { id: string, onPress: () => void, text: PromptText }} props
 */
function OutOfSightNotice({ isBelow, count, names, id, onPress, text }) {
  return html`
    <${Button} id=${id} className="webmcp-out-of-sight" data-below=${isBelow} onPress=${onPress}>
      <b>${isBelow ? text.moreBelow(count) : text.moreAbove(count)}</b> <bdi>${names.slice(0, 20).join(', ')}</bdi>
    <//>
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
 * It ignores input that was meant for something else, so that only a call that was seen is answered.
 * @param {PromptProps & { replacesAnother: boolean }} props
 */
export function Prompt({ pendingQueueLength, approve, deny, prompt, text, replacesAnother }) {
  const id = useId();
  /** @type {RefObject<HTMLDialogElement | null>} */
  const dialog = useRef(null);
  /** @type {RefObject<HTMLElement | null>} */
  const anchorInApp = useRef(null);
  /** @type {RefObject<HTMLElement | null>} */
  const scrollArea = useRef(null);
  const focusDeny = useCallback(() => {
    /** @type {HTMLElement | null | undefined} */ (dialog.current?.querySelector('[data-answer=deny]'))?.focus();
  }, []);
  const [interruptsTyping] = useState(wouldInterruptTyping);
  const { isArmed, waitAgain, ignoreTyping } = useArming(interruptsTyping && !replacesAnother, focusDeny);
  const { isGuarding, guardApprove } = useTypingGuard(interruptsTyping, onApprove);

  /** @param {UIEvent} event Its `detail` is 2 for the second half of a double click. */
  const isDeliberate = ({ isTrusted, detail }) => isTrusted && isArmed && detail < 2;

  /** @param {UIEvent} event */
  function onApprove(event) {
    if (!isDeliberate(event)) return;
    if (hasSeenEnd) approve();
    else scrollOn();
  }

  /** @param {UIEvent} event A script may deny a call at any time, though it can never approve one. */
  function onDeny(event) {
    if (isDeliberate(event) || !event.isTrusted) deny();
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
    if (event instanceof MouseEvent && event.type === 'click') pressButton(event);
    if (event instanceof KeyboardEvent) guardApprove(event);
    if (event instanceof KeyboardEvent && event.type === 'keydown') onKeyDown(event);
    // A phone's back gesture closes the dialog. Bringing it back on top fires `close` too, but leaves it open.
    if (event.type === 'close' && !dialog.current?.open) deny();
  }

  const latestOnEvent = useRef(onEvent);
  useLayoutEffect(() => {
    latestOnEvent.current = onEvent;
  });
  useLayoutEffect(() => {
    if (!dialog.current || !anchorInApp.current) return;
    adoptStyles(dialog.current);
    copyTheme(anchorInApp.current, dialog.current);
    function onShow() {
      focusDeny();
      waitAgain();
    }
    return showTopmost(dialog.current, { onShow, onEvent: (event) => latestOnEvent.current(event) });
  }, [focusDeny, waitAgain]);
  const { outOfSight, hasSeenEnd, scrollOn } = useOutOfSight(scrollArea);

  // The rows may be many, and every key and every scroll renders this component.
  const request = useMemo(() => html`<${Request} id=${id} prompt=${prompt} text=${text} />`, [id, prompt, text]);
  const advice = [outOfSight && !hasSeenEnd && text.scrollFirst, isGuarding && text.approveByKeyboard].filter(Boolean);
  const content = html`
    <dialog ref=${dialog} className="webmcp webmcp-dialog" role="alertdialog"
      aria-labelledby="${id}title" aria-describedby="${id}change ${id}summary">
      <h2 id="${id}title">${text.confirmTitle}</h2>
      <div ref=${scrollArea} className="webmcp-request" tabIndex="0">${request}</div>
      ${outOfSight && html`<${OutOfSightNotice} ...${outOfSight} id="${id}unseen" onPress=${scrollOn} text=${text} />`}
      ${advice.length > 0 && html`<p id="${id}advice" className="webmcp-note">${advice.join(' ')}</p>`}
      <div className="webmcp-row">
        <p className="webmcp-note">
          <${Countdown} expiresAt=${prompt.expiresAt} text=${text} />
          <span role="status">${pendingQueueLength > 1 && ` · ${text.moreWaiting(pendingQueueLength - 1)}`}</span>
        </p>
        <${Button} className="webmcp-button" data-answer="deny" aria-disabled=${!isArmed} onPress=${onDeny}>${text.deny}<//>
        <${Button} className="webmcp-button" data-answer="approve" data-primary aria-disabled=${!isArmed || !hasSeenEnd}
          aria-describedby="${id}unseen ${id}advice" onPress=${onApprove}>${text.approve}<//>
      </div>
    </dialog>
  `;
  return html`<${Fragment}><span hidden ref=${anchorInApp} />${createPortal(content, document.body)}<//>`;
}
