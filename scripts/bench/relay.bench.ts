// A call's round trip from an MCP client to a tool in Chromium and back, beside @mcp-b/webmcp-local-relay.
import assert from 'node:assert';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { formatTable } from '../../node/table.ts';
import { launchOptions } from '../launch.ts';
import { type ClientOptions, connectClient, type McpClient } from '../relay-rig.ts';
import { servePages } from './relay/pages.ts';
import { formatSpread, interleave, ratios, spread } from './rounds.ts';

const ROUNDS = 20;
const CALLS_PER_ROUND = 100;
const SOAK = { calls: 10_000, atOnce: 100, stages: 4 };
const PEER = '@mcp-b/webmcp-local-relay, stdio, 1.x client';
const OURS: Record<string, ClientOptions> = {
  'webmcp-lab, stdio, 1.x client': { transport: 'stdio', sdk: '1.x' },
  'webmcp-lab, HTTP, 1.x client': { transport: 'http', sdk: '1.x' },
  'webmcp-lab, HTTP, current client': { transport: 'http', sdk: 'current' },
};

const TSX = ['--import', import.meta.resolve('tsx')];
const script = (name: string) => join(import.meta.dirname, 'relay', name);

async function medianRoundTrip(client: McpClient) {
  const times = [];
  for (let n = 0; n < CALLS_PER_ROUND; n++) {
    const start = performance.now();
    const { text } = await client.call('echo', { n });
    times.push(performance.now() - start);
    if (text !== String(n)) throw new Error(`Call ${n} was answered with: ${text}`);
  }
  return spread(times).median;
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

export async function printResults() {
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
    const pages = await servePages(Number(readFileSync(portFile, 'utf8')));
    cleanUps.push(pages.close);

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
    await open('/peer');
    await expect.poll(async () => (await peer.list()).map(({ name }) => name), { timeout: 30_000 }).toContain('echo');
    const status = await (await open(`/ours?relay=${relayUrl}`)).waitForSelector('[data-token]');
    const token = String(await status?.evaluate((element) => element.getAttribute('data-token')));

    const clients: Record<string, McpClient> = { [PEER]: peer };
    for (const [name, options] of Object.entries(OURS)) {
      const client = await connectClient(relayUrl, token, options);
      cleanUps.push(client.close);
      clients[name] = client;
    }

    const times = await interleave(Object.keys(clients), ROUNDS, (name) => {
      const client = clients[name];
      assert(client);
      return medianRoundTrip(client);
    });
    const trips = Object.entries(times).map(([name, ms]) => [
      name,
      formatSpread(ms),
      formatSpread(ratios(ms, times[PEER] ?? [])),
    ]);
    console.log(formatTable(['one call at a time', 'round trip, ms', 'ratio to the peer'], trips));

    const soaks = [];
    for (const [name, client] of Object.entries(clients)) {
      soaks.push([name, ...(await soak(client, name === PEER ? undefined : heap))]);
    }
    const heading = `${SOAK.calls.toLocaleString('en')} calls, ${SOAK.atOnce} at a time`;
    console.log(`\n${formatTable([heading, 'calls/s', 'lost', 'crossed', "relay's heap by quarter, MB"], soaks)}`);
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
