/** The words of the confirmation dialog. Its `text` prop can replace any of these. */
export const PROMPT_ENGLISH = {
  confirmTitle: 'Allow this action?',
  changedSinceApproval: 'This changed after you approved it, so it has not run.',
  approvedBefore: 'You had approved:',
  tool: 'Tool',
  arguments: 'Arguments',
  expiresIn: (/** @type {number} */ seconds) => `Expires in ${seconds} s`,
  moreWaiting: (/** @type {number} */ count) => `${count} more waiting`,
  approve: 'Approve',
  deny: 'Deny',
};

/** @typedef {typeof PROMPT_ENGLISH} PromptText */
