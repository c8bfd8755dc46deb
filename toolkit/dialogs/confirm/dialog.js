'use client';
/** @import { ReactNode } from 'react' */
/** @import { PendingCallPrompt, Prompts } from '../../core/types.ts' */
/** @import { PromptText } from './text.js' */
import { useLayoutEffect, useMemo, useState } from 'react';
import { html } from '../../../common/ui/html.js';
import { Prompt } from './prompt.js';
import { PROMPT_ENGLISH } from './text.js';
import { useGateQueue } from './use-gate-queue.js';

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
  const words = useMemo(() => ({ ...PROMPT_ENGLISH, ...text }), [text]);
  if (!prompt || !isShown) return null;
  // The key gives each prompt a dialog of its own, with the focus back on Deny.
  return html`<${Prompt} key=${prompt.callId} ...${queue} prompt=${prompt} text=${words} />`;
}

/**
 * The provider's dialog. It uses `gate.watch`, because `gate.subscribe` would count as the app's own dialog.
 * @param {{ gate: Prompts }} props
 * @returns {ReactNode}
 */
export function GateDialog({ gate }) {
  return html`<${PromptDialog} ...${useGateQueue(gate, gate.watch)} />`;
}
