// Opens a page, waits for it to offer its tools, and judges whether the visit reached the app at all.
import { setTimeout as delay } from 'node:timers/promises';
import type { Page, Response } from '@playwright/test';
import { messageOf } from '../../toolkit/core/errors.js';
import type { PageEvents } from './page-events.ts';
import type { Timeouts } from './timeouts.ts';
import type { ListedTool } from './types.ts';
import type { Watching } from './watcher.ts';

const POLL_MS = 100;
const RETRY_MS = 500;

const NO_TOOLS = 'The page registered no tools, so there was nothing to check.';
const ONLY_DEBUGGING =
  "The page registered no tools but those marked `debugging`, as a framework's own are, so there was nothing to check.";
const SIGN_IN = 'If that is a sign-in page, use --storage-state FILE, or sign in with --script FILE.';

/** Nothing listens yet, or only a proxy in front of the server does. */
const MAY_BE_STARTING = /^net::ERR_(CONNECTION_\w+|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)$|^HTTP 50[234]$/;

/** Resolves to the server's answer, or to the cause if there is none. */
async function request(page: Page, url: string, timeout: number) {
  // Playwright rejects an HTTP error that has no body, and doesn't give its status. So the response is caught here.
  let refusal: Response | undefined;
  function noteRefusal(response: Response) {
    if (response.request().isNavigationRequest() && response.status() >= 400) refusal ??= response;
  }
  page.on('response', noteRefusal);
  try {
    return await page.goto(url, { waitUntil: 'commit', timeout });
  } catch (error) {
    return refusal ?? messageOf(error).match(/net::\w+|Timeout \d+ms/)?.[0] ?? messageOf(error);
  } finally {
    page.off('response', noteRefusal);
  }
}

/**
 * Waits for a server that is still starting. Throws if the page doesn't open: then there is only the cause to report.
 */
export async function open(page: Page, url: string, headless: boolean, timeouts: Timeouts) {
  const began = performance.now();
  function isWorthWaiting(outcome: Response | string | null) {
    const cause = typeof outcome === 'string' ? outcome : `HTTP ${outcome?.status()}`;
    return MAY_BE_STARTING.test(cause) && performance.now() - began < timeouts.server;
  }

  let outcome = await request(page, url, timeouts.load);
  if (isWorthWaiting(outcome)) console.error(`Waiting for ${new URL(url).origin} to start…`);
  while (isWorthWaiting(outcome)) {
    await delay(RETRY_MS);
    outcome = await request(page, url, timeouts.load);
  }
  if (typeof outcome === 'string') throw new Error(`Can't open ${url} (${outcome}). Is the app running?`);
  // With a window, an error page isn't final: the user may get past it, for example by logging in.
  if (headless && outcome && !outcome.ok()) {
    const redirect = outcome.request().redirectedFrom() ? ` redirected to ${outcome.url()}, which` : '';
    throw new Error(`${url}${redirect} answered with HTTP ${outcome.status()}.`);
  }
}

export async function waitForLoad(page: Page, { load, tool }: Timeouts) {
  await page.waitForLoadState('load', { timeout: load }).catch((error) => {
    throw error.name === 'TimeoutError' ? new Error(`The page didn't load in ${load / 1000} seconds.`) : error;
  });
  // An app that polls its server never has an idle network, so a timeout here is not an error.
  await page.waitForLoadState('networkidle', { timeout: tool }).catch(() => {});
}

export function followArrival(page: Page, url: string, { seen, link }: Watching, pageEvents: PageEvents) {
  const { origin } = new URL(url);
  const { redirects } = pageEvents;
  const isAtOrigin = (address: string) => new URL(address).origin === origin;
  /** How many registrations there had been when a person or the script began to use the page. */
  let registrationsBeforeUse: number | undefined;
  /** Where the page's load ended, if that was not at the app's tools. */
  let missedAt: string | undefined;
  let isLoadJudged = false;

  /** A closed page or an old polyfill can't list its tools. Then it is enough that there were some. */
  async function isAtTools() {
    if (!isAtOrigin(page.url())) return false;
    const listed = await link.invoke<ListedTool[]>('list').catch(() => undefined);
    // Node knows which of them are for debugging only once it has the page's notes.
    await link.flush().catch(() => {});
    return listed?.some(({ name }) => seen.isOfApp(name)) ?? seen.registrationsAt(origin) > 0;
  }

  /** A crash doesn't show that the visit has reached the app's tools, as another problem does. */
  const problemsOfApp = async () =>
    (await seen.problems()).filter(({ kind, tool }) => kind !== 'crashed' && seen.isOfApp(tool));

  async function hasFirstTool() {
    // Tools from before a redirect don't count, since the page that had them is gone.
    if (redirects.length > 0 && registrationsBeforeUse === undefined) return isAtTools();
    // An app that has looked for the old API may yet register a tool with the new one.
    return seen.registrationsAt(origin) > 0 || (await problemsOfApp()).some(({ kind }) => kind !== 'old-api');
  }

  /** An app may withdraw its tools by itself, so their absence counts only after a redirect or an uncaught error. */
  async function judgeLoad() {
    const isInDoubt = redirects.length > 0 || pageEvents.firstError() !== undefined;
    if (!isLoadJudged && isInDoubt && !(await isAtTools())) missedAt = page.url();
    isLoadJudged = true;
  }

  return {
    judgeLoad,

    beginUse() {
      pageEvents.arrive();
      registrationsBeforeUse ??= seen.registrationsAt(origin);
    },

    /** Waits for a first tool, and then a little longer. A redirect meanwhile starts the wait again. */
    async waitForTools(timeouts: Timeouts) {
      const deadline = performance.now() + timeouts.tool;
      const isOver = () => page.isClosed() || performance.now() > deadline;
      let redirectsBefore: number;
      do {
        while (!isOver() && !(await hasFirstTool())) await delay(POLL_MS);
        redirectsBefore = redirects.length;
        await delay(timeouts.watch);
      } while (!isOver() && redirects.length > redirectsBefore);
    },

    /** Why the visit says nothing about the app although it ran to its end, or undefined if it does. */
    async explainMiss() {
      await judgeLoad();
      const hasComeBack = registrationsBeforeUse !== undefined && seen.registrationsAt(origin) > registrationsBeforeUse;
      const lostAt = hasComeBack ? undefined : missedAt;
      if (lostAt && redirects.length > 0) {
        return `${url} redirected to ${lostAt}, which ${isAtOrigin(lostAt) ? 'has no tools' : 'is another origin'}. ${SIGN_IN}`;
      }
      if ((await problemsOfApp()).length > 0) return undefined;
      const error = pageEvents.firstError();
      const contracts = seen.contracts();
      if (!contracts.some(({ name }) => seen.isOfApp(name))) {
        return `${contracts.length > 0 ? ONLY_DEBUGGING : NO_TOOLS}${error ? ` It threw: ${error}` : ''}`;
      }
      // If React has removed the app, `crashed` says so.
      const isExplained = !lostAt || (await seen.problems()).some(({ kind }) => kind === 'crashed');
      return isExplained ? undefined : `The page threw, and was left with no tools: ${error}`;
    },
  };
}
