/** @import { Log } from './log.js' */
import { describe } from './describe.js';

/**
 * Chromium 150 passes no options.
 * @typedef {(input: unknown, options?: { signal?: AbortSignal }) => any} Execute
 */

let lastCall = 0;

/**
 * Logs a tool's calls from inside `execute`, since a browser's own agent doesn't go through `executeTool`.
 * @param {string} tool
 * @param {Execute} execute
 * @param {() => Pick<Log, 'append'>} currentLog
 * @returns {Execute}
 */
export function meterCalls(tool, execute, currentLog) {
  return async (input, options) => {
    const log = currentLog();
    const call = ++lastCall;
    const noteCancel = () => log.append({ type: 'cancel', tool, call });
    options?.signal?.addEventListener('abort', noteCancel);
    log.append({ type: 'call', tool, call, input: describe(input) });
    try {
      const result = await execute(input, options);
      const outcome = result?.isError === true ? 'error' : 'ok';
      log.append({ type: 'result', tool, call, outcome, output: describe(result) });
      return result;
    } catch (error) {
      log.append({ type: 'result', tool, call, outcome: 'threw', output: describe(error) }, error);
      throw error;
    } finally {
      options?.signal?.removeEventListener('abort', noteCancel);
    }
  };
}
