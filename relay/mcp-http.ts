import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, isLegacyRequest, PARSE_ERROR } from '@modelcontextprotocol/server';
import { type LegacyClient, serveLegacyClient } from './legacy-client.ts';
import type { Limits } from './limits.ts';
import { createMcpServer, type LastList } from './mcp-server.ts';
import type { Session } from './session.ts';

const errorBody = (code: number, message: string) => ({ jsonrpc: '2.0', id: null, error: { code, message } });
const rpcError = (status: number, code: number, message: string) => Response.json(errorBody(code, message), { status });

/**
 * The chunks of a request's body, or undefined if it is too large. The rest of such a body is read and thrown away.
 * The SDK would close the connection instead, and a client that is still sending would never see the answer.
 */
async function readBody(request: IncomingMessage, maxBytes: number) {
  const chunks: Buffer[] = [];
  let bytes = 0;
  if (!(Number(request.headers['content-length']) > maxBytes)) {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > maxBytes) break;
      chunks.push(chunk);
    }
    if (bytes <= maxBytes) return chunks;
  }
  request.resume();
  return undefined;
}

/** Streamable HTTP for the clients of one session, whichever revision of MCP they speak. */
export function serveMcpOverHttp(session: Session, limits: Limits) {
  /** Clients of the 2026 revision have no MCP session, so the relay can't tell them apart. */
  const lastList: LastList = {};
  const modern = createMcpHandler(() => createMcpServer(session, 'modern', lastList), { legacy: 'reject' });
  /** The clients of the 2025 revisions, by MCP session id. The most recently active one is last. */
  const legacy = new Map<string, LegacyClient>();
  const streams = new Set<ServerResponse>();

  session.on('toolsChanged', () => {
    // The SDK would queue notifications without limit for a stream that nobody reads.
    for (const stream of streams) if (stream.writableNeedDrain) stream.destroy();
    modern.notify.toolsChanged();
    for (const client of legacy.values()) client.toolsChanged();
  });
  session.once('end', () => {
    for (const client of [modern, ...legacy.values()]) client.close();
  });

  /** Few clients end their session, so at the limit an idle one is dropped. It is resumed if it comes back. */
  function makeRoom() {
    if (legacy.size < limits.clientsPerSession) return true;
    const [id = ''] = [...legacy].find(([, client]) => !client.isBusy()) ?? [];
    return legacy.delete(id);
  }

  async function fetch(request: Request) {
    const parsedBody = request.method === 'POST' ? await request.json().catch(() => undefined) : null;
    if (parsedBody === undefined) return rpcError(400, PARSE_ERROR, 'The request body is not JSON.');
    if (!(await isLegacyRequest(request, parsedBody))) return modern.fetch(request, { parsedBody });

    // Few clients recover from losing their session, so any id is taken, as after a restart.
    const givenId = parsedBody?.method === 'initialize' ? null : request.headers.get('mcp-session-id');
    const id = givenId ?? randomUUID();
    if (!legacy.has(id) && !makeRoom()) {
      return rpcError(429, -32000, `This pairing already has ${limits.clientsPerSession} clients.`);
    }
    const client = legacy.get(id) ?? serveLegacyClient(session, givenId !== null);
    legacy.delete(id);
    legacy.set(id, client);
    const response = await client.fetch(request, parsedBody);
    response.headers.set('mcp-session-id', id);
    return response;
  }

  const handle = toNodeHandler(
    { fetch: (request) => fetch(request).finally(() => void session.slowClients.check()) },
    { maxRequestBodySize: limits.frameBytes },
  );
  return async (request: IncomingMessage, response: ServerResponse) => {
    const isStream = request.method !== 'POST' || request.headers['mcp-method'] === 'subscriptions/listen';
    response.once('close', session.trackClient(isStream ? 'stream' : 'request'));
    if (isStream) streams.add(response);
    response.once('close', () => streams.delete(response));
    const reader = { unreadBytes: () => response.writableLength, hangUp: () => response.destroy() };
    response.once('close', session.slowClients.add(reader));

    const body = await readBody(request, limits.frameBytes).catch(() => undefined);
    if (!body) {
      const reason = `The request is larger than the relay's limit of ${limits.frameBytes} bytes, so nothing ran.`;
      response.writeHead(413, { 'content-type': 'application/json' }).end(JSON.stringify(errorBody(-32000, reason)));
      return;
    }
    const { method, url, headers } = request;
    return handle(Object.assign(Readable.from(body), { method, url, headers }), response);
  };
}
