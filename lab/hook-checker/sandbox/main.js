// Everything in this folder runs inside the sandbox.
/** @import { Fault, Job, Usage } from '../protocol.js' */
import { adapt } from '../adapt.js';
import { explain, toFault } from '../faults.js';
import { loadCode } from '../load.js';
import { CHECKS } from './checks.js';
import { createRig } from './rig.js';
import { holdTrial } from './trial.js';
import { findUsages } from './usage.js';

/**
 * @param {Job} job
 * @param {MessagePort} port
 */
export async function perform({ code, check, usage, isTrial }, port) {
  const stillAlive = () => port.postMessage('alive');
  const rig = createRig({ hasWebMCP: check !== 'absent', onProgress: stillAlive });
  /**
   * Sends the outcome to the lab, which ignores every answer after the first.
   * @param {{ fault?: Fault, usages?: Usage[] }} outcome
   */
  function answer({ fault, usages = [] }) {
    port.postMessage(JSON.stringify({ usages, events: rig.log.events, fault: fault && explain(fault, code) }));
  }

  stillAlive();
  try {
    const pasted = await loadCode(code, { onFault: (error) => answer({ fault: toFault(error) }) });
    if (check && usage) answer({ fault: await CHECKS[check](rig, adapt(pasted, usage, rig.contextValue)) });
    else answer(await (isTrial ? holdTrial : findUsages)(rig, pasted));
  } catch (error) {
    answer({ fault: toFault(error) });
  }
}
