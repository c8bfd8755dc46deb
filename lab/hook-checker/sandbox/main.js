// Everything in this folder runs inside the sandbox.
/** @import { Answer, Fault, Job } from '../protocol.js' */
/** @import { Bench } from './rig.js' */
import { explain, toFault } from '../faults.js';
import { isEndless, lacksImport } from '../protocol.js';
import { runChecks } from './checks.js';
import { takeOverWindow } from './environment.js';
import { createPlayer } from './player.js';
import { withRig } from './rig.js';
import { stepsOf } from './sequences.js';
import { findUsages } from './usage.js';

/** The steps that the lab's cart would put a hook through. */
const TRIAL = stepsOf('mount seats.mount render inline render call unmount');

/**
 * Decides whether a hook may run in the lab's page. It may be as wrong as it likes, but it must load and must not loop.
 * @param {Bench} bench
 * @returns {Promise<Partial<Answer>>} One usage if it may run, and none if it may not.
 */
async function runTrial(bench) {
  const { usages, fault } = await findUsages(bench);
  const [usage] = usages;
  if (!usage || (fault && (fault.kind === 'threw' || isEndless(fault) || lacksImport(fault)))) return { fault };

  /** @type {Fault | undefined} */
  let later;
  for (const mode of /** @type {const} */ ([undefined, 'strict'])) {
    later ??= await withRig(bench, mode, async (rig) => {
      const player = createPlayer(rig, usage);
      for (const step of TRIAL) {
        player.take(step);
        await player.observe();
      }
    }).then(() => undefined, toFault);
  }
  return later && isEndless(later) ? { fault: later } : { usages: [usage], fault: fault ?? later };
}

/**
 * @param {Job} job
 * @param {MessagePort} port
 */
export async function perform({ code, preferredHook, isTrial }, port) {
  /**
   * What is known so far. If the code hangs halfway, this is sent with the fault.
   * @type {Answer}
   */
  const known = { usages: [], results: {} };
  /**
   * Sends the outcome to the lab, which ignores every answer after the first.
   * @param {Partial<Answer>} outcome
   */
  function answer({ fault, ...rest }) {
    port.postMessage(JSON.stringify({ ...known, ...rest, fault: fault && explain(fault, code) }));
  }
  const stop = (/** @type {unknown} */ error) => answer({ fault: toFault(error) });
  const stillAlive = () => port.postMessage('alive');
  const bench = { code, environment: takeOverWindow(stillAlive), onHang: stop };

  async function check() {
    const { usages, fault } = await findUsages(bench);
    const usage = usages.find(({ hook }) => hook === preferredHook) ?? usages[0];
    if (fault || !usage) return { fault };
    Object.assign(known, { usages, hook: usage.hook });
    return runChecks(bench, usage, (name, failures) => Object.assign(known.results, { [name]: failures }));
  }

  stillAlive();
  await (isTrial ? runTrial(bench) : check()).then(answer).catch(stop);
}
