import type { ServerContext } from '@modelcontextprotocol/server';
import type { CallState } from '../toolkit/core/relay/protocol.ts';
import { LIMITS } from './limits.ts';

const MESSAGES: Record<CallState, string> = {
  behind_prompt: "Waiting behind an earlier call that needs the user's approval.",
  awaiting_approval: 'Waiting for the user to approve the call in the page.',
  approved: 'The user has approved the call.',
  running: 'The page is working on the call.',
  awaiting_submit: 'The form is filled in. Waiting for the user to submit it in the page.',
};

/**
 * Tells a client that asked for progress what its call is waiting for, at each change and every few seconds.
 * Clients show the message, and many start their own timeout afresh. Undefined if the client didn't ask.
 */
export function reportProgress({ mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let message = MESSAGES.running;
  let count = 0;

  function notify() {
    const params = { progressToken, progress: ++count, message };
    // This fails only if the client has gone, which cancels the call anyway.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  }
  const timer = setInterval(notify, LIMITS.progressMs);

  return {
    onStatus(state: CallState) {
      message = MESSAGES[state];
      notify();
    },
    stop: () => clearInterval(timer),
  };
}
