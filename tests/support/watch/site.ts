// Serves hand-written pages on loopback, for what a bundled app can't show: redirects, frames and forms.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test as base, PLAIN } from './app.ts';

/** A page whose script can use `offer`. */
export const pageWith = (script, html = '') =>
  `<!doctype html><link rel="icon" href="data:,"><body>${html}<script>${PLAIN}\n${script}</script>`;

export const redirectTo = (location) => (_request, response) => response.writeHead(302, { location }).end();

export const test = base.extend({
  /** Takes `{ path: html }`, where a function in place of the HTML handles the request. Resolves to the origin. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  serveSite: async ({}, use) => {
    const servers = [];
    await use(async (pages) => {
      const server = createServer((request, response) => {
        const page = pages[request.url.replace(/\?.*/, '')];
        response.setHeader('content-type', 'text/html; charset=utf-8');
        if (typeof page === 'function') page(request, response);
        else response.writeHead(page === undefined ? 404 : 200).end(page);
      });
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${server.address().port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});
