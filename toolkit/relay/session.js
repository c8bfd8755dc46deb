// A tab's connection to a relay, without React: it pairs, says hello, and comes back after a break.
/** @import { ToolSource } from '../types.ts' */
/** @import { CloseCodes, ServerToBrowserMessage, ToolActivityMessage } from './protocol.ts' */
/** @import { Pairing } from './pairing.js' */
/** @import { RelayProblem, RelayState, UseRelaySessionOptions } from './types.ts' */
import { createEmitter } from '../emitter.js';
import { diagnose, endPairing, openPairingStore, parseRelayUrl, requestPairing } from './pairing.js';
import { serveTools } from './serve.js';

/** @type {CloseCodes} */
const CLOSE = { refused: 1008, tooLarge: 1009, unknownPairing: 4401, pairingEnded: 4410 };
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;
const ACTIVITY_KEPT = 50;

/** @type {RelayState} */
export const DISCONNECTED = {
  status: 'disconnected',
  problem: null,
  relayUrl: null,
  connectionToken: null,
  stdioCommand: null,
  standby: false,
  activity: [],
};

/** @param {ToolActivityMessage[]} activity @param {ToolActivityMessage} news */
function withActivity(activity, news) {
  if (news.status === 'started') return [...activity.slice(1 - ACTIVITY_KEPT), news];
  return activity.map((entry) => (entry.activity_id === news.activity_id ? { ...entry, ...news } : entry));
}

/**
 * Does nothing until `serve` has given it tools and `start` is called.
 * @param {Pick<UseRelaySessionOptions, 'relayBaseUrl' | 'storageKey' | 'autoPair'>} options
 * @param {boolean} [forwardUnchanged] Advertises after every event, so that what the filter saves can be measured.
 */
