// One call, from its arrival to its answer.
/** @import { Owner } from '../owners.js' */
/** @import { Call, SentCall, Shared } from './types.ts' */
import { cancelled, messageOf, ToolError, toCallError, unknownTool } from '../errors.js';
import { copyInput } from '../schema/input.js';
import { nextMoment } from '../waiting.js';
import { ask, expectPrompt } from './ask.js';
import { catchUp, waitForReact } from './commits.js';
import { load } from './downloads.js';
import { run, showActivity } from './handler.js';
import { assertPageStays, unlessLeaving } from './leaving.js';
import { findOwner } from './owner.js';
import { validate } from './parse.js';
import { hasStarted, join, release } from './queues.js';

/** The other ways in which a call can end are somebody's choice, so `onError` doesn't hear of them. */
const FAULTS = ['failed', 'timeout', 'conflict'];

/**
 * Load, queue, validate, ask, run, wait for React, answer.
 * @param {SentCall} sent
 * @param {Shared} shared
 * @returns {Promise<unknown>} Rejects only with a `ToolError`.
 */
export async function runCall(sent, shared) {
  const { call, unlessStopped, stopListening } = createRecord(sent, shared);
  try {
    const takeTurn = admit(call);
    await unlessStopped(load(call));
    await unlessStopped(takeTurn());
    await unlessStopped(catchUp(call));

    // Each check returns a promise only if it has to wait. The page may change meanwhile, so all are then made again,
    // and the handler starts straight after the last one.
    const check = () => assertPageStays(call) ?? findOwner(call) ?? validate(call) ?? ask(call);
    for (let wait = check(); wait; wait = check()) await unlessStopped(wait);

    call.result = await unlessStopped(run(call));
  } catch (thrown) {
    call.error ??= toCallError(call.name, thrown);
  }
  clearTimeout(call.timeout);
  // A handler that has started keeps its place until React has committed, even if its call was stopped.
  if (!hasStarted(call)) release(call);
  const hasFailed = Boolean(reportOutcome(call));

  // A cancellation now only ends the wait, and the outcome stands.
  const isShown = !call.write || (await unlessStopped(unlessLeaving(waitForReact(call))).catch(() => true));
  stopListening();
  const hasCrashed = call.hasCrashed?.() || call.crash;
  if (!hasFailed && (hasCrashed || !isShown)) {
    call.error = hasCrashed ? crashed(call) : stillLoading(call);
    reportOutcome(call);
  }
  return answer(call);
}

/**
 * @param {SentCall} sent
 * @param {Shared} shared
 */
function createRecord(sent, shared) {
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
    shared,
    owner,
    order: nextMoment(),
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
  const takeTurn = join(call);
  // A call in a queue counts as running, so that a spinner doesn't flicker between calls.
  if (!willAsk && Number(call.queue?.calls.size) > 1) showActivity(call);
  return takeTurn;
}

/** @param {Call} call */
function crashed({ name, crash }) {
  const message = `"${name}" ran, but the page crashed while it showed the change. Look at the page before you call it again.`;
  return new ToolError(
    'failed',
    name,
    crash ? `${message} The error was: ${messageOf(crash.cause)}` : message,
    crash?.cause,
  );
}

/** @param {Call} call */
function stillLoading({ name, result }) {
  const message =
    `"${name}" ran, but the page is still loading after 10 s. Do not repeat the call. Look at the page later. ` +
    `Its result was: ${typeof result === 'string' ? result : JSON.stringify(result ?? null)}`;
  return new ToolError('failed', name, message, result);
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
  const { error, result, owner, shared } = call;
  const isFault = error && owner && FAULTS.includes(error.code);
  if (isFault) shared.notify('onError', error);
  const lastError = errorOf(call);
  // A call that was denied or cancelled before it was shown as running leaves no mark.
  if (isFault || call.isShownAsRunning)
    showActivity(call, lastError ? { lastError } : { lastResult: result, lastError });
  return lastError;
}

/** @param {Call} call */
function answer(call) {
  const { caller = 'app', approval } = call.options;
  call.shared.notify('onCall', {
    toolName: call.name,
    caller,
    outcome: errorOf(call)?.code ?? 'ok',
    durationMs: performance.now() - call.arrivedAt,
    approved: Boolean(approval || call.consent?.isGiven()),
  });
  if (call.error) throw call.error;
  return call.result;
}
