// `webmcp-lab check`: visits each URL, prints the reports, and sets the exit code.
import { Console } from 'node:console';
import type { Browser } from '@playwright/test';
import { messageOf } from '../../toolkit/core/errors.js';
import { loadScript, readStorageState, requireWritable, type StorageState } from './files.ts';
import { closeOrAbandon, launchBrowser } from './launch.ts';
import { HELP, type Options, parseOptions } from './options.ts';
import { showUrls } from './page/redact.js';
import {
  exitCodeOf,
  formatAdvice,
  formatReport,
  printableLines,
  type Report,
  toJson,
  type Unopened,
} from './report.ts';
import { openSnapshot } from './snapshot.ts';
import { INTERRUPTED, visit } from './visit.ts';

const OUTCOMES = ['passed', 'failed', 'not checked'];

/** Each URL gets a context of its own, so that its result doesn't depend on the URLs before it. */
function openContext(browser: Browser, { headless, storageStatePath }: Options, storageState: StorageState) {
  return browser.newContext({ storageState, ...(!headless && { viewport: null }) }).catch((error) => {
    if (!storageState || !browser.isConnected()) throw error;
    throw new Error(`Playwright can't use ${storageStatePath}: ${messageOf(error).replace(/^browser\.\w+: /, '')}`);
  });
}

/** Prints the reports as JSON. What the JSON leaves out, and why a run fell short, goes to standard error. */
function printJson(reports: (Report | Unopened)[], options: Options) {
  for (const report of reports) {
    if ('advice' in report && !options.strict) for (const text of formatAdvice(report)) console.error(`${text}\n`);
    if (report.unchecked) console.error(`Not checked: ${printableLines(report.unchecked)}`);
  }
  const pages = reports.map((report) => toJson(report, options));
  process.stdout.write(`${JSON.stringify(pages.length > 1 ? { version: 1, pages } : pages[0], null, 2)}\n`);
}

/** Resolves to the exit code. */
export async function check(options: Options, interruption: AbortSignal, launch = launchBrowser) {
  const { pages, headless, json, scriptPath, storageStatePath, snapshotPath } = options;
  // Standard output is kept for the JSON alone, whatever a script logs.
  if (json) globalThis.console = new Console(process.stderr);
  for (const { run } of pages) await requireWritable('--out', 'the run', run);
  const storageState = storageStatePath ? await readStorageState(storageStatePath) : undefined;
  const urls = pages.map(({ url }) => url);
  const snapshot = snapshotPath ? await openSnapshot(snapshotPath, urls, options['update-snapshot']) : undefined;
  const script = scriptPath ? await loadScript(scriptPath) : undefined;

  const redact = (text: string) => showUrls(text, options.recordValues);
  const browser = await launch(headless);

  async function checkPage({ url, run }: Options['pages'][number]) {
    if (interruption.aborted) throw new Error(INTERRUPTED);
    const context = await openContext(browser, options, storageState);
    try {
      const { report, contracts } = await visit(context, { url, run, script, interruption }, options);
      // The tools that an incomplete visit didn't reach would look as if they had been removed.
      if (snapshot && !report.unchecked) report.changes = snapshot.take(url, contracts);
      return report;
    } finally {
      await closeOrAbandon(context);
    }
  }

  const reports: (Report | Unopened)[] = [];
  try {
    for (const page of pages) {
      const report = await checkPage(page).catch((error): Unopened => {
        const unchecked = redact(messageOf(error));
        if (pages.length === 1) throw new Error(unchecked);
        return { version: 1, url: redact(page.url), unchecked };
      });
      reports.push(report);
      if (!json) console.log(`${reports.length > 1 ? '\n' : ''}${formatReport(report, options)}`);
    }
  } finally {
    await closeOrAbandon(browser);
  }

  const codes = reports.map((report) => exitCodeOf(report, options));
  if (json) printJson(reports, options);
  if (pages.length > 1)
    console.log(['', ...codes.map((code, index) => `${OUTCOMES[code]}: ${reports[index]?.url}`)].join('\n'));
  if (snapshot) console.log(printableLines(await snapshot.conclude(!codes.includes(2))));
  return Math.max(...codes);
}

export async function main(args: string[]) {
  const options = parseOptions(args);
  if (!options) return console.log(HELP);
  const interruption = new AbortController();
  // Under npm, one Ctrl+C arrives twice. The listener stays, so that the second doesn't end the process.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());

  // A script can end the process, with `process.exit()` or an error that nobody catches. That must not be a pass.
  let exitCode = 2;
  let isOver = false;
  process.on('exit', () => {
    if (!isOver) console.error('webmcp-lab: The process ended before the check was complete.');
    process.exitCode = exitCode;
  });
  try {
    exitCode = await check(options, interruption.signal);
  } finally {
    isOver = true;
    // It can also leave a timer or a socket open, which would keep the process alive.
    setImmediate(() => process.stderr.write('', () => process.stdout.write('', () => process.exit())));
  }
}
