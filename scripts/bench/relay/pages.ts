import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from 'esbuild';
import { portOf } from '../../../common/node/port.ts';

const peerFile = (name: string) =>
  readFileSync(new URL(`browser/${name}`, import.meta.resolve('@mcp-b/webmcp-local-relay')));

/** The smallest page that the peer's script works with. It has no WebMCP runtime and no validation. */
const peerPage = (port: number) => `<!doctype html><body><script>
  navigator.modelContext = Object.assign(new EventTarget(), {
    listTools: () => [{ name: 'echo', description: 'Returns its number.', inputSchema: { type: 'object', properties: { n: { type: 'number' } } } }],
    callTool: async (call) => ({ content: [{ type: 'text', text: String(call.arguments.n) }] }),
  });
</script><script src="embed.js" data-relay-port="${port}"></script>`;

/** Serves `/ours` and `/peer`. */
export async function servePages(peerPort: number) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'our-page.js')],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
  });
  const files: Record<string, string | Uint8Array | undefined> = {
    '/ours': '<!doctype html><body><script type="module" src="ours.js"></script>',
    '/ours.js': outputFiles[0]?.contents,
    '/peer': peerPage(peerPort),
    '/embed.js': peerFile('embed.js'),
    '/widget.html': peerFile('widget.html'),
  };
  const server = createServer((request, response) => {
    const [path = ''] = String(request.url).split('?');
    // If the peer's frame can't reach its relay, it tries a range of ports. This keeps it away from a relay that the
    // user may be running.
    if (path === '/widget.html')
      response.setHeader('content-security-policy', `connect-src ws://127.0.0.1:${peerPort}`);
    response.writeHead(files[path] ? 200 : 404, {
      'content-type': path.endsWith('.js') ? 'text/javascript' : 'text/html',
    });
    response.end(files[path]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${portOf(server)}`,
    close: () => server.close().closeAllConnections(),
  };
}
