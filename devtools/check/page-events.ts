// Records the Playwright events that the meter can't see: redirects, other origins' frames, popups and uncaught errors.
import type { Page } from '@playwright/test';
import { maskUrlPasswords } from '../meter/describe.js';
import { redactProse } from './page/redact.js';

/** An app that rewrites its URL without end would otherwise fill the report. */
const MAX_REDIRECTS = 50;

export interface Redirect {
  from: string;
  to: string;
}

const originOf = (url: string) => URL.canParse(url) && new URL(url).origin;
const withoutHash = (url: string) => url.replace(/#.*/s, '');

export type PageEvents = ReturnType<typeof followPageEvents>;

export function followPageEvents(page: Page, url: string, recordValues: boolean) {
  const redirects: Redirect[] = [];
  const foreignFrames = new Set<string>();
  let current = url;
  let isArriving = true;
  let hasOpenedWindow = false;
  let firstError: string | undefined;

  function addRedirect(from: string, to: string) {
    if (redirects.length < MAX_REDIRECTS) redirects.push({ from, to });
  }

  /** Until somebody uses the page, every change of address is a redirect: by a script, a router or a meta refresh. */
  function moveTo(next: string) {
    if (isArriving && next !== current) addRedirect(current, next);
    current = next;
  }

  page.on('request', (request) => {
    const from = request.redirectedFrom()?.url();
    if (!from || !request.isNavigationRequest() || request.frame() !== page.mainFrame()) return;
    if (from !== withoutHash(current)) moveTo(from);
    // A request has no fragment, but the browser carries it over to the new address.
    const to = request.url() + new URL(current).hash;
    addRedirect(current, to);
    current = to;
  });
  page.on('framenavigated', (frame) => {
    // The browser shows its own error page while a server is still starting.
    if (frame.url().startsWith('chrome-error:')) return;
    if (frame === page.mainFrame()) return moveTo(frame.url());
    if (frame.url().startsWith('http') && originOf(frame.url()) !== originOf(page.url())) {
      foreignFrames.add(`${originOf(frame.url())}`);
    }
  });
  page.on('popup', () => {
    hasOpenedWindow = true;
  });
  page.on('pageerror', (error) => {
    firstError ??= recordValues ? maskUrlPasswords(error.message) : redactProse(error.message);
  });

  return {
    redirects,
    firstError: () => firstError,
    /** Call it when a person or a script starts to use the page. Only a server's redirects count from then on. */
    arrive() {
      isArriving = false;
    },
    /** A sentence for the report about each part of the app that wasn't watched. */
    blindSpots: () => [
      ...(foreignFrames.size > 0
        ? [`Frames of other origins were not watched: ${[...foreignFrames].join(', ')}.`]
        : []),
      ...(hasOpenedWindow ? ['The page opened another tab or window, which was not watched.'] : []),
    ],
  };
}
