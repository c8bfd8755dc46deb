// One visit to one URL: opens the page, lets a script or a person use it, and says whether all of that was seen.
import { writeFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserContext, Page, Response } from '@playwright/test';
import { messageOf } from '../toolkit/core/errors.js';
import { followArrival, waitForLoad } from './arrival.ts';
import type { Script } from './files.ts';
import { CRASHED, within } from './page-link.ts';
import { loadPanelScript } from './panel-script.ts';
import { formatProblem, type Report } from './report.ts';
import { createStaleSearch } from './stale-search.ts';
import { followSurroundings } from './surroundings.ts';
import type { Remark } from './types.ts';
import { startWatching, type Watching } from './watcher.ts';

const PULSE_MS = 500;
/** A page that has been silent for this long when its window is closed had stopped responding. */
const SILENCE_MS = 5000;
const SCRIPT_MINUTES = 5;

export const INTERRUPTED = 'The run was interrupted before the check was complete.';
const CLOSED = 'The page or the browser was closed before the check was complete.';
const SILENT = 'The page had stopped responding when the visit ended, so what it did last is unknown.';
const SHIM_STOOD_IN =
  'This browser has no WebMCP, so our shim stood in. If the app brings its own polyfill, check that with --no-shim.';

export interface VisitOptions {
  url: string;
  /** Where the run is saved. */
  run: string;
  headless: boolean;
  shim: boolean;
  /** Whether to look for stale tools. */
  stale: boolean;
  script: Script | undefined;
  /** Resolves on Ctrl+C, or another signal to stop. */
  interrupted: Promise<unknown>;
}

/** Throws if the page doesn't open. Then there is nothing to report but the cause. */
async function open(page: Page, url: string, headless: boolean) {
  // Playwright rejects an HTTP error that has no body, and doesn't give its status. So the response is caught here.
  let refusal: Response | undefined;
  page.on('response', (response) => {
    if (response.request().isNavigationRequest() && response.status() >= 400) refusal ??= response;
  });
  const response = await page.goto(url, { waitUntil: 'commit' }).catch(({ message }) => {
    if (refusal) return refusal;
    const cause = message.match(/net::\w+|Timeout \d+ms/)?.[0] ?? message;
    throw new Error(`Can't open ${url} (${cause}). Is the app running?`);
  });
  // With a window, an error page isn't final: the user may get past it, for example by logging in.
  if (headless && response && !response.ok()) {
    const redirect = response.request().redirectedFrom() ? ` redirected to ${response.url()}, which` : '';
    throw new Error(`${url}${redirect} answered with HTTP ${response.status()}.`);
  }
}

async function runScript(script: Script, page: Page, { tools }: Watching) {
  async function run() {
    await script(page, tools);
  }
  const outcome = await within(SCRIPT_MINUTES * 60_000, run()).catch((error) => {
    throw new Error(`The script failed: ${messageOf(error)}`);
  });
  if (outcome === 'late') throw new Error(`The script didn't finish in ${SCRIPT_MINUTES} minutes.`);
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

export async function visit(context: BrowserContext, options: VisitOptions) {
  const { url, run, headless, shim, stale, script, interrupted } = options;
  const page = await context.newPage();
  const surroundings = followSurroundings(page, url);
  const onProblem = (problem: Remark) => headless || console.log(`${formatProblem(problem)}\n`);
  function onUse() {
    if (headless) return;
    arrival.beginUse();
    staleSearch?.lookAfterPause();
  }
  const watching = await startWatching(page, { shim, onProblem, onUse });
  const staleSearch = stale ? createStaleSearch(watching.tools, onProblem) : undefined;
  const { seen, link } = watching;
  const arrival = followArrival(page, url, watching, surroundings);

  /** Ends the visit. It takes the cause if the visit is incomplete. */
  let end: (cause?: string) => void = () => {};
  const ended = new Promise<string | undefined>((resolve) => {
    end = resolve;
  });
  /** A person may end a visit at any time. Nothing may end one that runs by itself. */
  let isUnattended = headless || Boolean(script);
  page.once('crash', () => end(CRASHED));
  page.once('close', () => end(isUnattended ? CLOSED : undefined));
  interrupted.then(() => end(isUnattended ? INTERRUPTED : undefined));

  async function playThrough() {
    // A person can use a page that is still loading.
    await waitForLoad(page).catch((error) => {
      if (isUnattended) throw error;
    });
    // An app may have no tool until the script has done something.
    if (!script) await arrival.waitForTools();
    await arrival.judgeLoad();
    if (script) {
      arrival.beginUse();
      await runScript(script, page, watching);
      await arrival.waitForTools();
    }
    await staleSearch?.look();
    if (headless) await link.settle().then(() => end());
    isUnattended = headless;
  }

  if (!headless) {
    // Without a listener, Playwright would dismiss the app's dialogs.
    page.on('dialog', () => {});
    await page.addInitScript(await loadPanelScript());
    console.log(`Watching ${url}\nUse the app, then close its window or press Ctrl+C.\n`);
  }
  await Promise.race([ended, open(page, url, headless)]);
  // With a window, the person may be at a breakpoint, so silence doesn't end the visit.
  const pulse = takePulse(page, watching, (cause) => headless && end(cause));
  playThrough().catch((error) => isUnattended && end(messageOf(error)));

  let unchecked = await ended;
  if (!unchecked && !headless)
    unchecked = pulse.isSilent() ? SILENT : await link.settle().then(() => undefined, messageOf);
  if (!unchecked && !headless && !page.isClosed())
    unchecked = await staleSearch?.look().then(() => undefined, messageOf);
  // The page is closed first, so that all the figures describe the same moment, even if the app never stops registering.
  await page.close();
  unchecked ??= await arrival.explainMiss();
  const staleness = staleSearch?.conclude();
  unchecked ??= staleness?.failure;
  await writeFile(run, seen.serialize(url));

  const notes = [...(seen.hasUsedShim() ? [SHIM_STOOD_IN] : []), ...surroundings.blindSpots()];
  const report: Report = {
    version: 1,
    url,
    judged: headless ? (script ? 'script' : 'load') : 'visit',
    counts: seen.counts(),
    tools: Object.entries(seen.history()).map(([name, { events, ...tallies }]) => ({ name, ...tallies })),
    problems: [...(await seen.problems()), ...(staleness?.stale ?? [])],
    unjudged: staleness?.unjudged,
    run,
    unchecked,
    redirects: surroundings.redirects,
    notes,
    advice: await seen.advice(),
    changes: [],
  };
  return { report, contracts: seen.contracts() };
}
