import { createHash } from 'node:crypto';
import { type RequestId, type Server, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { isRecord } from '../toolkit/core/json.js';
import { LIMITS } from './limits.ts';
import { createMcpServer, type LastList } from './mcp-server.ts';
import type { Page } from './page.ts';

/** A request id may be text of any length, and its hash takes a fixed amount of memory. */
const keyOf = (id: RequestId) => createHash('sha256').update(JSON.stringify(id)).digest('base64');

/** The key of the stream on which a client hears of changes. */
const STREAM = 'stream';

const EVENT_STREAM = 'text/event-stream';

/** A cancelled request gets no JSON-RPC answer, only the end of its HTTP response. */
const noAnswer = () => new Response('', { headers: { 'content-type': EVENT_STREAM } });

const isToolCall = (message: unknown): message is { id: RequestId; params?: { _meta?: { progressToken?: unknown } } } =>
  isRecord(message) && message.method === 'tools/call' && ['string', 'number'].includes(typeof message.id);

/** Answers one request with a server of its own. Closing the server cancels the request, and ends its response. */
async function exchange(server: Server, request: Request, parsedBody: unknown, onClose: () => void) {
  // JSON is faster than a stream, but it can't carry progress.
  const wantsProgress = isToolCall(parsedBody) && parsedBody.params?._meta?.progressToken !== undefined;
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: !wantsProgress });
  const closed = new Promise<void>((resolve) => (server.onclose = resolve)).then(onClose);
  const close = () => server.close();
  await server.connect(transport);
  // A dropped request cancels its call, because the relay can't resume a stream to deliver the answer.
  request.signal.addEventListener('abort', close);

  const response = await Promise.race([transport.handleRequest(request, { parsedBody }), closed]);
  if (response?.headers.get('content-type') !== EVENT_STREAM) return close().then(() => response ?? noAnswer());
  // Node sends the headers only with the first part of the body, so a stream starts with a comment.
  const stream = new TransformStream({ start: (stream) => stream.enqueue(Buffer.from(': open\n\n')), flush: close });
  return new Response(response.body?.pipeThrough(stream), response);
}

export type LegacyClient = ReturnType<typeof serveLegacyClient>;

/**
 * Serves one HTTP client that speaks a 2025 revision of MCP. Such a client expects a session, in which it hears of
 * changes to the list and can cancel its calls.
 * @param missedChange True for a client that the relay has forgotten, as after a restart.
 */
export function serveLegacyClient(page: Page, missedChange: boolean) {
  const lastList: LastList = {};
  /** The servers of the client's calls, and of its stream. */
  const servers = new Map<string, Server>();
  /** The calls whose cancellation arrived first, as it can in a separate HTTP request. Oldest first. */
  const cancelledEarly = new Set<string>();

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

  async function fetch(request: Request, parsedBody: unknown) {
    if (request.method === 'DELETE') {
      close();
      return new Response();
    }
    const key = request.method === 'GET' ? STREAM : isToolCall(parsedBody) ? keyOf(parsedBody.id) : '';
    if (cancelledEarly.delete(key) || request.signal.aborted) return noAnswer();

    const server = createMcpServer(page, 'legacy', lastList);
    server.setNotificationHandler('notifications/cancelled', ({ params }) => cancel(keyOf(params.requestId ?? '')));
    if (key === STREAM) servers.get(STREAM)?.close();
    if (key) servers.set(key, server);
    const response = await exchange(server, request, parsedBody, () => {
      if (servers.get(key) === server) servers.delete(key);
    });
    if (key === STREAM && missedChange) toolsChanged();
    return response;
  }

  return { fetch, toolsChanged, close, isBusy: () => servers.size > 0 };
}
