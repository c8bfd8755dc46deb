import { create } from 'zustand';
import { createStored } from '../storage.js';

/** @typedef {Record<string, { prediction: string, correct: boolean }>} Progress The last attempt, by lesson id. */

const stored = createStored({
  key: 'webmcp-lab:progress',
  version: 1,
  empty: /** @type {Progress} */ ({}),
  isValid: (value) =>
    value?.constructor === Object &&
    Object.values(value).every((entry) => typeof entry?.prediction === 'string' && typeof entry.correct === 'boolean'),
});

export const useProgress = create(() => ({ progress: stored.read(), isSaved: true }));

/** @param {string} id @param {Progress[string]} attempt */
export function recordAttempt(id, attempt) {
  // Read again first: another tab may have got further.
  const progress = { ...stored.read(), [id]: attempt };
  useProgress.setState({ progress, isSaved: stored.write(progress) });
}
