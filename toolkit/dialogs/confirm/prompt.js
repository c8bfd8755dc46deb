'use client';
// One call's dialog: what it shows, and its buttons.
/** @import { RefObject } from 'react' */
/** @import { PendingCallPrompt } from '../../core/types.ts' */
/** @import { PromptText } from './text.js' */
/** @import { OutOfSight } from './use-out-of-sight.js' */
import { Fragment, useCallback, useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { html } from '../../../common/ui/html.js';
import { Button, pressButton } from './button.js';
import { reveal } from './invisible.js';
import { adoptStyles, copyTheme } from './styles.js';
import { showTopmost } from './topmost.js';
import { useAnswerGuard } from './use-answer-guard.js';
import { useOutOfSight } from './use-out-of-sight.js';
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
 * @param {object} props
 * @param {number} props.pendingQueueLength
 * @param {() => void} props.approve
 * @param {() => void} props.deny
 * @param {PendingCallPrompt} props.prompt
 * @param {PromptText} props.text
 */
export function Prompt({ pendingQueueLength, approve, deny, prompt, text }) {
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
  const { isArmed, isGuarding, waitAgain, onApprove, onDeny, onKey } = useAnswerGuard({
    approve: () => (hasSeenEnd ? approve() : scrollOn()),
    deny,
    focusDeny,
  });

  /** @param {Event} event */
  function onEvent(event) {
    if (event instanceof MouseEvent && event.type === 'click') pressButton(event);
    if (event instanceof KeyboardEvent) onKey(event);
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
