const format = (/** @type {number} */ count) => count.toLocaleString('en');

/**
 * @param {string} one
 * @param {string} several
 * @returns {(count: number, left: number) => string}
 */
const showMoreOf = (one, several) => (count, left) =>
  count < left ? `Show ${count} of ${format(left)} more ${several}` : `Show ${count} more ${count > 1 ? several : one}`;

/** The words of the confirmation dialog. Its `text` prop can replace any of these. */
export const PROMPT_ENGLISH = {
  confirmTitle: 'Allow this action?',
  changedSinceApproval: 'This changed after you approved it, so it has not run.',
  approvedBefore: 'You had approved:',
  tool: 'Tool',
  arguments: 'Arguments',

  emptyText: 'empty text',
  emptyList: 'empty list',
  emptyObject: 'no fields',
  showAll: (/** @type {number} */ characters) => `Show all ${format(characters)} characters`,
  showMore: (/** @type {number} */ characters) => `Show more of ${format(characters)} characters`,
  showItems: showMoreOf('item', 'items'),
  showFields: showMoreOf('field', 'fields'),
  showLess: 'Show less',
  moreBelow: (/** @type {number} */ count) => (count ? `${format(count)} more below` : 'More below'),
  moreAbove: (/** @type {number} */ count) => (count ? `${format(count)} more above` : 'More above'),
  scrollFirst: 'Scroll to the end before you approve.',
  approveByKeyboard: 'In case you were still typing, Approve needs a click or Alt+Enter (⌥\u00a0Return).',

  expiresIn: (/** @type {number} */ seconds) => `Expires in ${seconds} s`,
  moreWaiting: (/** @type {number} */ count) => `${count} more waiting`,
  approve: 'Approve',
  deny: 'Deny',
};

/** @typedef {typeof PROMPT_ENGLISH} PromptText */
