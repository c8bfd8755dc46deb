'use client';
/** @import { ReactNode } from 'react' */
/** @import { UseRelaySessionResult } from '../../react/types.ts' */
/** @import { ConnectText } from './text.js' */
import { createElement } from 'react';
import { PromptDialog } from '../confirm/dialog.js';

/**
 * Asks about the oldest waiting call, in place of the provider's dialog. Escape denies the call.
 * @param {object} props
 * @param {Pick<UseRelaySessionResult, 'pendingConfirmation' | 'pendingQueueLength' | 'approve' | 'deny'>} props.session
 *   The result of `useRelaySession` or of `useConfirmationQueue`.
 * @param {Partial<ConnectText>} [props.text]
 * @returns {ReactNode}
 */
export function ConfirmationDialog({ session: { pendingConfirmation, pendingQueueLength, approve, deny }, text }) {
  return createElement(PromptDialog, { pendingConfirmation, pendingQueueLength, approve, deny, text });
}
