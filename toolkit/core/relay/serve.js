// What a tab does over one connection: it advertises its tools and runs their calls.
/** @import { ToolSource } from '../types.ts' */
/** @import { BrowserToServerMessage, InvokeMessage, ResultMessage, ToolDefinition } from './protocol.ts' */
/** @import { UnlistedTool } from './types.ts' */
import { messageOf, toCallError } from '../errors.js';
import { sameJson } from '../json.js';
import { waitAtMost } from '../waiting.js';
import { byteLength, MAX_FRAME_BYTES, toDefinitions } from './definitions.js';

// Only these codes and states are sent. Any other could make the relay close the connection, which fails every call.
/** @type {ResultMessage['error_code'][]} */
const ERROR_CODES = ['denied', 'expired', 'cancelled', 'timeout', 'failed'];
const CALL_STATES = ['awaiting_approval', 'running'];

/**
 * @param {WebSocket} socket
 * @param {object} options
 * @param {() => ToolSource} options.getSource
 * @param {(names: string[], unlisted: UnlistedTool[]) => void} options.onList
 * @param {(reason: string) => void} options.onListFailure
 * @param {boolean} options.sendsEveryList
 */
export function serveTools(socket, { getSource, onList, onListFailure, sendsEveryList }) {
  /** @type {Map<string, AbortController>} */
  const calls = new Map();
  /**
   * Why each call failed, kept until the relay reports that call's end.
   * @type {Map<string, ResultMessage['error_code']>}
   */
  const errorCodes = new Map();
  /** @type {ToolDefinition[] | undefined} */
  let advertised;
  let listCount = 0;
  let latestList = Promise.resolve();
  let isAccepted = false;

  /** @param {string} text */
  const sendText = (text) => void (socket.readyState === WebSocket.OPEN && socket.send(text));
  /** @param {BrowserToServerMessage} frame */
  const send = (frame) => sendText(JSON.stringify(frame));

  function advertise(evenIfUnchanged = sendsEveryList) {
    latestList = sendList(evenIfUnchanged).catch((thrown) => onListFailure(messageOf(thrown)));
  }

  /** A browser announces a change late, so this lists the tools itself, and resolves once the relay has been told. */
  async function catchUp() {
    advertise(false);
    let awaited;
    while (awaited !== latestList) {
      awaited = latestList;
      await awaited;
    }
  }

  /** @param {boolean} evenIfUnchanged */
  async function sendList(evenIfUnchanged) {
    if (!isAccepted) return;
    const turn = ++listCount;
    const contracts = await getSource().list();
    if (turn !== listCount && !evenIfUnchanged) return;
    const { tools, unlisted } = toDefinitions(contracts);
    const names = tools.map(({ name }) => name);
    onList(names, unlisted);
    if (sameJson(tools, advertised) && !evenIfUnchanged) return;
    const text = JSON.stringify({ type: advertised ? 'tools/changed' : 'tools/list', tools });
    advertised = JSON.parse(text).tools;
    sendText(text);
  }

  /** @param {InvokeMessage} invocation */
  async function invoke({ call_id, tool_name, args }) {
    const controller = new AbortController();
    calls.set(call_id, controller);
    try {
      const result = await getSource().call(tool_name, args, {
        signal: controller.signal,
        callId: call_id,
        onStatus: (state) => CALL_STATES.includes(state) && send({ type: 'call_status', call_id, state }),
      });
      // The client's next call may need a tool that this call added, so the list goes before the result.
      const isReadOnly = advertised?.find(({ name }) => name === tool_name)?.annotations?.readOnlyHint;
      if (!isReadOnly) await waitAtMost(catchUp());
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
    start() {
      isAccepted = true;
      advertise();
    },
    advertise: () => advertise(),
    invoke,
    /** @param {string} callId */
    cancel(callId) {
      errorCodes.set(callId, 'cancelled');
      calls.get(callId)?.abort();
    },
    /** For a closed connection. The relay has told the client that these calls failed, so none may run later. */
    cancelAll() {
      for (const controller of calls.values()) controller.abort();
    },
    /** @param {string} callId */
    takeErrorCode(callId) {
      const code = errorCodes.get(callId);
      errorCodes.delete(callId);
      return code;
    },
  };
}
