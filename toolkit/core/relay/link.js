// A tab's link to a relay. It decides when to pair, connect, disconnect and retry.
/** @import { ToolSource } from '../types.ts' */
/** @import { CloseCodes } from './protocol.ts' */
/** @import { Pairing } from './pairing.js' */
/** @import { RelayProblem, RelaySessionOptions } from './types.ts' */
import { tryHost } from '../host.js';
import { createBackoff } from './backoff.js';
import { openConnection } from './connection.js';
import { diagnose, parseRelayUrl, requestPairing, TIMED_OUT } from './pairing.js';
import { openPairingStore } from './pairing-store.js';
import { createRevoker } from './revoker.js';
import { createRelayState } from './state.js';

/**
 * @typedef {object} Relay
 * @property {string} url
 * @property {ReturnType<typeof openPairingStore>} store
 * @property {ReturnType<typeof createRevoker>} revoker
 */

/** @type {CloseCodes} */
const CLOSE = { refused: 1008, tooLarge: 1009, unknownPairing: 4401, pairingEnded: 4410 };

/** @param {RelayProblem | null} problem */
const isOutage = (problem) => problem?.code === 'unreachable' || problem?.code === 'blocked';

/**
 * Does nothing until `serve` has given it tools and `start` is called.
 * @param {Pick<RelaySessionOptions, 'relayBaseUrl' | 'storageKey' | 'autoPair'>} options
 */
