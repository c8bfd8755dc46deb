// How much `watchTools` slows an app's registrations. The method is in docs/performance.md.
import type { Browser } from '@playwright/test';
import { formatTable } from '../../common/node/table.ts';
import { watchTools } from '../../devtools/check/watch-tools.ts';
import { DEFINE_NAME, inChromium } from './pages.ts';
import { formatRatio, formatSpread, interleave, roundsOr } from './rounds.ts';

const ROUNDS = roundsOr(9);
const REGISTRATIONS = 2000;
const SETUPS = ['native', 'shim'].flatMap((runtime) =>
  ['all at once', 'one by one', 'churn'].map((workload) => ({ runtime, workload, registrations: REGISTRATIONS })),
);
type Setup = (typeof SETUPS)[number];

/** Runs in the page. Gives the milliseconds until the last `toolchange` has fired. */
async function register({ workload, registrations }: Setup) {
  const shim: typeof import('../../webmcp-shim.js') = await import(location.href);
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

async function measure(browser: Browser, url: string, setup: Setup, isWatched: boolean) {
  await using page = await browser.newPage();
  if (setup.runtime === 'shim') await page.addInitScript('delete Document.prototype.modelContext');
  const tools = isWatched ? await watchTools(page) : undefined;
  await page.goto(`${url}webmcp-shim.js`);
  await page.evaluate(DEFINE_NAME);
  const inPage = await page.evaluate(register, setup);

  const start = performance.now();
  const seen = (await tools?.counts())?.registrations ?? REGISTRATIONS;
  const untilKnown = inPage + performance.now() - start;
  if (seen !== REGISTRATIONS) throw new Error(`watchTools saw ${seen} of ${REGISTRATIONS} registrations.`);
  return { inPage, untilKnown };
}

export const run = () =>
  inChromium({ needsNative: true }, async (browser, url) => {
    const rows = [];
    for (const setup of SETUPS) {
      const samples = await interleave(['bare', 'watched'], ROUNDS, (name) =>
        measure(browser, url, setup, name === 'watched'),
      );
      const bare = samples.bare.map(({ inPage }) => inPage);
      const watched = samples.watched.map(({ inPage }) => inPage);
      const untilKnown = samples.watched.map((sample) => sample.untilKnown);
      const slowdowns = [watched, untilKnown].map((times) => formatRatio(times, bare));
      rows.push([setup.runtime, setup.workload, formatSpread(bare, 0), formatSpread(watched, 0), ...slowdowns]);
    }
    return [formatTable(['runtime', 'work', 'bare, ms', 'watched, ms', 'ratio', 'with counts()'], rows)];
  });
