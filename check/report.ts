// What `webmcp-lab check` prints.
import { formatTable } from '../node/table.ts';
import type { Problem, ToolCounts, ToolHistory } from './types.ts';

export interface Report {
  version: 1;
  url: string;
  /** Whether only the page's load was judged, or a person's whole visit. */
  judged: 'load' | 'visit';
  counts: ToolCounts;
  tools: ({ name: string } & Omit<ToolHistory, 'events'>)[];
  problems: Problem[];
  run: string;
}

const NO_TOOLS = `The page registered no tools, so there was nothing to check.
Tools in iframes or other tabs aren't seen. If the app brings its own polyfill, try --no-shim.`;

/** Removes control characters, so that a name or message from the page can't send commands to the terminal. */
const printable = (text: string) => text.replace(/\p{Cc}+/gu, ' ');

const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function formatProblem({ kind, tool, count, place, message, fix }: Problem) {
  const heading = `✗ ${kind}: ${tool}${count > 1 ? ` ×${count}` : ''}`;
  return [heading, `  ${message}`, `  At:  ${place}`, `  Fix: ${fix}`].map(printable).join('\n');
}

export function formatReport({ url, judged, counts, tools, problems, run }: Report) {
  if (tools.length === 0) return NO_TOOLS;
  const totals = [
    plural(counts.registrations, 'registration'),
    plural(counts.aborts, 'abort'),
    plural(counts.toolchange, 'toolchange event'),
    plural(counts.rejections, 'unhandled rejection'),
  ];
  const rows = tools.map(({ name, registrations, aborts, calls }) => [printable(name), registrations, aborts, calls]);
  return [
    `${url}\n${totals.join(', ')}`,
    formatTable(['tool', 'registrations', 'aborts', 'calls'], rows),
    ...problems.map(formatProblem),
    [
      `${problems.length > 0 ? plural(problems.length, 'problem') : 'No problems'} found.`,
      ...(judged === 'load'
        ? ["Only the page's load was judged. To find churn, drop --headless and use the app."]
        : []),
      "Stale answers can't be seen from outside: test for them with watchTools.",
      `The run is in ${run}. To see it, start webmcp-lab, open Timeline and press "Open run".`,
    ].join('\n'),
  ].join('\n\n');
}
