/** @import { CartView } from '../cart-view.js' */
/** @import { Counts, Step } from '../../meter/types.ts' */
/** @import { Turn } from '../agent.js' */
/** @import { Lab } from '../lab.js' */
/** @import { Settings } from '../settings.js' */
/** @import { Tally } from '../tally.js' */
import { create } from 'zustand';
import { cartOnScreen, extrasOnScreen } from '../cart-view.js';
import { openIsolatedLab } from '../isolated-lab.js';
import { HOOKS } from '../settings.js';

/**
 * The state of one hook's run, read after its mount or after a step.
 * @typedef {{ counts: Counts, screen: CartView, shown: Record<string, string>, tally: Tally, turn?: Turn }} Reading
 */
/** @typedef {ReturnType<typeof createRace>} Race */

/**
 * Plays one scenario against every hook, in lockstep.
 * @param {HTMLElement} container Holds the frames.
 */
export function createRace(container) {
  const labs = Promise.all(HOOKS.map((hook) => openIsolatedLab(container, { hook })));
  const useRace = create(() => ({
    steps: /** @type {readonly Step[]} */ ([]),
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
    shown: extrasOnScreen(lab.tripElement),
    tally: lab.useState.getState().currentTally(),
    turn,
  });

  return {
    useState: useRace,
    /**
     * @param {readonly Step[]} steps
     * @param {Omit<Settings, 'hook'>} switches
     */
    restart: (steps, switches) =>
      enqueue(async (all) => {
        await Promise.all(all.map((lab) => lab.restart(switches)));
        useRace.setState({ steps, history: [all.map((lab) => read(lab))] });
      }),
    step: () =>
      enqueue(async (all) => {
        const { steps, history } = useRace.getState();
        const step = steps[history.length - 1];
        if (!step) return;
        const readings = await Promise.all(all.map(async (lab) => read(lab, await lab.playStep(step))));
        useRace.setState({ history: [...history, readings] });
      }),
  };
}
