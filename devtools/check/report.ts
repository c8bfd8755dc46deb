// What `webmcp-lab check` prints.

import { formatTable } from '../../common/node/table.ts';
import { groupByCause } from '../meter/problem-text.js';
import type { Options } from './options.ts';
import type { Redirect } from './page-events.ts';
import { type Change, formatChange } from './snapshot.ts';
import type { Advice, Problem, Remark, ToolCounts, ToolHistory, UnjudgedTool } from './types.ts';

/** How many tools, problems, pieces of advice or changes are printed. `--json` has them all. */
const MOST_SHOWN = 100;
/** How many tools are named in one finding. */
const MOST_NAMED = 20;

export interface Report {
  version: 1;
  url: string;
  /** Whether only the page's load was judged, or also what a script did, or a person's whole visit. */
  judged: 'load' | 'script' | 'visit';
  counts: ToolCounts;
  tools: ({ name: string } & Omit<ToolHistory, 'events'>)[];
  problems: Problem[];
  /** The names of the tools that were judged, and aren't stale. */
  fresh: string[];
  unjudged: UnjudgedTool[];
  run: string;
  /** Why the page couldn't be checked to the end. The rest of the report is what was seen until then. */
  unchecked?: string;
  redirects: Redirect[];
  /** What stood in for the browser, and what was out of sight. */
  notes: string[];
  advice: Advice[];
  /** How the contracts differ from the snapshot. */
  changes: Change[];
}

/** All that can be said of a page that didn't open. */
export type Unopened = Required<Pick<Report, 'version' | 'url' | 'unchecked'>>;

/** The flags that decide what fails a run. */
type Rules = Pick<Options, 'strict' | 'update-snapshot'>;

/** What fails a run, in words. */
function listFailures({ problems, advice, changes }: Report, rules: Rules) {
  return [
    problems.length > 0 && countProblems(problems),
    rules.strict && advice.length > 0 && `${plural(groupByCause(advice).length, 'piece')} of advice`,
    !rules['update-snapshot'] && changes.length > 0 && `${plural(changes.length, 'change')} of contract`,
  ].filter(Boolean);
}

export function exitCodeOf(report: Report | Unopened, rules: Rules) {
  if (!('problems' in report) || report.unchecked) return 2;
  return listFailures(report, rules).length > 0 ? 1 : 0;
}

/** The optional fields appear only when they hold something, and advice only if it counts. */
export function toJson(report: Report | Unopened, { strict }: Rules) {
  if (!('problems' in report)) return report;
  const { fresh, redirects, notes, changes, advice, ...always } = report;
  const optional = Object.entries({ fresh, redirects, notes, changes }).filter(([, list]) => list.length > 0);
  return { ...always, ...Object.fromEntries(optional), ...(strict && { advice }) };
}

/** Removes control characters, so that a name or message from the page can't send commands to the terminal. */
const printable = (text: string) => text.replace(/\p{Cc}+/gu, ' ');
export const printableLines = (text: string) => text.split('\n').map(printable).join('\n');

const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function nameTools(remarks: Remark[]) {
  const names = remarks.slice(0, MOST_NAMED).map(({ tool, count }) => (count > 1 ? `${tool} ×${count}` : tool));
  return names.join(', ') + (remarks.length > MOST_NAMED ? ` and ${remarks.length - MOST_NAMED} more` : '');
}

function formatFinding(mark: string, remarks: [Remark, ...Remark[]]) {
  const [{ kind, place, message, fix }] = remarks;
  const lines = [`${mark} ${kind}: ${nameTools(remarks)}`, `  ${message}`, `  At:  ${place}`, `  Fix: ${fix}`];
  return lines.map(printable).join('\n');
}

const formatRest = ({ length }: unknown[]) => (length > MOST_SHOWN ? [`… and ${length - MOST_SHOWN} more.`] : []);
const formatEach = <Item>(items: Item[], format: (item: Item) => string) => [
  ...items.slice(0, MOST_SHOWN).map(format),
  ...formatRest(items),
];

