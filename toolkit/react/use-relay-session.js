'use client';
/** @import { UseRelaySessionOptions, UseRelaySessionResult } from './types.ts' */
import { useContext, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { createConfirmationGate } from '../core/gate.js';
import { createRelaySession } from '../core/relay/session.js';
import { DISCONNECTED } from '../core/relay/state.js';
import { useGateQueue } from './hooks.js';
import { RegistryContext } from './provider.js';

/**
 * Offers the page's tools to MCP clients through a relay, while the component is mounted.
 * @param {UseRelaySessionOptions} options
 * @returns {Required<UseRelaySessionResult>}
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
  const queue = useGateQueue(gate);
  const { connect, disconnect, takeCalls } = session;
  return useMemo(
    () => ({ ...state, ...queue, connect, disconnect, takeCalls }),
    [state, queue, connect, disconnect, takeCalls],
  );
}
