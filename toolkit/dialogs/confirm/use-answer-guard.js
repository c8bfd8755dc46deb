'use client';
// Decides which input counts as an answer. A prompt opens unasked, so a click or a key may be meant for something else.
import { useEffect, useState } from 'react';
import { focusedElement } from './app-focus.js';
import { findInterruption } from './topmost.js';

/** A prompt ignores clicks for this long after it opens, because they were meant for what was there before. */
const ARMING_MS = 500;
/** A prompt ignores input until typing has paused for this long, or a space or Enter would press its button. */
const TYPING_PAUSE_MS = 1000;

const EDITING_KEYS = ['Backspace', 'Delete', 'Dead', 'Process'];

/** @param {KeyboardEvent} event */
const pressesButton = ({ key }) => key === 'Enter' || key === ' ';

/** @param {KeyboardEvent} event */
function editsText(event) {
  const { key, ctrlKey, metaKey } = event;
  return !pressesButton(event) && (key.length === 1 || EDITING_KEYS.includes(key)) && !ctrlKey && !metaKey;
}

/**
 * Whether the person has typed anywhere on this page. The focus can't tell, because the app may have closed their field
 * or moved the focus since. The browser has counted their edits from the start, long before this file was downloaded.
 * Where it doesn't count them, a focus that is nowhere is the only sign.
 */
function mayHaveTyped() {
  const edits = performance.eventCounts?.get?.('beforeinput');
  return edits === undefined ? !focusedElement() : edits > 0;
}

/**
 * A prompt is armed, and takes an answer, once it has been visible for a moment in which nobody typed.
 * It is guarding once a person who was typing has pressed a key in it. Enter and Space then no longer press Approve,
 * however long they pause, and Alt+Enter does. A click works as ever, and so does a screen reader's command to press.
 * @param {{ approve: () => void, deny: () => void, focusDeny: () => void }} actions
 */
export function useAnswerGuard({ approve, deny, focusDeny }) {
  const [{ interruptsTyping, replacesAnother }] = useState(findInterruption);
  const [mayBeTypist] = useState(() => interruptsTyping || mayHaveTyped());
  const [isGuarding, setIsGuarding] = useState(false);
  // The wait is an object, so that setting it again restarts the timer even if its length is the same.
  const [wait, setWait] = useState({ ms: interruptsTyping ? TYPING_PAUSE_MS : ARMING_MS, lastKey: '' });
  const isArmed = wait.ms === 0;

  useEffect(() => {
    if (wait.ms === 0) return;
    const timer = setTimeout(() => {
      // A Tab that was meant for the app's next field may have moved the focus, so it starts from Deny again.
      if (wait.lastKey && wait.lastKey !== 'Enter') focusDeny();
      setWait({ ms: 0, lastKey: '' });
    }, wait.ms);
    return () => clearTimeout(timer);
  }, [wait, focusDeny]);

  const [waitAgain] = useState(() => () => setWait((last) => ({ ...last, ms: Math.max(last.ms, ARMING_MS) })));
  useEffect(() => {
    document.addEventListener('visibilitychange', waitAgain);
    return () => document.removeEventListener('visibilitychange', waitAgain);
  }, [waitAgain]);

  /** @param {UIEvent} event Its `detail` is 2 for the second half of a double click. */
  const isDeliberate = ({ isTrusted, detail }) => isTrusted && isArmed && detail < 2;
  /** @param {UIEvent} event */
  const onApprove = (event) => isDeliberate(event) && approve();
  /** @param {UIEvent} event A script may deny a call at any time, though it can never approve one. */
  const onDeny = (event) => (isDeliberate(event) || !event.isTrusted) && deny();

  /** @param {KeyboardEvent} event */
  function ignoreTyping(event) {
    const { key, repeat } = event;
    const leavesField = key === 'Tab' && wait.ms === TYPING_PAUSE_MS;
    if (!editsText(event) && !leavesField && !(pressesButton(event) && (repeat || !isArmed))) return;
    if (!leavesField) event.preventDefault();
    if (editsText(event)) focusDeny();
    setWait({ ms: TYPING_PAUSE_MS, lastKey: key });
  }

  /** @param {KeyboardEvent} event Any key event, since Space presses a button only when it is released. */
  function onKey(event) {
    const { type, target, key, altKey, ctrlKey, shiftKey, repeat } = event;
    const isOnApprove = target instanceof Element && target.matches('[data-answer=approve]');
    const isGuarded = isGuarding && isOnApprove && pressesButton(event);
    if (isGuarded) event.preventDefault();
    if (type !== 'keydown') return;

    if (editsText(event) || (mayBeTypist && !isOnApprove)) setIsGuarding(true);
    if (isGuarded && key === 'Enter' && altKey && !ctrlKey && !shiftKey && !repeat) onApprove(event);
    if (key !== 'Escape') return ignoreTyping(event);
    // Left to the browser, one Escape can close the app's native dialog along with this one.
    event.preventDefault();
    const wasMeantForSomethingElse = repeat || (!isArmed && (interruptsTyping || replacesAnother));
    if (!wasMeantForSomethingElse) deny();
  }

  return { isArmed, isGuarding, waitAgain, onApprove, onDeny, onKey };
}
