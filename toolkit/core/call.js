/** @import { Owner } from './owners.js' */
/** @import { createScreen } from './screen.js' */
/** @import { ToolCallOptions } from './types.ts' */
/** @import { Place } from './waiting.js' */
import { cancelled, changedWhileWaiting, messageOf, ToolError, unknownTool } from './errors.js';
import { sameJson } from './json.js';
import { parseResult } from './result.js';
import { copyInput, loadValidators, toArguments } from './validate.js';
import { MAX_DELAY_MS, waitAtMost } from './waiting.js';

/** Every call passes through this queue, so that handlers start in the order in which their calls arrived. */
const START = 'start';

/**
 * What a call needs from its registry.
 * @typedef {object} CallHost
 * @property {(name: string) => Owner | undefined} getOwner
 * @property {(queue: string) => Place} join
 * @property {ReturnType<typeof createScreen>} screen
 * @property {(problem: ToolError) => void} report Tells the developer of a schema that can't work.
 * @property {(name: string, cause: unknown) => void} onThrow The app's own code threw, or gave an unusable result.
 * @property {(error: ToolError) => void} onFailure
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
  const { screen } = host;
  const controller = new AbortController();
  /** @type {Place[]} */
  const places = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {(() => Promise<void>) | undefined} */
  let waitForEffects;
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
    // An approval covers only the contract that the person saw, and a call that needed none can't get one now.
    const needsApproval = isApproved || owner.contract.mutation !== firstContract.mutation;
    if (needsApproval && !sameJson(owner.contract, firstContract)) throw changedWhileWaiting(name);
    return owner;
  }

  /** @param {number} timeoutMs */
  function timeOut(timeoutMs) {
    const message = `"${name}" took more than ${timeoutMs} ms, and was told to stop.`;
    interrupt(new ToolError('timeout', name, message));
    controller.abort(new DOMException(message, 'TimeoutError'));
  }

  /**
   * @template Value
   * @param {() => Value | Promise<Value>} run
   */
  async function runAppCode(run) {
    try {
      return await run();
    } catch (cause) {
      // A handler that was told to stop is expected to throw.
      if (!controller.signal.aborted) host.onThrow(name, cause);
      throw cause;
    }
  }

  /**
   * @param {Record<string, unknown>} given
   * @param {() => void} letNextStart
   * @returns {Promise<unknown>}
   */
  async function validateAndHandle(given, letNextStart) {
    await screen.catchUp();
    const { contract, spec } = latestOwner();
    const validators = await loadValidators(contract, spec, host.report);
    const { timeoutMs } = latestOwner().spec;
    if (timeoutMs) timer ??= setTimeout(timeOut, Math.min(timeoutMs, MAX_DELAY_MS), timeoutMs);
    const validation = await runAppCode(() => {
      const pending = validators.input.validate(given);
      // An asynchronous check may take as long as a handler does, so other calls don't wait for it.
      if (pending instanceof Promise) letNextStart();
      return pending;
    });
    const args = toArguments(name, validation);

    // Other calls may have written in the meantime, and a handler must never get input that fits only an older schema.
    await screen.catchUp();
    const owner = latestOwner();
    if (!sameJson(owner.contract.inputSchema, contract.inputSchema)) return validateAndHandle(given, letNextStart);
    if (!contract.annotations?.readOnlyHint) waitForEffects = screen.beginWriting();
    letNextStart();
    const handle = () => owner.spec.handler(args, { signal: controller.signal });
    return runAppCode(async () => parseResult(name, await screen.run(handle), validators.output));
  }

  async function takeTurn() {
    const given = copyInput(input);
    const turn = queue && join(queue === true ? `tool ${name}` : `queue ${queue}`).turn;
    if (turn) await turn;
    const start = join(START);
    // The wait has a limit, because an earlier call may be loading the validator over a stalled network.
    if (start.turn) await waitAtMost(start.turn);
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
      if (error && error.code !== 'cancelled') host.onFailure(error);
      const effects = waitForEffects?.();
      if (effects && !controller.signal.aborted) effects.then(answer);
      else answer();
    }
    signal?.addEventListener('abort', cancel);
    outcome.then(() => end(), end);
  });
}
