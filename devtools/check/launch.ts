import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { BrowserType } from '@playwright/test';
import { findChromium, HEADLESS_FLAG, WEBMCP_FLAG } from '../../common/node/browser.ts';
import { hasErrorCode } from '../../common/node/errors.ts';
import { waitAtMost } from '../../toolkit/core/waiting.js';

const MAX_CLOSE_MS = 8000;
const PACKAGES = ['playwright', '@playwright/test', 'playwright-core'];

/** Looks for Playwright in the user's project first, because `npx` installs this package somewhere else. */
function loadChromium(): BrowserType {
  for (const require of [resolve('package.json'), import.meta.url].map((from) => createRequire(from))) {
    for (const name of PACKAGES) {
      try {
        return require(name).chromium;
      } catch (error) {
        if (!hasErrorCode(error, 'MODULE_NOT_FOUND')) throw error;
      }
    }
  }
  throw new Error('check needs Playwright. Install it with: npm install --save-dev playwright');
}

/** Launches Chromium with WebMCP turned on. The caller handles signals, so that it can print a summary first. */
export async function launchBrowser(headless: boolean) {
  const chromium = loadChromium();
  const executablePath = findChromium(chromium);
  try {
    return await chromium.launch({
      ...(executablePath ? { executablePath } : { channel: 'chrome' }),
      headless,
      args: headless ? [WEBMCP_FLAG, HEADLESS_FLAG] : [WEBMCP_FLAG],
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const message = String(error);
    if (/X ?server|\$DISPLAY/i.test(message)) throw new Error('There is no display for a window. Add --headless.');
    if (executablePath || !message.includes('is not found')) throw error;
    throw new Error('Found no Chromium. Set CHROME_PATH, or install one with: npx playwright install chromium');
  }
}

/**
 * Chromium sometimes never confirms that a page has closed, if it is in the middle of a navigation. The command goes on
 * without that, and Playwright ends the browser when the process exits.
 */
export const closeOrAbandon = (target: { close(): Promise<void> }) => waitAtMost(target.close(), MAX_CLOSE_MS);
