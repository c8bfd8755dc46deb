import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { type WebSocket, WebSocketServer } from 'ws';
import { ROOT } from '../common/node/paths.ts';
import type { CreateSessionResponse } from '../toolkit/core/relay/protocol.ts';
import { bearerToken, forbiddenBecause, UNKNOWN_TOKEN } from './access.ts';
import { BRIDGE_PATH, serveBridge } from './bridge.ts';
import { LIMITS, type Limits } from './limits.ts';
import { DataDirError, openPairings } from './pairings.ts';
import { keepSessions } from './sessions.ts';

export interface RelayOptions {
  /** 0 takes any free one. */
  port: number;
  dataDir: string;
  allowedOrigins?: string[];
  limits?: Partial<Limits>;
}

const ABOUT = { message: 'This is the WebMCP Lab relay. MCP clients connect to /mcp.' };

const PREFLIGHT = {
  'access-control-allow-methods': 'GET, POST, DELETE',
  'access-control-allow-headers': 'authorization, *',
};

const pathOf = ({ url = '' }: IncomingMessage) => url.replace(/\/?(\?.*)?$/, '');

function reply(response: ServerResponse, status: number, body: object) {
  const challenge = status === 401 && { 'www-authenticate': 'Bearer' };
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store', ...challenge });
  response.end(JSON.stringify(body));
}

function refuseUpgrade(stream: Duplex, status: number, message = '') {
  stream.on('error', () => {}).end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n${message}`);
}

export async function startRelay({ dataDir, allowedOrigins = [], ...options }: RelayOptions) {
  const limits = { ...LIMITS, ...options.limits };
  const pairings = openPairings(dataDir, limits);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: limits.frameBytes });
  // Clients close their own idle connections. If the relay did, a busy client could send a call down one as it closed.
  const server = createServer({ keepAliveTimeout: 0 });
  server.maxConnections = limits.connections;
  await once(server.listen(options.port, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const sessions = keepSessions(pairings, limits);
  const stdioCommand = [process.execPath, join(ROOT, 'dist', 'cli.js'), 'relay', '--stdio', '--port', String(port)];

  function pair(request: IncomingMessage, response: ServerResponse) {
    const pairing = pairings.create();
    if (!pairing) {
      console.error(`Refused a pairing: there are ${limits.sessions}. To end them all, delete ${dataDir}.`);
      return reply(response, 429, { error: `The relay already has ${limits.sessions} pairings.` });
    }
    const { sub, exp } = pairing.claims;
    reply(response, 201, {
      session_id: sub,
      connection_token: pairing.token,
      ws_url: `ws://${request.headers.host}/ws/sessions/${sub}`,
      expires: new Date(exp * 1000).toISOString(),
    } satisfies CreateSessionResponse);
  }

  async function route(request: IncomingMessage, response: ServerResponse) {
    const forbidden = forbiddenBecause(request, allowedOrigins);
    if (forbidden) return reply(response, 403, { error: forbidden });
    if (request.headers.origin) {
      response.setHeader('access-control-allow-origin', request.headers.origin);
      response.setHeader('access-control-expose-headers', 'mcp-session-id');
    }
    const { method } = request;
    const path = pathOf(request);
    if (method === 'OPTIONS') return response.writeHead(204, PREFLIGHT).end();
    if (method === 'POST' && path === '/api/sessions') return pair(request, response);

    const isUnpairing = method === 'DELETE' && path.startsWith('/api/sessions/');
    if (path !== '/mcp' && !isUnpairing) return reply(response, method === 'GET' && path === '' ? 200 : 404, ABOUT);
    const token = bearerToken(request);
    const found = sessions.find(token);
    if (found && path === '/mcp') return found.serveMcp(request, response);
    if (!found || path !== `/api/sessions/${found.id}`) return reply(response, 401, { error: UNKNOWN_TOKEN });
    sessions.end(token);
    response.writeHead(204).end();
  }

  /** What to answer when handling a request has thrown. */
  function explain(error: unknown) {
    if (error instanceof DataDirError) return { status: 503, message: error.message };
    console.error(error);
    return { status: 500, message: 'The relay failed. Its terminal says why.' };
  }

  function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer) {
    const accept = (serve: (socket: WebSocket) => void) =>
      // After an error, ws closes the socket by itself.
      sockets.handleUpgrade(request, stream, head, (socket) => serve(socket.on('error', () => {})));

    if (forbiddenBecause(request, allowedOrigins)) return refuseUpgrade(stream, 403);
    const sessionId = pathOf(request).match(/^\/ws\/sessions\/([^/]+)$/)?.[1];
    if (sessionId) return accept((socket) => sessions.admitTab(socket, sessionId, stdioCommand));
    if (pathOf(request) !== BRIDGE_PATH) return refuseUpgrade(stream, 404);
    const found = sessions.find(bearerToken(request));
    return found ? accept((socket) => serveBridge(socket, found.session)) : refuseUpgrade(stream, 401, UNKNOWN_TOKEN);
  }

  server.on('upgrade', (request, stream, head) => {
    try {
      upgrade(request, stream, head);
    } catch (error) {
      const { status, message } = explain(error);
      refuseUpgrade(stream, status, message);
    }
  });
  server.on('request', (request, response) =>
    route(request, response).catch((error) => {
      const { status, message } = explain(error);
      if (response.headersSent) response.destroy();
      else reply(response, status, { error: message });
    }),
  );

  return {
    port,
    url: `http://127.0.0.1:${port}`,
    async close() {
      sessions.close();
      await setImmediate(); // Lets the clients receive the errors of the calls that just failed.
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
