// One call, from its arrival to its answer.
/** @import { CallContext, ToolActivity } from '../types.ts' */
/** @import { Shared, ValidCall } from './admission.js' */
/** @import { Call, CallHost } from './types.ts' */
import { isDevelopment } from '../development.js';
import { cancelled, messageOf, ToolError } from '../errors.js';
import { MAX_DELAY_MS } from '../waiting.js';
import { tellWatcher } from '../watcher.js';
import { createAdmission } from './admission.js';
import { crashedError } from './crashes.js';
import { parseResult } from './result.js';
import { mayWrite } from './turn.js';
import { beginWrite } from './write.js';

/** The other ways in which a call can end are somebody's choice, so `onError` doesn't hear of them. */
const FAULTS = ['failed', 'timeout', 'conflict'];

/**
 * A result that says `isError`, as an error.
 * @param {string} name
 * @param {any} result
 */
function errorIn(name, result) {
  return result?.isError
    ? new ToolError('failed', name, result.content?.[0]?.text ?? `"${name}" failed.`, result)
    : null;
}

/**
 * Admits the call, runs the latest handler, checks the result and waits until its writes are on the screen.
 * A cancellation or a timeout ends the call at once, but it keeps its place in line until its handler has ended.
 * @param {Call} call
 * @param {CallHost} host
 * @param {Shared} shared
 * @returns {Promise<unknown>} Rejects only with a `ToolError`.
 */
export async function runCall(call, host, shared) {
  const { name, sentTo, arrivedAt } = call;
  const { signal, caller = 'app', onStatus, consent } = call.options;
  const { screen } = shared;
  const controller = new AbortController();
  const turn = shared.newTurn();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {((outcome: Partial<ToolActivity>) => void) | undefined} */
  let endActivity;
  /**
   * Ends whatever the answer is waiting for.
   * @type {(error: ToolError) => void}
   */
  let interrupt = () => {};
  let hasStarted = false;
  /**
   * Set when a handler that may write has ended. It resolves to the crash, if the write caused one.
   * @type {Promise<{ cause: unknown } | undefined> | undefined}
   */
  let shown;

  /** @param {ValidCall['owner']} owner */
  function startTimeout({ spec: { timeoutMs } }) {
    function timeOut() {
      const message = `"${name}" took more than ${timeoutMs} ms, and was told to stop.`;
      interrupt(new ToolError('timeout', name, message));
      controller.abort(new DOMException(message, 'TimeoutError'));
    }
    if (timeoutMs) timer = setTimeout(timeOut, Math.min(timeoutMs, MAX_DELAY_MS));
  }

  const stopTimeout = () => clearTimeout(timer);

  function cancel() {
    interrupt(cancelled(name, signal));
    controller.abort(signal?.reason);
  }

  /** @param {unknown} cause What the app's own code threw. */
  function reportThrow(cause) {
    // A handler that was told to stop is expected to throw.
    if (!controller.signal.aborted) {
      tellWatcher({ code: 'handler-threw', toolName: name, cause });
      if (!host.hasOnError() && isDevelopment()) console.error(`The tool "${name}" failed.`, cause);
    }
  }

  function showAsRunning() {
    endActivity ??= host.activity.begin(name);
  }

  const running = { signal: controller.signal, turn, showAsRunning, startTimeout, stopTimeout, reportThrow };
  const admission = createAdmission(call, running, host, shared);

  /** @type {CallContext} */
  const context = {
    signal: controller.signal,
    commit: screen.commit,
    async waitForPerson(promise) {
      stopTimeout();
      turn.leave();
      onStatus?.('awaiting_submit');
      const value = await promise;
      onStatus?.('running');
      return value;
    },
  };

  /**
   * @param {ValidCall} valid
   * @param {boolean} wasBusy
   */
  async function runHandler({ owner, args, outputValidator }, wasBusy) {
    if (consent && admission.isApproved()) onStatus?.('running');
    showAsRunning();
    const write = mayWrite(owner) ? beginWrite(owner, wasBusy, screen, host) : undefined;
    hasStarted = true;
    turn.note('handler');
    let wasAsync = false;
    let returned;
    try {
      returned = (write ?? screen).run(() => owner.spec.handler(args, context));
      wasAsync = typeof Object(returned).then === 'function';
      returned = await returned;
    } finally {
      turn.note('screen');
      shown = write?.end(wasAsync, turn);
      if (!write) turn.leave();
    }
    return parseResult(name, returned, outputValidator);
  }

  /** @type {ToolError | undefined} */
  let error;
  let result;
  signal?.addEventListener('abort', cancel);
  try {
    if (signal?.aborted) throw cancelled(name, signal);
    result = await new Promise((resolve, reject) => {
      interrupt = reject;
      /** @param {unknown} cause Even a `ToolError` is wrapped, since it is about another call, which the handler made. */
      function failInHandler(cause) {
        reportThrow(cause);
        reject(new ToolError('failed', name, messageOf(cause), cause));
      }
      admission.admit((valid, wasBusy) => void runHandler(valid, wasBusy).then(resolve, failInHandler)).catch(reject);
    });
  } catch (thrown) {
    error = thrown instanceof ToolError ? thrown : new ToolError('failed', name, messageOf(thrown), thrown);
  }
  signal?.removeEventListener('abort', cancel);
  stopTimeout();
  if (!hasStarted) turn.leave();
  let lastError = error ?? errorIn(name, result);
  if (error && sentTo[0] && FAULTS.includes(error.code)) {
    showAsRunning();
    host.notifyOfError(error);
  }
  endActivity?.(lastError ? { lastError } : { lastResult: result, lastError });

  // Once the handler has finished, a cancellation only ends the wait for the screen, and the outcome stands.
  const crash = shown && !controller.signal.aborted && (await untilAborted(shown, signal));
  if (crash && !lastError) {
    error = lastError = crashedError(name, crash.cause);
    host.activity.begin(name)({ lastError });
    host.notifyOfError(error);
  }
  const durationMs = performance.now() - arrivedAt;
  const outcome = lastError?.code ?? 'ok';
  host.notifyOfCall({ toolName: name, caller, outcome, durationMs, approved: admission.isApproved() });
  if (error) throw error;
  return result;
}

/**
 * The promise's value, or nothing if the signal aborts first.
 * @template Value
 * @param {Promise<Value>} promise
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<Value | undefined>}
 */
function untilAborted(promise, signal) {
  return new Promise((resolve) => {
    const giveUp = () => resolve(undefined);
    signal?.addEventListener('abort', giveUp);
    promise.then(resolve).then(() => signal?.removeEventListener('abort', giveUp));
  });
}
