// Everything in this folder runs inside the sandbox.
/** @import { Fault, Job, Usage } from '../protocol.js' */
import { CHECKS } from './checks.js';
import { loadCode, toFault } from './load.js';
import { createRig } from './rig.js';
import { findUsages, prepare } from './usage.js';

/**
 * @param {Job} job
 * @param {MessagePort} port
 */
export async function perform({ code, check, usage }, port) {
  const stillAlive = () => port.postMessage('alive');
  const rig = createRig({ hasWebMCP: check !== 'absent', onProgress: stillAlive });
  /**
   * Sends the outcome to the lab, which ignores every answer after the first.
   * @param {{ fault?: Fault, usages?: Usage[] }} outcome
   */
  const answer = (outcome) => port.postMessage(JSON.stringify({ usages: [], events: rig.log.events, ...outcome }));

  stillAlive();
  try {
    // A missing import is answered at once instead of thrown, because the hook might catch an exception.
    const pasted = await loadCode(code, (detail) => answer({ fault: { kind: 'import', detail } }));
    if (check && usage) answer({ fault: await CHECKS[check](rig, prepare(pasted, usage)) });
    else answer({ usages: await findUsages(rig, pasted) });
  } catch (error) {
    answer({ fault: toFault(error) });
  }
}
