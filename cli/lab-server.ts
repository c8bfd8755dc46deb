import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import send from 'send';
import { ROOT } from '../node/paths.ts';
import { portOf } from '../node/port.ts';
import { localIndexPage } from './import-map.ts';

export interface LabServer {
  url: string;
  close(): void;
}

const INDEX_PAGE = /^\/+(index(\.html)?)?$/;

/** Serves the page with local libraries, and any other file as it stands. Hidden files, such as `.git`, aren't found. */
function answer(request: IncomingMessage, response: ServerResponse) {
  const [path = '/'] = (request.url ?? '/').split('?');
  if (INDEX_PAGE.test(path)) {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-cache' });
    response.end(localIndexPage());
  } else {
    // Nothing is cached, so that a reload shows a learner's edit.
    response.setHeader('cache-control', 'no-store');
    send(request, path, { root: ROOT, dotfiles: 'ignore', extensions: ['html'] }).pipe(response);
  }
}

/** Serves the lab on loopback. With port 0, the system chooses a free port. */
export async function serveLab(port = 0): Promise<LabServer> {
  const server = createServer(answer);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${portOf(server)}/`,
    close: () => server.close().closeAllConnections(),
  };
}
