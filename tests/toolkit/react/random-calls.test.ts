// Random calls, awaits, transitions, cancellations, approvals and remounts, judged by a model of what may happen.
// SEQUENCES=5000 makes it a long run.
import fc from 'fast-check';
import { expect, test } from '../../support/toolkit.ts';

const SEQUENCES = Number(process.env.SEQUENCES ?? 100);
const AT_ONCE = 10;

const plain = (type) => fc.constant({ type });
const step = fc.oneof(
  {
    weight: 10,
    arbitrary: fc.record({
      type: fc.constant('call'),
      tool: fc.constantFrom('add', 'add', 'pay'),
      way: fc.constantFrom(
        'at once',
        'after an await',
        'in a transition',
        'in a transition, after an await',
        'before an await',
      ),
      suspends: fc.constantFrom(false, false, false, true),
    }),
  },
  { weight: 6, arbitrary: fc.record({ type: fc.constant('pause'), ms: fc.nat(12) }) },
  { weight: 3, arbitrary: plain('approve') },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('cancel'), nth: fc.nat(20) }) },
  ...['deny', 'render', 'remount', 'rival', 'dialog'].map((type) => ({ weight: 1, arbitrary: plain(type) })),
);

/** Who a call of the tool could reach. */
function ownersOf(tool, { order, rival, dialog }) {
  if (tool === 'pay') return [order];
  return dialog ? [dialog] : [order, ...(rival ? [rival] : [])];
}

/** Goes through what happened, and lists each thing that the model doesn't allow. */
function findFaults({ events, screen }) {
  const faults = [];
  const calls = new Map();
  const written = new Map();
  let shown;
  let lastAdd = -1;
  for (const event of events) {
    const call = calls.get(event.id);
    const demand = (isRight, fault) => isRight || faults.push(`call ${event.id} ${fault}`);
    if (event.type === 'show') {
      shown = event;
      for (const each of calls.values()) each.wasDisturbed ||= `${ownersOf(each.tool, shown)}` !== `${each.sentTo}`;
    } else if (event.type === 'call') {
      const sentTo = ownersOf(event.tool, shown);
      calls.set(event.id, { tool: event.tool, sentTo, wasDisturbed: sentTo.length > 1, prompts: 0 });
    } else if (event.type === 'approve') {
      call.approved = event.summary;
      call.prompts++;
    } else if (event.type === 'deny' || event.type === 'cancel') {
      if (call) call.wasStopped = true;
    } else if (event.type === 'run') {
      demand(!call.hasRun, 'ran twice');
      demand(!call.wasStopped && !call.hasAnswer, 'ran after it was stopped');
      demand(call.sentTo.includes(event.owner), `moved to ${event.owner}`);
      const owners = ownersOf(call.tool, shown).filter((owner) => owner !== shown.order || !event.isOrderHidden);
      demand(`${owners}` === event.owner, 'ran while its name had another owner');
      if (call.tool === 'pay') demand(call.approved === `Pay for ${event.saw.length}?`, "ran what wasn't shown");
      else demand(event.id > lastAdd, 'overtook an earlier call');
      if (call.tool === 'add') lastAdd = event.id;
      const before = written.get(event.owner) ?? [];
      if (event.saw) demand(`${event.saw}` === `${before}`, `saw [${event.saw}] after [${before}] had been written`);
      written.set(event.owner, [...before, event.id]);
      call.hasRun = true;
    } else {
      call.hasAnswer = true;
      if (event.code === 'ok') demand(call.hasRun, 'was acknowledged without running');
      else if (event.code !== 'cancelled') demand(!call.hasRun, `ran, and failed with: ${event.message}`);
      const mayFail = call.wasStopped || call.wasDisturbed || call.prompts === 3;
      demand(event.code === 'ok' || mayFail, `failed for no reason: ${event.message}`);
    }
  }
  if (`${screen}` !== `${written.get(shown.order) ?? []}`) faults.push(`the screen ends with [${screen}]`);
  return faults;
}

for (const react of [18, 19]) {
  test.describe(`React ${react}`, () => {
    test.use({ react, isBundled: false });
    test('every acknowledged write is there, once and in order, and nothing ran but what was shown', async ({
      page,
    }) => {
      test.setTimeout(60_000 + SEQUENCES * 500);
      const sequences = fc.sample(fc.array(step, { minLength: 5, maxLength: 18 }), { seed: react, numRuns: SEQUENCES });
      const codes = new Set();
      for (let first = 0; first < SEQUENCES; first += AT_ONCE) {
        const batch = sequences.slice(first, first + AT_ONCE);
        const runs = await page.evaluate(async (batch) => {
          const { play } = await import('/tests/support/random-calls.js');
          return Promise.all(batch.map(play));
        }, batch);
        for (const [index, run] of runs.entries()) {
          expect.soft(findFaults(run), JSON.stringify({ steps: batch[index], ...run })).toEqual([]);
          for (const { code } of run.events) if (code) codes.add(code);
        }
      }
      expect([...codes]).toEqual(expect.arrayContaining(['ok', 'cancelled', 'failed']));
    });
  });
}
