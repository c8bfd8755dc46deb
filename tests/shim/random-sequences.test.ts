import fc from 'fast-check';
import { expect, test } from '../support/fixtures.ts';
import { chromiumRunner, expression } from '../support/shim/traces.ts';

const SEEDS = [1, 2];
const SEQUENCES_PER_SEED = 10;
const NATIVE_RUNS = 3;

const step = fc.record({
  operation: fc.constantFrom('register', 'register', 'abort', 'list', 'call', 'call', 'cancel'),
  name: fc.constantFrom('a', 'b'),
  handler: fc.constantFrom('returns', 'throws', 'hangs'),
  back: fc.integer({ min: 1, max: 3 }),
});
const sequence = fc.array(fc.array(step, { minLength: 1, maxLength: 8 }), { minLength: 4, maxLength: 10 });

/**
 * Chromium delivers events, replies and a call's early failure by separate ways, which race. A few runs can agree on
 * the winner by luck, so only lines that came the same way are compared, and microtasks with everything.
 */
function areComparable(...lines) {
  const [first, second] = lines.map((line) => (line.includes('Tool not found') ? line : line.split(' ')[0]));
  return first === second || first === 'now' || second === 'now';
}

/** Each "this, then that" of a run. */
const orderings = (bursts) =>
  bursts.flatMap((lines) =>
    lines.flatMap((line, index) =>
      lines
        .slice(index + 1)
        .filter((later) => areComparable(line, later))
        .map((later) => `${line}, then ${later}`),
    ),
  );

const unordered = (bursts) => bursts.map((lines) => lines.toSorted());

test.slow();

for (const seed of SEEDS) {
  test(`random sequences have native's outcomes, in each order that native keeps (seed ${seed})`, async ({ page }) => {
    const inChromium = await chromiumRunner(page);
    let compared = 0;
    const sequences = fc.sample(sequence, { seed, numRuns: SEQUENCES_PER_SEED, unbiased: true });
    const runs = [];
    for (const runtime of ['shim', ...Array(NATIVE_RUNS).fill('native')]) {
      runs.push(await inChromium(expression('runSequences', { sequences, runtime })));
    }
    for (const [index, bursts] of sequences.entries()) {
      const [shim, ...natives] = runs.map((run) => run[index]);
      let agreed = null;
      for (const native of natives) {
        expect(unordered(shim), JSON.stringify(bursts)).toEqual(unordered(native));
        const seen = orderings(native);
        agreed = (agreed ?? seen).filter((ordering) => seen.includes(ordering));
      }
      const kept = new Set(orderings(shim));
      expect(
        agreed.filter((ordering) => !kept.has(ordering)),
        JSON.stringify(bursts),
      ).toEqual([]);
      compared += agreed.length;
    }
    expect(compared).toBeGreaterThan(100);
  });
}