export const formatProblems = (problems: Remark[]) =>
  formatEach(groupByCause(problems), (group) => formatFinding('✗', group));
export const formatAdvice = ({ advice }: Report) =>
  formatEach(groupByCause(advice), (group) => formatFinding('!', group));

function formatTools({ counts, tools }: Report) {
  if (tools.length === 0) return [];
  const totals = [
    plural(counts.registrations, 'registration'),
    plural(counts.aborts, 'abort'),
    plural(counts.toolchange, 'toolchange event'),
    plural(counts.rejections, 'unhandled rejection'),
  ];
  const rows = tools
    .slice(0, MOST_SHOWN)
    .map(({ name, registrations, aborts, calls }) => [printable(name), registrations, aborts, calls]);
  const hasUncounted = tools.reduce((sum, { registrations }) => sum + registrations, 0) > counts.registrations;
  return [
    `${totals.join(', ')}${hasUncounted ? '\nThe table also has forms and frames, which those totals leave out.' : ''}\n`,
    formatTable(['tool', 'registrations', 'aborts', 'calls'], rows),
    ...formatRest(tools),
  ];
}

function formatChanges({ changes }: Report, rules: Rules) {
  if (changes.length === 0) return [];
  return [
    'The contracts differ from the snapshot:',
    ...formatEach(changes, (change) => printableLines(formatChange(change))),
    ...(rules['update-snapshot'] ? [] : ['If that is meant, run again with --update-snapshot.']),
  ];
}

/** One paragraph for each reason. */
export const formatUnjudged = (unjudged: UnjudgedTool[]) =>
  groupByCause(unjudged.map((each) => ({ ...each, place: '' }))).map((group) =>
    [`? not judged for staleness: ${nameTools(group)}`, `  ${group[0].message} ${group[0].fix}`]
      .map(printable)
      .join('\n'),
  );

const LOAD_ALONE =
  "Only the page's load was judged. To find churn, leaks and stale tools, add --script, or drop --headless and use the app.";
const SEEN = { load: "the page's load alone", script: "the page's load and a script", visit: 'your visit' };

/** The report starts with how much was seen, because "No problems found" says little about a page that nobody used. */
function formatSeen({ judged, problems, fresh, unjudged }: Report) {
  const count = fresh.length + problems.filter(({ kind }) => kind === 'stale').length;
  return `Seen: ${SEEN[judged]}. ${count} of ${plural(count + unjudged.length, 'tool')} judged for staleness.`;
}

function countProblems(problems: Remark[]) {
  const causes = groupByCause(problems).length;
  const tools = new Set(problems.map(({ tool }) => tool)).size;
  return `${plural(causes, 'problem')}${causes < problems.length ? ` in ${plural(tools, 'tool')}` : ''}`;
}

function formatVerdict(report: Report, rules: Rules) {
  const { advice, unchecked, judged } = report;
  if (unchecked) return [`Not checked: ${printableLines(unchecked)}`];
  return [
    `${listFailures(report, rules).join(', ') || 'No problems'} found.`,
    ...(judged === 'load' ? [LOAD_ALONE] : []),
    ...(advice.length > 0 && !rules.strict ? ['Advice, marked "!", fails a run only with --strict.'] : []),
  ];
}

export function formatReport(report: Report | Unopened, rules: Rules) {
  if (!('problems' in report)) return `${report.url}\nNot checked: ${printableLines(report.unchecked)}`;
  const { url, redirects, problems, notes, run } = report;
  const paragraphs = [
    [
      formatSeen(report),
      url,
      ...redirects.map(({ from, to }) => printable(`Redirected from ${from} to ${to}`)),
      ...formatTools(report),
    ],
    ...[...formatProblems(problems), ...formatAdvice(report), ...formatUnjudged(report.unjudged)].map((text) => [text]),
    formatChanges(report, rules),
    [
      ...formatVerdict(report, rules),
      ...notes.map(printable),
      `The run is in ${run}. To see it, start webmcp-lab, open Timeline and press "Open run".`,
    ],
  ];
  return paragraphs
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
