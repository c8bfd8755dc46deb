// The toolkit beside its peers on native WebMCP. The method is in docs/performance.md.
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { build } from 'esbuild';
import { serveLab } from '../../cli/lab-server.ts';
import { formatTable } from '../../common/node/table.ts';
import { launchChromium } from '../launch.ts';
import { whyNotNativeIn } from '../native.ts';
import { formatSpread, interleave, ratios, spread } from './rounds.ts';
import type { tryCalls } from './toolkit-calls.ts';
import type { Contender, Sample } from './toolkit-page.ts';
import { sizeTable } from './toolkit-size.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 20);
const [FEW, MANY] = [200, 2000];
const PEERS = ['usewebmcp', 'use-webmcp-tool'] as const;
const CONTENDERS = ['toolkit', ...PEERS, 'bare'] as const;
const WORKS = [
  ['mount', 'mount until listed'],
  ['render', 're-render'],
  ['tight', 're-render, tight loop'],
  ['swap', 'route swap'],
  ['call', 'a read-only call'],
  ['write', 'a call that writes'],
] as const;

/** Without React there is nothing to render or to commit. */
const NEEDS_REACT = ['render', 'tight', 'write'];

type Calls = Awaited<ReturnType<typeof tryCalls>>;
type Samples = Record<Contender, Sample[]>;

async function bundlePage(mode: 'production' | 'development') {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'toolkit-page.ts')],
    bundle: true,
    globalName: 'bench',
    define: { 'process.env.NODE_ENV': `"${mode}"` },
    write: false,
  });
  return outputFiles[0]?.text;
}

/** Each sample gets a new page, so that no contender inherits another's heap or compiled code. */
async function sample<Result>(browser: Browser, url: string, script: string | undefined, expression: string) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.addScriptTag({ content: script });
  const result: Result = await page.evaluate(expression);
  await page.close();
  return result;
}

const times = (samples: Sample[], work: keyof Sample) => samples.map((each) => each[work].ms);
const median = (samples: Sample[], work: keyof Sample) => spread(times(samples, work)).median;
const events = (samples: Sample[], work: keyof Sample) => spread(samples.map((each) => each[work].events)).median;

function timeRows(count: number, samples: Samples) {
  return WORKS.map(([work, label]) => {
    const best = PEERS.reduce((a, b) => (median(samples[a], work) <= median(samples[b], work) ? a : b));
    const cells = CONTENDERS.map((name) =>
      name === 'bare' && NEEDS_REACT.includes(work)
        ? '–'
        : formatSpread(times(samples[name], work), median(samples[name], work) < 10 ? 2 : 0),
    );
    return [label, count, ...cells, formatSpread(ratios(times(samples.toolkit, work), times(samples[best], work)))];
  });
}

export async function printResults() {
  if (!Number.isInteger(ROUNDS) || ROUNDS < 1) throw new Error('BENCH_ROUNDS must be a whole number above 0.');
  const [production, development] = await Promise.all([bundlePage('production'), bundlePage('development')]);
  const server = await serveLab();
  const browser = await launchChromium();
  try {
    const obstacle = await whyNotNativeIn(browser, server.url);
    if (obstacle) return console.log(`Skipped. ${obstacle}`);
    // Any plain document on loopback will do: WebMCP needs a secure origin.
    const url = `${server.url}package.json`;
    const play = (script: string | undefined, count: number, rounds: number) =>
      interleave(CONTENDERS, rounds, (name) =>
        sample<Sample>(browser, url, script, `bench.measure('${name}', ${count})`),
      );
    const strict = await play(development, 5, 1);
    const few = await play(production, FEW, ROUNDS);
    const many = await play(production, MANY, ROUNDS);
    const calls = await interleave(['toolkit', ...PEERS], ROUNDS, (name) =>
      sample<Calls>(browser, url, production, `bench.tryCalls('${name}')`),
    );
    const callsRow = (label: string, key: keyof Calls) => [
      label,
      ...Object.values(calls).map((samples) =>
        formatSpread(
          samples.map((each) => each[key]),
          0,
        ),
      ),
    ];

    const row = (label: string, cell: (name: Contender) => string | number) => [label, ...CONTENDERS.map(cell)];
    const growth = (name: Contender, work: keyof Sample) =>
      name === 'bare' && NEEDS_REACT.includes(work)
        ? '–'
        : `${(median(many[name], work) / median(few[name], work)).toFixed(1)}×`;
    const tables = [
      `Chromium ${browser.version()}, ${ROUNDS} rounds.`,
      formatTable(
        ['work (ms)', 'tools', ...CONTENDERS, 'toolkit ÷ best peer'],
        [...timeRows(FEW, few), ...timeRows(MANY, many)],
      ),
      formatTable(
        ['ten times the tools', ...CONTENDERS],
        WORKS.map(([work, label]) => row(label, (name) => growth(name, work))),
      ),
      formatTable(
        ['`toolchange` events', ...CONTENDERS],
        [
          row('mount 5 tools under StrictMode', (name) => (name === 'bare' ? '–' : events(strict[name], 'mount'))),
          ...WORKS.slice(0, 4).map(([work, label]) => row(`${label}, ${FEW} tools`, (name) => events(few[name], work))),
        ],
      ),
      formatTable(
        ['calls', 'toolkit', ...PEERS],
        [
          callsRow('writes kept, of 5 calls at once', 'atOnce'),
          callsRow('the same, written after an `await`', 'afterAwait'),
          callsRow('the same, written in a transition', 'inTransition'),
          callsRow("a new route's 3 tools listed when the call answers", 'toolsListed'),
        ],
      ),
      await sizeTable(),
    ];
    console.log(tables.join('\n\n'));
  } finally {
    await browser.close();
    server.close();
  }
}
