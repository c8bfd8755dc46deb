/** @import { RegisterEvent } from './types.ts' */

/** @typedef {{ tool: string, registration: number, url: string | undefined }} Registered */

/**
 * No event marks the end of a task, so the tracker waits this many microtasks, which is longer than a library's
 * `await`s.
 */
const MICROTASKS = 100;

/** Notices when a tool is aborted and registered again within one task. The order of the log alone can't show that. */
export function createReplacementTracker() {
  /** @type {Map<string, Registered>} */
  const abortedInThisTask = new Map();
  let microtasksLeft = 0;

  async function forgetAfterTask() {
    const isCounting = microtasksLeft > 0;
    microtasksLeft = MICROTASKS;
    if (isCounting) return;
    while (--microtasksLeft > 0) await undefined;
    abortedInThisTask.clear();
  }

  /**
   * @param {string} tool
   * @param {number} registration
   * @returns {{ facts: Pick<RegisterEvent, 'replaces' | 'navigated'>, noteAbort(): void }}
   */
  return function track(tool, registration) {
    // A router changes the URL before the old route cleans up, so the URL that counts is the one at registration.
    const url = globalThis.location?.href;
    const replaced = abortedInThisTask.get(tool);
    abortedInThisTask.delete(tool);
    return {
      facts: { replaces: replaced?.registration ?? 0, ...(replaced && replaced.url !== url && { navigated: true }) },
      noteAbort() {
        abortedInThisTask.set(tool, { tool, registration, url });
        forgetAfterTask();
      },
    };
  };
}
