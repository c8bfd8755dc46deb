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

/** @param {string} name */
export const unknownTool = (name) =>
  new ToolError('failed', name, `There is no tool "${name}" now. List the tools again.`);
