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

/** Anything can be thrown, even a value that has no text. @param {any} thrown @returns {string} */
export function messageOf(thrown) {
  try {
    const message = thrown?.message || thrown;
    return message instanceof Error || typeof message !== 'object' ? String(message) : JSON.stringify(message);
  } catch {
    return 'An unreadable value was thrown.';
  }
}

/** What a call's rejection means. @param {string} name @param {unknown} thrown */
export function toCallError(name, thrown) {
  return thrown instanceof ToolError ? thrown : new ToolError('failed', name, messageOf(thrown), thrown);
}

/** @param {string} name @param {AbortSignal} [signal] */
export const cancelled = (name, signal) =>
  new ToolError('cancelled', name, `The call of "${name}" was cancelled.`, signal?.reason);

/** @param {string} name */
export const unknownTool = (name) =>
  new ToolError('failed', name, `There is no tool "${name}" now. List the tools again.`);
