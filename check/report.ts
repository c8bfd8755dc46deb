// What `webmcp-lab check` prints.
import { formatTable } from '../node/table.ts';
import { type Change, formatChange } from './snapshot.ts';
import type { Redirect } from './surroundings.ts';
import type { Advice, Problem, Remark, StaleTool, ToolCounts, ToolHistory, UnjudgedTool } from './types.ts';

/** How many tools, problems, pieces of advice or changes are printed. `--json` has them all. */
const MOST_SHOWN = 100;

export interface Report {
  version: 1;
  url: string;
  /** Whether only the page's load was judged, or also what a script did, or a person's whole visit. */
  judged: 'load' | 'script' | 'visit';
  counts: ToolCounts;
  tools: ({ name: string } & Omit<ToolHistory, 'events'>)[];
  problems: (Problem | StaleTool)[];
  /** With `--stale`, the tools that couldn't be judged for staleness. */
  unjudged?: UnjudgedTool[];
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
interface Rules {
  strict: boolean;
  'update-snapshot': boolean;
}

export function exitCodeOf(report: Report | Unopened, rules: Rules) {
  if (!('problems' in report) || report.unchecked) return 2;
  const failures = [report.problems, rules.strict ? report.advice : [], rules['update-snapshot'] ? [] : report.changes];
  return failures.some((list) => list.length > 0) ? 1 : 0;
}

/** The optional fields appear only when they hold something, and advice only if it counts. */
export function toJson(report: Report | Unopened, { strict }: Rules) {
  if (!('problems' in report)) return report;
  const { redirects, notes, changes, advice, ...always } = report;
  const optional = Object.entries({ redirects, notes, changes }).filter(([, list]) => list.length > 0);
  return { ...always, ...Object.fromEntries(optional), ...(strict && { advice }) };
}

/** Removes control characters, so that a name or message from the page can't send commands to the terminal. */
const printable = (text: string) => text.replace(/\p{Cc}+/gu, ' ');
export const printableLines = (text: string) => text.split('\n').map(printable).join('\n');

const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function formatRemark(mark: string, { kind, tool, count, place, message, fix }: Remark) {
  const heading = `${mark} ${kind}: ${tool}${count > 1 ? ` ×${count}` : ''}`;
  return [heading, `  ${message}`, `  At:  ${place}`, `  Fix: ${fix}`].map(printable).join('\n');
}

export const formatProblem = (problem: Remark) => formatRemark('✗', problem);

const formatRest = ({ length }: unknown[]) => (length > MOST_SHOWN ? [`… and ${length - MOST_SHOWN} more.`] : []);
const formatEach = <Item>(items: Item[], format: (item: Item) => string) => [
  ...items.slice(0, MOST_SHOWN).map(format),
  ...formatRest(items),
];

export const formatAdvice = ({ advice }: Report) => formatEach(advice, (each) => formatRemark('!', each));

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

export const formatUnjudged = ({ tool, message, fix }: UnjudgedTool) =>
  printable(`? ${tool} wasn't judged for staleness. ${message} ${fix}`);

const formatStaleness = (unjudged: Report['unjudged']) =>
  unjudged ? formatEach(unjudged, formatUnjudged) : ['Stale answers were not looked for. Add --stale.'];

function formatVerdict(report: Report, rules: Rules) {
  const { problems, advice, changes, unchecked, judged, unjudged } = report;
  if (unchecked) return [`Not checked: ${printableLines(unchecked)}`];
  const failures = [
    problems.length > 0 && plural(problems.length, 'problem'),
    rules.strict && advice.length > 0 && `${plural(advice.length, 'piece')} of advice`,
    !rules['update-snapshot'] && changes.length > 0 && `${plural(changes.length, 'change')} of contract`,
  ].filter(Boolean);
  return [
    `${failures.join(', ') || 'No problems'} found.`,
    ...(judged === 'load'
      ? [
          "Only the page's load was judged. To find churn and stale answers, add --script, or drop --headless and use the app.",
        ]
      : []),
    ...(advice.length > 0 && !rules.strict ? ['Advice, marked "!", fails a run only with --strict.'] : []),
    ...formatStaleness(unjudged),
  ];
}

export function formatReport(report: Report | Unopened, rules: Rules) {
  if (!('problems' in report)) return `${report.url}\nNot checked: ${printableLines(report.unchecked)}`;
  const { url, redirects, problems, notes, run } = report;
  const paragraphs = [
    [url, ...redirects.map(({ from, to }) => printable(`Redirected from ${from} to ${to}`)), ...formatTools(report)],
    ...formatEach(problems, formatProblem).map((text) => [text]),
    ...formatAdvice(report).map((text) => [text]),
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
