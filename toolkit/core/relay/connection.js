// One WebSocket to a relay, from the tab's `hello` until either side hangs up or the relay falls silent.
/** @import { ToolSource } from '../types.ts' */
/** @import { BrowserToServerMessage, HelloAcceptedMessage, HelloMessage, ServerToBrowserMessage } from './protocol.ts' */
/** @import { Pairing } from './pairing.js' */
/** @import { createRelayState } from './state.js' */
/** @import { RelayProblem, UnlistedTool } from './types.ts' */
import { messageOf } from '../errors.js';
import { createAdvertiser } from './advertise.js';
import { TIMED_OUT } from './pairing.js';
import { serveCalls } from './serve.js';

const ABILITIES = { waits_to_proceed: true, takes_activities: true };
const SECONDS_TO_ACCEPT = 6;
/** The relay pings every 5 s, so this is two missed pings. */
const SECONDS_OF_SILENCE = 12;

/**
 * A relay hangs up over a frame that it doesn't know, which fails every call. It may be older than the page.
 * @param {HelloAcceptedMessage | undefined} relay
 * @param {BrowserToServerMessage} frame
 */
function knows(relay, frame) {
  if (frame.type === 'navigation') return relay?.takes_navigation;
  return frame.type !== 'call_status' || (relay?.call_states ?? ['awaiting_approval', 'running']).includes(frame.state);
}

/**
 * Opens the socket and serves the tools over it.
 * @param {object} options
 * @param {string} options.url
 * @param {Pairing} options.pairing
 * @param {Pick<HelloMessage, 'tab_id' | 'opened_at'>} options.tab
 * @param {() => { source: ToolSource, title?: string }} options.getOffer
 * @param {ReturnType<typeof createRelayState>} options.state
 * @param {AbortSignal} options.signal Closes the socket and cancels its calls. No listener is called after that.
 * @param {(problem: RelayProblem) => void} options.onProblem The connection is of no more use.
 * @param {(event: CloseEvent) => void} options.onClose
 */
export function openConnection({ url, pairing, tab, getOffer, state, signal, onProblem, onClose }) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws/sessions/${pairing.session_id}`);
  /** @type {Record<'byTab' | 'byRelay', UnlistedTool[]>} */
  const leftOut = { byTab: [], byRelay: [] };
  const unlisted = () => [...leftOut.byTab, ...leftOut.byRelay];
  const getSource = () => getOffer().source;
  /** @type {HelloAcceptedMessage | undefined} */
  let accepted;

  /**
   * Returns false if the relay doesn't know such a frame.
   * @param {BrowserToServerMessage} frame
   */
  function send(frame, text = JSON.stringify(frame)) {
    if (!knows(accepted, frame)) return false;
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
    return true;
  }

  const list = createAdvertiser({
    send,
    getSource,
    onList(tools, unsendable) {
      leftOut.byTab = unsendable;
      if (!signal.aborted) state.update({ toolNames: tools.map(({ name }) => name), unlisted: unlisted() });
    },
    onFailure(thrown) {
      const detail = `The page could not list its tools: ${messageOf(thrown)}`;
      if (!signal.aborted) onProblem({ code: 'refused', detail });
    },
  });

  // This counts timer ticks instead of reading the clock, so time in which the page was busy isn't taken for silence.
  let secondsLeft = SECONDS_TO_ACCEPT;
  const watchdog = setInterval(() => --secondsLeft === 0 && onProblem(TIMED_OUT), 1000);
  signal.addEventListener('abort', () => {
    clearInterval(watchdog);
    socket.close();
  });
  const calls = serveCalls({ send, getSource, list, signal });

  function sayHello() {
    // The URL is sent without its query and fragment, which can hold the app's own secrets.
    const { origin, pathname } = location;
    const title = String(getOffer().title ?? document.title);
    const { connection_token } = pairing;
    send({ type: 'hello', ...tab, origin, url: origin + pathname, title, connection_token, ...ABILITIES });
  }

  /** @param {ServerToBrowserMessage} frame */
  function receive(frame) {
    secondsLeft = SECONDS_OF_SILENCE;
    if (frame.type === 'invoke') calls.invoke(frame);
    else if (frame.type === 'tool_activity') state.recordActivity([frame]);
    else if (frame.type === 'tool_activities') state.recordActivity(frame.activities);
    else if (frame.type === 'proceed') calls.proceed(frame.call_id);
    else if (frame.type === 'cancel') calls.cancel(frame.call_id);
    else if (frame.type === 'ping') send({ type: 'pong' });
    else if (frame.type === 'hello/accepted') {
      accepted = frame;
      state.update({ stdioCommand: frame.stdio_command ?? null });
      list.advertise();
    } else if (frame.type === 'harness_status') {
      // The relay sends this frame only after it has received the tools, so "ready" means that a client can list them.
      const status = frame.attached ? 'connected' : 'ready';
      leftOut.byRelay = frame.unlisted ?? [];
      state.update({ status, standby: Boolean(frame.standby), unlisted: unlisted(), problem: null });
    }
  }

  socket.addEventListener('open', sayHello, { signal });
  socket.addEventListener('message', ({ data }) => receive(JSON.parse(data)), { signal });
  socket.addEventListener('close', onClose, { signal });
  return { pairing, send, advertise: () => void (accepted && list.advertise()) };
}