export function createRelayLink({ relayBaseUrl, storageKey, autoPair = true }) {
  const { subscribe, getState, update, updateAsOffline, recordActivity } = createRelayState();
  const backoff = createBackoff();
  /** The relay sends calls to the tab with the latest `opened_at`. */
  const tab = { tab_id: Math.random().toString(36).slice(2), opened_at: Date.now() };
  let mayPair = autoPair;
  let isFrozen = false;
  /** @type {{ source: ToolSource, title?: string }} */
  let offer;
  /** @type {Relay | undefined} */
  let relay;
  /** Aborts the current connection attempt, its socket and its retry timer. */
  let attempt = new AbortController();
  /** @type {{ pairing: Pairing } & ReturnType<typeof openConnection> | undefined} */
  let connection;

  /** Ends the current attempt, and returns the signal of the next. */
  function hangUp() {
    attempt.abort();
    attempt = new AbortController();
    connection = undefined;
    isFrozen = false;
    return attempt.signal;
  }

  /** @param {RelayProblem | null} problem */
  function stopTrying(problem) {
    hangUp();
    updateAsOffline({ status: 'disconnected', problem, connectionToken: null, stdioCommand: null });
  }

  /** @param {RelayProblem | null | Promise<RelayProblem | null>} cause */
  async function retryLater(cause) {
    const signal = hangUp();
    updateAsOffline({ status: 'reconnecting' });
    const problem = await cause;
    if (signal.aborted) return;
    backoff.schedule(tryNow, signal, { wasRefused: problem?.code === 'refused' });
    update({ problem });
  }

  async function tryNow() {
    if (!relay) return;
    const { url, store, revoker } = relay;
    const { status, problem, connectionToken } = getState();
    revoker.resume();
    if (!store.get() && !mayPair) return stopTrying(connectionToken ? { code: 'ended' } : null);

    const signal = hangUp();
    updateAsOffline({ status: 'reconnecting', problem: status === 'reconnecting' ? problem : null });
    // Chromium delays each new WebSocket by up to 5 s once many have failed,
    // so during an outage the relay is probed with plain HTTP requests.
    const outage = isOutage(problem) ? await diagnose(url) : null;
    if (signal.aborted) return;
    if (isOutage(outage)) return retryLater(outage);

    const failure = !store.get() && mayPair ? await pair(relay, signal) : null;
    if (signal.aborted) return;
    const pairing = store.get();
    if (pairing) open(relay, pairing, signal);
    else retryLater(failure);
  }

  /**
   * Stores a new pairing, or resolves to the reason why there is none.
   * @param {Relay} relay
   * @param {AbortSignal} signal
   */
  async function pair({ url, store, revoker }, signal) {
    const { pairing, problem = null } = await requestPairing(url);
    // The new pairing isn't needed if this attempt was aborted, or if another tab has paired meanwhile.
    if (pairing && (signal.aborted || store.get())) revoker.revoke(pairing);
    else if (pairing) store.set(pairing);
    return problem;
  }

  /**
   * @param {Relay} relay
   * @param {Pairing} pairing
   * @param {AbortSignal} signal
   */
  function open({ url, store }, pairing, signal) {
    /** @param {CloseEvent} event */
    function onClose({ code, reason }) {
      if (code === CLOSE.unknownPairing || code === CLOSE.pairingEnded) {
        store.forget(pairing);
        if (code === CLOSE.pairingEnded || !mayPair) return stopTrying({ code: 'ended' });
        update({ connectionToken: null });
        return retryLater(null);
      }
      if (code === CLOSE.tooLarge) return retryLater({ code: 'refused', detail: 'The tool list is too large.' });
      if (code === CLOSE.refused) return retryLater({ code: 'refused', detail: reason });
      if (getState().status !== 'reconnecting') return retryLater(null);
      retryLater(diagnose(url).then((problem) => problem ?? { code: 'unreachable' }));
    }

    // Listing the tools fetches what their calls need. The relay may come back only after that has become impossible.
    if (getState().connectionToken !== pairing.connection_token) tryHost(() => offer.source.list());
    const opened = openConnection({
      url,
      pairing,
      tab,
      getOffer: () => offer,
      signal,
      onChange(change) {
        if (change.status) backoff.reset();
        update(change);
      },
      onActivity: recordActivity,
      onListFailure: (why) => retryLater({ code: 'refused', detail: `The page could not list its tools: ${why}` }),
      onSilence: () => retryLater(TIMED_OUT),
      onClose,
    });
    connection = { pairing, ...opened };
    update({ connectionToken: pairing.connection_token });
  }

  /**
   * A frozen page, such as one in the back/forward cache, can't answer, yet the browser leaves its socket open.
   * So the tab hangs up before it freezes, and connects again when it wakes.
   * @param {AbortSignal} signal
   */
  function hangUpWhileFrozen(signal) {
    function freeze() {
      if (getState().status === 'disconnected') return;
      hangUp();
      isFrozen = true;
      updateAsOffline({ status: 'reconnecting' });
    }
    const wake = () => isFrozen && tryNow();
    /** @param {PageTransitionEvent} event */
    function show({ persisted }) {
      // A page that the user has gone back to counts as the newest tab, just as a reloaded page does.
      if (persisted) tab.opened_at = Date.now();
      wake();
    }
    function hide() {
      connection?.reportUnloading();
      freeze();
    }
    window.addEventListener('pagehide', hide, { signal });
    window.addEventListener('pageshow', show, { signal });
    document.addEventListener('freeze', freeze, { signal });
    document.addEventListener('resume', wake, { signal });
  }

  return {
    subscribe,
    getState,

    /**
     * Replaces the tools on offer. Returns the function that stops watching them.
     * @param {typeof offer} next
     */
    serve(next) {
      offer = next;
      const advertise = () => void connection?.advertise();
      advertise();
      return next.source.subscribe(advertise);
    },

    /** Returns the function that stops the link. Stopping keeps the pairing. */
    start() {
      const url = parseRelayUrl(relayBaseUrl);
      if (url) {
        const revoker = createRevoker(storageKey, url, (revocationPending) => update({ revocationPending }));
        relay = { url, store: openPairingStore(storageKey, url), revoker };
      }
      update({ relayUrl: url, problem: url ? null : { code: 'address', detail: relayBaseUrl } });
      const lifetime = new AbortController();
      hangUpWhileFrozen(lifetime.signal);
      // StrictMode starts, stops and starts again within one task. Waiting for a microtask makes that one attempt.
      const { signal } = attempt;
      queueMicrotask(() => signal.aborted || tryNow());
      return () => {
        lifetime.abort();
        relay?.revoker.stop();
        relay = undefined;
        stopTrying(null);
      };
    },

    connect() {
      mayPair = true;
      backoff.reset();
      const { status } = getState();
      if (status === 'disconnected' || status === 'reconnecting') tryNow();
    },

    /** Reconnects as the newest tab, so that the relay sends the calls here. */
    takeCalls() {
      if (!getState().standby) return;
      tab.opened_at = Date.now();
      tryNow();
    },

    disconnect() {
      const pairing = connection?.pairing ?? relay?.store.get();
      if (relay && pairing) {
        relay.revoker.revoke(pairing);
        relay.store.forget(pairing);
      }
      mayPair = false;
      stopTrying(null);
    },
  };
}
