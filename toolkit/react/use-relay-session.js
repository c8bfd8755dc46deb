'use client';
/** @import { ConfirmationGate } from '../core/types.ts' */
/** @import { UseRelaySessionOptions, UseRelaySessionResult } from './types.ts' */
import { useContext, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { createConfirmationGate } from '../core/gate.js';
import { createRelaySession } from '../core/relay/session.js';
import { DISCONNECTED } from '../core/relay/state.js';
import { useGateQueue } from './default-dialog.js';
import { RegistryContext } from './provider.js';

/**
 * Returns the function to call when the app reads `pendingConfirmation`. From then on the app counts as showing prompts.
 * @param {ConfirmationGate} gate
 */
function useReadsPrompts(gate) {
  const reader = useMemo(() => {
    let hasRead = false;
    let isMounted = false;
    /** @type {(() => void) | undefined} */
    let unsubscribe;
    function subscribeIfRead() {
      if (hasRead && isMounted) unsubscribe ??= gate.subscribe(() => {});
    }
    return {
      noteRead() {
        hasRead = true;
        subscribeIfRead();
      },
      mount() {
        isMounted = true;
        subscribeIfRead();
        return () => {
          isMounted = false;
          unsubscribe?.();
          unsubscribe = undefined;
        };
      },
    };
  }, [gate]);
  useEffect(() => reader.mount(), [reader]);
  return reader.noteRead;
}

/**
 * Makes `pendingConfirmation` a getter that reports each read by the app.
 * @param {UseRelaySessionResult} session
 * @param {() => void} onRead
 * @returns {UseRelaySessionResult}
 */
function watchReads(session, onRead) {
  const { pendingConfirmation } = session;
  let isInspected = false;
  return Object.defineProperties(session, {
    pendingConfirmation: {
      get() {
        if (!isInspected) onRead();
        isInspected = false;
        return pendingConfirmation;
      },
    },
    // React's development build reads every field of a changed prop, to describe it in a profile. That shows no
    // prompt. Like other inspectors, and unlike an app, it first asks what kind of object this is.
    [Symbol.toStringTag]: {
      get() {
        isInspected = true;
        queueMicrotask(() => (isInspected = false));
      },
    },
  });
}

/**
 * Offers the page's tools to MCP clients through a relay, while the component is mounted.
 * @param {UseRelaySessionOptions} options
 * @returns {UseRelaySessionResult}
 */
export function useRelaySession(options) {
  const registry = useContext(RegistryContext);
  const { relayBaseUrl, storageKey, autoPair, title, confirmationWindowSeconds, source = registry } = options;
  if (!source) {
    throw new Error('useRelaySession needs tools. Add <WebMCPProvider> above this component, or pass a `source`.');
  }

  // The provider's gate is used if there is one, so that the browser's agent and the relay share one queue.
  const [ownGate] = useState(createConfirmationGate);
  const gate = registry?.gate ?? ownGate;
  const session = useMemo(
    () => createRelaySession({ relayBaseUrl, storageKey, autoPair }),
    [relayBaseUrl, storageKey, autoPair],
  );

  useEffect(
    () => session.serve({ source, gate, title, confirmationWindowSeconds }),
    [session, gate, source, confirmationWindowSeconds, title],
  );
  useEffect(() => session.start(), [session]);

  const state = useSyncExternalStore(session.subscribe, session.getState, () => DISCONNECTED);
  const queue = useGateQueue(gate, gate.watch);
  const noteRead = useReadsPrompts(gate);
  const { connect, disconnect, takeCalls } = session;
  return useMemo(
    () => watchReads({ ...state, ...queue, connect, disconnect, takeCalls }, noteRead),
    [state, queue, connect, disconnect, takeCalls, noteRead],
  );
}
