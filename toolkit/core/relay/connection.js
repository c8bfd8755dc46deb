// One WebSocket to a relay, from the tab's `hello` until either side hangs up or the relay falls silent.
/** @import { ToolSource } from '../types.ts' */
/** @import { HelloMessage, ServerToBrowserMessage, ToolActivityMessage } from './protocol.ts' */
/** @import { Pairing } from './pairing.js' */
/** @import { RelayActivity, RelayState, UnlistedTool } from './types.ts' */
import { serveTools } from './serve.js';

const ABILITIES = { waits_to_proceed: true, takes_activities: true };
const SECONDS_TO_ACCEPT = 6;
/** The relay pings every 5 s, so this is two missed pings. */
const SECONDS_OF_SILENCE = 12;

/**
 * @typedef {object} ConnectionOptions
 * @property {string} url
 * @property {Pairing} pairing
 * @property {Pick<HelloMessage, 'tab_id' | 'opened_at'>} tab
 * @property {() => { source: ToolSource, title?: string }} getOffer
 * @property {AbortSignal} signal Closes the socket and cancels its calls. No listener is called after that.
 * @property {(change: Partial<RelayState>) => void} onChange
 * @property {(calls: RelayActivity[]) => void} onActivity
 * @property {(reason: string) => void} onListFailure
 * @property {(event: CloseEvent) => void} onClose
 * @property {() => void} onSilence
 */

/**
 * Opens the socket and serves the tools over it.
 * @param {ConnectionOptions} options
 */
export function openConnection(options) {
  const { url, pairing, tab, getOffer, signal, onChange, onActivity } = options;
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws/sessions/${pairing.session_id}`);
  /** @type {Record<'byTab' | 'byRelay', UnlistedTool[]>} */
  const leftOut = { byTab: [], byRelay: [] };
  const unlisted = () => [...leftOut.byTab, ...leftOut.byRelay];

  const tools = serveTools(socket, {
    getSource: () => getOffer().source,
    onList(toolNames, unsendable) {
      leftOut.byTab = unsendable;
      if (!signal.aborted) onChange({ toolNames, unlisted: unlisted() });
    },
    onListFailure: (reason) => signal.aborted || options.onListFailure(reason),
  });

  // This counts timer ticks instead of reading the clock, so time in which the page was busy isn't taken for silence.
  let secondsLeft = SECONDS_TO_ACCEPT;
  const watchdog = setInterval(() => --secondsLeft === 0 && options.onSilence(), 1000);

  function sayHello() {
    // The URL is sent without its query and fragment, which can hold the app's own secrets.
    const { origin, pathname } = location;
    const title = String(getOffer().title ?? document.title);
    const { connection_token } = pairing;
    tools.send({ type: 'hello', ...tab, origin, url: origin + pathname, title, connection_token, ...ABILITIES });
  }

  /** @param {ToolActivityMessage} frame */
  function withErrorCode(frame) {
    const error_code = frame.status !== 'started' && tools.takeErrorCode(frame.activity_id);
    return error_code ? { error_code, ...frame } : frame;
  }

  /** @param {ServerToBrowserMessage} frame */
  function receive(frame) {
    secondsLeft = SECONDS_OF_SILENCE;
    if (frame.type === 'invoke') tools.invoke(frame);
    else if (frame.type === 'tool_activity') onActivity([withErrorCode(frame)]);
    else if (frame.type === 'tool_activities') onActivity(frame.activities.map(withErrorCode));
    else if (frame.type === 'proceed') tools.proceed(frame.call_id);
    else if (frame.type === 'cancel') tools.cancel(frame.call_id);
    else if (frame.type === 'ping') tools.send({ type: 'pong' });
    else if (frame.type === 'hello/accepted') {
      onChange({ stdioCommand: frame.stdio_command ?? null });
      tools.start(frame.call_states, frame.takes_navigation);
    } else if (frame.type === 'harness_status') {
      // The relay sends this frame only after it has received the tools, so "ready" means that a client can list them.
      const status = frame.attached ? 'connected' : 'ready';
      leftOut.byRelay = frame.unlisted ?? [];
      onChange({ status, standby: Boolean(frame.standby), unlisted: unlisted(), problem: null });
    }
  }

  socket.addEventListener('open', sayHello, { signal });
  socket.addEventListener('message', ({ data }) => receive(JSON.parse(data)), { signal });
  socket.addEventListener('close', options.onClose, { signal });
  signal.addEventListener('abort', () => {
    clearInterval(watchdog);
    socket.close();
    tools.stop();
  });
  return { advertise: tools.advertise, reportUnloading: tools.reportUnloading };
}
