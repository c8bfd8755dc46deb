// A run that isn't the live cart's: a lesson's, or an opened log. While one is open, the scoreboard shows its counters.
/** @import { Recording } from '../devtools/meter/types.ts' */
/** @import { Lab, Notice } from './lab.js' */
/** @import { Run } from './run.js' */
/** @import { Settings } from './settings.js' */

import { create } from 'zustand';
import { describedSubtotal, isCartView } from './cart-view.js';
import { createRun, factsOf } from './run.js';
import { DEFAULT_SETTINGS, HOOKS_WITH_OWN } from './settings.js';

/** Changing the language or leaving a lesson is logged as an action, but nobody has used the cart. */
const NO_USE = ['language', 'hide-extra'];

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

/**
 * Calls back once, when a new run begins or somebody uses the live cart. Returns a function that stops watching.
 * @param {Lab} lab
 * @param {() => void} onUse
 */
export function onNextUse(lab, onUse) {
  const { log } = lab.useState.getState();
  const subscriptions = [
    lab.useState.subscribe((state) => state.log !== log && noteUse()),
    log.subscribe((event) => {
      if (event.type === 'call' || (event.type === 'action' && !NO_USE.includes(event.action))) noteUse();
    }),
  ];
  function stop() {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
  function noteUse() {
    stop();
    onUse();
  }
  return stop;
}

/**
 * Shows a run's counters and verdict at the top, until the live cart is used again.
 * @param {Lab} lab
 * @param {'lesson' | 'timeline'} shownBy
 * @param {{ run: Run, label: Notice }} shown
 */
export function putOnScoreboard(lab, shownBy, shown) {
  lab.useState.setState({ onScoreboard: { ...shown, shownBy } });
  onNextUse(lab, () => clearScoreboard(lab, shownBy));
}

/**
 * @param {Lab} lab
 * @param {'lesson' | 'timeline'} shownBy The view's name, so that a view clears only the run that it showed.
 */
export function clearScoreboard(lab, shownBy) {
  if (lab.useState.getState().onScoreboard?.shownBy === shownBy) lab.useState.setState({ onScoreboard: undefined });
}

/** The log that was opened from a file or a link. The timeline shows it in place of the live run. */
export const useOpenedLog = create(() => ({ recording: /** @type {Recording | null} */ (null) }));
