/** @import { Fault, OwnHook } from '../hook-checker/protocol.js' */
import { toAnswer, toObstacle } from '../hook-checker/check-hook.js';
import { compile } from '../hook-checker/compile.js';
import { openSandboxes } from '../hook-checker/frame.js';

/**
 * Tries a draft in the sandbox. It returns the hook only if that loads and doesn't loop. A fault beside it is a warning.
 * @param {string} source
 * @param {AbortSignal} signal
 * @returns {Promise<{ ownHook?: OwnHook, fault?: Fault }>}
 */
export async function tryDraft(source, signal) {
  const finished = new AbortController();
  try {
    const code = compile(source);
    const inSandbox = await openSandboxes(AbortSignal.any([signal, finished.signal]));
    const { usages, fault } = toAnswer(await inSandbox({ code, isTrial: true }));
    const [usage] = usages;
    return { ownHook: usage && { source, code, usage }, fault };
  } catch (error) {
    return { fault: toObstacle(error) };
  } finally {
    finished.abort();
  }
}
