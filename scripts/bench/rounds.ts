/** The number of rounds that `BENCH_ROUNDS` asks for, or else the benchmark's own. */
export function roundsOr(usual: number) {
  const rounds = Number(process.env.BENCH_ROUNDS ?? usual);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('BENCH_ROUNDS must be a whole number above 0.');
  return rounds;
}

const quantile = (samples: number[], fraction: number) =>
  samples.toSorted((a, b) => a - b)[Math.round(fraction * (samples.length - 1))] ?? Number.NaN;

export const median = (samples: number[]) => quantile(samples, 0.5);

/** The median, and the first and third quartiles. */
export function formatSpread(samples: number[], digits = 2): string {
  const [middle, low, high] = [0.5, 0.25, 0.75].map((fraction) => quantile(samples, fraction).toFixed(digits));
  return `${middle} (${low}–${high})`;
}

/** Divides the samples round by round, so that a slow moment on the machine affects both sides of a ratio. */
export const formatRatio = (ours: number[], theirs: number[]) =>
  formatSpread(ours.map((sample, round) => sample / (theirs[round] ?? Number.NaN)));

/** Measures each contender once a round, rotating who goes first. A first, warm-up round is dropped. */
export async function interleave<Name extends string, Sample>(
  names: readonly Name[],
  rounds: number,
  measure: (name: Name) => Promise<Sample>,
): Promise<Record<Name, Sample[]>> {
  const samples: Record<Name, Sample[]> = Object.create(null);
  for (const name of names) samples[name] = [];
  for (let round = 0; round <= rounds; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      const sample = await measure(name);
      if (round > 0) samples[name].push(sample);
    }
  }
  return samples;
}
