/** What `?view=` opens, in the order of the tabs. */
export const VIEW_NAMES = /** @type {const} */ (['lessons', 'compare', 'timeline', 'checker', 'connect', 'video']);

/** @typedef {(typeof VIEW_NAMES)[number]} ViewName */
