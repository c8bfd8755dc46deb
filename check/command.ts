import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { Page } from '@playwright/test';
import { launchBrowser } from './launch.ts';
import { formatProblem, formatReport, type Report } from './report.ts';
import { type Problem, type ToolWatcher, watchTools } from './watch-tools.ts';

const DEFAULT_RUN_FILE = 'webmcp-lab-run.json';
/** How long to wait for the first tool. An app may register it well after the page's load event. */
const FIRST_TOOL_MS = 10_000;
/** How long to keep watching once the page has loaded and has a tool. */
const WATCH_AFTER_LOAD_MS = 1000;

const HELP = `Usage: webmcp-lab check URL [options]

Opens your app in Chromium and reports WebMCP problems while you use it. Close
the window or press Ctrl+C for the summary. Needs Playwright.

  --headless   open no window, and judge the page's load alone
  --json       print the summary as JSON; all else goes to standard error
  --out FILE   where to save the run for the lab's timeline
               (default: ${DEFAULT_RUN_FILE})
  --no-shim    where the browser has no WebMCP, meter the app's own polyfill
  -h, --help   show this help

Exits with 0 if there is no problem, 1 if there is, and 2 if nothing could be checked.`;

function parseUrl([first = '', ...others]: string[]) {
  const text = first.trim();
  if (!text || others.length > 0) throw new Error('check takes one URL, as in: webmcp-lab check http://localhost:3000');
  const url = text.includes('://') ? text : `http://${text}`;
  if (/^https?:\/\/\w|^https?:\/\/\[/i.test(url) && !/^\d+$/.test(text) && URL.canParse(url)) return new URL(url).href;
  throw new Error(`"${text}" is not an http or https URL, such as http://localhost:3000.`);
}

/** Throws if the run couldn't be saved at `path`. This is checked first, so that no visit is wasted. */
async function requireWritable(path: string) {
  const existing = await stat(path).catch(() => {});
  if (existing?.isDirectory()) throw new Error(`--out takes a file, but ${path} is a folder.`);
  await access(existing ? path : dirname(path), constants.W_OK).catch(({ code }) => {
    throw new Error(`Can't save the run as ${path} (${code}). Choose another place with --out.`);
  });
}

async function open(page: Page, url: string, headless: boolean) {
  const response = await page.goto(url, { waitUntil: headless ? 'load' : 'commit' }).catch(({ message }) => {
    const cause = message.match(/net::\w+|Timeout \d+ms/)?.[0] ?? message;
    throw new Error(`Can't open ${url} (${cause}). Is the app running?`);
  });
  // With a window, an error page isn't final: the user may get past it, for example by logging in.
  if (headless && response && !response.ok()) throw new Error(`${url} answered with HTTP ${response.status()}.`);
}

async function finishLoading(page: Page, tools: ToolWatcher) {
  const deadline = performance.now() + FIRST_TOOL_MS;
  // An app that polls its server never has an idle network, so a timeout here is not an error.
  await page.waitForLoadState('networkidle', { timeout: FIRST_TOOL_MS }).catch(() => {});
  while (!page.isClosed() && performance.now() < deadline && (await tools.counts()).registrations === 0)
    await delay(100);
  await delay(WATCH_AFTER_LOAD_MS);
}

export async function main(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      headless: { type: 'boolean' },
      json: { type: 'boolean' },
      out: { type: 'string' },
      'no-shim': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(HELP);
  const { headless = false, json, out = DEFAULT_RUN_FILE } = values;
  const url = parseUrl(positionals);
  const runPath = resolve(out);
  await requireWritable(runPath);
  const say = json ? console.error : console.log;

  const browser = await launchBrowser(headless);
  try {
    const page = await browser.newPage(headless ? {} : { viewport: null });
    const onProblem = (problem: Problem) => headless || say(`${formatProblem(problem)}\n`);
    const tools = await watchTools(page, { shim: !values['no-shim'], onProblem });
    const ended = new Promise((end) => {
      page.once('close', end).once('crash', end);
      // Under npm, one Ctrl+C arrives twice. The listener stays, so that the second doesn't end the process.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);
    });

    if (!headless) {
      // Without a listener, Playwright would dismiss the app's dialogs.
      page.on('dialog', () => {});
      say(`Watching ${url}\nUse the app, then close its window or press Ctrl+C.\n`);
    }
    await Promise.race([ended, open(page, url, headless).then(() => (headless ? finishLoading(page, tools) : ended))]);

    // `counts()` waits for the page's pending events. The page is then closed, so that all the figures describe the
    // same moment, even if the app never stops registering.
    await tools.counts();
    await page.close();
    const report: Report = {
      version: 1,
      url,
      judged: headless ? 'load' : 'visit',
      counts: await tools.counts(),
      tools: Object.entries(await tools.history()).map(([name, { events, ...tallies }]) => ({ name, ...tallies })),
      problems: await tools.problems(),
      run: runPath,
    };
    console.log(json ? JSON.stringify(report, null, 2) : formatReport(report));
    await tools.saveRun(runPath, url);
    process.exitCode = report.tools.length === 0 ? 2 : Math.min(report.problems.length, 1);
  } finally {
    await browser.close();
  }
}
