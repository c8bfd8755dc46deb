// Runs a relay session in Node, with stand-ins for the few globals of a page that it uses.
import { WebSocket as NodeWebSocket } from 'ws';
import { createRelaySession } from '../../toolkit/core/index.js';
import { test as base } from './relay.ts';

/** Node 20 has no WebSocket, and the one from `ws` ignores a listener's `signal`. */
class PageWebSocket extends EventTarget {
  static OPEN = NodeWebSocket.OPEN;
  #socket;

  constructor(url) {
    super();
    const fire = (type, fields) => this.dispatchEvent(Object.assign(new Event(type), fields));
    this.#socket = new NodeWebSocket(url)
      .on('open', () => fire('open'))
      .on('message', (data) => fire('message', { data: String(data) }))
      .on('close', (code, reason) => fire('close', { code, reason: String(reason) }))
      .on('error', () => fire('error'));
  }

  get readyState() {
    return this.#socket.readyState;
  }

  send(text) {
    this.#socket.send(text);
  }

  close() {
    this.#socket.close();
  }
}

function createPageGlobals() {
  const stored = new Map();
  return {
    window: new EventTarget(),
    document: Object.assign(new EventTarget(), { title: 'Shop', hidden: false }),
    location: new URL('http://localhost:3000/'),
    localStorage: { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) },
    WebSocket: PageWebSocket,
  };
}

/** Resolves to the first truthy value that `read` gives, trying now and after each notification of the store. */
export function until(store, read) {
  return new Promise((resolve) => {
    const unsubscribe = store.subscribe(check);
    function check() {
      const value = read();
      if (!value) return;
      unsubscribe();
      resolve(value);
    }
    check();
  });
}

/** Waits until the session has paired, and returns its token. */
export async function tokenOf(session) {
  await until(session, () => ['ready', 'connected'].includes(session.getState().status));
  return session.getState().connectionToken;
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async globals({}, use) {
    const globals = createPageGlobals();
    const originals = Object.keys(globals).map((name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)]);
    for (const [name, value] of Object.entries(globals)) {
      Object.defineProperty(globalThis, name, { value, configurable: true });
    }
    await use(globals);
    for (const [name, descriptor] of originals) {
      if (descriptor) Object.defineProperty(globalThis, name, descriptor);
      else delete globalThis[name];
    }
  },
  /** Starts a session with the test's relay. The function that stops it is the session's `stop`. */
  async startSession({ relay, globals: _ }, use) {
    const stops = [];
    await use((options) => {
      const session = createRelaySession({ relayBaseUrl: relay.url, storageKey: 'shop', ...options });
      stops.push(session.start());
      return Object.assign(session, { stop: stops.at(-1) });
    });
    for (const stop of stops) stop();
  },
});
