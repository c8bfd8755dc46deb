// What a tab does over one connection: it advertises its tools and runs their calls.
/** @import { ToolContract, ToolSource } from '../types.ts' */
/** @import { BrowserToServerMessage, InvokeMessage, ResultMessage, ToolDefinition } from './protocol.ts' */
import { messageOf, toCallError } from '../errors.js';
import { sameJson } from '../json.js';

/** The relay hangs up on a larger frame, which would fail every other call too. */
const MAX_FRAME_BYTES = 4 * 1024 * 1024;

/** @param {ToolContract} contract @returns {ToolDefinition} */
function toDefinition({ name, title, description, inputSchema, outputSchema, annotations, mutation }) {
  const schemas = { input_schema: inputSchema ?? {}, output_schema: outputSchema };
  return { name, title, description, ...schemas, annotations, mutation };
}

/**
 * @param {WebSocket} socket
 * @param {() => ToolSource} getSource
 * @param {(reason: string) => void} onListFailure
 * @param {boolean} forwardUnchanged
 */
export function serveTools(socket, getSource, onListFailure, forwardUnchanged) {
  /** @type {Map<string, AbortController>} */
  const calls = new Map();
  /** @type {ToolDefinition[] | undefined} */
  let advertised;
  let listCount = 0;
  let isAccepted = false;

  /** @param {string} text */
  const sendText = (text) => void (socket.readyState === WebSocket.OPEN && socket.send(text));
  /** @param {BrowserToServerMessage} frame */
  const send = (frame) => sendText(JSON.stringify(frame));

  const advertise = () => sendList().catch((thrown) => onListFailure(messageOf(thrown)));

  async function sendList() {
    if (!isAccepted) return;
    const turn = ++listCount;
    const contracts = await getSource().list();
    if (turn !== listCount && !forwardUnchanged) return;
    const tools = contracts.map(toDefinition).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (sameJson(tools, advertised) && !forwardUnchanged) return;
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
        onStatus: (state) => send({ type: 'call_status', call_id, state }),
      });
      const text = JSON.stringify({ type: 'result', call_id, result });
      // A character takes three bytes at most, so few results need counting.
      if (text.length * 3 > MAX_FRAME_BYTES && new Blob([text]).size > MAX_FRAME_BYTES) {
        throw new Error(`"${tool_name}" ran, but its result is over the relay's limit of ${MAX_FRAME_BYTES} bytes.`);
      }
      sendText(text);
    } catch (thrown) {
      const { code, message } = toCallError(tool_name, thrown);
      const error_code = /** @type {ResultMessage['error_code']} */ (code);
      send({ type: 'result', call_id, error: message.slice(0, MAX_FRAME_BYTES / 8), error_code });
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
    advertise,
    invoke,
    /** @param {string} callId */
    cancel: (callId) => calls.get(callId)?.abort(),
    /** The relay has told the client that these calls failed, so one that still waits must never run. */
    cancelAll() {
      for (const controller of calls.values()) controller.abort();
    },
  };
}
