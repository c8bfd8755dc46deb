// Warns a developer of code that runs, but probably not as they meant.
/** @import { AnyToolSpec } from './types.ts' */
import { isDevelopment } from './development.js';

/** Two owners may overlap for this long without a warning, as they do while one view fades into the next. */
const OVERLAP_MS = 500;

/** Returns the warnings of one registry. Each is given once, and only in development. */
export function createWarnings() {
  /** @type {Set<string>} */
  const given = new Set();
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  const timers = new Map();

  /**
   * @param {string} topic
   * @param {string} message
   */
  function warnOnce(topic, message) {
    if (!given.has(topic) && isDevelopment()) console.warn(message);
    given.add(topic);
  }

  return {
    /**
     * @param {string} name
     * @param {boolean} isShared Whether the name has several owners now.
     */
    noteOwners(name, isShared) {
      if (!isShared) {
        clearTimeout(timers.get(name));
        timers.delete(name);
      } else if (!timers.has(name)) {
        const message = `Several components own the tool "${name}", and only the newest answers. For the rows of a list, register one tool that takes an id.`;
        timers.set(name, setTimeout(warnOnce, OVERLAP_MS, `owners ${name}`, message));
      }
    },

    /** @param {AnyToolSpec} spec A tool that the browser's agent can call without a prompt. */
    noteUnconfirmed({ name, mutation, mayRunUnconfirmed }) {
      if (!mutation || mayRunUnconfirmed) return;
      const message = `The tool "${name}" is a mutation, but the browser's agent can call it without asking. Set confirmBrowserCalls to true, or to false to hide this.`;
      warnOnce('unconfirmed', message);
    },
  };
}
