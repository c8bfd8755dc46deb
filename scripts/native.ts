import type { Browser, Page } from '@playwright/test';

/** The version on which the lab's numbers and lessons were measured. Chromium 150 gives other results. */
const OLDEST_MEASURED = 156;

/**
 * Returns the reason why this browser can't be used for "native" tests and figures, or undefined if it can.
 * The page must be on a secure origin, and have no shim installed yet.
 */
export async function whyNotNative(page: Page): Promise<string | undefined> {
  const advice = `Point CHROME_PATH at Chromium ${OLDEST_MEASURED} or later.`;
  const isNative = await page.evaluate('String(globalThis.ModelContext).includes("[native code]")');
  if (!isNative) return `This browser has no native WebMCP. ${advice}`;
  const version = Number.parseInt(page.context().browser()?.version() ?? '', 10);
  if (version < OLDEST_MEASURED) return `Chromium ${version} has an older WebMCP, which behaves differently. ${advice}`;
}

/** Like `whyNotNative`, but opens a page of its own. `labUrl` is where the lab is served. */
export async function whyNotNativeIn(browser: Browser, labUrl: string) {
  await using page = await browser.newPage();
  await page.goto(`${labUrl}package.json`);
  return await whyNotNative(page);
}
