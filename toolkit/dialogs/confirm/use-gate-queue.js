'use client';
/** @import { PendingCallPrompt, Prompts } from '../../core/types.ts' */
import { useMemo, useSyncExternalStore } from 'react';

/** @type {never[]} */
const NO_PROMPTS = [];

/**
 * `approve` and `deny` answer only the prompt that this render showed, so a late click can't answer the next one.
 * @param {Prompts} gate
 * @param {Prompts['subscribe']} subscribe The gate's `subscribe`, or its `watch`.
 */
export function useGateQueue(gate, subscribe) {
  /** @type {readonly PendingCallPrompt[]} */
  const queue = useSyncExternalStore(subscribe, gate.getQueue, () => NO_PROMPTS);
  return useMemo(() => {
    const [first] = queue;
    return {
      pendingConfirmation: first ?? null,
      /** Counts `pendingConfirmation` and the mutations that wait behind it. It is 0 while there is no prompt. */
      pendingQueueLength: first ? gate.count() : 0,
      approve() {
        if (first) gate.approve(first.callId);
      },
      deny() {
        if (first) gate.deny(first.callId);
      },
    };
  }, [gate, queue]);
}
