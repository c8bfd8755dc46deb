// The connection between Node and the script that watches inside a page.
import { setTimeout as delay } from 'node:timers/promises';
import { waitAtMost } from '../../toolkit/core/waiting.js';
import { loadPageScript } from './injected-scripts.ts';
import type { Note, PageSetup } from './page/messages.ts';
import { HANDLE, JUDGE, SEND } from './page/names.js';
import type { FreshnessReport, WatchablePage } from './types.ts';

/** Node answers a message this late, so that a busy page gathers its notes into a few large messages. */
const PACE_MS = 50;
/** How long to wait for a page that keeps registering to stop. */
const QUIET_MS = 5000;
const BURST_POLL_MS = 1000;
const POLL_MS = 50;

export const CRASHED = 'The page crashed, so what it did last is unknown.';
const hung = (ms: number) =>
  `The page didn't respond for ${ms / 1000} seconds, so what it did last is unknown. Look for an endless loop, an open dialog or a paused debugger.`;

interface LinkOptions {
  setup: PageSetup;
  /** A page that takes longer than this to answer counts as hung. */
  responseMs: number;
  onNote(source: number, note: Note): void;
  judgeStaleness(): Promise<FreshnessReport>;
}

export async function linkToPage(page: WatchablePage, { setup, responseMs, onNote, judgeStaleness }: LinkOptions) {
  let hasCrashed = false;
  page.on('crash', () => {
    hasCrashed = true;
  });
  await page.exposeFunction(SEND, (json, isUrgent) => {
    const notes: [number, Note][] = JSON.parse(json);
    for (const [source, note] of notes) onNote(source, note);
    return isUrgent ? undefined : delay(PACE_MS);
  });
  await page.exposeFunction(JUDGE, () => judgeStaleness());
  await page.addInitScript(`(() => {\n${await loadPageScript()}\ninPage.watch(${JSON.stringify(setup)});\n})()`);

  /** Calls a method of `page/main.js`. Types can't cross from the page to Node, so the caller states the result's. */
  const invoke = <Result>(method: string, ...args: unknown[]) =>
    page.evaluate(`window.${HANDLE}?.${method}(...${JSON.stringify(args)})`) as Promise<Result | undefined>;

  /** Waits, across navigations, until a method of `page/main.js` gives something. It rejects at Playwright's timeout. */
  async function waitUntil<Result>(method: string, ...args: unknown[]) {
    // Playwright runs a text anew on each try, which a strict Content-Security-Policy forbids, and a function only once.
    const ask = new Function('[handle, method, args]', 'return window[handle]?.[method](...args)');
    const result = await page.waitForFunction(ask as never, [HANDLE, method, args], { polling: POLL_MS });
    return result.jsonValue() as Result;
  }

  /** A request fails if the page has closed or is navigating. Then there is nothing left to wait for. */
  async function waitFor<Result>(ms: number, request: Promise<Result>) {
    const isInTime = await waitAtMost(request, ms);
    if (hasCrashed) throw new Error(CRASHED);
    return isInTime ? request.catch(() => undefined) : 'late';
  }

  /** Fetches the notes so far. Resolves to the number of events that the browser has yet to announce, if the page could say. */
  async function flush() {
    const pending = await waitFor(responseMs, invoke<number>('flush'));
    if (pending === 'late') throw new Error(hung(responseMs));
    return pending;
  }

  /** Waits while the browser works off a burst. A page that registers for ever has no such end, and isn't waited for. */
  async function catchUp() {
    let before = Number.POSITIVE_INFINITY;
    for (let pending = await flush(); pending && pending < before; pending = await flush()) {
      before = pending;
      await delay(BURST_POLL_MS);
    }
  }

  /** Waits until Node knows all that the page has done. Rejects if the page has crashed or hangs. */
  async function settle() {
    const expression = `window.${HANDLE}?.settle() ?? (location.protocol.startsWith('http') && 'unwatched')`;
    const outcome = await waitFor(QUIET_MS, page.evaluate(expression));
    if (outcome === 'late') await catchUp();
    if (outcome === 'unwatched') {
      throw new Error('The page loaded before watchTools(page). Await that before page.goto, or reload the page.');
    }
  }

  return { invoke, waitUntil, flush, settle };
}
