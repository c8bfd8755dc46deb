// Puts the verdicts of `stale/` into the shape of problems, with one for every tool that was ever offered.
import type { Observations } from './observations.ts';
import { unjudged, type Verdict } from './stale/verdicts.ts';
import type { FreshnessReport, StaleTool } from './types.ts';

export function toStaleTool(verdict: Extract<Verdict, { verdict: 'stale' }>): StaleTool {
  const { tool, place, message, fix, component = '', variable, value, latestValue } = verdict;
  return { kind: 'stale', tool, count: 1, place, message, fix, component, variable, value, latestValue };
}

export async function toFreshnessReport(verdicts: Verdict[], { catalog }: Observations) {
  const known = new Set(verdicts.map(({ tool }) => tool));
  const others = catalog
    .entries()
    .filter(({ name }) => !known.has(name))
    .map(({ name, isForm }) => unjudged(name, isForm ? 'form' : 'no-effect'));

  const report: FreshnessReport = { stale: [], unjudged: [], fresh: [] };
  for (const verdict of [...verdicts, ...others]) {
    if (verdict.verdict === 'fresh') report.fresh.push(verdict.tool);
    else if (verdict.verdict === 'stale') report.stale.push(toStaleTool(verdict));
    else {
      const { tool, message, fix, reason } = verdict;
      const place = verdict.place ?? (await catalog.factsOf(tool).locate());
      report.unjudged.push({ kind: 'unjudged', tool, count: 1, place, message, fix, reason });
    }
  }
  return report;
}

export const countJudged = ({ stale, fresh }: FreshnessReport) => stale.length + fresh.length;
