// All that only a call needs. `load-calls.js` downloads it when the first call arrives.
/** @import { createActivityLog } from '../activity.js' */
/** @import { ToolError } from '../errors.js' */
/** @import { createOwnerTable, Owner } from '../owners.js' */
/** @import { AnyToolSpec, Renderer, ToolCallEvent, ToolCallOptions, ToolContract } from '../types.ts' */
import { unknownTool } from '../errors.js';
import { loadValidators, readInput } from '../validate.js';
import { waitAtMost } from '../waiting.js';
import { runCall } from './call.js';
import { createScreen } from './screen.js';
import { createTurns } from './turn.js';

export { askAndCall } from './consent.js';
export { readInput };

/**
 * A call as it arrived.
 * @typedef {object} Call
 * @property {string} name
 * @property {unknown} input
 * @property {ToolCallOptions} options
 * @property {Owner[]} sentTo Copies of the owners that it could reach at that moment.
 * @property {number} arrivedAt
 */

/**
 * What calls need from their registry.
 * @typedef {object} CallHost
 * @property {ReturnType<typeof createOwnerTable>} owners
 * @property {ReturnType<typeof createActivityLog>} activity
 * @property {Set<Promise<unknown>>} pendingTools One promise for each `waitFor` that hasn't ended.
 * @property {() => Renderer[]} getRenderers One for each mounted provider.
 * @property {() => Promise<unknown> | undefined} getListing Resolves when the browser has the latest change of the
 *   tool list. It is a new promise after each change.
 * @property {(problem: ToolError) => void} report Tells the developer of a schema that can't work.
 * @property {() => boolean} hasOnError
 * @property {(error: ToolError) => void} notifyOfError
 * @property {(call: ToolCallEvent) => void} notifyOfCall
 */

/**
 * What the calls of one registry share.
 * @typedef {object} Shared
 * @property {ReturnType<typeof createScreen>} screen
 * @property {ReturnType<typeof createTurns>} newTurn
 * @property {(contract: ToolContract, spec: AnyToolSpec) => ReturnType<typeof loadValidators>} loadInOrder
 */

/** @param {CallHost} host */
export function createCallRunner(host) {
  /** @type {Promise<unknown> | undefined} */
  let lastLoad;

  /**
   * A call that has to download the validator keeps its place in front of those that don't.
   * @type {Shared['loadInOrder']}
   */
  function loadInOrder(contract, spec) {
    // The wait has a limit, because the network may have stalled.
    const inFront = lastLoad && waitAtMost(lastLoad);
    const load = Promise.all([loadValidators(contract, spec, host.report), inFront]).then(([validators]) => validators);
    function forget() {
      if (lastLoad === load) lastLoad = undefined;
    }
    lastLoad = load;
    load.then(forget, forget);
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
