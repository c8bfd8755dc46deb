import { createHash } from 'node:crypto';
import {
  legacyStatelessFallback,
  type RequestId,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { isRecord } from '../toolkit/core/json.js';
import { LIMITS } from './limits.ts';
import { createMcpServer, type LastList } from './mcp-server.ts';
import type { Page } from './page.ts';

/** A request id may be text of any length, and its hash takes a fixed amount of memory. */
const keyOf = (id: RequestId) => createHash('sha256').update(JSON.stringify(id)).digest('base64');

/** The key of the stream on which a client hears of changes. */
const STREAM = 'stream';

const isToolCall = (message: unknown): message is { id: RequestId } =>
  isRecord(message) && message.method === 'tools/call' && ['string', 'number'].includes(typeof message.id);

export type LegacyClient = ReturnType<typeof serveLegacyClient>;

/**
 * Serves one HTTP client that speaks a 2025 revision of MCP. Each request gets an MCP server of its own, and closing
 * that server cancels the request. Only what such a client expects of an MCP session is kept here.
 * @param missedChange True for a client that the relay has forgotten, as after a restart.
 */
export function serveLegacyClient(page: Page, missedChange: boolean) {
  const lastList: LastList = {};
  /** The servers of the client's calls, and of its stream. */
  const servers = new Map<string, Server>();
  /** The calls whose cancellation arrived first, as it can in a separate HTTP request. Oldest first. */
  const cancelledEarly = new Set<string>();

  function keep(key: string, server: Server) {
    servers.set(key, server);
    server.onclose = () => servers.get(key) === server && servers.delete(key);
  }

  function cancel(key: string) {
    if (servers.has(key)) return servers.get(key)?.close();
    cancelledEarly.add(key);
    const [oldest = ''] = cancelledEarly;
    if (cancelledEarly.size > LIMITS.earlyCancellations) cancelledEarly.delete(oldest);
  }

  function toolsChanged() {
    const stream = servers.get(STREAM);
    missedChange = !stream;
    stream?.sendToolListChanged().catch(() => {});
  }

  function close() {
    for (const server of servers.values()) server.close();
  }

  async function listen(request: Request, server: Server) {
    const transport = new WebStandardStreamableHTTPServerTransport();
    await server.connect(transport);
    const response = await transport.handleRequest(request);
    if (!response.ok) return response;
    servers.get(STREAM)?.close();
    keep(STREAM, server);
    request.signal.addEventListener('abort', () => server.close());
    if (missedChange) toolsChanged();
    // Node sends the headers only with the first part of the body, so the stream starts with a comment.
    const opener = new TransformStream({ start: (stream) => stream.enqueue(Buffer.from(': open\n\n')) });
    return new Response(response.body?.pipeThrough(opener), response);
  }

  async function fetch(request: Request, parsedBody: unknown) {
    // A cancelled request gets no JSON-RPC answer, only the end of its HTTP response.
    const noAnswer = () => new Response('', { headers: { 'content-type': 'text/event-stream' } });
    if (request.method === 'DELETE') close();
    if (request.method === 'DELETE' || request.signal.aborted) return noAnswer();

    const server = createMcpServer(page, 'legacy', lastList);
    if (request.method === 'GET') return listen(request, server);
    server.setNotificationHandler('notifications/cancelled', ({ params }) => cancel(keyOf(params.requestId ?? '')));
    if (isToolCall(parsedBody)) {
      const key = keyOf(parsedBody.id);
      if (cancelledEarly.delete(key)) return noAnswer();
      keep(key, server);
    }
    return legacyStatelessFallback(() => server)(request, { parsedBody });
  }

  return { fetch, toolsChanged, close, isBusy: () => servers.size > 0 };
}
