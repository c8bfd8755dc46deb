// Paces a call's fill: when it lets the page run, and how long it waits for a value to show.
/** @import { CallContext } from '../core/types.ts' */
/** @import { FillContext, FormTool } from './types.ts' */
import { defer, nextTask, observeTree } from '../../shim/dom.js';
import { waitAtMost } from '../core/waiting.js';

/** A long fill pauses this often, so that the page can paint and take input. */
const MAX_BUSY_MS = 25;
/** How long a page may take to show a value or to pass it on. A person is never faster than this. */
export const FIELD_DELAY_MS = 1000;

/**
 * @param {FormTool} tool
 * @param {CallContext} context
 * @param {() => void} [assertWanted] Throws if the call was cancelled or its form is gone.
 * @returns {FillContext}
 */
export function createFillContext(tool, context, assertWanted) {
  let pausedAt = performance.now();

  async function commit() {
    await context.commit();
    // A component that has been removed commits nothing more.
    if (tool.isOnPage()) await waitAtMost(tool.renderer.commitTransitions(), FIELD_DELAY_MS);
  }

  return {
    commit,

    async operate(change) {
      if (performance.now() - pausedAt > MAX_BUSY_MS) {
        await nextTask();
        pausedAt = performance.now();
      }
      assertWanted?.();
      await tool.operate(change);
    },

    async waitUntil(hasChanged) {
      if (!hasChanged()) await commit();
      if (hasChanged()) return;
      // A store that tells React later, as after a debounce, shows in the form's attributes when it does.
      const changed = defer();
      const stopObserving = observeTree(tool.form ?? document, () => hasChanged() && changed.resolve(undefined));
      await waitAtMost(changed.promise, FIELD_DELAY_MS);
      stopObserving();
    },
  };
}
