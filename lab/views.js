/** @import { Lab } from './lab.js' */

/**
 * @typedef {object} ViewEntry
 * @property {'above' | 'side' | 'page'} place Above the live app, beside it, or instead of it.
 * @property {string} [resumesIfStored] A storage key. If it is set, the view loads hidden at the start.
 * @property {() => Promise<{ View: import('react').ComponentType<ViewProps> }>} load
 */

/** @typedef {{ lab: Lab, active: boolean }} ViewProps Once opened, a view stays mounted; `active` says if it shows. */

export const PAIRING_KEY = 'webmcp-lab:relay';

/** What `?view=` opens. Each view's code, text and styles load only then. */
export const VIEWS = /** @satisfies {Record<string, ViewEntry>} */ ({
  lessons: { place: 'side', load: () => import('./lessons/view.js') },
  compare: { place: 'page', load: () => import('./compare/view.js') },
  timeline: { place: 'above', load: () => import('./timeline/view.js') },
  checker: { place: 'page', load: () => import('./hook-checker/view.js') },
  connect: { place: 'side', load: () => import('./connect/view.js'), resumesIfStored: PAIRING_KEY },
  video: { place: 'page', load: () => import('./video/view.js') },
});

/** @typedef {keyof typeof VIEWS} ViewName */

export const VIEW_NAMES = /** @type {ViewName[]} */ (Object.keys(VIEWS));
