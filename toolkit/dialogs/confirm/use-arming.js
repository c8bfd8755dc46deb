'use client';
import { useEffect, useState } from 'react';

/** A prompt ignores clicks for this long after it opens, because they were meant for what was there before. */
const ARMING_MS = 500;
/** A prompt ignores input until typing has paused for this long, or a space or Enter would press its button. */
const TYPING_PAUSE_MS = 1000;

const EDITING_KEYS = ['Backspace', 'Delete', 'Dead', 'Process'];

/** @param {KeyboardEvent} event */
export const pressesButton = ({ key }) => key === 'Enter' || key === ' ';

/** @param {KeyboardEvent} event */
export function editsText(event) {
  const { key, ctrlKey, metaKey } = event;
  return !pressesButton(event) && (key.length === 1 || EDITING_KEYS.includes(key)) && !ctrlKey && !metaKey;
}

/**
 * Tells whether a prompt is armed, which means that it accepts an answer.
 * It is armed once it has been visible for a moment in which nobody typed.
 * @param {boolean} interruptsTyping True if the prompt took the focus from somebody who may be typing.
 * @param {() => void} focusDeny
 */
export function useArming(interruptsTyping, focusDeny) {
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

  /** @param {KeyboardEvent} event */
  function ignoreTyping(event) {
    const { key, repeat } = event;
    const leavesField = key === 'Tab' && wait.ms === TYPING_PAUSE_MS;
    if (!editsText(event) && !leavesField && !(pressesButton(event) && (repeat || !isArmed))) return;
    if (!leavesField) event.preventDefault();
    if (editsText(event)) focusDeny();
    setWait({ ms: TYPING_PAUSE_MS, lastKey: key });
  }

  return { isArmed, waitAgain, ignoreTyping };
}
