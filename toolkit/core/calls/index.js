// All that only a call needs. `load-calls.js` downloads it when the first call arrives.
/** @import { Call, CallHost } from './types.ts' */
import { unknownTool } from '../errors.js';
import { runCall } from './call.js';
import { createScreen } from './screen.js';
import { createTurns } from './turn.js';
import { readInput } from './validate.js';
import { createValidatorStore } from './validators.js';

export { askAndCall } from './consent.js';
export { readInput };

/** @param {CallHost} host */
export function createCallRunner(host) {
  const shared = { screen: createScreen(host), newTurn: createTurns(), validators: createValidatorStore(host.report) };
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
