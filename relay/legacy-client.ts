import { createHash } from 'node:crypto';
import { type RequestId, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { LIMITS } from './limits.ts';
import { createMcpServer } from './mcp-server.ts';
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

export type LegacyClient = ReturnType<typeof serveLegacyClient>;

/**
 * One HTTP client of a 2025 revision. It needs an MCP session, or list changes couldn't reach it, nor its cancellations
 * a call. Such clients seldom recover from losing their session, so `isResumed` takes up one from before a restart.
 */
export function serveLegacyClient(page: Page, sessionId: string, isResumed: boolean) {
  const calls = new Map<RequestId, AbortController>();
  /** Hashes of request ids, oldest first. A cancellation is an HTTP request of its own, and can overtake its call. */
  const cancelledEarly = new Set<string>();
  const server = createMcpServer(page, { signalOf: ({ mcpReq }) => (calls.get(mcpReq.id) ?? mcpReq).signal });
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => sessionId,
    enableJsonResponse: true,
  });
  let isListening = false;
  let missedChange = isResumed;

  // The SDK's own handler would leave the call's HTTP request open for good.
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
    // Node holds the headers back until there is some body to go with them.
    const opener = new TransformStream({ start: (stream) => stream.enqueue(Buffer.from(': open\n\n')) });
    return new Response(response.body?.pipeThrough(opener), response);
  }

  async function call(request: Request, parsedBody: { id: RequestId }) {
    if (cancelledEarly.delete(hashOf(parsedBody.id)) || request.signal.aborted) return noAnswer();
    const controller = new AbortController();
    calls.set(parsedBody.id, controller);
    // Streams aren't resumable here, so the answer to a dropped request could reach nobody.
    request.signal.addEventListener('abort', () => controller.abort());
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
      const message = Object(parsedBody);
      return message.method === 'tools/call'
        ? call(request, message)
        : transport.handleRequest(request, { parsedBody });
    },
  };
}
