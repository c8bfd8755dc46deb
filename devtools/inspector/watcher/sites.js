// Remembers where each registration was made. Capturing a stack is cheap, and turning it into text is not, so a stack
// is read only when a finding needs it.
/** @import { RegisterEvent } from '../../meter/types.ts' */
import { captureStack } from '../../patches/built-ins.js';

/**
 * A position in a script as it was served. Both numbers start at 1.
 * @typedef {{ url: string, line: number, column: number, sourceMapUrl?: string }} Position
 */

/** How many registrations' call sites are kept. An older one is taken to be where its tool was last registered. */
const SITES_KEPT = 5000;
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

/** No script registers a form, so its location is the page. Line 0 says that the line isn't known. */
const pageAsSite = () => ({ stack: ` at ${location.origin}${location.pathname}:0:0` });

/** @param {any[]} errors */
const stackOf = (...errors) => errors.map((error) => error?.stack ?? '').join('\n');

/** @param {Function} registerTool The meter's. */
export function createSites(registerTool) {
  /** @type {Map<number, { stack?: string }>} */
  const siteOfRegistration = new Map();
  /** @type {Map<string, { stack?: string }>} */
  const siteOfTool = new Map();

  return {
    /**
     * Call it while `registerTool` is on the stack.
     * @param {RegisterEvent} event
     */
    capture({ tool, registration, form }) {
      const site = form ? pageAsSite() : captureStack(registerTool);
      siteOfTool.set(tool, site);
      siteOfRegistration.set(registration, site).delete(registration - SITES_KEPT);
    },

    /**
     * @param {string} tool
     * @param {number} [registration] By default the latest.
     */
    ofRegistration: (tool, registration = 0) => stackOf(siteOfRegistration.get(registration) ?? siteOfTool.get(tool)),

    /**
     * A thrown value may have no stack, so the tool's registration follows as a second choice.
     * @param {string} tool
     * @param {unknown} thrown
     */
    ofThrow: (tool, thrown) => stackOf(thrown, siteOfTool.get(tool)),
  };
}
