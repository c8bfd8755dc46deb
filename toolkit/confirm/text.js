/** The words of the confirmation dialog. Its `text` prop can replace any of these. */
export const PROMPT_ENGLISH = {
  confirmTitle: 'Allow this action?',
  tool: 'Tool',
  arguments: 'Arguments',
  expiresIn: (/** @type {number} */ seconds) => `Expires in ${seconds} s`,
  moreWaiting: (/** @type {number} */ count) => `${count} more waiting`,
  approve: 'Approve',
  deny: 'Deny',
};

/** @typedef {typeof PROMPT_ENGLISH} PromptText */
