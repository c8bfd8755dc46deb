// A tab's link to a relay. It decides when to pair, connect, disconnect and retry.
/** @import { ToolSource } from '../types.ts' */
/** @import { Pairing } from './pairing.js' */
/** @import { RelayOffer, RelayProblem, RelaySession, RelaySessionOptions } from './types.ts' */
import { createConfirmationGate } from '../gate.js';
import { tryHost } from '../host.js';
import { createBackoff } from './backoff.js';
import { openConnection } from './connection.js';
import { diagnose, parseRelayUrl, requestPairing } from './pairing.js';
import { openPairingStore } from './pairing-store.js';
import { createRelayState } from './state.js';
import { CLOSE } from './wire.js';

/** @param {RelayProblem | null} problem */
const isOutage = (problem) => problem?.code === 'unreachable' || problem?.code === 'blocked';

/**
 * Offers a source's tools to MCP clients through a relay. A call of a mutation waits in `gate` for a person.
 * Creating a session has no side effect: nothing happens until `start` is called.
 * @param {RelaySessionOptions} options
 * @returns {RelaySession}
 */
export function createRelaySession({ relayBaseUrl, storageKey, autoPair = true, ...firstOffer }) {
  const state = createRelayState();
  const { subscribe, getState, update, updateAsOffline } = state;
  const backoff = createBackoff();
  const ownGate = createConfirmationGate();
  /** The relay sends calls to the tab with the latest `opened_at`. */
  const tab = { tab_id: Math.random().toString(36).slice(2), opened_at: Date.now() };
  let mayPair = autoPair;
  /** @type {Partial<RelayOffer>} */
  let offer = firstOffer;
  /** @type {ToolSource} The offer's source, behind the gate. */
  let guarded;
  let stopWatchingSource = () => {};
  /** @type {AbortController | undefined} Undefined unless the session has been started. */
  let lifetime;
  /** @type {ReturnType<typeof openPairingStore> | undefined} */
  let store;
  /** Aborts the current connection attempt, its socket and its retry timer. */
  let attempt = new AbortController();
  /** @type {ReturnType<typeof openConnection> | undefined} */
  let connection;

  // A registry's own gate is preferred to a new one, so that the browser's agent and the relay share one queue.
  const currentGate = () => offer.gate ?? offer.source?.gate ?? ownGate;

  function watchSource() {
    if (!offer.source)
      throw new Error('A relay session needs tools. Pass a `source`, such as a registry or pageTools().');
    guarded = currentGate().guard(offer.source, offer);
    stopWatchingSource();
    stopWatchingSource = guarded.subscribe(() => connection?.advertise());
    connection?.advertise();
  }

  /**
   * Ends the current attempt, and returns the signal of the next.
   * @param {Parameters<typeof update>[0]} [change]
   */
  function hangUp(change) {
    if (getState().status !== 'reconnecting') backoff.reset();
    attempt.abort();
    attempt = new AbortController();
    connection = undefined;
    const { signal } = attempt;
    updateAsOffline({ status: 'reconnecting', ...change });
    return signal;
  }

  /** @param {RelayProblem | null} problem */
  function stopTrying(problem) {
    hangUp({ status: 'disconnected', problem, connectionToken: null, stdioCommand: null });
  }

  /** @param {RelayProblem | null | Promise<RelayProblem | null>} cause */
  async function retryLater(cause) {
    const signal = hangUp();
    const problem = await cause;
    if (signal.aborted) return;
    backoff.schedule(tryNow, signal, problem?.code === 'refused');
    update({ problem });
  }

  async function tryNow() {
    const { status, problem, connectionToken, relayUrl: url } = getState();
    const pairings = store;
    if (!url || !pairings) return;
    pairings.resumeRevoking();
    if (!pairings.get() && !mayPair) return stopTrying(connectionToken ? { code: 'ended' } : null);

    const signal = hangUp({ problem: status === 'reconnecting' ? problem : null });
    // Chromium delays each new WebSocket by up to 5 s once many have failed,
    // so during an outage the relay is probed with plain HTTP requests.
    const outage = isOutage(problem) ? await diagnose(url) : null;
    if (signal.aborted) return;
    if (isOutage(outage)) return retryLater(outage);

    const made = !pairings.get() && mayPair ? await requestPairing(url) : {};
    // The new pairing isn't needed if this attempt was aborted, or if another tab has paired meanwhile.
    if (made.pairing && (signal.aborted || pairings.get())) pairings.revoke(made.pairing);
    else if (made.pairing) pairings.set(made.pairing);
    if (signal.aborted) return;
    const pairing = pairings.get();
    if (!pairing) return retryLater(made.problem ?? null);

    // Listing the tools fetches what their calls need. The relay may come back only after that has become impossible.
    if (connectionToken !== pairing.connection_token) tryHost(() => guarded.list());
    connection = openConnection({
      url,
      pairing,
      tab,
      getOffer: () => ({ source: guarded, title: offer.title }),
      state,
      signal,
      onProblem: retryLater,
      onClose: (event) => onClose(event, url, pairing),
    });
    update({ connectionToken: pairing.connection_token });
  }

  /** @type {(event: CloseEvent, url: string, pairing: Pairing) => unknown} */
  function onClose({ code, reason }, url, pairing) {
    if (code === CLOSE.unknownPairing || code === CLOSE.pairingEnded) {
      store?.forget(pairing);
      if (code === CLOSE.pairingEnded || !mayPair) return stopTrying({ code: 'ended' });
      update({ connectionToken: null });
      return retryLater(null);
    }
    if (code === CLOSE.tooLarge) return retryLater({ code: 'refused', detail: 'The tool list is too large.' });
    if (code === CLOSE.refused) return retryLater({ code: 'refused', detail: reason });
    if (getState().status !== 'reconnecting') return retryLater(null);
    retryLater(diagnose(url).then((problem) => problem ?? { code: 'unreachable' }));
  }

  /**
   * A frozen page, such as one in the back/forward cache, can't answer, yet the browser leaves its socket open.
   * So the tab hangs up before it freezes, and connects again when it wakes.
   * @param {Event} event
   */
  function onFreeze({ type }) {
    if (getState().status === 'disconnected') return;
    if (type === 'pagehide') connection?.send({ type: 'navigation', state: 'unloading' });
    const signal = hangUp();
    window.addEventListener('pageshow', tryNow, { signal });
    document.addEventListener('resume', tryNow, { signal });
  }

  /** @param {PageTransitionEvent} event */
  function onShow({ persisted }) {
    // A page that the user has gone back to counts as the newest tab, just as a reloaded page does.
    if (persisted) tab.opened_at = Date.now();
  }

  function stop() {
    if (!lifetime) return;
    lifetime.abort();
    lifetime = undefined;
    store = undefined;
    stopWatchingSource();
    stopTrying(null);
  }

  return {
    subscribe,
    getState,
    get gate() {
      return currentGate();
    },

    start() {
      if (lifetime) return stop;
      watchSource();
      lifetime = new AbortController();
      const { signal } = lifetime;
      const url = parseRelayUrl(relayBaseUrl);
      if (url) store = openPairingStore(storageKey, url, signal, (revocationPending) => update({ revocationPending }));
      update({ relayUrl: url, problem: url ? null : { code: 'address', detail: relayBaseUrl } });
      window.addEventListener('pagehide', onFreeze, { signal });
      document.addEventListener('freeze', onFreeze, { signal });
      window.addEventListener('pageshow', onShow, { signal });
      // StrictMode starts, stops and starts again within one task. Waiting for a microtask makes that one attempt.
      const first = attempt.signal;
      queueMicrotask(() => first.aborted || tryNow());
      return stop;
    },

    serve(next) {
      offer = next;
      if (lifetime) watchSource();
    },

    connect() {
      mayPair = true;
      backoff.reset();
      const { status } = getState();
      if (status === 'disconnected' || status === 'reconnecting') tryNow();
    },

    takeCalls() {
      if (!getState().standby) return;
      tab.opened_at = Date.now();
      tryNow();
    },

    disconnect() {
      const pairing = connection?.pairing ?? store?.get();
      if (pairing) store?.revoke(pairing);
      mayPair = false;
      stopTrying(null);
    },
  };
}
