// Everything in this folder runs inside the sandbox.
/** @import { Answer, Fault, Job } from '../protocol.js' */
/** @import { Trial } from './player.js' */
// This comes first, because React looks at the window as it loads.
import './environment.js';
import { explain, toFault } from '../faults.js';
import { isEndless, lacksImport } from '../protocol.js';
import { runChecks } from './checks.js';
import { playToEnd } from './player.js';
import { stepsOf } from './sequences.js';
import { findUsages } from './usage.js';

/**
 * Takes the steps that the lab's cart would put a hook through, and returns what stopped them.
 * @param {Trial} trial
 */
async function findCrash(trial) {
  const steps = stepsOf('mount seats.mount render inline render call unmount');
  return (await playToEnd(trial, { steps })).crash ?? (await playToEnd(trial, { steps, mode: 'strict' })).crash;
}

/** @param {Fault} fault */
const isFatal = (fault) => fault.kind === 'threw' || isEndless(fault) || lacksImport(fault);

/**
 * Posts "alive" for each sequence, `{ trial }` if the hook may run in the lab's page, and then the answer.
 * @param {Job} job
 * @param {MessagePort} port The lab ignores every answer after the first.
 */
export async function perform({ code, preferredHook, needsTrial }, port) {
  /**
   * What is known so far. If the code hangs halfway, this is sent with the fault.
   * @type {Answer}
   */
  const known = { usages: [], results: {} };
  /** @param {Partial<Answer>} outcome */
  const toReply = ({ fault, ...rest }) => JSON.stringify({ ...known, ...rest, fault: fault && explain(fault, code) });
  const stop = (/** @type {unknown} */ error) => port.postMessage(toReply({ fault: toFault(error) }));
  const bench = { code, onHang: stop, onProgress: () => port.postMessage('alive') };

  async function check() {
    const { usages, fault } = await findUsages(bench);
    const usage = usages.find(({ hook }) => hook === preferredHook) ?? usages[0];
    if (!usage || (fault && isFatal(fault))) return { fault };
    // In the page a hook may be as wrong as it likes, but it must load and must not loop.
    if (needsTrial) {
      const crash = await findCrash({ ...bench, usage });
      if (crash && isEndless(crash)) return { fault: crash };
      port.postMessage({ trial: toReply({ usages: [usage], fault: fault ?? crash }) });
    }
    if (fault) return { fault };
    Object.assign(known, { usages, hook: usage.hook });
    return runChecks({ ...bench, usage }, (name, failures) => Object.assign(known.results, { [name]: failures }));
  }

  await check()
    .then((outcome) => port.postMessage(toReply(outcome)))
    .catch(stop);
}
