'use client';
import { useState } from 'react';
import { focusedElement } from './app-focus.js';
import { editsText, pressesButton } from './use-arming.js';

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
 * Keeps a person who was typing from approving with keys that were meant for the app, however long they paused.
 * Once such a person presses a key in the prompt, Enter and Space no longer press Approve, and Alt+Enter does.
 * A click is not a key, and neither is a screen reader's command to press a button, so both work as ever.
 * @param {boolean} interruptsTyping
 * @param {(event: KeyboardEvent) => void} approve
 */
export function useTypingGuard(interruptsTyping, approve) {
  const [mayBeTypist] = useState(() => interruptsTyping || mayHaveTyped());
  const [isGuarding, setIsGuarding] = useState(false);

  /** @param {KeyboardEvent} event Any key event, since Space presses a button only when it is released. */
  function guardApprove(event) {
    const { type, target, key, altKey, ctrlKey, shiftKey, repeat } = event;
    const isOnApprove = target instanceof Element && target.matches('[data-answer=approve]');
    if (type === 'keydown' && (editsText(event) || (mayBeTypist && !isOnApprove))) setIsGuarding(true);
    if (!isGuarding || !isOnApprove || !pressesButton(event)) return;
    event.preventDefault();
    if (type === 'keydown' && key === 'Enter' && altKey && !ctrlKey && !shiftKey && !repeat) approve(event);
  }

  return { isGuarding, guardApprove };
}
