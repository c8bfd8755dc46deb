// One visit to one URL: opens the page, lets a script or a person use it, and says whether all of that was seen.
import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserContext, Page } from '@playwright/test';
import { messageOf } from '../../toolkit/core/errors.js';
import { waitAtMost } from '../../toolkit/core/waiting.js';
import { followArrival, open, waitForLoad } from './arrival.ts';
import type { Script } from './files.ts';
import { countJudged } from './freshness.ts';
import { loadPanelScript } from './injected-scripts.ts';
import { closeOrAbandon } from './launch.ts';
import type { Options } from './options.ts';
import { followOriginTrial } from './origin-trial.ts';
import { showUrls } from './page/redact.js';
import { followPageEvents } from './page-events.ts';
import { CRASHED } from './page-link.ts';
import { writePrivately } from './recording.ts';
import { formatProblems, type Report } from './report.ts';
import type { Remark } from './types.ts';
import { startWatching, type Watching } from './watcher.ts';

const PULSE_MS = 500;
/** A page that has been silent for this long when its window is closed had stopped responding. */
const SILENCE_MS = 5000;
const GATHER_MS = 200;
/** With a window, the tools are judged after each pause of this length, because a closed window can't be read. */
const PAUSE_MS = 500;

export const INTERRUPTED = 'The run was interrupted before the check was complete.';
const CLOSED = 'The page or the browser was closed before the check was complete.';
const SILENT = 'The page had stopped responding when the visit ended, so what it did last is unknown.';
const NONE_JUDGED = 'No tool could be judged for staleness.';
const SHIM_STOOD_IN =
  'This browser has no WebMCP, so our shim stood in. If the app brings its own polyfill, check that with --no-shim.';

export interface VisitPlan {
  url: string;
  /** Where the run is saved. */
  run: string;
  script: Script | undefined;
  /** Aborts on Ctrl+C, or another signal to stop. */
  interruption: AbortSignal;
}

async function runScript(script: Script, page: Page, { tools }: Watching, ms: number) {
  const running = (async () => script(page, tools))();
  if (!(await waitAtMost(running, ms))) throw new Error(`The script didn't finish in ${ms / 1000} seconds.`);
  await running.catch((error) => {
    // Playwright's log of a failed step quotes what it was to type, which may be a password.
    throw new Error(`The script failed: ${messageOf(error).replace(/\b(fill|type)\(".*"\)/g, '$1(…)')}`);
  });
}

/** Prints problems as they occur. Those that come together are printed together, since they may share a cause. */
function createLivePrinter() {
  const waiting: Remark[] = [];
  const flush = () => {
    for (const text of formatProblems(waiting.splice(0))) console.log(`${text}\n`);
  };
  return { flush, print: (problem: Remark) => waiting.push(problem) === 1 && setTimeout(flush, GATHER_MS) };
}

/** Keeps asking the page for its notes, so that a hang is noticed whatever the visit is waiting for. */
function takePulse(page: Page, { link }: Watching, onFailure: (cause: string) => void) {
  let lastAnswer = performance.now();
  async function keepAsking() {
    while (!page.isClosed()) {
      try {
        if ((await link.flush()) !== undefined) lastAnswer = performance.now();
      } catch (error) {
        onFailure(messageOf(error));
      }
      await delay(PULSE_MS, undefined, { ref: false });
    }
  }
  keepAsking();
  return { isSilent: () => performance.now() - lastAnswer > SILENCE_MS };
}

