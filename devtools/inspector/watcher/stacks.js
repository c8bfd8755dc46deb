// Reads stack traces, and the scripts that they name.

/**
 * A position in a script as it was served. Both numbers start at 1.
 * @typedef {{ url: string, line: number, column: number, sourceMapUrl?: string }} Position
 */

const FRAME = /(?:^\s+at (?:async )?|\(|@)([a-z][\w+.-]*:\/\/\S+):(\d+):(\d+)\)?$/gm;
/** When the lab itself is checked, its own meter is on every stack. */
const LAB_METER = /\/devtools\/meter\/meter\.js$/;
const LIBRARY = /node_modules|\/vendor\/|^https:\/\/(esm\.sh|unpkg\.com|cdn\.jsdelivr\.net)\//;

/** @param {string} url */
export const isLibraryUrl = (url) => LIBRARY.test(url);

/**
 * Reads the stack traces of V8 and of Firefox.
 * @param {string} stack
 * @returns {Position[]}
 */
export const parseFrames = (stack) =>
  [...stack.matchAll(FRAME)]
    .map(([, url = '', line, column]) => ({ url, line: Number(line), column: Number(column) }))
    .filter(({ url }) => URL.canParse(url) && !LAB_METER.test(url));

/**
 * Only the page's own server is asked, whatever a script names. A script that can't be read is empty.
 * @param {string} url
 */
export async function readScript(url) {
  const response = await fetch(url, { mode: 'same-origin', cache: 'no-store' }).catch(() => undefined);
  return { text: (await response?.text().catch(() => '')) ?? '', sourceMap: response?.headers.get('sourcemap') };
}
