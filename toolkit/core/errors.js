// The errors of a call. Code that an app loads at once imports only `tool-error.js`, so it leaves the rest out.
import { ToolError, unknownTool } from './tool-error.js';

export { ToolError, unknownTool };

/**
 * The message of a thrown value. Any value can be thrown, even one that can't be turned into text.
 * @param {any} thrown
 * @returns {string}
 */
export function messageOf(thrown) {
  try {
    // A router's loader throws a `Response`. Its URL is left out, because it may hold a secret.
    const isResponse = Object.prototype.toString.call(thrown) === '[object Response]';
    if (isResponse) return `HTTP ${thrown.status} ${thrown.statusText}`.trim();
    const message = thrown?.message || thrown;
    const isText = message instanceof Error || typeof message !== 'object';
    return (isText ? String(message) : JSON.stringify(message)).toWellFormed();
  } catch {
    return 'An unreadable value was thrown.';
  }
}

/**
 * Turns whatever a call rejected with into a `ToolError`.
 * @param {string} name
 * @param {unknown} thrown
 */
export function toCallError(name, thrown) {
  return thrown instanceof ToolError ? thrown : new ToolError('failed', name, messageOf(thrown), thrown);
}

/**
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
export const cancelled = (name, signal) =>
  new ToolError('cancelled', name, `The call of "${name}" was cancelled.`, signal?.reason);
