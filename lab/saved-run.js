// A run that isn't the live cart's: a lesson's, or an opened log.
/** @import { Recording } from '../devtools/meter/types.ts' */
/** @import { Run } from './run.js' */
/** @import { Settings } from './settings.js' */

import { describedSubtotal, isCartView } from './cart-view.js';
import { createRun, factsOf } from './run.js';
import { DEFAULT_SETTINGS, HOOKS_WITH_OWN } from './settings.js';

/**
 * Returns the hook and the switches that show in a log that the lab made, and nothing for another app's.
 * @param {Recording} recording
 * @returns {Settings | undefined}
 */
export function settingsOf({ title, strict = false, events }) {
  const hook = HOOKS_WITH_OWN.find((name) => name === title);
  const hasCart = events.some((event) => event.type === 'commit' && isCartView(event.screen));
  const described = events.some((event) => event.type === 'register' && describedSubtotal(event) !== undefined);
  return hook && hasCart ? { ...DEFAULT_SETTINGS, hook, strict, described } : undefined;
}

/**
 * Judges a saved log as if its events were happening now.
 * @param {Recording} recording
 * @returns {Run}
 */
export function runOf(recording) {
  const settings = settingsOf(recording);
  const run = createRun(settings ?? DEFAULT_SETTINGS, factsOf(recording));
  for (const event of recording.events) run.log.append(event);
  run.log.counts = recording.events.at(-1)?.counts ?? run.log.counts;
  return { ...run, isLoading: false, isForeign: !settings };
}
