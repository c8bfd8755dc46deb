/** @import { Owner } from './owners.js' */
/** @import { createScreen } from './screen.js' */
/** @import { ToolCallOptions } from './types.ts' */
/** @import { Place } from './waiting.js' */
import { cancelled, changedWhileWaiting, messageOf, ToolError, unknownTool } from './errors.js';
import { sameJson } from './json.js';
import { parseResult } from './result.js';
import { copyInput, loadValidators, validateInput } from './validate.js';
import { waitAtMost } from './waiting.js';

/** The longest delay that `setTimeout` takes. With a longer one it fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** Every call passes through this queue, so that handlers start in the order in which their calls arrived. */
const START = 'start';

/**
 * What a call needs from its registry.
 * @typedef {object} CallHost
 * @property {(name: string) => Owner | undefined} getOwner
 * @property {(queue: string) => Place} join
 * @property {ReturnType<typeof createScreen>} screen
 * @property {(problem: ToolError) => void} report Tells the developer of a schema that can't work.
 * @property {(error: ToolError, hasRun: boolean) => void} onFailure
 * @property {(name: string, call: Promise<unknown>) => void} track
 */

/**
 * Waits for the call's turn, validates the input, runs the latest handler, checks the result and waits for its effects.
 * Rejects only with a `ToolError`. A cancellation or a timeout ends the call at once, even if the handler ignores it.
 * @param {Owner} firstOwner The tool's owner when the call arrived.
 * @param {unknown} input
 * @param {ToolCallOptions} options
 * @param {CallHost} host
 * @returns {Promise<unknown>}
 */
export function runCall({ contract: firstContract, spec: { queue } }, input, { signal, isApproved }, host) {
  const { name } = firstContract;
  const controller = new AbortController();
  /** @type {Place[]} */
  const places = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {(() => Promise<void>) | undefined} */
  let waitForEffects;
  let hasRun = false;
  /** @type {(error: ToolError) => void} */
  let interrupt;

  /** @param {string} queueName */
  function join(queueName) {
    controller.signal.throwIfAborted();
    const place = host.join(queueName);
    places.push(place);
    return place;
  }

  function latestOwner() {
    controller.signal.throwIfAborted();
    const owner = host.getOwner(name);
    if (!owner) throw unknownTool(name);
    if (isApproved && !sameJson(owner.contract, firstContract)) throw changedWhileWaiting(name);
    return owner;
  }

  /** @param {number} timeoutMs */
  function timeOut(timeoutMs) {
    const message = `"${name}" took more than ${timeoutMs} ms, and was told to stop.`;
    interrupt(new ToolError('timeout', name, message));
    controller.abort(new DOMException(message, 'TimeoutError'));
  }

  /**
   * Validates the input, and then starts the handler. `onStart` is called as soon as the handler has started.
   * @param {Record<string, unknown>} given
   * @param {() => void} onStart
   * @returns {Promise<unknown>}
   */
  async function validateAndHandle(given, onStart) {
    const { contract, spec } = latestOwner();
    const validators = await loadValidators(contract, spec, host.report);
    const { timeoutMs } = latestOwner().spec;
    if (timeoutMs) timer ??= setTimeout(timeOut, Math.min(timeoutMs, MAX_DELAY_MS), timeoutMs);
    const args = await validateInput(name, given, validators.input);

    const owner = latestOwner();
    // Validation can take a while, and a handler must never get input that was checked against another schema.
    if (!sameJson(owner.contract.inputSchema, contract.inputSchema)) return validateAndHandle(given, onStart);
    const mayWrite = !contract.annotations?.readOnlyHint;
    if (mayWrite) waitForEffects = host.screen.beginWriting();
    hasRun = true;
    const result = host.screen.run(() => owner.spec.handler(args, { signal: controller.signal }), mayWrite);
    onStart();
    return parseResult(name, await result, validators.output);
  }

  async function takeTurn() {
    const given = copyInput(input);
    const turn = queue && join(queue === true ? `tool ${name}` : `queue ${queue}`).turn;
    if (turn) await turn;
    const start = join(START);
    // The wait has a limit, because an earlier call's asynchronous validation may never end.
    await (start.turn && waitAtMost(start.turn));
    await host.screen.catchUp();
    return validateAndHandle(given, start.leave);
  }

  /** @type {Promise<unknown>} */
  const outcome = new Promise((resolve, reject) => {
    interrupt = reject;
    if (signal?.aborted) throw cancelled(name, signal);
    takeTurn().then(resolve, (thrown) => reject(new ToolError('failed', name, messageOf(thrown), thrown)));
  });
  host.track(name, outcome);

  return new Promise((resolve) => {
    function answer() {
      signal?.removeEventListener('abort', cancel);
      resolve(outcome);
    }
    // Once the handler has finished, a cancellation only ends the wait for its effects, and the outcome stands.
    function cancel() {
      interrupt(cancelled(name, signal));
      if (places.length > 0) controller.abort(signal?.reason);
      answer();
    }
    /** @param {ToolError} [error] */
    function end(error) {
      clearTimeout(timer);
      for (const place of places.splice(0)) place.leave();
      if (error && error.code !== 'cancelled') host.onFailure(error, hasRun);
      const effects = waitForEffects?.();
      if (effects && !controller.signal.aborted) effects.then(answer);
      else answer();
    }
    signal?.addEventListener('abort', cancel);
    outcome.then(() => end(), end);
  });
}
