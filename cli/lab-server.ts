import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createServer } from 'http-server';
import { ROOT } from '../node/paths.ts';
import { localIndexPage } from './import-map.ts';

export interface LabServer {
  url: string;
  close(): void;
}

/** Files such as `.git/config` and `.npmrc`, and ways out of the folder, however the dot or slash is escaped. */
const HIDDEN_FILE = /(\/|\\|%2f|%5c)(\.|%2e)/i;

function swapImportMap(request: IncomingMessage, response: ServerResponse) {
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

/** Serves the lab on loopback. Port 0 takes any free one. */
export async function serveLab(port = 0): Promise<LabServer> {
  // A dependency of http-server reads a deprecated property of Node's, which our users can do nothing about.
  process.noDeprecation = true;
  const files = createServer({ root: ROOT, cache: -1, showDir: 'false', before: [swapImportMap] });
  // http-server's types leave out the Node server that it wraps.
  const { server } = files as unknown as { server: Server };
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
