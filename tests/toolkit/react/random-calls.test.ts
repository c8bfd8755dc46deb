// Random calls, prompts, transitions, remounts, a person's pending actions, missing frames and failed downloads, judged
// by a model of what may happen. SEQUENCES=5000 makes it a long run.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import fc from 'fast-check';
import { ROOT } from '../../../common/node/paths.ts';
import { expect, test } from '../../support/toolkit.ts';

const SEQUENCES = Number(process.env.SEQUENCES ?? 100);
const AT_ONCE = 10;

const rarely = fc.constantFrom(false, false, false, true);
const plain = (type) => fc.constant({ type });
const step = fc.oneof(
  {
    weight: 14,
    arbitrary: fc.record({
      type: fc.constant('call'),
      tool: fc.constantFrom('add', 'add', 'pay'),
      way: fc.constantFrom(
        'at once',
        'after an await',
        'in a transition',
        'in a transition, after an await',
        'before an await',
        'to a store that notifies in a frame',
      ),
      suspends: rarely,
      isSmall: rarely,
      looksUp: rarely,
    }),
  },
  { weight: 10, arbitrary: fc.record({ type: fc.constant('pause'), ms: fc.nat(20) }) },
  { weight: 3, arbitrary: plain('approve') },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('cancel'), nth: fc.nat(20) }) },
  ...['deny', 'upload', 'frames'].map((type) => ({ weight: 2, arbitrary: plain(type) })),
  ...['render', 'remount', 'rival', 'dialog', 'network', 'time is up'].map((type) => ({
    weight: 1,
    arbitrary: plain(type),
  })),
);

/** Who a call of the tool could reach. */
function ownersOf(tool, { order, rival, dialog }) {
  if (tool === 'pay') return [order];
  return dialog ? [dialog] : [order, ...(rival ? [rival] : [])];
}

/** Goes through what happened, and lists each thing that the model doesn't allow. */
function findFaults({ events, atTheEnd }) {
  const faults = [];
  const calls = new Map();
  const written = new Map();
  let shown;
  let lastRun = -1;
  let hasTimePassed = false;
  let hasUsedStore = false;
  for (const event of events) {
    const call = calls.get(event.id);
    const demand = (isRight, fault) => isRight || faults.push(`call ${event.id} ${fault}`);
    if (event.type === 'show') {
      shown = event;
      for (const each of calls.values()) each.wasDisturbed ||= `${ownersOf(each.tool, shown)}` !== `${each.sentTo}`;
    } else if (event.type === 'call') {
      const sentTo = ownersOf(event.tool, shown);
      calls.set(event.id, { ...event, sentTo, wasDisturbed: sentTo.length > 1, prompts: 0 });
    } else if (event.type === 'approve') {
      call.approved = event;
      call.prompts++;
    } else if (event.type === 'deny') {
      // The writes behind a denied call were sent in the belief that it would run.
      for (const each of calls.values()) each.wasStopped ||= each.id >= event.id;
    } else if (event.type === 'cancel') {
      if (call) call.wasStopped = true;
    } else if (event.type === 'failed download' || event.type === 'time is up') {
      for (const each of calls.values()) each[event.type] = true;
      hasTimePassed ||= event.type === 'time is up';
    } else if (event.type === 'run') {
      demand(!call.hasRun, 'ran twice');
      demand(!call.wasStopped && !call.hasAnswer, 'ran after it was stopped');
      demand(call.sentTo.includes(event.owner), `moved to ${event.owner}`);
      const owners = ownersOf(call.tool, shown).filter((owner) => owner !== shown.order || !event.isOrderHidden);
      demand(`${owners}` === event.owner, 'ran while its name had another owner');
      if (call.mustAsk) {
        const asRun = { summary: `Pay for ${event.saw.length}?`, args: event.args };
        const { summary, args } = call.approved ?? {};
        demand(JSON.stringify({ summary, args }) === JSON.stringify(asRun), "ran what wasn't shown");
      } else demand(!call.approved, 'asked without need');
      demand(event.id > lastRun, 'ran after a later call');
      lastRun = event.id;
      hasUsedStore ||= /store/.test(event.args?.way);
      const before = written.get(event.owner) ?? [];
      if (event.saw) demand(`${event.saw}` === `${before}`, `saw [${event.saw}] after [${before}] had been written`);
      written.set(event.owner, [...before, event.id]);
      call.hasRun = true;
    } else {
      call.hasAnswer = true;
      if (event.code === 'ok') demand(call.hasRun, 'was acknowledged without running');
      else if (event.code !== 'cancelled') {
        const saysThatItRan = /ran, but the page is still loading/.test(event.message);
        demand(Boolean(call.hasRun) === saysThatItRan, `is wrong about whether it ran: ${event.message}`);
      }
      const couldNotLoad = call['failed download'] && /could not load/.test(event.message);
      // A limit that has just run out can also stop a call that was sent after it.
      const metALimit = hasTimePassed && /20 s|download stalled/.test(event.message);
      // A hidden view keeps its tools only for a while, and only if a write hid it before the write was over.
      const foundNoTool = call.isOrderHidden && (hasTimePassed || hasUsedStore) && /no tool/.test(event.message);
      const mayFail =
        call.wasStopped || call.wasDisturbed || call['time is up'] || couldNotLoad || metALimit || foundNoTool;
      demand(event.code === 'ok' || mayFail, `failed for no reason: ${event.message}`);
    }
  }
  if (`${atTheEnd}` !== `${written.get(shown.order) ?? []}`) faults.push(`the page ends with [${atTheEnd}]`);
  return faults;
}

