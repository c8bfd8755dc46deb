/** @import { CartView } from '../cart-view.js' */
/** @import { Counts } from '../../meter/types.ts' */
/** @import { Turn } from '../agent.js' */
/** @import { Lab } from '../lab.js' */
import { create } from 'zustand';
import { cartOnScreen } from '../cart-view.js';
import { diagnoseRun } from '../run.js';
import { SCENARIOS } from '../scenarios.js';
import { HOOKS } from '../settings.js';
import { hrefWith } from '../url.js';

/**
 * The state of one hook's run, read after its mount or after a step.
 * @typedef {{ counts: Counts, screen: CartView, hasChurn: boolean, turn?: Turn }} Reading
 */
/** @typedef {ReturnType<typeof createRace>} Race */

export const STEPS = SCENARIOS.changeThenRead;
const LOAD_TIMEOUT_MS = 60_000;

/**
 * Opens the app alone in an iframe, so that it has a store, a meter and a shim of its own.
 * @param {HTMLElement} container
 * @param {string} hook
 * @returns {Promise<Lab>}
 */
function openIsolatedLab(container, hook) {
  const frame = document.createElement('iframe');
  frame.src = hrefWith({ isolated: '1', hook, strict: null, catch: null });
  frame.title = hook;
  container.append(frame);
  return new Promise((resolve, reject) => {
    frame.addEventListener('lab-ready', () => {
      /** @type {(Window & { demo?: { lab: Lab } }) | null} */
      const frameWindow = frame.contentWindow;
      if (frameWindow?.demo) resolve(frameWindow.demo.lab);
    });
    setTimeout(() => reject(new Error(`${frame.src} did not start`)), LOAD_TIMEOUT_MS);
  });
}

/**
 * Plays one scenario against every hook, in lockstep.
 * @param {HTMLElement} container Holds the frames.
 */
export function createRace(container) {
  const labs = Promise.all(HOOKS.map((hook) => openIsolatedLab(container, hook)));
  const useRace = create(() => ({
    /** A row of readings, in the order of `HOOKS`, for the mount and for each step since. */
    history: /** @type {Reading[][]} */ ([]),
    error: '',
  }));
  let queue = Promise.resolve();

  /**
   * Queues an action behind the earlier ones, so that quick presses can't overlap.
   * @param {(labs: Lab[]) => Promise<void>} action
   */
  function enqueue(action) {
    queue = queue.then(async () => action(await labs)).catch((error) => useRace.setState({ error: String(error) }));
  }

  /**
   * @param {Lab} lab
   * @param {Turn} [turn]
   * @returns {Reading}
   */
  const read = (lab, turn) => ({
    counts: lab.useState.getState().log.counts,
    screen: cartOnScreen(lab.tripElement),
    hasChurn: diagnoseRun(lab.useState.getState()).some(({ kind }) => kind === 'churn'),
    turn,
  });

  return {
    useState: useRace,
    /** @param {boolean} strict */
    restart: (strict) =>
      enqueue(async (all) => {
        await Promise.all(all.map((lab) => lab.restart({ strict })));
        useRace.setState({ history: [all.map((lab) => read(lab))] });
      }),
    step: () =>
      enqueue(async (all) => {
        const { history } = useRace.getState();
        const step = STEPS[history.length - 1];
        if (!step) return;
        const readings = await Promise.all(all.map(async (lab) => read(lab, await lab.playStep(step))));
        useRace.setState({ history: [...history, readings] });
      }),
  };
}