export function createRelaySession({ relayBaseUrl, storageKey, autoPair = true }, forwardUnchanged = false) {
  const { subscribe, emit } = createEmitter();
  const tab = { tab_id: Math.random().toString(36).slice(2), opened_at: Date.now() };
  let state = DISCONNECTED;
  let mayPair = autoPair;
  let retryMs = FIRST_RETRY_MS;
  /** @type {{ source: ToolSource, title?: string }} */
  let offer;
  /** Known once started. @type {{ url: string, store: ReturnType<typeof openPairingStore> } | undefined} */
  let relay;
  /** The attempt under way, with the wait after it. Aborting it lets go of both. @type {AbortController | undefined} */
  let attempt;
  /** @type {{ pairing: Pairing, tools: ReturnType<typeof serveTools> } | undefined} */
  let link;

  /** @param {Partial<RelayState>} change */
  function update(change) {
    state = { ...state, ...change };
    emit();
  }

  function hangUp() {
    attempt?.abort();
    link?.tools.cancelAll();
    link = undefined;
    // The relay can no longer say how these ended.
    const activity = state.activity.map((entry) =>
      entry.status === 'started' ? { ...entry, status: /** @type {const} */ ('error') } : entry,
    );
    state = { ...state, activity, standby: false };
  }

  /** @param {RelayProblem | null} problem */
  function rest(problem) {
    hangUp();
    update({ status: 'disconnected', problem, connectionToken: null, stdioCommand: null });
  }

  /** @param {RelayProblem | null | Promise<RelayProblem | null>} cause */
  async function retryLater(cause) {
    hangUp();
    attempt = new AbortController();
    const { signal } = attempt;
    update({ status: 'reconnecting' });
    const problem = await cause;
    if (signal.aborted) return;
    const timer = setTimeout(tryNow, retryMs);
    retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
    signal.addEventListener('abort', () => clearTimeout(timer));
    // Somebody who comes back from a terminal has often just started the relay.
    window.addEventListener('focus', tryNow, { signal });
    update({ problem });
  }

  async function tryNow() {
    if (!relay) return;
    const { url, store } = relay;
    hangUp();
    attempt = new AbortController();
    const { signal } = attempt;
    if (!store.get() && mayPair) {
      const { pairing, problem = null } = await requestPairing(url);
      // Another tab may have paired meanwhile.
      if (pairing && (signal.aborted || store.get())) endPairing(url, pairing);
      else if (pairing) store.set(pairing);
      if (signal.aborted) return;
      if (!pairing) return retryLater(problem);
    }
    const pairing = store.get();
    if (pairing) open(relay, pairing, signal);
    else rest(state.connectionToken ? { code: 'ended' } : null);
  }

  /** @param {NonNullable<typeof relay>} relay @param {Pairing} pairing @param {AbortSignal} signal */
  function open({ url, store }, pairing, signal) {
    const { session_id, connection_token } = pairing;
    const socket = new WebSocket(`${url.replace('http', 'ws')}/ws/sessions/${session_id}`);
    /** @param {string} reason */
    const onListFailure = (reason) =>
      signal.aborted || retryLater({ code: 'refused', detail: `The page could not list its tools: ${reason}` });
    const tools = serveTools(socket, () => offer.source, onListFailure, forwardUnchanged);
    link = { pairing, tools };

    function sayHello() {
      // A query or a fragment can hold the app's own secrets.
      const { origin, pathname } = location;
      const title = offer.title ?? document.title;
      tools.send({ type: 'hello', ...tab, origin, url: origin + pathname, title, connection_token });
    }

    /** @param {ServerToBrowserMessage} frame */
    function receive(frame) {
      if (frame.type === 'invoke') tools.invoke(frame);
      else if (frame.type === 'tool_activity') update({ activity: withActivity(state.activity, frame) });
      else if (frame.type === 'cancel') tools.cancel(frame.call_id);
      else if (frame.type === 'ping') tools.send({ type: 'pong' });
      else if (frame.type === 'hello/accepted') {
        update({ stdioCommand: frame.stdio_command ?? null });
        tools.start();
      } else if (frame.type === 'harness_status') {
        // This first comes when the relay has taken the tools, so "ready" means that a client would find them.
        retryMs = FIRST_RETRY_MS;
        update({ status: frame.attached ? 'connected' : 'ready', standby: Boolean(frame.standby), problem: null });
      }
    }

    /** @param {CloseEvent} event */
    function closed({ code, reason }) {
      if (code === CLOSE.unknownPairing || code === CLOSE.pairingEnded) {
        store.forget(pairing);
        if (code === CLOSE.pairingEnded || !mayPair) return rest({ code: 'ended' });
        update({ connectionToken: null });
      }
      if (code === CLOSE.tooLarge) return retryLater({ code: 'refused', detail: 'The tool list is too large.' });
      if (code === CLOSE.refused) return retryLater({ code: 'refused', detail: reason });
      retryLater(state.status === 'reconnecting' ? diagnose(url) : null);
    }

    socket.addEventListener('open', sayHello, { signal });
    socket.addEventListener('message', ({ data }) => receive(JSON.parse(data)), { signal });
    socket.addEventListener('close', closed, { signal });
    signal.addEventListener('abort', () => socket.close());
    update({ status: 'reconnecting', connectionToken: connection_token });
  }

  return {
    subscribe,
    getState: () => state,

    /** Replaces the tools on offer. Returns the function that stops watching them. @param {typeof offer} next */
    serve(next) {
      offer = next;
      const advertise = () => void link?.tools.advertise();
      advertise();
      return next.source.subscribe(advertise);
    },

    /** Returns the function that stops it. The pairing stays. */
    start() {
      const url = parseRelayUrl(relayBaseUrl);
      relay = url ? { url, store: openPairingStore(storageKey, url) } : undefined;
      update({ relayUrl: url, problem: url ? null : { code: 'address', detail: relayBaseUrl } });
      const started = new AbortController();
      attempt = started;
      // StrictMode stops and starts again within one task, and that shouldn't reach the network.
      queueMicrotask(() => started.signal.aborted || tryNow());
      return () => {
        relay = undefined;
        rest(null);
      };
    },

    connect() {
      mayPair = true;
      retryMs = FIRST_RETRY_MS;
      if (state.status === 'disconnected' || state.status === 'reconnecting') tryNow();
    },

    disconnect() {
      const pairing = link?.pairing ?? relay?.store.get();
      if (relay && pairing) {
        endPairing(relay.url, pairing);
        relay.store.forget(pairing);
      }
      mayPair = false;
      rest(null);
    },
  };
}
