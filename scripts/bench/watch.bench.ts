// How much `watchTools` slows an app's registrations. The method is in docs/performance.md.
import type { Browser } from '@playwright/test';
import { serveLab } from '../../cli/lab-server.ts';
import { formatTable } from '../../common/node/table.ts';
import { watchTools } from '../../devtools/check/watch-tools.ts';
import { launchChromium } from '../launch.ts';
import { whyNotNativeIn } from '../native.ts';
import { formatSpread, interleave, ratios } from './rounds.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 9);
const REGISTRATIONS = 2000;
const RUNTIMES = ['native', 'shim'] as const;
const WORKLOADS = ['all at once', 'one by one', 'churn'] as const;

interface Setup {
  runtime: (typeof RUNTIMES)[number];
  workload: (typeof WORKLOADS)[number];
  url: string;
}

/** Runs in the page. Gives the milliseconds until the last `toolchange` has fired. */
async function register({ workload, url, registrations }: Setup & { registrations: number }) {
  const shim: typeof import('../../webmcp-shim.js') = await import(url);
  const context = shim.installShim();
  const inputSchema = { type: 'object', properties: { query: { type: 'string' }, limit: { type: 'number' } } };

  /** React runs an effect some twenty frames deep, and a deeper stack costs more to capture. */
  function offer(name: string, signal: AbortSignal, depth = 20): Promise<void> {
    if (depth > 0) return offer(name, signal, depth - 1);
    return context.registerTool({ name, description: 'A tool', inputSchema, execute: () => name }, { signal });
  }

  let eventsLeft = workload === 'churn' ? 2 * registrations : registrations;
  const announced = new Promise((resolve) => context.addEventListener('toolchange', () => --eventsLeft || resolve(0)));
  const start = performance.now();
  for (let index = 0; index < registrations; index++) {
    const controller = new AbortController();
    const registered = offer(workload === 'churn' ? 'tool' : `tool${index}`, controller.signal).catch(() => {});
    if (workload === 'one by one') await registered;
    if (workload === 'churn') controller.abort();
  }
  await announced;
  return performance.now() - start;
}

async function measure(browser: Browser, setup: Setup, isWatched: boolean) {
  const page = await browser.newPage();
  if (setup.runtime === 'shim') await page.addInitScript('delete Document.prototype.modelContext');
  const tools = isWatched ? await watchTools(page) : undefined;
  await page.goto(setup.url);
  // tsx wraps each named function in a call to this helper, which the page lacks.
  await page.evaluate('globalThis.__name = (target) => target');
  const inPage = await page.evaluate(register, { ...setup, registrations: REGISTRATIONS });

  const start = performance.now();
  const seen = (await tools?.counts())?.registrations ?? REGISTRATIONS;
  const untilKnown = inPage + performance.now() - start;
  if (seen !== REGISTRATIONS) throw new Error(`watchTools saw ${seen} of ${REGISTRATIONS} registrations.`);
  await page.close();
  return { inPage, untilKnown };
}

export async function printResults() {
  const [server, browser] = await Promise.all([serveLab(), launchChromium()]);
  try {
    const obstacle = await whyNotNativeIn(browser, server.url);
    if (obstacle) return console.log(`Skipped. ${obstacle}`);
    const url = `${server.url}webmcp-shim.js`;
    const rows = [];
    for (const runtime of RUNTIMES) {
      for (const workload of WORKLOADS) {
        const samples = await interleave(['bare', 'watched'], ROUNDS, (name) =>
          measure(browser, { runtime, workload, url }, name === 'watched'),
        );
        const bare = samples.bare.map(({ inPage }) => inPage);
        const watched = samples.watched.map(({ inPage }) => inPage);
        const untilKnown = samples.watched.map((sample) => sample.untilKnown);
        const slowdowns = [watched, untilKnown].map((times) => formatSpread(ratios(times, bare)));
        rows.push([runtime, workload, formatSpread(bare, 0), formatSpread(watched, 0), ...slowdowns]);
      }
    }
    const header = ['runtime', 'work', 'bare, ms', 'watched, ms', 'ratio', 'with counts()'];
    console.log(`Chromium ${browser.version()}.\n\n${formatTable(header, rows)}`);
  } finally {
    await browser.close();
    server.close();
  }
}
