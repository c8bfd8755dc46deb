/** @import { Owner } from './owners.js' */
import { cancelled, messageOf, ToolError } from './errors.js';
import { assertUsable, parseInput } from './validate.js';
import { tellWatcher } from './watcher.js';

/** The longest delay that `setTimeout` takes. With a longer one it fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * Validates the input, calls the handler and checks the result. Rejects only with a `ToolError`.
 * A cancellation or a timeout ends the call at once, even if the handler ignores its signal.
 * @param {Owner} owner
 * @param {unknown} input
 * @param {AbortSignal} [signal]
 */
export async function runCall(owner, input, signal) {
  const { contract } = owner;
  const { name, schema, timeoutMs } = owner.spec;
  if (signal?.aborted) throw cancelled(name, signal);

  const controller = new AbortController();
  async function validateAndHandle() {
    const args = await parseInput(input, contract, schema);
    controller.signal.throwIfAborted();
    try {
      const result = await owner.spec.handler(args, { signal: controller.signal });
      assertUsable(result, contract);
      return result;
    } catch (cause) {
      // A handler that was told to stop is expected to throw.
      if (!controller.signal.aborted) tellWatcher({ code: 'handler-threw', toolName: name, cause });
      throw cause;
    }
  }

  return new Promise((resolve, reject) => {
    /** @param {ToolError} error */
    function fail(error) {
      stopWatching();
      reject(error);
    }
    function cancel() {
      fail(cancelled(name, signal));
      controller.abort(signal?.reason);
    }
    function timeOut() {
      const message = `"${name}" took more than ${timeoutMs} ms, and was told to stop.`;
      fail(new ToolError('timeout', name, message));
      controller.abort(new DOMException(message, 'TimeoutError'));
    }
    function stopWatching() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
    const timer = timeoutMs && setTimeout(timeOut, Math.min(timeoutMs, MAX_DELAY_MS));
    signal?.addEventListener('abort', cancel);
    validateAndHandle()
      .finally(stopWatching)
      .then(resolve, (thrown) => fail(new ToolError('failed', name, messageOf(thrown), thrown)));
  });
}
