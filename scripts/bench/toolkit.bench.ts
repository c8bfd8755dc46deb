// The toolkit beside its peers on native WebMCP. The method is in docs/performance.md.
import { formatTable } from '../../common/node/table.ts';
import { bundle, inChromium } from './pages.ts';
import { formatRatio, formatSpread, interleave, median, roundsOr } from './rounds.ts';
import type { tryCalls } from './toolkit-calls.ts';
import type { Contender, Sample } from './toolkit-page.ts';
import { sizeTable } from './toolkit-size.ts';

type Calls = Awaited<ReturnType<typeof tryCalls>>;
type Samples = Record<Contender, Sample[]>;
type Work = keyof Sample;

const ROUNDS = roundsOr(20);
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
const CALLS = [
  ['atOnce', 'writes kept, of 5 calls at once'],
  ['afterAwait', 'the same, written after an `await`'],
  ['inTransition', 'the same, written in a transition'],
  ['toolsListed', "a new route's 3 tools listed when the call answers"],
] as const;

const times = (samples: Sample[], work: Work) => samples.map((each) => each[work].ms);
const events = (samples: Sample[], work: Work) => median(samples.map((each) => each[work].events));

/** A cell for each contender. Without React there is nothing to render or to commit. */
const timeCells = (work: Work, cell: (name: Contender) => string) =>
  CONTENDERS.map((name) => (name === 'bare' && ['render', 'tight', 'write'].includes(work) ? '–' : cell(name)));

const timeRows = (count: number, samples: Samples) =>
  WORKS.map(([work, label]) => {
    const of = (name: Contender) => times(samples[name], work);
    const best = PEERS.map(of).reduce((a, b) => (median(a) <= median(b) ? a : b));
    const cells = timeCells(work, (name) => formatSpread(of(name), median(of(name)) < 10 ? 2 : 0));
    return [label, count, ...cells, formatRatio(of('toolkit'), best)];
  });

const growthRows = (few: Samples, many: Samples) =>
  WORKS.map(([work, label]) => {
    const growth = (name: Contender) => median(times(many[name], work)) / median(times(few[name], work));
    return [label, ...timeCells(work, (name) => `${growth(name).toFixed(1)}×`)];
  });

const eventRows = (strict: Samples, few: Samples) => [
  [
    'mount 5 tools under StrictMode',
    ...CONTENDERS.map((name) => (name === 'bare' ? '–' : events(strict[name], 'mount'))),
  ],
  ...WORKS.slice(0, 4).map(([work, label]) => [
    `${label}, ${FEW} tools`,
    ...CONTENDERS.map((name) => events(few[name], work)),
  ]),
];

const callRows = (libraries: Calls[][]) =>
  CALLS.map(([key, label]) => {
    const counts = libraries.map((samples) => samples.map((each) => each[key]));
    return [label, ...counts.map((each) => formatSpread(each, 0))];
  });

export const run = () =>
  inChromium({ needsNative: true }, async (browser, url) => {
    const options = { entryPoints: ['scripts/bench/toolkit-page.ts'], globalName: 'bench' };
    const [production, development] = [await bundle('production', options), await bundle('development', options)];

    /** Each sample gets a new page, so that no contender inherits another's heap or compiled code. */
    async function sample<Result>(content: string, expression: string) {
      await using page = await browser.newPage();
      // Any plain document on loopback will do: WebMCP needs a secure origin.
      await page.goto(`${url}package.json`);
      await page.addScriptTag({ content });
      return await page.evaluate<Result>(expression);
    }
    const play = (script: string, count: number, rounds: number) =>
      interleave(CONTENDERS, rounds, (name) => sample<Sample>(script, `bench.measure('${name}', ${count})`));
    const strict = await play(development, 5, 1);
    const few = await play(production, FEW, ROUNDS);
    const many = await play(production, MANY, ROUNDS);
    const calls = await interleave(['toolkit', ...PEERS], ROUNDS, (name) =>
      sample<Calls>(production, `bench.tryCalls('${name}')`),
    );

    const timeHeader = ['work (ms)', 'tools', ...CONTENDERS, 'toolkit ÷ best peer'];
    return [
      `${ROUNDS} rounds.`,
      formatTable(timeHeader, [...timeRows(FEW, few), ...timeRows(MANY, many)]),
      formatTable(['ten times the tools', ...CONTENDERS], growthRows(few, many)),
      formatTable(['`toolchange` events', ...CONTENDERS], eventRows(strict, few)),
      formatTable(['calls', 'toolkit', ...PEERS], callRows(Object.values(calls))),
      await sizeTable(),
    ];
  });