export async function visit(context: BrowserContext, { url, run, script, interruption }: VisitPlan, options: Options) {
  const { headless, stale, recordValues, timeouts } = options;
  const redact = (text: string) => showUrls(text, recordValues);
  const page = await context.newPage();
  const pageEvents = followPageEvents(page, url, recordValues);
  const readTrialAdvice = await followOriginTrial(page);
  const printer = createLivePrinter();
  const onProblem = (problem: Remark) => headless || printer.print(problem);
  let pause: NodeJS.Timeout | undefined;
  function onUse() {
    if (headless) return;
    arrival.beginUse();
    clearTimeout(pause);
    // The person may navigate or close the window meanwhile. Then this scan fails, and the next one covers it.
    pause = setTimeout(() => tools.freshness().catch(() => {}), PAUSE_MS);
  }
  const watching = await startWatching(page, { ...options, responseMs: timeouts.response, onProblem, onUse });
  const { tools, seen, link } = watching;
  const arrival = followArrival(page, url, watching, pageEvents);

  /** Ends the visit. It takes the cause if the visit is incomplete. */
  let end: (cause?: string) => void = () => {};
  const ended = new Promise<string | undefined>((resolve) => {
    end = resolve;
  });
  /** A person may end a visit at any time. A headless or scripted visit that ends early is incomplete. */
  let isUnattended = headless || Boolean(script);
  page.once('crash', () => end(CRASHED));
  page.once('close', () => end(isUnattended ? CLOSED : undefined));
  if (interruption.aborted) throw new Error(INTERRUPTED);
  interruption.addEventListener('abort', () => end(isUnattended ? INTERRUPTED : undefined));

  async function playThrough() {
    // A person can use a page that is still loading.
    await waitForLoad(page, timeouts).catch((error) => {
      if (isUnattended) throw error;
    });
    // An app may have no tool until the script has done something.
    if (!script) await arrival.waitForTools(timeouts);
    await arrival.judgeLoad();
    if (script) {
      // Some values can be seen to follow a change only if they are known from before it.
      await tools.freshness();
      arrival.beginUse();
      await runScript(script, page, watching, timeouts.script);
      await arrival.waitForTools(timeouts);
    }
    await tools.freshness();
    if (headless) await link.flush().then(() => end());
    isUnattended = headless;
  }

  if (!headless) {
    // Without a listener, Playwright would dismiss the app's dialogs.
    page.on('dialog', () => {});
    await page.addInitScript(await loadPanelScript());
    console.log(`Watching ${redact(url)}\nUse the app, then close its window or press Ctrl+C.\n`);
  }
  await Promise.race([ended, open(page, url, headless, timeouts)]);
  // With a window, the person may be at a breakpoint, so silence doesn't end the visit.
  const pulse = takePulse(page, watching, (cause) => headless && end(cause));
  playThrough().catch((error) => isUnattended && end(messageOf(error)));

  let unchecked = await ended;
  if (!unchecked && !headless)
    unchecked = pulse.isSilent() ? SILENT : await tools.freshness().then(() => undefined, messageOf);
  clearTimeout(pause);
  const trialAdvice = await readTrialAdvice();
  // The page is closed first, so that all the figures describe the same moment, even if the app never stops
  // registering.
  await closeOrAbandon(page);
  unchecked ??= await arrival.explainMiss();
  const staleness = await watching.verdicts();
  if (stale && countJudged(staleness) === 0) unchecked ??= NONE_JUDGED;
  await writePrivately(run, seen.serialize(url, recordValues));
  const problems = await seen.problems();
  printer.flush();

  const notes = [...(seen.hasUsedShim() ? [SHIM_STOOD_IN] : []), ...pageEvents.blindSpots()];
  const report: Report = {
    version: 1,
    url: redact(url),
    judged: headless ? (script ? 'script' : 'load') : 'visit',
    counts: seen.counts(),
    tools: Object.entries(seen.history()).map(([name, { events, ...tallies }]) => ({ name, ...tallies })),
    problems: [...problems, ...staleness.stale],
    fresh: staleness.fresh,
    unjudged: staleness.unjudged,
    run,
    unchecked: unchecked && redact(unchecked),
    redirects: pageEvents.redirects.map(({ from, to }) => ({ from: redact(from), to: redact(to) })),
    notes,
    advice: [...trialAdvice, ...(await seen.advice())],
    changes: [],
  };
  return { report, contracts: seen.contracts() };
}
