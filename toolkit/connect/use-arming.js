'use client';
/** @import { KeyboardEvent } from 'react' */
import { useEffect, useState } from 'react';

/** A prompt can open under the pointer, or replace another. A click this soon was meant for what was there before. */
const ARMING_MS = 500;
/** Somebody who types may not be looking, and the space bar or Enter would press the focused button. */
const TYPING_PAUSE_MS = 1000;

const EDITING_KEYS = ['Backspace', 'Delete', 'Dead', 'Process'];

/**
 * A prompt is armed, and takes an answer, once it has been visible for a moment in which nobody typed.
 * @param {boolean} interruptsTyping True if the prompt took the focus from a text field.
 */
export function useArming(interruptsTyping) {
  // Null once armed. A new object starts the wait again.
  const [wait, setWait] = useState(
    /** @type {{ ms: number } | null} */ ({ ms: interruptsTyping ? TYPING_PAUSE_MS : ARMING_MS }),
  );
  const isArmed = !wait;

  useEffect(() => {
    if (!wait) return;
    const timer = setTimeout(setWait, wait.ms, null);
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
