import type { WebSocket } from 'ws';
import type { HelloMessage } from '../toolkit/core/relay/protocol.ts';
import { CALL_STATES, CLOSE } from '../toolkit/core/relay/wire.js';
import { UNKNOWN_TOKEN } from './access.ts';
import { hangUp, readFrames, TabFrame } from './frames.ts';
import type { Limits } from './limits.ts';
import { serveMcpOverHttp } from './mcp-http.ts';
import { type Pairings, tolerate } from './pairings.ts';
import { Session } from './session.ts';
import type { Tab } from './tab.ts';

const ABILITIES = { call_states: CALL_STATES, takes_navigation: true };

/** Keeps the sessions that are in use. A session can be looked up only by its token. */
export function keepSessions(pairings: Pairings, limits: Limits) {
  const live = new Map<string, { id: string; session: Session; serveMcp: ReturnType<typeof serveMcpOverHttp> }>();

  function find(token: string) {
    const id = pairings.find(token)?.sub;
    if (id === undefined) return undefined;
    if (!live.has(token)) {
      const session = new Session(limits);
      live.set(token, { id, session, serveMcp: serveMcpOverHttp(session, limits) });
    }
    return live.get(token);
  }

  function end(token: string) {
    pairings.remove(token);
    dismiss(token);
  }

  function dismiss(token: string) {
    live.get(token)?.session.end('The pairing has ended.', CLOSE.pairingEnded);
    live.delete(token);
  }

  /** Waits for a socket's `hello`, and makes it a tab if its token is valid. Any other first frame is refused. */
  function admitTab(socket: WebSocket, sessionId: string, stdio_command: string[]) {
    let tab: Tab | undefined;
    const reject = (reason: string, code = CLOSE.refused) => {
      socket.send(JSON.stringify({ type: 'hello/rejected', reason }));
      hangUp(socket, code, reason);
    };
    const deadline = setTimeout(reject, limits.helloMs, `No hello in ${limits.helloMs / 1000} s.`);
    socket.on('close', () => clearTimeout(deadline));

    function greet(hello: HelloMessage) {
      clearTimeout(deadline);
      // If the pairing can't be read this throws, and the tab is refused in a way that makes it try again.
      const found = find(hello.connection_token);
      if (found?.id !== sessionId) return reject(UNKNOWN_TOKEN, CLOSE.unknownPairing);
      tab = found.session.addTab(socket, hello);
      if (!tab) return reject(`This pairing already has ${limits.tabsPerSession} tabs.`);
      pairings.renew(hello.connection_token, sessionId);
      tab.send({ type: 'hello/accepted', session_id: sessionId, stdio_command, ...ABILITIES });
    }

    readFrames(
      socket,
      TabFrame,
      (frame) => {
        if (tab) tab.receive(frame);
        else if (frame.type === 'hello') greet(frame);
        else reject('The first frame must be a hello.');
      },
      (reason) => (tab ? tab.drop(reason) : reject(reason)),
    );
  }

  // A pairing can expire, or its file be deleted, while tabs and clients are still connected.
  const sweep = setInterval(() => {
    for (const token of live.keys()) tolerate(() => pairings.find(token) ?? dismiss(token));
  }, limits.silenceMs).unref();

  return {
    find,
    end,
    admitTab,
    close() {
      clearInterval(sweep);
      for (const { session } of live.values()) session.end('The relay stopped.', 1001);
    },
  };
}
