// The relay's end of a stdio bridge. It acts as a tab would: it lists tools to the bridge and answers `invoke`.
import type { WebSocket } from 'ws';
import type { CallState, CallStatusMessage, ResultMessage } from '../toolkit/core/relay/protocol.ts';
import { CLOSE } from '../toolkit/core/relay/wire.js';
import { BridgeFrame, hangUp, readFrames } from './frames.ts';
import type { Listing } from './page.ts';
import type { Session } from './session.ts';

export const BRIDGE_PATH = '/ws/bridge';

export type RelayToBridgeMessage = ({ type: 'listing' } & Listing) | CallStatusMessage | ResultMessage;

export function serveBridge(socket: WebSocket, session: Session) {
  const calls = new Map<string, AbortController>();
  const send = (frame: RelayToBridgeMessage) => socket.send(JSON.stringify(frame));
  const sendListing = (listing: Listing) => send({ type: 'listing', ...listing });
  const close = () => socket.close(1001);
  const refuse = (reason: string) => hangUp(socket, CLOSE.refused, reason);
  const leave = session.trackClient('stream');
  const cancelCalls = () => {
    for (const controller of calls.values()) controller.abort();
  };
  const stopWatching = session.slowClients.add({
    unreadBytes: () => socket.bufferedAmount,
    hangUp() {
      refuse('The relay hung up, because this client had stopped reading.');
      cancelCalls();
    },
  });

  session.on('listing', sendListing).on('end', close);
  socket.on('close', () => {
    session.off('listing', sendListing).off('end', close);
    cancelCalls();
    stopWatching();
    leave();
  });
  readFrames(
    socket,
    BridgeFrame,
    (frame) => {
      const { call_id } = frame;
      if (frame.type === 'cancel') return calls.get(call_id)?.abort();
      const controller = new AbortController();
      calls.set(call_id, controller);
      const onStatus = (state: CallState) => send({ type: 'call_status', call_id, state });
      session
        .call(frame.tool_name, frame.args, { signal: controller.signal, onStatus })
        .then((outcome) => send({ type: 'result', call_id, ...outcome }))
        .catch((error) => refuse(String(error)))
        .finally(() => calls.delete(call_id));
    },
    refuse,
  );
  sendListing(session.lastListing);
}
