/** @import { CartView } from '../cart-view.js' */
/** @import { Counts, Step } from '../../devtools/meter/types.ts' */
/** @import { Turn } from '../agent.js' */
/** @import { Lab } from '../lab.js' */
/** @import { OwnHook } from '../hook-checker/protocol.js' */
/** @import { HookName, Settings } from '../settings.js' */
/** @import { RunFault, Tally } from '../tally.js' */
import { create } from 'zustand';
import { cartOnScreen, extrasOnScreen } from '../cart-view.js';
import { openIsolatedLab } from '../isolated-lab.js';
import { HOOKS, HOOKS_WITH_OWN } from '../settings.js';
import { faultsOf, isProvenRight } from '../tally.js';

/**
 * The state of one hook's run, read after its mount or after a step.
 * @typedef {{ counts: Counts, listChanges: number, screen: CartView, shown: Record<string, string>, tally: Tally, faults: RunFault[], isProven: boolean, turn?: Turn }} Reading
 */

/** Plays one scenario against every hook, in lockstep. */
export function createRace() {
  /** @type {Map<HookName, Promise<Lab>>} */
  const frames = new Map();
  /** @type {Lab[]} */
  let labs = [];
  const useRace = create(() => ({
    steps: /** @type {readonly Step[]} */ ([]),
    /** A row of readings, one for each hook, for the mount and for each step since. */
    history: /** @type {Reading[][]} */ ([]),
    error: '',
  }));
  let queue = Promise.resolve();

  /**
   * Queues an action behind the earlier ones, so that quick presses can't overlap.
   * @param {() => Promise<void>} action
   */
  function enqueue(action) {
    queue = queue.then(action).catch((error) => useRace.setState({ error: String(error) }));
  }

  /**
   * Starts a new run in the hook's frame, which is opened at its first use.
   * @param {Settings} settings
   * @param {OwnHook} [ownHook]
   */
  async function restartLab(settings, ownHook) {
    const opening = frames.get(settings.hook) ?? openIsolatedLab();
    frames.set(settings.hook, opening);
    const lab = await opening;
    lab.useState.setState({ ownHook });
    await Promise.all([lab.restart(settings), ownHook?.checks]);
    return lab;
  }

  /**
   * @param {Lab} lab
   * @param {Turn} [turn]
   * @returns {Reading}
   */
  function read(lab, turn) {
    const run = lab.useState.getState();
    const tally = run.currentTally();
    return {
      counts: run.log.counts,
      listChanges: run.countListChanges(),
      screen: cartOnScreen(lab.tripElement),
      shown: extrasOnScreen(lab.tripElement),
      tally,
      faults: faultsOf(tally, run.settings),
      isProven: isProvenRight(tally, run.settings),
      turn,
    };
  }

  return {
    useState: useRace,
    /**
     * @param {readonly Step[]} steps
     * @param {Omit<Settings, 'hook'>} switches
     * @param {OwnHook} [ownHook]
     */
    restart: (steps, switches, ownHook) =>
      enqueue(async () => {
        const hooks = ownHook ? HOOKS_WITH_OWN : HOOKS;
        labs = await Promise.all(hooks.map((hook) => restartLab({ ...switches, hook }, ownHook)));
        useRace.setState({ steps, history: [labs.map((lab) => read(lab))] });
      }),
    step: () =>
      enqueue(async () => {
        const { steps, history } = useRace.getState();
        const step = steps[history.length - 1];
        if (!step) return;
        const readings = await Promise.all(labs.map(async (lab) => read(lab, await lab.playStep(step))));
        useRace.setState({ history: [...history, readings] });
      }),
  };
}
