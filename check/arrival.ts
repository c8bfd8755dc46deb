// Waits for a page to load and offer its tools, and judges whether the visit reached the app at all.
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Surroundings } from './surroundings.ts';
import type { Watching } from './watcher.ts';

const LOAD_MS = 30_000;
/** How long to wait for the first tool. An app may register it well after the page's load event. */
const FIRST_TOOL_MS = 10_000;
/** How long to keep watching once the page has loaded and has a tool. */
const WATCH_AFTER_LOAD_MS = 1000;
const POLL_MS = 100;

const NO_TOOLS = 'The page registered no tools, so there was nothing to check.';
const SIGN_IN = 'If that is a sign-in page, use --storage-state FILE, or sign in with --script FILE.';

export async function waitForLoad(page: Page) {
  await page.waitForLoadState('load', { timeout: LOAD_MS }).catch((error) => {
    throw error.name === 'TimeoutError' ? new Error(`The page didn't load in ${LOAD_MS / 1000} seconds.`) : error;
  });
  // An app that polls its server never has an idle network, so a timeout here is not an error.
  await page.waitForLoadState('networkidle', { timeout: FIRST_TOOL_MS }).catch(() => {});
}

export function followArrival(page: Page, url: string, { seen, link }: Watching, surroundings: Surroundings) {
  const { origin } = new URL(url);
  const { redirects } = surroundings;
  const isAtOrigin = (address: string) => new URL(address).origin === origin;
  /** How many tools had been offered when a person or the script began to use the page. */
  let offersBeforeUse: number | undefined;
  /** Where the page's load ended, if that was not at the app's tools. */
  let missedAt: string | undefined;
  let isLoadJudged = false;

  /** A closed page or an old polyfill can't list its tools. Then it is enough that there were some. */
  async function isAtTools() {
    if (!isAtOrigin(page.url())) return false;
    return (await link.invoke<boolean>('hasTools').catch(() => undefined)) ?? seen.offersAt(origin) > 0;
  }

  async function hasFirstTool() {
    // Tools from before a redirect don't count, since the page that had them is gone.
    if (redirects.length > 0 && offersBeforeUse === undefined) return isAtTools();
    return seen.offersAt(origin) > 0 || (await seen.problems()).length > 0;
  }

  /** An app may withdraw its tools by itself, so their absence counts only after a redirect or an uncaught error. */
  async function judgeLoad() {
    const isInDoubt = redirects.length > 0 || surroundings.firstError() !== undefined;
    if (!isLoadJudged && isInDoubt && !(await isAtTools())) missedAt = page.url();
    isLoadJudged = true;
  }

  return {
    judgeLoad,

    beginUse() {
      surroundings.arrive();
      offersBeforeUse ??= seen.offersAt(origin);
    },

    /** Waits for a first tool, and then a little longer. A redirect meanwhile starts the wait again. */
    async waitForTools() {
      const deadline = performance.now() + FIRST_TOOL_MS;
      const isOver = () => page.isClosed() || performance.now() > deadline;
      let redirectsBefore: number;
      do {
        while (!isOver() && !(await hasFirstTool())) await delay(POLL_MS);
        redirectsBefore = redirects.length;
        await delay(WATCH_AFTER_LOAD_MS);
      } while (!isOver() && redirects.length > redirectsBefore);
    },

    /** Why the visit says nothing about the app although it ran to its end, or undefined if it does. */
    async explainMiss() {
      await judgeLoad();
      const hasComeBack = offersBeforeUse !== undefined && seen.offersAt(origin) > offersBeforeUse;
      const lostAt = hasComeBack ? undefined : missedAt;
      if (lostAt && redirects.length > 0) {
        return `${url} redirected to ${lostAt}, which ${isAtOrigin(lostAt) ? 'has no tools' : 'is another origin'}. ${SIGN_IN}`;
      }
      if ((await seen.problems()).length > 0) return undefined;
      const error = surroundings.firstError();
      if (seen.contracts().length === 0) return error ? `${NO_TOOLS} It threw: ${error}` : NO_TOOLS;
      return lostAt && `The page threw, and was left with no tools: ${error}`;
    },
  };
}
