import { createHash } from 'node:crypto';
import { type RequestId, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { isRecord } from './json.ts';
import { LIMITS } from './limits.ts';
import { createMcpServer, type LastList } from './mcp-server.ts';
import type { Page } from './page.ts';

const EVENT_STREAM = { 'content-type': 'text/event-stream' };

const INITIALIZE = {
  jsonrpc: '2.0',
  id: 0,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'resumed', version: '0' } },
};

/** A request id may be text of any length, and its hash takes a fixed amount of memory. */
const hashOf = (id: RequestId) =>
  createHash('sha256')
    .update(`${typeof id} ${id}`)
    .digest('base64');

/** A cancelled request gets no JSON-RPC answer, only the end of its HTTP response. */
const noAnswer = () => new Response('', { headers: EVENT_STREAM });

interface ToolCall {
  id: RequestId;
  params?: { _meta?: { progressToken?: unknown } };
}

const isToolCall = (message: unknown): message is ToolCall =>
  isRecord(message) && message.method === 'tools/call' && ['string', 'number'].includes(typeof message.id);

export type LegacyClient = ReturnType<typeof serveLegacyClient>;

/**
 * Serves one HTTP client that speaks a 2025 revision of MCP. Such a client needs an MCP session, both to be notified of
 * list changes and to cancel its calls. Few recover from losing that session, so if `isResumed` is true, the relay
 * recreates a session that it has forgotten, as after a restart.
 */
export function serveLegacyClient(page: Page, sessionId: string, isResumed: boolean) {
  const calls = new Map<RequestId, AbortController>();
  /** The hashed ids of calls whose cancellation arrived first, as it can in a separate HTTP request. Oldest first. */
  const cancelledEarly = new Set<string>();
  const lastList: LastList = {};
  const createServer = () =>
    createMcpServer(page, {
      era: 'legacy',
      lastList,
      signalOf: ({ mcpReq }) => (calls.get(mcpReq.id) ?? mcpReq).signal,
    });
  const server = createServer();
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => sessionId,
    enableJsonResponse: true,
  });
  let isListening = false;
  let missedChange = isResumed;

  // This replaces the SDK's own handler, which would never end the cancelled call's HTTP request.
  server.setNotificationHandler('notifications/cancelled', ({ params }) => cancel(params.requestId ?? ''));

  function cancel(id: RequestId) {
    const controller = calls.get(id);
    if (controller) return controller.abort();
    cancelledEarly.add(hashOf(id));
    const [oldest = ''] = cancelledEarly;
    if (cancelledEarly.size > LIMITS.earlyCancellations) cancelledEarly.delete(oldest);
  }

  const connected = server.connect(transport).then(async () => {
    if (!isResumed) return;
    const headers = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
    const request = new Request('http://localhost/mcp', { method: 'POST', headers });
    await transport.handleRequest(request, { parsedBody: INITIALIZE });
  });

  function toolsChanged() {
    missedChange = !isListening;
    if (isListening) server.sendToolListChanged().catch(() => {});
  }

  async function listen(request: Request) {
    const response = await transport.handleRequest(request);
    if (!response.ok) return response;
    isListening = true;
    request.signal.addEventListener('abort', () => {
      isListening = false;
      transport.closeStandaloneSSEStream();
    });
    if (missedChange) toolsChanged();
    // Node sends the headers only with the first part of the body, so the stream starts with a comment.
    const opener = new TransformStream({ start: (stream) => stream.enqueue(Buffer.from(': open\n\n')) });
    return new Response(response.body?.pipeThrough(opener), response);
  }

  /** The session's transport answers in JSON, which is faster but can't carry progress, so such a call gets a stream. */
  async function callWithProgress(request: Request, parsedBody: ToolCall, signal: AbortSignal) {
    const streaming = new WebStandardStreamableHTTPServerTransport();
    await createServer().connect(streaming);
    const response = await streaming.handleRequest(request, { parsedBody });
    function end() {
      calls.delete(parsedBody.id);
      streaming.close();
    }
    if (signal.aborted) end();
    signal.addEventListener('abort', end);
    return new Response(response.body?.pipeThrough(new TransformStream({ flush: end })), response);
  }

  async function call(request: Request, parsedBody: ToolCall) {
    if (cancelledEarly.delete(hashOf(parsedBody.id)) || request.signal.aborted) return noAnswer();
    const controller = new AbortController();
    calls.set(parsedBody.id, controller);
    // A dropped request cancels its call, because the relay can't resume a stream to deliver the answer.
    request.signal.addEventListener('abort', () => controller.abort());
    if (parsedBody.params?._meta?.progressToken !== undefined)
      return callWithProgress(request, parsedBody, controller.signal);
    const response = await transport.handleRequest(request, { parsedBody });
    calls.delete(parsedBody.id);
    return controller.signal.aborted ? noAnswer() : response;
  }

  return {
    toolsChanged,
    isBusy: () => isListening || calls.size > 0,
    close: () => server.close(),
    async fetch(request: Request, parsedBody: unknown) {
      await connected;
      if (request.method === 'GET') return listen(request);
      if (request.method === 'DELETE') for (const controller of calls.values()) controller.abort();
      return isToolCall(parsedBody) ? call(request, parsedBody) : transport.handleRequest(request, { parsedBody });
    },
  };
}
