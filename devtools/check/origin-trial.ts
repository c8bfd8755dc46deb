// Advises of a WebMCP origin trial token that Chromium has rejected. The check turns WebMCP on with a flag, so the page
// works here, while a visitor's browser would have no WebMCP.
import type { Page } from '@playwright/test';
import { waitAtMost } from '../../toolkit/core/waiting.js';
import type { Advice } from './types.ts';

const TRIAL = 'WebMCP';
/** The page's own thread answers, and that may hang. */
const READ_MS = 2000;

interface Token {
  status: string;
  parsedToken?: { origin: string; expiryTime: number };
}

/** Other statuses say nothing certain. Edge's token, for one, has an invalid signature in Chrome. */
function explain({ status, parsedToken }: Token, pageOrigin: string) {
  if (!parsedToken) return [];
  const { origin, expiryTime } = parsedToken;
  const expiry = new Date(expiryTime * 1000);
  // Chromium names only the first fault, and it looks at the origin first.
  if (status === 'Expired' || (status === 'WrongOrigin' && expiry < new Date())) {
    return {
      message: `The WebMCP origin trial token for ${origin} expired on ${expiry.toISOString().slice(0, 10)}, so it no longer turns WebMCP on for visitors.`,
      fix: 'Renew it at https://developer.chrome.com/origintrials, and serve the new token.',
    };
  }
  if (status !== 'WrongOrigin') return [];
  return {
    message: `The WebMCP origin trial token is for ${origin}, so it doesn't turn WebMCP on for visitors of ${pageOrigin}.`,
    fix: "Serve a token for this origin, with its scheme and port. If this is a development server, serve the other token only where it's valid.",
  };
}

/** Reads the tokens of each document when it has loaded. */
export async function followOriginTrial(page: Page) {
  const session = await page.context().newCDPSession(page);
  const adviceByUrl = new Map<string, Advice[]>();

  async function read() {
    const { frame } = (await session.send('Page.getFrameTree')).frameTree;
    const { originTrials } = await session.send('Page.getOriginTrials', { frameId: frame.id });
    const tokens = originTrials.flatMap((trial) => (trial.trialName === TRIAL ? trial.tokensWithStatus : []));
    const place = frame.securityOrigin;
    // A site may serve a token for each of its origins, and one that is valid is enough.
    const rejected = tokens.some(({ status }) => status === 'Success') ? [] : tokens;
    const explanations = rejected.flatMap((token) => explain(token, place));
    adviceByUrl.set(
      frame.url,
      explanations.map((words) => ({ kind: 'origin-trial', tool: '(page)', count: 1, place, ...words })),
    );
  }
  const tryToRead = () => waitAtMost(read(), READ_MS);
  page.on('load', tryToRead);

  /** Call it before the page is closed, since a script may have added a token after the load. */
  return async () => {
    await tryToRead();
    return [...new Map([...adviceByUrl.values()].flat().map((advice) => [advice.message, advice])).values()];
  };
}
