// The step of a call that turns its input into the handler's arguments. They are parsed once, because a schema may
// generate a default, and the prompt must show what the handler gets.
/** @import { Validation } from '../types.ts' */
/** @import { Call } from './types.ts' */
import { sameJson } from '../json.js';
import { BUSY_MS } from '../limits.js';
import { failAfter } from '../waiting.js';
import { loadValidator } from './downloads.js';
import { failedInApp, startTimeout } from './handler.js';
import { toArguments, validatorsOf } from './validate.js';

/**
 * Notes the arguments, or throws if the input is invalid. Returns a promise only if it has to wait.
 * @param {Call} call
 */
export function validate(call) {
  const { name, owner, parsed } = call;
  const { contract, spec } = owner;
  const download = loadValidator(contract, spec);
  if (download) return download;
  const validators = validatorsOf(contract, spec, call.shared.report);
  call.outputValidator = validators.output;
  // A handler must never get input that fits only an older schema.
  if (parsed && sameJson(parsed.inputSchema, contract.inputSchema)) return;

  /** @param {Validation} validation */
  function accept(validation) {
    clearTimeout(call.timeout);
    call.parsed = { args: toArguments(name, validation), inputSchema: contract.inputSchema };
  }

  /**
   * @param {unknown} thrown
   * @returns {never}
   */
  function fail(thrown) {
    throw failedInApp(call, thrown);
  }

  let validation;
  try {
    validation = validators.input.validate(/** @type {Record<string, unknown>} */ (call.input));
  } catch (thrown) {
    fail(thrown);
  }
  if (!('then' in validation)) return void accept(validation);
  startTimeout(call);
  const tooSlow = `"${name}" did not run, because the check of its input took more than 20 s.`;
  return failAfter(validation.then(undefined, fail), BUSY_MS, tooSlow).then(accept);
}
