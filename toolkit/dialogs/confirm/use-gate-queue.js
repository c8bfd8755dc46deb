'use client';
/** @import { ConfirmationGate, PendingCallPrompt } from '../../core/types.ts' */
import { useMemo, useSyncExternalStore } from 'react';

/** @type {never[]} */
const NO_PROMPTS = [];

/**
 * `approve` and `deny` answer only the prompt that this render showed, so a late click can't answer the next one.
 * @param {ConfirmationGate} gate
 * @param {ConfirmationGate['subscribe']} subscribe The gate's `subscribe`, or its `watch`.
 */
export function useGateQueue(gate, subscribe) {
  /** @type {readonly PendingCallPrompt[]} */
  const queue = useSyncExternalStore(subscribe, gate.getQueue, () => NO_PROMPTS);
  return useMemo(() => {
    const [first] = queue;
    return {
      pendingConfirmation: first ?? null,
      /** Counts `pendingConfirmation` too. */
      pendingQueueLength: queue.length,
      approve() {
        if (first) gate.approve(first.callId);
      },
      deny() {
        if (first) gate.deny(first.callId);
      },
    };
  }, [gate, queue]);
}
