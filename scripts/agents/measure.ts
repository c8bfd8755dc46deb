// Prints what the five changes cost real agent programs. `npm run numbers -- agents` runs this sealed.
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { chromium, expect, type Page } from '@playwright/test';
import { serveLab } from '../../cli/lab-server.ts';
import { formatTable } from '../../common/node/table.ts';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, playStep, readCounters } from '../lab-page.ts';
import { launchOptions } from '../launch.ts';
import { whyNotNativeIn } from '../native.ts';
import { pairLab, startPrivateRelay } from '../relay-rig.ts';
import { meterTraffic } from '../traffic.ts';
import { folderOf } from './install.ts';
import { PROGRAMS, type Program, readSetup, startAgent, startApart } from './programs.ts';
import { serveOnLoopback } from './stand-in.ts';

const COLUMNS = {
  'Contract hook': { hook: 'contract' },
  'Naive hook': { hook: 'naive' },
  'the subtotal in a description': { hook: 'contract', described: 1 },
};

interface Route {
  label: string;
  /** A tool that has to be called before the server looks at the page's tools. */
  refreshTool?: string;
  open(page: Page, program: Program): Promise<{ url: string; setup: string } & AsyncDisposable>;
}

async function findFreePort() {
  using server = await serveOnLoopback(() => {});
  return new URL(server.url).port;
}

const debuggingPort = await findFreePort();

const byRelay: Route = {
  label: 'the relay',
  async open(page, program) {
    const relay = await startPrivateRelay();
    await pairLab(page, relay.url);
    return { ...relay, setup: await readSetup(page, program) };
  },
};

const byPlaywrightMcp: Route = {
  label: 'Playwright MCP',
  refreshTool: 'browser_snapshot',
  async open() {
    const port = await findFreePort();
    const script = join(folderOf('playwright-mcp'), 'node_modules/@playwright/mcp/cli.js');
    const flags = ['--cdp-endpoint', `http://127.0.0.1:${debuggingPort}`, '--host', '127.0.0.1', '--port', port];
    const server = startApart(() => ({ command: [process.execPath, script, ...flags] }));
    await expect.poll(server.output, { timeout: 60_000 }).toContain('Listening');
    const url = `http://localhost:${port}`;
    const setup = JSON.stringify({ mcpServers: { playwright: { httpUrl: `${url}/mcp`, trust: true } } });
    return { ...server, url, setup };
  },
};

/** Gemini CLI lists a second time half a second after a notification. */
const QUIET_MS = 1000;

/** Resolves to a copy of the counts once they have stopped moving. */
async function settled<Counts extends object>(counts: Counts): Promise<Counts> {
  const before = { ...counts };
  await delay(QUIET_MS);
  return isDeepStrictEqual(before, counts) ? before : settled(counts);
}

/** After each change the model reads the cart, which takes one more request. */
async function measure(page: Page, program: Program, route: Route) {
  await using server = await route.open(page, program);
  using traffic = await meterTraffic(server.url);
  await using agent = await startAgent(program, server.setup.replace(server.url, traffic.url));
  async function catchUp() {
    if (route.refreshTool) await agent.call(route.refreshTool);
    await settled(traffic.counts);
    if (route.refreshTool) await agent.call(route.refreshTool);
  }
  async function readCart() {
    const { lastResult } = await agent.call('get_cart_items');
    if (!lastResult.includes('subtotal')) throw new Error(`${program.label} couldn't read the cart: ${lastResult}`);
  }
  await catchUp();
  const before = { ...(await settled(traffic.counts)), ...(await readCounters(page)) };
  const firstRequest = agent.requests.length - 1;
  for (const step of SCENARIOS.fiveChanges) {
    await playStep(page, step);
    await catchUp();
    await readCart();
  }
  const { notifications, lists } = await settled(traffic.counts);
  const sent = agent.requests.slice(firstRequest).map(({ tools }) => tools);
  const changed = sent.slice(1).filter((tools, index) => !isDeepStrictEqual(tools, sent[index])).length;
  const described = await page.evaluate<string>(
    "demo.modelContext.getTools().then((tools) => tools.find(({ name }) => name === 'get_cart_items').description)",
  );
  const isCurrent = sent.at(-1)?.some(({ description }) => description?.includes(described));
  const figures = [notifications - before.notifications, lists - before.lists, changed].join('/');
  return {
    toolchange: (await readCounters(page)).toolchange - before.toolchange,
    cell: isCurrent ? figures : `${figures}, and the model keeps the old subtotal`,
  };
}

const ROWS = [
  ...Object.values(PROGRAMS).map((program) => ({ program, route: byRelay })),
  { program: PROGRAMS['gemini-cli'], route: byPlaywrightMcp },
];

const { executablePath, args = [] } = launchOptions();
const browser = await chromium.launch({ executablePath, args: [...args, `--remote-debugging-port=${debuggingPort}`] });
const lab = await serveLab();
try {
  const obstacle = await whyNotNativeIn(browser, lab.url);
  if (obstacle) throw new Error(obstacle);
  const events = Object.keys(COLUMNS).map(() => new Set<number>());
  const rows: string[][] = [];
  for (const { program, route } of ROWS) {
    const cells: string[] = [];
    for (const [column, settings] of Object.values(COLUMNS).entries()) {
      await using page = await browser.newPage();
      await openLab(page, { ...settings, lang: 'en', view: 'connect' }, lab.url);
      const { toolchange, cell } = await measure(page, program, route);
      events[column]?.add(toolchange);
      cells.push(cell);
    }
    rows.push([`${program.label}, by ${route.label}`, ...cells]);
  }
  const eventRow = ['`toolchange` events in the page', ...events.map((counts) => [...counts].join(' or '))];
  console.log(`Chromium ${browser.version()}.\n`);
  console.log(formatTable(['program', ...Object.keys(COLUMNS)], [eventRow, ...rows]));
} finally {
  await browser.close();
  lab.close();
}
