export interface Spread {
  median: number;
  /** The first and third quartiles. */
  low: number;
  high: number;
}

export function spread(samples: number[]): Spread {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (fraction: number) => sorted[Math.round(fraction * (sorted.length - 1))] ?? Number.NaN;
  return { median: at(0.5), low: at(0.25), high: at(0.75) };
}

export function formatSpread(samples: number[], digits = 2): string {
  const { median, low, high } = spread(samples);
  return `${median.toFixed(digits)} (${low.toFixed(digits)}–${high.toFixed(digits)})`;
}

/** Divides the samples round by round, so that a slow moment on the machine affects both sides of a ratio. */
export const ratios = (ours: number[], theirs: number[]) =>
  ours.map((sample, round) => sample / (theirs[round] ?? Number.NaN));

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
