'use client';
/** @import { ConfirmationGate } from '../core/types.ts' */
/** @import { UseRelaySessionOptions, UseRelaySessionResult } from './types.ts' */
import { useContext, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { createConfirmationGate } from '../core/gate.js';
import { createRelaySession } from '../core/relay/session.js';
import { DISCONNECTED } from '../core/relay/state.js';
import { useGateQueue } from '../dialogs/confirm/use-gate-queue.js';
import { RegistryContext } from './provider.js';

/**
 * Returns a copy of the session whose `pendingConfirmation` is a getter, which reports each read by the app.
 * @param {UseRelaySessionResult} session
 * @param {() => void} onRead
 * @returns {UseRelaySessionResult}
 */
function watchReads(session, onRead) {
  let isInspected = false;
  const watched = {
    ...session,
    get pendingConfirmation() {
      if (!isInspected) onRead();
      isInspected = false;
      return session.pendingConfirmation;
    },
  };
  // React's development build reads every field of a changed prop, to describe it in a profile. That shows no prompt.
  // Like other inspectors, and unlike an app, it first asks what kind of object this is.
  return Object.defineProperty(watched, Symbol.toStringTag, {
    get() {
      isInspected = true;
      queueMicrotask(() => (isInspected = false));
    },
  });
}

/**
 * The app counts as showing prompts once it has read `pendingConfirmation` of the latest session. Each prompt makes a
 * new session, so the provider's dialog takes over if the app's own has gone.
 * @param {UseRelaySessionResult} session
 * @param {ConfirmationGate} gate
 */
function useWatchedSession(session, gate) {
  const reader = useMemo(() => {
    let hasRead = false;
    let isCurrent = false;
    /** @type {(() => void) | undefined} */
    let unsubscribe;
    function subscribeIfRead() {
      if (hasRead && isCurrent) unsubscribe ??= gate.subscribe(() => {});
    }
    return {
      watched: watchReads(session, () => {
        hasRead = true;
        subscribeIfRead();
      }),
      start() {
        isCurrent = true;
        subscribeIfRead();
        return () => {
          isCurrent = false;
          unsubscribe?.();
          unsubscribe = undefined;
        };
      },
    };
  }, [session, gate]);
  useEffect(() => reader.start(), [reader]);
  return reader.watched;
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
  const { connect, disconnect, takeCalls } = session;
  const result = useMemo(
    () => ({ ...state, ...queue, connect, disconnect, takeCalls }),
    [state, queue, connect, disconnect, takeCalls],
  );
  return useWatchedSession(result, gate);
}
