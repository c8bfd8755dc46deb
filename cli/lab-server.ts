import { once } from 'node:events';
import { type IncomingMessage, Server, type ServerResponse } from 'node:http';
import { createServer } from 'http-server';
import { ROOT } from '../node/paths.ts';
import { portOf } from '../node/port.ts';
import { localIndexPage } from './import-map.ts';

export interface LabServer {
  url: string;
  close(): void;
}

/** Matches a path segment that starts with a dot, even if it is escaped: `.git`, `.npmrc`, and `..` too. */
const HIDDEN_FILE = /(\/|\\|%2f|%5c)(\.|%2e)/i;

/** Refuses hidden files, and serves the page with local libraries. Other requests go on to http-server. */
function interceptRequest(request: IncomingMessage, response: ServerResponse) {
  const [path = '/'] = (request.url ?? '/').split('?');
  if (HIDDEN_FILE.test(path)) {
    response.writeHead(404);
    response.end();
  } else if (/^\/+(index(\.html)?)?$/.test(path)) {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-cache' });
    response.end(localIndexPage());
  } else {
    response.emit('next');
  }
}

/** Serves the lab on loopback. With port 0, the system chooses a free port. */
export async function serveLab(port = 0): Promise<LabServer> {
  // A dependency of http-server uses a deprecated Node API. Our users can't fix that, so the warning is hidden.
  process.noDeprecation = true;
  const files = createServer({ root: ROOT, cache: -1, showDir: 'false', before: [interceptRequest] });
  // http-server's types leave out the Node server that it wraps.
  const server = 'server' in files && files.server;
  if (!(server instanceof Server)) throw new Error('http-server did not create a server.');
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${portOf(server)}/`,
    close: () => server.close().closeAllConnections(),
  };
}
