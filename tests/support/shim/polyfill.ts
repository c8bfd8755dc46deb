import { readFileSync } from 'node:fs';
import { removeNative } from '../fixtures.ts';

export const POLYFILL_SCRIPT = readFileSync(
  new URL('polyfill.js', import.meta.resolve('@w3c/webmcp-polyfill')),
  'utf8',
);

/** Makes the working group's polyfill this browser's WebMCP. Call it before `watchTools`, and before the page loads. */
export async function installPolyfill(page) {
  await removeNative(page);
  await page.addInitScript(POLYFILL_SCRIPT);
}
