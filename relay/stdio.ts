// `relay --stdio`: an MCP server on stdin and stdout that forwards to the running relay, and reconnects if it restarts.
import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import type { JSONRPCMessage, Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { WebSocket } from 'ws';
import { UNKNOWN_TOKEN } from './access.ts';
import { BRIDGE_PATH, type RelayToBridgeMessage } from './bridge.ts';
import { LIMITS } from './limits.ts';
import { createMcpServer } from './mcp-server.ts';
import type { Era } from './mcp-tools.ts';
import { CANCELLED, type CallOptions, lost, notSent, type Outcome, Page } from './page.ts';

const RETRY_MS = 1000;

/** The page as the running relay reports it. */
class Link extends Page {
  /** While the socket is paused, results wait in the relay. */
  socket!: WebSocket;
  #relay: { port: number; token: string };
  #calls = new Map<string, Pick<CallOptions, 'onStatus'> & { finish(outcome: Outcome): void }>();
  /** Set while the socket is connecting or open. It resolves once the listing is up to date. */
  #attempt?: Promise<void>;

  constructor(port: number, token: string) {
    super();
    this.#relay = { port, token };
    setInterval(() => this.#connect(), RETRY_MS);
  }

  #connect() {
    this.#attempt ??= new Promise<void>((settle) => {
      const { port, token } = this.#relay;
      let absence = `No relay answers on port ${port}. Ask the user to start it: webmcp-lab relay --port ${port}`;
      const socket = new WebSocket(`ws://127.0.0.1:${port}${BRIDGE_PATH}`, {
        headers: { authorization: `Bearer ${token}` },
        handshakeTimeout: LIMITS.helloMs,
      });
      this.socket = socket;
      socket.on('error', () => {}); // 'close' follows.
      socket.on('unexpected-response', async (_, response) => {
        if (response.statusCode === 401) absence = UNKNOWN_TOKEN;
        if (response.statusCode === 503) absence = await text(response).catch(() => absence);
        socket.terminate();
      });
      socket.on('message', (data) => {
        const frame: RelayToBridgeMessage = JSON.parse(String(data));
        if (frame.type === 'result') return this.#calls.get(frame.call_id)?.finish(frame);
        if (frame.type === 'call_status') return this.#calls.get(frame.call_id)?.onStatus?.(frame.state);
        this.setListing(frame);
        settle();
      });
      socket.on('close', (_, reason) => {
        this.#attempt = undefined;
        for (const { finish } of this.#calls.values()) finish(lost(String(reason) || 'The relay stopped.'));
        this.setListing({ tools: [], absence });
        settle();
      });
    });
    return this.#attempt;
  }

  override async listing() {
    await this.#connect();
    return super.listing();
  }

  async call(tool_name: string, args: Record<string, unknown>, { signal, onStatus }: CallOptions) {
    if (signal.aborted) return CANCELLED;
    if (this.socket.bufferedAmount > LIMITS.unreadBytes) return notSent('relay');
    const call_id = randomUUID();
    const send = (frame: object) => this.#calls.has(call_id) && this.socket.send(JSON.stringify({ ...frame, call_id }));
    const outcome = new Promise<Outcome>((finish) => this.#calls.set(call_id, { finish, onStatus }));
    signal.addEventListener('abort', () => send({ type: 'cancel' }));
    send({ type: 'invoke', tool_name, args });
    return outcome.finally(() => this.#calls.delete(call_id));
  }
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
      link.socket.resume();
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
      this.#link.socket.pause();
    }
    return sent;
  }
}

export async function bridgeStdio(port: number, token: string) {
  let server: Server | undefined;
  const page = new Link(port, token).on('toolsChanged', () => server?.sendToolListChanged().catch(() => {}));
  const { absence } = await page.listing();
  if (absence) console.error(absence);
  if (absence === UNKNOWN_TOKEN) process.exit(2);

  function createServer({ era }: { era: Era }) {
    server = createMcpServer(page, era);
    return server;
  }
  serveStdio(createServer, { transport: new PacedTransport(page), onerror: ({ message }) => console.error(message) });
  // The pipes close when the client exits, however it does. While stdin is paused, only stdout shows that.
  process.stdin.once('end', () => process.exit());
  process.stdout.once('error', () => process.exit());
}
