/** @typedef {'denied' | 'expired' | 'cancelled' | 'timeout' | 'failed'} CallErrorCode */
/** @typedef {'invalid-spec' | 'conflict' | 'refused' | 'unsupported'} RegistrationErrorCode */

/** Why a tool couldn't be registered, or a call gave no result. Its `code` is stable; its message may change. */
export class ToolError extends Error {
  /**
   * @param {CallErrorCode | RegistrationErrorCode} code
   * @param {string | undefined} toolName
   * @param {string} message
   * @param {unknown} [cause]
   */
  constructor(code, toolName, message, cause) {
    super(message, { cause });
    this.name = 'ToolError';
    this.code = code;
    this.toolName = toolName;
  }
}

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

/** @param {string} name */
export const unknownTool = (name) =>
  new ToolError('failed', name, `There is no tool "${name}" now. List the tools again.`);
