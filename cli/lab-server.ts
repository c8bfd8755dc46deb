import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
// Only http-server's file handler is used. Its main entry adds a proxy, and a router that prints deprecation warnings.
import serveFiles from 'http-server/lib/core/index.js';
import { ROOT } from '../common/node/paths.ts';
import { portOf } from '../common/node/port.ts';
import { localIndexPage } from './import-map.ts';

export interface LabServer {
  url: string;
  close(): void;
}

const INDEX_PAGE = /^\/+(index(\.html)?)?$/;
/** A part of a path that starts with a dot, even if it is escaped: `.git`, `.npmrc`, and `..` too. */
const HIDDEN_FILE = /(^|\/|\\|%2f|%5c)(\.|%2e)/i;

// Nothing is cached, so that a reload shows a learner's edit.
const answerWithFile = serveFiles({ root: ROOT, cache: 'no-store', showDir: false, autoIndex: false, gzip: false });

/** Serves the page with local libraries, and any other file as it stands. Hidden files aren't found. */
export const answerForLab: RequestListener = (request, response) => {
  const [path = '/'] = (request.url ?? '/').split('?');
  if (INDEX_PAGE.test(path)) {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-cache' });
    response.end(localIndexPage());
  } else if (HIDDEN_FILE.test(path)) {
    response.writeHead(404).end();
  } else {
    answerWithFile(request, response);
  }
};

/** Serves the lab on loopback. With port 0, the system chooses a free port. */
export async function serveLab(port = 0, answer = answerForLab): Promise<LabServer> {
  const server = createServer(answer);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${portOf(server)}/`,
    close: () => server.close().closeAllConnections(),
  };
}