/** The text of a function that evaluates the toolkit with the given globals, and with `download` around each import. */
async function toolkitFactory() {
  const wrapImports = async ({ path }) => ({
    contents: (await readFile(path, 'utf8')).replace(/\bimport\('[^']+'\)/g, 'download(() => $&)'),
  });
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'toolkit/index.js')],
    plugins: [{ name: 'downloads', setup: (plugin) => plugin.onLoad({ filter: /toolkit.*\.js$/ }, wrapImports) }],
    external: ['react', 'react-dom'],
    bundle: true,
    format: 'cjs',
    write: false,
  });
  const globals = 'require, download, setTimeout, clearTimeout, setInterval, requestAnimationFrame';
  return `({ ${globals} }, module = {}) => (() => { ${outputFiles[0].text}; return module.exports; })()`;
}

for (const react of [18, 19]) {
  test.describe(`React ${react}`, () => {
    test.use({ react });
    test('every acknowledged write is there, once and in order, and nothing ran but what was shown', async ({
      page,
    }) => {
      test.setTimeout(60_000 + SEQUENCES * 500);
      const sequences = fc.sample(fc.array(step, { minLength: 6, maxLength: 24, size: 'max' }), {
        seed: react,
        numRuns: SEQUENCES,
      });
      await page.evaluate(`void (globalThis.createToolkit = ${await toolkitFactory()})`);
      const answers = new Set();
      for (let first = 0; first < SEQUENCES; first += AT_ONCE) {
        const batch = sequences.slice(first, first + AT_ONCE);
        const runs = await page.evaluate(async (batch) => {
          const { play } = await import('/tests/support/random-calls.js');
          return Promise.all(batch.map((steps) => play(steps, createToolkit)));
        }, batch);
        for (const [index, run] of runs.entries()) {
          expect.soft(findFaults(run), JSON.stringify({ steps: batch[index], ...run })).toEqual([]);
          for (const { code, message } of run.events) if (code) answers.add(`${code}: ${message}`);
        }
      }
      for (const kind of ['ok:', 'cancelled:', 'could not load', 'was replaced'])
        expect([...answers].join()).toContain(kind);
    });
  });
}
