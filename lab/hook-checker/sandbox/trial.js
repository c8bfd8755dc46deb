// Decides whether a hook may run in the lab's page. It may be as wrong as it likes, but it must load and must not loop.
/** @import { Subject } from '../adapt.js' */
/** @import { Declaration } from '../load.js' */
/** @import { Fault, Usage } from '../protocol.js' */
/** @import { Rig } from './rig.js' */
import { adapt } from '../adapt.js';
import { toFault } from '../faults.js';
import { isEndless } from '../protocol.js';
import { CONTRACT } from './rig.js';
import { findUsages } from './usage.js';

const RENDERS = 3;

/**
 * Does what the lab's cart would do to a hook. Returns the fault that stopped it, if any.
 * @param {Rig} rig
 * @param {Subject} subject
 * @param {boolean} strict
 */
async function exercise(rig, subject, strict) {
  const cart = rig.createCart(subject, { strict, hasNeighbour: true, fields: () => structuredClone(CONTRACT) });
  try {
    await cart.mount();
    for (let render = 0; render < RENDERS; render++) await cart.addPassenger();
    if (await rig.find()) await rig.call();
    await cart.unmount();
    return undefined;
  } catch (error) {
    return toFault(error);
  }
}

/**
 * Returns one usage if the hook may run, and none if it may not.
 * @param {Rig} rig
 * @param {Declaration[]} pasted
 * @returns {Promise<{ usages: Usage[], fault?: Fault }>}
 */
export async function holdTrial(rig, pasted) {
  const { usages, fault } = await findUsages(rig, pasted);
  const [usage] = usages;
  if (!usage || (fault && (fault.kind === 'threw' || isEndless(fault)))) return { usages: [], fault };

  const subject = adapt(pasted, usage, rig.contextValue);
  const later = (await exercise(rig, subject, false)) ?? (await exercise(rig, subject, true));
  return later && isEndless(later) ? { usages: [], fault: later } : { usages: [usage], fault: fault ?? later };
}
