'use client';
// The provider's own dialog. It shows the prompts of an app that shows none itself, and is downloaded for the first one.
/** @import { ConfirmationGate, PendingCallPrompt, Prompts } from '../core/types.ts' */
import { createElement, useCallback, useEffect, useMemo, useState, useSyncExternalStore } from 'react';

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

/** @param {{ gate: Prompts }} props */
function LoadedDialog({ gate }) {
  /** @type {ReturnType<typeof useState<typeof import('../confirm/dialog.js')>>} */
  const [loaded, setLoaded] = useState();
  const queue = useGateQueue(gate, gate.watch);
  useEffect(() => {
    import('../confirm/dialog.js').then(setLoaded, gate.failAll);
  }, [gate]);
  return loaded ? createElement(loaded.PromptDialog, queue) : null;
}

/** @param {{ gate: Prompts }} props */
export function DefaultDialog({ gate }) {
  const [id] = useState({});
  const subscribe = useCallback((/** @type {() => void} */ listener) => gate.addDialog(id, listener), [gate, id]);
  const isNeeded = useSyncExternalStore(
    subscribe,
    () => gate.needsDialog(id),
    () => false,
  );
  return isNeeded ? createElement(LoadedDialog, { gate }) : null;
}
