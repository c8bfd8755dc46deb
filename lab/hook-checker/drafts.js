/** @import { ChallengeName } from './challenges.js' */
import { create } from 'zustand';
import { createStored } from '../../toolkit/core/stored.js';
import { CHALLENGES } from './challenges.js';

/**
 * What the editor holds: the visitor's own hook, or a challenge.
 * @typedef {'own' | ChallengeName} Sheet
 */
/**
 * @typedef {object} Drafts
 * @property {Sheet} sheet
 * @property {Partial<Record<Sheet, string>>} sources
 * @property {Partial<Record<Sheet, string>>} [replaced] The work that "Start over" or the solution last replaced.
 * @property {Sheet[]} solved
 */

/** The starting text of each sheet, which is the visitor's own hook or one challenge. */
export const STARTERS = { own: '', ...CHALLENGES };

/** @param {any} value */
const isValid = (value) =>
  Object.hasOwn(STARTERS, value?.sheet) &&
  Array.isArray(value.solved) &&
  [value.sources ?? [null], value.replaced ?? {}].flatMap(Object.values).every((source) => typeof source === 'string');

const stored = createStored({
  key: 'webmcp-lab:checker',
  version: 1,
  empty: /** @type {Drafts} */ ({ sheet: 'own', sources: {}, solved: [] }),
  isValid,
});

export const useDrafts = create(() => ({ ...stored.read(), isSaved: true }));

/** Takes up what another tab has stored, so that the next edit here starts from the newest draft. */
function catchUp() {
  const { sources, replaced, solved } = stored.read();
  useDrafts.setState({ sources, replaced, solved });
}

// A page that Back restores has missed the `storage` events since it was left.
for (const type of ['storage', 'pageshow']) globalThis.addEventListener?.(type, catchUp);

/**
 * @param {Sheet} sheet
 * @param {string} source
 */
export const saveDraft = (sheet, source) =>
  updateDrafts(({ sources }) => ({ sources: { ...sources, [sheet]: source } }));

/**
 * Changes the drafts. It reads the stored ones first, so that another tab's work on other sheets isn't overwritten.
 * @param {(drafts: Drafts) => Partial<Drafts>} change
 */
export function updateDrafts(change) {
  const before = { ...stored.read(), sheet: useDrafts.getState().sheet };
  const after = { ...before, ...change(before) };
  useDrafts.setState({ ...after, isSaved: stored.write(after) });
}
