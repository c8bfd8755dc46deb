// Runs a call's handler, and turns what it returns or throws into the call's result or error.
/** @import { CallContext, ToolActivity } from '../types.ts' */
/** @import { Call } from './types.ts' */

import { maskAddress } from '../../../common/mask-secrets.js';
import { isDevelopment } from '../development.js';
import { messageOf, ToolError } from '../errors.js';
import { BUSY_MS, LISTING_MS } from '../limits.js';
import { followRedirect, redirectOf } from '../redirect.js';
import { Refusal } from '../refusal.js';
import { failAfter, MAX_DELAY_MS, waitAtMost } from '../waiting.js';
import { tellWatcher } from '../watcher.js';
import { commitTransitions, commitUpdates, followWrite } from './commits.js';
import { watchForCrash } from './crashes.js';
import { didNotRun, release, setPhase } from './queues.js';
import { parseResult } from './result.js';
import { readInput } from './validate.js';

/**
 * Tells `useToolActivity` that the call is running, or with an outcome that it has ended.
 * @param {Call} call
 * @param {Partial<ToolActivity>} [outcome]
 */
export function showActivity(call, outcome) {
  const { activity } = call.shared;
  const record = activity.recordOf(call.name);
  record.calls += Number(!outcome) - Number(Boolean(call.isShownAsRunning));
  call.isShownAsRunning = !outcome;
  if (!outcome && record.activity.running) return;
  record.activity = { ...record.activity, running: record.calls > 0, ...outcome };
  record.emit();
  activity.prune(call.name);
}

/** @param {Call} call */
export function startTimeout(call) {
  const { timeoutMs } = call.owner.spec;
  function timeOut() {
    const message = `"${call.name}" took more than ${timeoutMs} ms, and was told to stop.`;
    call.stop(new ToolError('timeout', call.name, message), new DOMException(message, 'TimeoutError'));
  }
  if (timeoutMs) call.timeout = setTimeout(timeOut, Math.min(timeoutMs, MAX_DELAY_MS));
}

/**
 * The text that the agent reads for what the app's code threw.
 * @param {Call} call
 * @param {unknown} thrown
 * @returns {string}
 */
function describe(call, thrown) {
  if (thrown instanceof Refusal) {
    return typeof thrown.words === 'string' ? thrown.message : thrown.words(describe(call, thrown.cause));
  }
  for (const { describeError } of call.shared.getConnections()) {
    try {
      const text = describeError?.(thrown, { toolName: call.name });
      if (text && typeof text === 'string') return text;
    } catch (error) {
      console.error(`describeError failed for "${call.name}".`, error);
    }
  }
  return messageOf(thrown);
}

/**
 * Reports what the app's code threw, and returns the call's error for it. Even a `ToolError` is wrapped, since it is
 * about another call.
 * @param {Call} call
 * @param {unknown} cause
 */
export function failedInApp(call, cause) {
  const address = redirectOf(cause);
  if (address === undefined) {
    reportThrow(call, cause);
    return new ToolError('failed', call.name, describe(call, cause).toWellFormed(), cause);
  }
  // A summary or a schema may call a Server Action too, before the handler has started.
  followRedirect(cause);
  return didNotRun(call, `the page was sent to ${maskAddress(address)} first.`);
}

/**
 * Tells the developer what their code threw.
 * @param {Call} call
 * @param {unknown} cause
 */
function reportThrow(call, cause) {
  const { name, signal, shared } = call;
  // A handler that was told to stop is expected to throw.
  if (signal.aborted) return;
  // A form's refusal is an answer, unless it wraps an error of the app's.
  const isRefusal = cause instanceof Refusal;
  if (isRefusal && cause.cause === undefined) return;
  const getAnswer = () => call.error?.message;
  tellWatcher({ code: 'handler-threw', toolName: name, cause: isRefusal ? cause.cause : cause, getAnswer });
  const hasOnError = shared.getConnections().some(({ onError }) => onError);
  if (!hasOnError && isDevelopment()) console.error(`The tool "${name}" failed.`, cause);
}

/**
 * A redirect doesn't show that the action worked, since the address may be that of a sign-in page.
 * @param {Call} call
 * @param {string} address
 * @param {string} [note]
 */
function answerForRedirect(call, address, note) {
  const ending = `"${call.name}" ended by sending the page to ${maskAddress(address)}.`;
  const text = [ending, 'Look at that page before you repeat the call.', note].filter(Boolean).join(' ');
  // For another site, React stays pending until this page is gone, and the answer would be lost with it.
  call.answersNow ||= URL.canParse(address) && new URL(address).origin !== globalThis.location?.origin;
  // A result would have to fit the schema.
  return call.owner.contract.outputSchema ? { isError: true, content: [{ type: 'text', text }] } : text;
}

/**
 * @param {Call} call
 * @returns {CallContext}
 */
function contextFor(call) {
  return {
    signal: call.signal,
    commit: async () => void (await waitAtMost(commitUpdates(call.shared), LISTING_MS)),
    commitTransitions: () => commitTransitions(call.shared),
    parse: async (input) => Object((await readInput(input, call.owner.contract, call.owner.spec)).args),
    answerNow() {
      call.answersNow = true;
    },
    async waitForPerson(promise) {
      clearTimeout(call.timeout);
      release(call);
      call.options.onStatus?.('awaiting_submit');
      const value = await promise;
      call.options.onStatus?.('running');
      return value;
    },
  };
}

/**
 * Calls the handler, and commits what it wrote before its first `await`.
 * @param {Call} call
 */
function callHandler(call) {
  const [renderer] = call.shared.getRenderers();
  /** @type {{ value: unknown } | undefined} */
  let returned;
  const handle = () => (returned = { value: call.owner.spec.handler(call.parsed?.args, contextFor(call)) });
  try {
    if (renderer) renderer.runAndCommit(handle);
    else handle();
  } catch (cause) {
    if (!returned) throw cause;
    // React 18 throws a render's error from the commit. The handler itself has run well.
    call.crash = { cause };
  }
  return returned?.value;
}

/**
 * Resolves to the handler's result, as the agent should get it.
 * @param {Call} call
 */
export async function run(call) {
  call.options.onStatus?.('running');
  call.stopCounting?.();
  showActivity(call);
  setPhase(call, 'running');
  startTimeout(call);
  if (call.mayWrite) call.hasCrashed = watchForCrash(call);
  const commitWrite = call.mayWrite ? followWrite(call) : async () => {};

  let returned;
  try {
    returned = await callHandler(call);
    if (returned instanceof Error) throw returned;
  } catch (thrown) {
    const address = redirectOf(thrown);
    if (address === undefined) throw failedInApp(call, thrown);
    followRedirect(thrown);
    return answerForRedirect(call, address, Object(thrown).note);
  } finally {
    setPhase(call, 'committing');
    Promise.allSettled([commitWrite()]).then(() => release(call));
  }

  try {
    const result = parseResult(call.name, returned, call.outputValidator);
    const tooSlow = `"${call.name}" ran, but the check of its result took more than 20 s.`;
    return result instanceof Promise ? await failAfter(result, BUSY_MS, tooSlow) : result;
  } catch (fault) {
    reportThrow(call, fault);
    throw fault;
  }
}
