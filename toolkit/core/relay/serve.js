// Runs the calls that a relay sends over one connection, and tells it what each is waiting for.
/** @import { ToolSource } from '../types.ts' */
/** @import { createAdvertiser } from './advertise.js' */
/** @import { BrowserToServerMessage, CallState, InvokeMessage, ResultMessage } from './protocol.ts' */
import { messageOf, toCallError } from '../errors.js';
import { BRIEF_MS, LISTING_MS } from '../limits.js';
import { watchLeaving } from '../navigation.js';
import { restoreNames } from '../schema/names.js';
import { waitAtMost } from '../waiting.js';
import { byteLength, MAX_FRAME_BYTES } from './definitions.js';
import { ERROR_CODES } from './wire.js';

/**
 * @param {object} options
 * @param {(frame: BrowserToServerMessage, json?: string) => boolean} options.send
 * @param {() => ToolSource} options.getSource
 * @param {ReturnType<typeof createAdvertiser>} options.list
 * @param {AbortSignal} options.signal Aborts when the connection has closed.
 */
export function serveCalls({ send, getSource, list, signal }) {
  /** @type {Map<string, { controller: AbortController, proceed(): void, isPageLeaving: boolean }>} */
  const calls = new Map();

  const stopWatching = watchLeaving((isLeaving) => {
    send({ type: 'navigation', state: isLeaving ? 'started' : 'cancelled' });
    for (const call of calls.values()) call.isPageLeaving = isLeaving;
  });
  signal.addEventListener('abort', () => {
    stopWatching();
    // The relay has told the client that these calls failed, so none may run later.
    for (const { controller } of calls.values()) controller.abort();
  });

  /** @param {InvokeMessage} invocation */
  async function invoke({ call_id, tool_name, args }) {
    const call = { controller: new AbortController(), proceed() {}, isPageLeaving: false };
    const { signal } = call.controller;
    const arrivedAt = performance.now();
    let hasReported = false;
    calls.set(call_id, call);

    /** @param {CallState} state */
    function onStatus(state) {
      // The relay starts its clock when it sends a call, so it needn't hear of a handler that starts at once.
      if (state === 'running' && !hasReported && performance.now() - arrivedAt < BRIEF_MS) return;
      hasReported = true;
      send({ type: 'call_status', call_id, state });
    }

    // If the connection breaks, the relay tells the client that an unapproved call did not run. To keep that true,
    // the call goes on only once the relay has heard of the approval.
    /** @type {() => Promise<void>} */
    const onApproved = () =>
      new Promise((resolve) => {
        call.proceed = resolve;
        signal.addEventListener('abort', call.proceed);
        if (signal.aborted || !send({ type: 'call_status', call_id, state: 'approved' })) resolve();
      });

    try {
      const contract = list.contractOf(tool_name);
      const input = restoreNames(args, contract?.inputSchema);
      const options = { signal, callId: call_id, onStatus, onApproved };
      const result = await getSource().call(tool_name, input, { ...options, caller: 'relay' });
      // The client's next call may need a tool that this call added, so the list goes before the result.
      // But a page that is leaving could be gone by then.
      const mayChangeList = !contract?.annotations?.readOnlyHint && !call.isPageLeaving;
      if (mayChangeList) await waitAtMost(list.catchUp(), LISTING_MS);
      /** @type {ResultMessage} */
      const frame = { type: 'result', call_id, result };
      const text = JSON.stringify(frame);
      // A character takes three bytes at most, so the bytes are counted only for a long result.
      if (text.length * 3 > MAX_FRAME_BYTES && byteLength(text) > MAX_FRAME_BYTES) {
        throw new Error(`"${tool_name}" ran, but its result is over the relay's limit of ${MAX_FRAME_BYTES} bytes.`);
      }
      send(frame, text);
    } catch (thrown) {
      const error = toCallError(tool_name, thrown);
      const error_code = ERROR_CODES.find((code) => code === error.code) ?? 'failed';
      send({ type: 'result', call_id, error: messageOf(error).slice(0, MAX_FRAME_BYTES / 8), error_code });
    } finally {
      calls.delete(call_id);
    }
  }

  return {
    invoke,
    /** @param {string} callId */
    proceed: (callId) => calls.get(callId)?.proceed(),
    /** @param {string} callId */
    cancel: (callId) => calls.get(callId)?.controller.abort(),
  };
}
