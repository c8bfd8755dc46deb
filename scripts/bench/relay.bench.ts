// A call's round trip from an MCP client to a tool in Chromium and back, beside @mcp-b/webmcp-local-relay.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { formatTable } from '../../common/node/table.ts';
import { launchOptions } from '../launch.ts';
import { type ClientOptions, connectClient, type McpClient } from '../relay-rig.ts';
import { bundle, serveWith } from './pages.ts';
import { formatRatio, formatSpread, interleave, median, roundsOr } from './rounds.ts';

const ROUNDS = roundsOr(20);
const CALLS_PER_ROUND = 100;
const SOAK = { calls: 10_000, atOnce: 100, stages: 4 };
const PEER = '@mcp-b/webmcp-local-relay, stdio, 1.x client';
const OUR_STDIO: ClientOptions = { transport: 'stdio', sdk: '1.x' };
const OURS: Record<string, ClientOptions> = {
  'webmcp-lab, stdio, 1.x client': OUR_STDIO,
  'webmcp-lab, HTTP, 1.x client': { transport: 'http', sdk: '1.x' },
  'webmcp-lab, HTTP, current client': { transport: 'http', sdk: 'current' },
};

/** The names of our page's two kinds of tool. The peer makes no difference between them. */
const KINDS = { 'read-only': 'echo', writing: 'write' };

const TSX = ['--import', import.meta.resolve('tsx')];
const script = (name: string) => join(import.meta.dirname, 'relay', name);

const peerFile = (name: string) =>
  readFileSync(new URL(`browser/${name}`, import.meta.resolve('@mcp-b/webmcp-local-relay')), 'utf8');

/** The smallest page that the peer's script works with. It has no WebMCP runtime and no validation. */
const peerPage = (port: string) => `<!doctype html><body><script>
  navigator.modelContext = Object.assign(new EventTarget(), {
    listTools: () => [{ name: 'echo', description: 'Returns its number.', inputSchema: { type: 'object', properties: { n: { type: 'number' } } } }],
    callTool: async (call) => ({ content: [{ type: 'text', text: String(call.arguments.n) }] }),
  });
</script><script src="embed.js" data-relay-port="${port}"></script>`;

async function servePages(peerPort: string) {
  const files = {
    ours: '<!doctype html><body><script type="module" src="ours.js"></script>',
    'ours.js': await bundle('production', { entryPoints: [script('our-page.js')], minify: true, format: 'esm' }),
    peer: peerPage(peerPort),
    'embed.js': peerFile('embed.js'),
    'widget.html': peerFile('widget.html'),
  };
  // If the peer's frame can't reach its relay, it tries a range of ports. This keeps it away from a relay that the
  // user may be running.
  return serveWith(files, { 'widget.html': { 'content-security-policy': `connect-src ws://127.0.0.1:${peerPort}` } });
}

async function medianRoundTrip(client: McpClient, tool: string) {
  const times = [];
  for (let n = 0; n < CALLS_PER_ROUND; n++) {
    const start = performance.now();
    const { text } = await client.call(tool, { n });
    times.push(performance.now() - start);
    if (text !== String(n)) throw new Error(`Call ${n} was answered with: ${text}`);
  }
  return median(times);
}

type Contenders = Record<string, [client: McpClient, tool: string]>;

/** A row for each contender, with its round trip and the ratio of that to the first contender's. */
async function compare(contenders: Contenders) {
  const times = await interleave(Object.keys(contenders), ROUNDS, (name) =>
    medianRoundTrip(...(contenders[name] as Contenders[string])),
  );
  const [baseline = []] = Object.values(times);
  return Object.entries(times).map(([name, ms]) => [name, formatSpread(ms), formatRatio(ms, baseline)]);
}

async function soak(client: McpClient, heap?: () => Promise<string>) {
  const heaps = [await heap?.()];
  let [next, lost, crossed, elapsed] = [0, 0, 0, 0];
  async function callUpTo(end: number) {
    while (next < end) {
      const n = next++;
      const { isError, text } = await client
        .call('echo', { n })
        .catch((error) => ({ isError: true, text: String(error.cause ?? error) }));
      if (isError) console.error(`Lost call ${++lost}: ${text}`);
      else if (text !== String(n)) crossed++;
    }
  }
  for (let stage = 1; stage <= SOAK.stages; stage++) {
    const start = performance.now();
    await Promise.all(Array.from({ length: SOAK.atOnce }, () => callUpTo((SOAK.calls * stage) / SOAK.stages)));
    elapsed += performance.now() - start;
    heaps.push(await heap?.());
  }
  return [Math.round((1000 * SOAK.calls) / elapsed), lost, crossed, heap ? heaps.join(', ') : 'not measured'];
}

