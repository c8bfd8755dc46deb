/** @import { Counts, Recording, Replay, Step } from '../devtools/meter/types.ts' */
/** @import { Turn } from './agent.js' */
/** @import { Lab } from './lab.js' */
/** @import { Settings } from './settings.js' */
import { extrasOnScreen } from './cart-view.js';
import { recordingOf } from './run.js';
import { DEFAULT_SETTINGS } from './settings.js';
import { isRenderHeld } from './stage.js';

/**
 * The switches and the steps that produce a run.
 * @typedef {Replay<Settings>} LabReplay
 */
/**
 * @typedef {object} RunResult
 * @property {Settings} settings
 * @property {Counts} atMount
 * @property {Counts} atEnd
 * @property {Turn[]} turns
 * @property {Record<string, string>} shown What a lesson's extra part of the app showed at the end.
 * @property {Recording} recording
 */

/** @typedef {(lab: Lab, replay: LabReplay, announce: (step: Step) => unknown) => Promise<RunResult | null>} PlayRun */

/**
 * Plays a run from a fresh mount. Returns null if a switch or Reset interrupted it.
 * @param {Lab} lab
 * @param {LabReplay} replay
 * @param {(step: Step) => unknown} [beforeStep] It is awaited before each step, so it can slow the run down.
 * @returns {Promise<RunResult | null>}
 */
export async function playRun(lab, { settings, steps }, beforeStep) {
  const mounted = lab.restart({ ...DEFAULT_SETTINGS, ...settings });
  const { log } = lab.useState.getState();
  const isInterrupted = () => lab.useState.getState().log !== log;
  await mounted;

  const atMount = log.counts;
  const turns = [];
  try {
    for (const step of steps) {
      await beforeStep?.(step);
      if (isInterrupted()) return null;
      const turn = await lab.playStep(step);
      if (turn) turns.push(turn);
    }
  } finally {
    // A render that is still held is released, because otherwise the app would seem frozen.
    if (!isInterrupted() && isRenderHeld()) await lab.playStep({ action: 'release-render' });
  }
  if (isInterrupted()) return null;
  const shown = extrasOnScreen(lab.tripElement);
  return { settings, atMount, atEnd: log.counts, turns, shown, recording: recordingOf({ settings, log }) };
}
