// One call, from its arrival to its answer.
/** @import { Owner } from '../owners.js' */
/** @import { Call, Runner, SentCall } from './types.ts' */
import { cancelled, ToolError, toCallError, unknownTool } from '../errors.js';
import { copyInput } from '../schema/input.js';
import { ask, expectPrompt } from './ask.js';
import { load } from './downloads.js';
import { run, showActivity } from './handler.js';
import { findOwner } from './owner.js';
import { validate } from './parse.js';

/** The other ways in which a call can end are somebody's choice, so `onError` doesn't hear of them. */
const FAULTS = ['failed', 'timeout', 'conflict'];

/**
 * Load, queue, validate, ask, run, wait for React, answer.
 * @param {SentCall} sent
 * @param {Runner} runner
 * @returns {Promise<unknown>} Rejects only with a `ToolError`.
 */
export async function runCall(sent, runner) {
  const { queues, commits } = runner;
  const { call, unlessStopped, stopListening } = createRecord(sent, runner);
  try {
    const takeTurn = admit(call);
    await unlessStopped(load(call));
    await unlessStopped(takeTurn());
    await unlessStopped(commits.catchUp(call));

    // Each check returns a promise only if it has to wait. The page may change meanwhile, so all are then made again,
    // and the handler starts straight after the last one.
    const check = () => findOwner(call) ?? validate(call) ?? ask(call);
    for (let wait = check(); wait; wait = check()) await unlessStopped(wait);

    call.result = await unlessStopped(run(call));
  } catch (thrown) {
    call.error ??= toCallError(call.name, thrown);
  }
  clearTimeout(call.timeout);
  // A handler that has started keeps its place until React has committed, even if its call was stopped.
  if (call.phase === 'waiting' || call.phase === 'asking') queues.release(call);
  const hasFailed = Boolean(reportOutcome(call));

  // A cancellation now only ends the wait, and the outcome stands.
  const problem = await unlessStopped(call.write?.waitForReact()).catch(() => {});
  stopListening();
  if (problem && !hasFailed) {
    call.error = problem;
    reportOutcome(call);
  }
  return answer(call);
}

/**
 * @param {SentCall} sent
 * @param {Runner} runner
 */
function createRecord(sent, runner) {
  const { name, options, sentTo } = sent;
  const owner = /** @type {Owner} */ (sentTo.at(-1));
  const controller = new AbortController();
  /** @type {(error: ToolError) => void} */
  let interrupt = () => {};
  /** @type {Promise<never>} */
  const stopped = new Promise((_, reject) => {
    interrupt = reject;
  });
  stopped.catch(() => {});

  /** @type {Call} */
  const call = {
    ...sent,
    ...runner,
    owner,
    phase: 'waiting',
    mayWrite: !owner?.contract.annotations?.readOnlyHint,
    signal: controller.signal,
    stop(error, reason = error) {
      interrupt(error);
      // Once the handler has ended there is nothing left to stop.
      if (call.phase === 'committing') return;
      call.error ??= error;
      controller.abort(reason);
    },
  };

  const cancel = () => call.stop(cancelled(name, options.signal), options.signal?.reason);
  options.signal?.addEventListener('abort', cancel);
  if (options.signal?.aborted) cancel();
  return {
    call,
    /** @type {<Value>(step: Value) => Promise<Awaited<Value>>} */
    unlessStopped: (step) => Promise.race([stopped, step]),
    stopListening: () => options.signal?.removeEventListener('abort', cancel),
  };
}

/**
 * Gives the call its place at once, so that no download can change the order. Returns the function that waits for it.
 * @param {Call} call
 */
function admit(call) {
  call.signal.throwIfAborted();
  call.input = copyInput(call.input);
  if (!call.owner) throw unknownTool(call.name);
  const willAsk = expectPrompt(call);
  const takeTurn = call.queues.join(call);
  // A call in a queue counts as running, so that a spinner doesn't flicker between calls.
  if (!willAsk && Number(call.queue?.calls.size) > 1) showActivity(call);
  return takeTurn;
}

/**
 * The call's error, or its result as an error if that says `isError`.
 * @param {Call} call
 */
function errorOf({ name, error, result }) {
  const { isError, content } = Object(result);
  return error ?? (isError ? new ToolError('failed', name, content?.[0]?.text ?? `"${name}" failed.`, result) : null);
}

/**
 * Tells `onError` and `useToolActivity` how the call went, and returns its error if it has one.
 * @param {Call} call
 */
function reportOutcome(call) {
  const { error, result, owner, host } = call;
  const isFault = error && owner && FAULTS.includes(error.code);
  if (isFault) host.notify('onError', error);
  const lastError = errorOf(call);
  // A call that was denied or cancelled before it was shown as running leaves no mark.
  if (isFault || call.isShownAsRunning)
    showActivity(call, lastError ? { lastError } : { lastResult: result, lastError });
  return lastError;
}

/** @param {Call} call */
function answer(call) {
  const { caller = 'app', approval } = call.options;
  call.host.notify('onCall', {
    toolName: call.name,
    caller,
    outcome: errorOf(call)?.code ?? 'ok',
    durationMs: performance.now() - call.arrivedAt,
    approved: Boolean(approval || call.consent?.isGiven()),
  });
  if (call.error) throw call.error;
  return call.result;
}
