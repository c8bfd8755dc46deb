// The arguments of `webmcp-lab check`.
import { format, parse, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readTimeouts } from './timeouts.ts';

const DEFAULT_RUN_FILE = 'webmcp-lab-run.json';

export const HELP = `Usage: webmcp-lab check URL... [options]

Opens your app in Chromium and reports WebMCP problems while you use it. Close
the window or press Ctrl+C for the summary. It calls none of your tools. Needs
Playwright.

  --headless            open no window, and judge the page's load and the script
  --script FILE         use the page: a module whose default export takes
                        Playwright's page and the watcher
  --storage-state FILE  start with the cookies and storage that Playwright saved
  --stale               exit with 2 if no tool could be judged for staleness
  --strict              fail on advice too
  --snapshot FILE       save the tools' contracts, or fail if they have changed
  --update-snapshot     accept the changes, and save them in that file
  --json                print the summary as JSON; all else goes to standard error
  --out FILE            where to save the run for the lab's timeline
                        (default: ${DEFAULT_RUN_FILE})
  --record-values       keep the values of inputs, results, queries and captured
                        text in the run and the report, not only their shape
  --no-shim             where the browser has no WebMCP, meter the app's own polyfill
  -h, --help            show this help

CHROME_PATH chooses the browser. WEBMCP_LAB_TIMEOUTS sets waits in seconds, as in
server=120,tool=30.

Exits with 0 if there is no problem, 1 if there is, and 2 if a page has no tools or couldn't be checked to the end.`;

const OPTIONS = {
  headless: { type: 'boolean', default: false },
  script: { type: 'string' },
  'storage-state': { type: 'string' },
  stale: { type: 'boolean', default: false },
  strict: { type: 'boolean', default: false },
  snapshot: { type: 'string' },
  'update-snapshot': { type: 'boolean', default: false },
  json: { type: 'boolean', default: false },
  out: { type: 'string', default: DEFAULT_RUN_FILE },
  'record-values': { type: 'boolean', default: false },
  'no-shim': { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h' },
} as const;

export type Options = NonNullable<ReturnType<typeof parseOptions>>;

function parseUrl(text: string) {
  const url = text.includes('://') ? text : `http://${text}`;
  if (/^https?:\/\/\w|^https?:\/\/\[/i.test(url) && !/^\d+$/.test(text) && URL.canParse(url)) return new URL(url).href;
  throw new Error(`"${text}" is not an http or https URL, such as http://localhost:3000.`);
}

/** With several URLs each gets a file of its own: `run-1.json`, `run-2.json` and so on. */
function numbered(path: string, number: number) {
  const { dir, name, ext } = parse(path);
  return format({ dir, name: `${name}-${number}`, ext });
}

/** Returns undefined if the user asks for help. */
export function parseOptions(args: string[]) {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS });
  if (values.help) return undefined;

  const addresses = positionals.map((text) => text.trim()).filter(Boolean);
  const urls = [...new Set(addresses.map(parseUrl))];
  if (urls.length === 0) throw new Error('check takes one URL or more, as in: webmcp-lab check http://localhost:3000');
  const out = resolve(values.out);
  const pages = urls.map((url, index) => ({ url, run: urls.length > 1 ? numbered(out, index + 1) : out }));

  const [scriptPath, storageStatePath, snapshotPath] = [values.script, values['storage-state'], values.snapshot].map(
    (path) => (path === undefined ? undefined : resolve(path.trim())),
  );
  if (values['update-snapshot'] && !snapshotPath) throw new Error('--update-snapshot needs --snapshot FILE.');
  const clash = pages.find(({ run }) => [scriptPath, storageStatePath, snapshotPath].includes(run));
  if (clash) throw new Error(`The run would overwrite ${clash.run}. Choose another path with --out.`);

  const watching = { shim: !values['no-shim'], recordValues: values['record-values'] };
  return { ...values, ...watching, pages, scriptPath, storageStatePath, snapshotPath, timeouts: readTimeouts() };
}
