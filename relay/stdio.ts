// `relay --stdio`: an MCP server on stdin and stdout that forwards to the running relay, and reconnects if it restarts.
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import type { JSONRPCMessage, Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { WebSocket } from 'ws';
import type { CancelMessage, InvokeMessage } from '../toolkit/core/relay/protocol.ts';
import { UNKNOWN_TOKEN } from './access.ts';
import { BRIDGE_PATH, type RelayToBridgeMessage } from './bridge.ts';
import { LIMITS } from './limits.ts';
import { LatestListing, type Listing } from './listing.ts';
import { createMcpServer } from './mcp-server.ts';
import type { Era } from './mcp-tools.ts';
import { CANCELLED, type CallOptions, lost, notSent, type Outcome, type Page } from './page.ts';

const RETRY_MS = 1000;

interface Link extends Page {
  /** While the link is paused, results wait in the relay. */
  setPaused(isPaused: boolean): void;
}

function linkToRelay(port: number, token: string, onToolsChanged: () => void): Link {
  const noRelay = `No relay answers on port ${port}. Ask the user to start it: webmcp-lab relay --port ${port}`;
  const calls = new Map<string, Pick<CallOptions, 'onStatus'> & { finish(outcome: Outcome): void }>();
  let callCount = 0;
  let socket: WebSocket;
  const listing = new LatestListing({ tools: [] });
  /** Set while the socket is connecting or open. It resolves once `listing` is up to date. */
  let attempt: Promise<void> | undefined;

  const send = (frame: InvokeMessage | CancelMessage) => socket.send(JSON.stringify(frame));

  function setListing(next: Listing) {
    const changed = !isDeepStrictEqual(next.tools, listing.current.tools);
    listing.set(next);
    if (changed) onToolsChanged();
  }

  function connect() {
    attempt ??= new Promise<void>((settle) => {
      let absence = noRelay;
      socket = new WebSocket(`ws://127.0.0.1:${port}${BRIDGE_PATH}`, {
        headers: { authorization: `Bearer ${token}` },
        handshakeTimeout: LIMITS.helloMs,
      });
      socket.on('error', () => {}); // 'close' follows.
      socket.on('unexpected-response', async (_, response) => {
        if (response.statusCode === 401) absence = UNKNOWN_TOKEN;
        if (response.statusCode === 503) absence = await text(response).catch(() => noRelay);
        socket.terminate();
      });
      socket.on('message', (data) => {
        const frame: RelayToBridgeMessage = JSON.parse(String(data));
        if (frame.type === 'result') return calls.get(frame.call_id)?.finish(frame);
        if (frame.type === 'call_status') return calls.get(frame.call_id)?.onStatus?.(frame.state);
        setListing(frame);
        settle();
      });
      socket.on('close', (_, reason) => {
        attempt = undefined;
        for (const { finish } of calls.values()) finish(lost(String(reason) || 'The relay stopped.'));
        setListing({ tools: [], absence });
        settle();
      });
    });
    return attempt;
  }
  setInterval(connect, RETRY_MS);

  return {
    setPaused: (isPaused) => (isPaused ? socket.pause() : socket.resume()),
    lastListing: () => listing.current,
    listing: () => connect().then(() => listing.settled()),
    call: (tool_name, args, { signal, onStatus }) =>
      new Promise((resolve) => {
        if (signal.aborted) return resolve(CANCELLED);
        if (socket.bufferedAmount > LIMITS.unreadBytes) return resolve(notSent('relay'));
        const call_id = String(++callCount);
        function finish(outcome: Outcome) {
          calls.delete(call_id);
          resolve(outcome);
        }
        calls.set(call_id, { finish, onStatus });
        signal.addEventListener('abort', () => calls.has(call_id) && send({ type: 'cancel', call_id }));
        send({ type: 'invoke', call_id, tool_name, args });
      }),
  };
}

/** A transport that pauses incoming requests and results until the client has read what it was sent. */
class PacedTransport extends StdioServerTransport {
  #link: Link;

  constructor(link: Link) {
    super(process.stdin, process.stdout, { maxBufferSize: LIMITS.stdioLineBytes });
    this.#link = link;
    // The SDK adds listeners for each message that waits to be written.
    process.stdout.setMaxListeners(0).on('drain', () => {
      process.stdin.resume();
      link.setPaused(false);
    });
  }

  /** The SDK closes the transport after a line that is too long. A client would wait for ever if the bridge stayed. */
  override async close() {
    await super.close();
    if (!process.stdin.readableEnded) process.exit(1);
  }

  override send(message: JSONRPCMessage) {
    const sent = super.send(message);
    if (process.stdout.writableNeedDrain) {
      process.stdin.pause();
      this.#link.setPaused(true);
    }
    return sent;
  }
}

export async function bridgeStdio(port: number, token: string) {
  let server: Server | undefined;
  const page = linkToRelay(port, token, () => server?.sendToolListChanged().catch(() => {}));
  const { absence } = await page.listing();
  if (absence) console.error(absence);
  if (absence === UNKNOWN_TOKEN) process.exit(2);

  function createServer({ era }: { era: Era }) {
    server = createMcpServer(page, { era });
    return server;
  }
  serveStdio(createServer, { transport: new PacedTransport(page), onerror: ({ message }) => console.error(message) });
  // The pipes close when the client exits, however it does. While stdin is paused, only stdout shows that.
  process.stdin.once('end', () => process.exit());
  process.stdout.once('error', () => process.exit());
}
