// Puts what the page found out about stale tools into the shape of a problem.
import { OBSTACLES, STALE_FIX } from '../meter/stale/reasons.js';
import type { Freshness } from '../meter/stale/types.ts';
import { createPlaceFinder } from './places.ts';
import type { FreshnessReport, WatchablePage } from './types.ts';

const QUOTED_LENGTH = 200;

/** Cuts two answers down to the stretch in which they first differ. */
function excerpts(...answers: [string, string]) {
  let common = 0;
  while (common < answers[0].length && answers[0][common] === answers[1][common]) common++;
  const start = common < QUOTED_LENGTH * 0.75 ? 0 : common - QUOTED_LENGTH / 4;
  const end = start + QUOTED_LENGTH;
  return answers.map((text) => `${start > 0 ? '…' : ''}${text.slice(start, end)}${text.length > end ? '…' : ''}`);
}

export async function toFreshnessReport(request: WatchablePage['request'], found: Freshness[]) {
  const findPlace = createPlaceFinder(request);
  const report: FreshnessReport = { stale: [], unjudged: [], fresh: [] };
  for (const freshness of found) {
    const { tool, component = '', site = '' } = freshness;
    if (freshness.verdict === 'fresh') {
      report.fresh.push(tool);
      continue;
    }
    const about = { tool, count: 1, place: await findPlace(site) };
    if (freshness.verdict === 'unjudged') {
      const reason = freshness.obstacle;
      report.unjudged.push({ kind: 'unjudged', ...about, ...OBSTACLES[reason], reason });
    } else {
      const { answer, latestAnswer } = freshness;
      const [given, latest] = excerpts(answer, latestAnswer);
      const message = `It answers from an old render of <${component}>: ${given}. The latest render would answer ${latest}.`;
      report.stale.push({ kind: 'stale', ...about, message, fix: STALE_FIX, component, answer, latestAnswer });
    }
  }
  return report;
}

/** The tools that weren't judged because nothing on the page could be. An empty list must not pass such a page. */
export const blindSpots = ({ unjudged }: FreshnessReport) =>
  unjudged.filter(({ reason }) => reason === 'production' || reason === 'no-react');
