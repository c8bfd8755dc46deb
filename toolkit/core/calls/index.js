// All that only a call needs. `load-calls.js` downloads it when the first call arrives.
/** @import { Call, CallHost, LoadInOrder } from './types.ts' */
import { unknownTool } from '../errors.js';
import { loadValidators, readInput } from '../validate.js';
import { waitAtMost } from '../waiting.js';
import { runCall } from './call.js';
import { createScreen } from './screen.js';
import { createTurns } from './turn.js';

export { askAndCall } from './consent.js';
export { readInput };

/** @param {CallHost} host */
export function createCallRunner(host) {
  /** @type {Promise<unknown> | undefined} */
  let lastLoad;

  /**
   * A call that has to download the validator keeps its place in front of those that don't.
   * @type {LoadInOrder}
   */
  function loadInOrder({ contract, spec }) {
    // The wait has a limit, because the network may have stalled.
    const inFront = lastLoad && waitAtMost(lastLoad);
    // A call loads its validators again when it is about to run, and a failure is reported then.
    const load = Promise.allSettled([loadValidators(contract, spec, host.report), inFront]).then(() => {
      if (lastLoad === load) lastLoad = undefined;
    });
    lastLoad = load;
    return load;
  }

  const shared = { screen: createScreen(host), newTurn: createTurns(), loadInOrder };
  return {
    /** @param {Call} call */
    run: (call) => runCall(call, host, shared),
    keepsListed: shared.screen.keepsListed,
  };
}

/**
 * Validates a call's input, and gives its `confirmationSummary`.
 * @param {string} name
 * @param {unknown} input
 * @param {CallHost} host
 */
export async function summarize(name, input, { owners, report }) {
  const owner = owners.getOwner(name);
  if (!owner) throw unknownTool(name);
  const { args } = await readInput(input, owner.contract, owner.spec, report);
  return owner.spec.confirmationSummary?.(args);
}
