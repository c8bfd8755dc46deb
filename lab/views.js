/** @import { ViewProps } from './lab.js' */
/** @import { ViewName } from './view-names.js' */
import { PAIRING_KEY } from './storage.js';

/**
 * @typedef {object} ViewEntry
 * @property {'above' | 'side' | 'page'} place Above the live app, beside it, or instead of it.
 * @property {string} [resumesIfStored] A storage key. If it is set, the view loads hidden at the start.
 * @property {() => Promise<{ View: import('react').ComponentType<ViewProps> }>} load
 */

/**
 * A view's code, text and styles load only when it is opened.
 * @type {Record<ViewName, ViewEntry>}
 */
export const VIEWS = {
  lessons: { place: 'side', load: () => import('./lessons/view.js') },
  compare: { place: 'page', load: () => import('./compare/view.js') },
  timeline: { place: 'above', load: () => import('./timeline/view.js') },
  checker: { place: 'page', load: () => import('./hook-checker/view.js') },
  connect: { place: 'side', load: () => import('./connect/view.js'), resumesIfStored: PAIRING_KEY },
  video: { place: 'page', load: () => import('./video/view.js') },
};