export async function run() {
  // The HTTP clients give every `fetch` the same signal, and Node warns of that once per call.
  process.removeAllListeners('warning').on('warning', (warning) => {
    if (warning.name !== 'MaxListenersExceededWarning') console.error(warning);
  });
  const cleanUps: (() => unknown)[] = [];
  try {
    const folder = mkdtempSync(join(tmpdir(), 'webmcp-bench-'));
    cleanUps.push(() => rmSync(folder, { recursive: true }));
    const relay = fork(script('our-process.ts'), { execArgv: [...TSX, '--expose-gc'] });
    cleanUps.push(() => relay.disconnect());
    const [relayUrl] = await once(relay, 'message');
    async function heap() {
      relay.send('heap');
      return ((await once(relay, 'message'))[0] / 1e6).toFixed(1);
    }

    const portFile = join(folder, 'port');
    const launch = {
      command: process.execPath,
      args: [...TSX, script('peer-process.ts'), portFile],
      env: { HOME: folder, USERPROFILE: folder },
    };
    const peer = await connectClient(relayUrl, '', { sdk: '1.x', transport: 'stdio', launch });
    cleanUps.push(peer.close);
    using pages = await servePages(readFileSync(portFile, 'utf8'));

    // Puppeteer is used because Playwright copies every WebSocket frame to this process, which would slow the client.
    const { executablePath, args = [] } = launchOptions();
    const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    const browser = await puppeteer.launch({ executablePath, args: [...args, ...asRoot], networkEnabled: false });
    cleanUps.push(() => browser.close());
    async function open(path: string) {
      const page = await (await browser.createBrowserContext()).newPage();
      await page.goto(pages.url + path);
      return page;
    }
    await open('peer');
    await expect.poll(async () => (await peer.list()).map(({ name }) => name), { timeout: 30_000 }).toContain('echo');
    async function openOurs(toolCount: number) {
      const status = await (await open(`ours?relay=${relayUrl}&tools=${toolCount}`)).waitForSelector('[data-token]');
      const token = String(await status?.evaluate((element) => element.getAttribute('data-token')));
      return async (options: ClientOptions) => {
        const client = await connectClient(relayUrl, token, options);
        cleanUps.push(client.close);
        return client;
      };
    }

    const connect = await openOurs(2);
    const clients: Record<string, McpClient> = { [PEER]: peer };
    const contenders: Contenders = { [PEER]: [peer, 'echo'] };
    for (const [name, options] of Object.entries(OURS)) {
      const client = await connect(options);
      clients[name] = client;
      for (const [kind, tool] of Object.entries(KINDS)) contenders[`${name}, ${kind}`] = [client, tool];
    }
    const besideThePeer = await compare(contenders);

    const few = await (await openOurs(200))(OUR_STDIO);
    const many = await (await openOurs(2000))(OUR_STDIO);
    const byCount = [];
    for (const [kind, tool] of Object.entries(KINDS)) {
      byCount.push(...(await compare({ [`200 tools, ${kind}`]: [few, tool], [`2,000 tools, ${kind}`]: [many, tool] })));
    }

    const soaks = [];
    for (const [name, client] of Object.entries(clients)) {
      soaks.push([name, ...(await soak(client, name === PEER ? undefined : heap))]);
    }
    const heading = `${SOAK.calls.toLocaleString('en')} calls, ${SOAK.atOnce} at a time`;
    return [
      formatTable(['one call at a time', 'round trip, ms', 'ratio to the peer'], besideThePeer),
      formatTable(['stdio, 1.x client', 'round trip, ms', 'ratio to 200 tools'], byCount),
      formatTable([heading, 'calls/s', 'lost', 'crossed', "relay's heap by quarter, MB"], soaks),
    ];
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
