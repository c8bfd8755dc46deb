// What a tab does over one connection: it advertises its tools and runs their calls.
/** @import { ListOptions } from './advertise.js' */
/** @import { BrowserToServerMessage, CallState, InvokeMessage, NavigationMessage, ResultMessage } from './protocol.ts' */
import { messageOf, toCallError } from '../errors.js';
import { BRIEF_MS, LISTING_MS } from '../limits.js';
import { watchLeaving } from '../navigation.js';
import { restoreNames } from '../schema/names.js';
import { waitAtMost } from '../waiting.js';
import { createAdvertiser } from './advertise.js';
import { byteLength, MAX_FRAME_BYTES } from './definitions.js';

// Any other code or state could make the relay close the connection, which fails every call.
/** @type {ResultMessage['error_code'][]} */
const ERROR_CODES = ['denied', 'expired', 'cancelled', 'timeout', 'failed'];
/** @type {readonly CallState[]} */
const STATES_OF_EVERY_RELAY = ['awaiting_approval', 'running'];

/**
 * @param {WebSocket} socket
 * @param {ListOptions} options
 */
export function serveTools(socket, options) {
  /** @type {Map<string, { controller: AbortController, proceed?(): void, isPageLeaving?: boolean }>} */
  const calls = new Map();
  /**
   * Why each call failed, kept until the relay reports that call's end.
   * @type {Map<string, ResultMessage['error_code']>}
   */
  const errorCodes = new Map();
  let isAccepted = false;
  let relayStates = STATES_OF_EVERY_RELAY;
  let takesNavigation = false;

  /** @param {string} text */
  const sendText = (text) => void (socket.readyState === WebSocket.OPEN && socket.send(text));
  /** @param {BrowserToServerMessage} frame */
  const send = (frame) => sendText(JSON.stringify(frame));
  const list = createAdvertiser(send, options);

  /** @param {NavigationMessage['state']} state */
  const reportNavigation = (state) => void (takesNavigation && send({ type: 'navigation', state }));
  const stopWatchingNavigation = watchLeaving((isLeaving) => {
    reportNavigation(isLeaving ? 'started' : 'cancelled');
    for (const call of calls.values()) call.isPageLeaving = isLeaving;
  });

  /**
   * The call options that tell the relay what a call is waiting for.
   * @param {string} call_id
   * @returns {{ caller: 'relay', onStatus(state: CallState): void, onApproved(): Promise<void> }}
   */
  function reportStates(call_id) {
    const arrivedAt = performance.now();
    let hasReported = false;

    /** @param {CallState} state */
    function report(state) {
      // The relay starts its clock when it sends a call, so it needn't hear of a handler that starts at once.
      if (state === 'running' && !hasReported && performance.now() - arrivedAt < BRIEF_MS) return;
      // An older relay doesn't know `awaiting_submit`, so it is sent `awaiting_approval`, which also pauses its
      // timeout.
      const known = state === 'awaiting_submit' && !relayStates.includes(state) ? 'awaiting_approval' : state;
      if (!relayStates.includes(known)) return;
      hasReported = true;
      send({ type: 'call_status', call_id, state: known });
    }

    return {
      caller: 'relay',
      onStatus: report,
      // If the connection breaks, the relay tells the client that an unapproved call did not run. To keep that true,
      // the call goes on only once the relay has heard of the approval.
      onApproved: () =>
        new Promise((resolve) => {
          const call = calls.get(call_id);
          if (!call || call.controller.signal.aborted || !relayStates.includes('approved')) return resolve();
          call.proceed = resolve;
          call.controller.signal.addEventListener('abort', () => resolve());
          report('approved');
        }),
    };
  }

  /** @param {InvokeMessage} invocation */
  async function invoke({ call_id, tool_name, args }) {
    const controller = new AbortController();
    calls.set(call_id, { controller });
    try {
      const contract = list.contractOf(tool_name);
      const result = await options.getSource().call(tool_name, restoreNames(args, contract?.inputSchema), {
        signal: controller.signal,
        callId: call_id,
        ...reportStates(call_id),
      });
      // The client's next call may need a tool that this call added, so the list goes before the result.
      // But a page that is leaving could be gone by then.
      const mayChangeList = !contract?.annotations?.readOnlyHint && !calls.get(call_id)?.isPageLeaving;
      if (mayChangeList) await waitAtMost(list.catchUp(), LISTING_MS);
      const text = JSON.stringify({ type: 'result', call_id, result });
      // A character takes three bytes at most, so the bytes are counted only for a long result.
      if (text.length * 3 > MAX_FRAME_BYTES && byteLength(text) > MAX_FRAME_BYTES) {
        throw new Error(`"${tool_name}" ran, but its result is over the relay's limit of ${MAX_FRAME_BYTES} bytes.`);
      }
      sendText(text);
    } catch (thrown) {
      const error = toCallError(tool_name, thrown);
      const error_code = ERROR_CODES.find((code) => code === error.code) ?? 'failed';
      if (!controller.signal.aborted) errorCodes.set(call_id, error_code);
      send({ type: 'result', call_id, error: messageOf(error).slice(0, MAX_FRAME_BYTES / 8), error_code });
    } finally {
      calls.delete(call_id);
    }
  }

  return {
    send,
    /** Call this once the relay has accepted the tab, with the states that it knows, and whether it knows `navigation`. */
    start(states = STATES_OF_EVERY_RELAY, knowsNavigation = false) {
      isAccepted = true;
      relayStates = states;
      takesNavigation = knowsNavigation;
      list.advertise();
    },
    advertise: () => void (isAccepted && list.advertise()),
    reportUnloading: () => reportNavigation('unloading'),
    invoke,
    /** @param {string} callId */
    proceed: (callId) => calls.get(callId)?.proceed?.(),
    /** @param {string} callId */
    cancel(callId) {
      errorCodes.set(callId, 'cancelled');
      calls.get(callId)?.controller.abort();
    },
    /** For a closed connection. The relay has told the client that these calls failed, so none may run later. */
    stop() {
      stopWatchingNavigation();
      for (const { controller } of calls.values()) controller.abort();
    },
    /** @param {string} callId */
    takeErrorCode(callId) {
      const code = errorCodes.get(callId);
      errorCodes.delete(callId);
      return code;
    },
  };
}
