'use client';
/** @import { KeyboardEvent } from 'react' */
import { useEffect, useState } from 'react';

/** A prompt ignores clicks for this long after it opens, because they were meant for what was there before. */
const ARMING_MS = 500;
/** A prompt ignores input until typing has paused for this long, or a space or Enter would press its button. */
const TYPING_PAUSE_MS = 1000;

const EDITING_KEYS = ['Backspace', 'Delete', 'Dead', 'Process'];

/**
 * Tells whether a prompt is armed, which means that it accepts an answer.
 * It is armed once it has been visible for a moment in which nobody typed.
 * @param {boolean} interruptsTyping True if the prompt took the focus from a text field.
 */
export function useArming(interruptsTyping) {
  // The wait is an object, so that setting it again restarts the timer even if its length is the same.
  const [wait, setWait] = useState({ ms: interruptsTyping ? TYPING_PAUSE_MS : ARMING_MS });
  const isArmed = wait.ms === 0;

  useEffect(() => {
    if (wait.ms === 0) return;
    const timer = setTimeout(() => setWait({ ms: 0 }), wait.ms);
    return () => clearTimeout(timer);
  }, [wait]);

  useEffect(() => {
    const waitAgain = () => setWait({ ms: ARMING_MS });
    document.addEventListener('visibilitychange', waitAgain);
    return () => document.removeEventListener('visibilitychange', waitAgain);
  }, []);

  /** @param {KeyboardEvent} event */
  function ignoreTyping(event) {
    const { key, repeat, ctrlKey, metaKey } = event;
    const pressesButton = key === 'Enter' || key === ' ';
    const editsText = (key.length === 1 || EDITING_KEYS.includes(key)) && !ctrlKey && !metaKey;
    const isTyping = pressesButton ? repeat || !isArmed : editsText;
    if (!isTyping) return;
    event.preventDefault();
    setWait({ ms: TYPING_PAUSE_MS });
  }

  return { isArmed, ignoreTyping };
}
