// Remembers where each registration was made. Capturing a stack is cheap, and turning it into text is not, so a stack
// is read only when a finding needs it.
/** @import { RegisterEvent } from '../../meter/types.ts' */
/** @import { Note } from '../types.ts' */

const STACK_FRAMES = 40;
/** How many registrations' call sites are kept. A registration fails at once or never, so old ones aren't needed. */
const SITES_KEPT = 5000;
/** Only this many tools have their place sent for Node's advice. */
const TOOLS_PLACED = 500;

function captureSite() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = STACK_FRAMES;
  const site = new Error();
  Error.stackTraceLimit = limit;
  return site;
}

/** No script registers a form, so its place is the page. Line 0 says that the line isn't known. */
const pageAsSite = () => ({ stack: ` at ${location.href}:0:0` });

/** @param {(note: Note) => void} send */
export function createSites(send) {
  /** @type {Map<number, { stack?: string }>} */
  const siteOfRegistration = new Map();
  /** @type {Map<string, { stack?: string }>} */
  const siteOfTool = new Map();
  /** @type {Map<string, number>} */
  const stackIds = new Map();
  /** @type {Set<string>} */
  const placedTools = new Set();

  /**
   * Returns the id by which notes refer to the stacks of these errors. Node gets each distinct text only once.
   * @param {any[]} errors
   */
  function stackOf(...errors) {
    const text = errors.map((error) => error?.stack ?? '').join('\n');
    const id = stackIds.get(text) ?? stackIds.size;
    if (id === stackIds.size) send({ type: 'stack', id, text });
    stackIds.set(text, id);
    return id;
  }

  return {
    /**
     * Call it while `registerTool` is on the stack.
     * @param {RegisterEvent} event
     */
    capture({ tool, registration, form }) {
      const site = form ? pageAsSite() : captureSite();
      siteOfTool.set(tool, site);
      siteOfRegistration.set(registration, site).delete(registration - SITES_KEPT);
    },

    /**
     * @param {string} tool
     * @param {number} registration
     */
    ofRegistration: (tool, registration) => stackOf(siteOfRegistration.get(registration) ?? siteOfTool.get(tool)),

    /**
     * A thrown value may have no stack, so the tool's registration follows as a second choice.
     * @param {string} tool
     * @param {unknown} thrown
     */
    ofThrow: (tool, thrown) => stackOf(thrown, siteOfTool.get(tool)),

    /** Tells Node where each new tool was registered. */
    placeTools() {
      for (const [tool, site] of siteOfTool) {
        if (placedTools.size === TOOLS_PLACED) return;
        if (!placedTools.has(tool)) send({ type: 'site', tool, stack: stackOf(site) });
        placedTools.add(tool);
      }
    },
  };
}
