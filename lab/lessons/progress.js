import { create } from 'zustand';
import { createStored } from '../storage.js';

/**
 * The last attempt, by lesson id.
 * @typedef {Record<string, { prediction: string, correct: boolean }>} Progress
 */

const stored = createStored({
  key: 'webmcp-lab:progress',
  version: 1,
  empty: /** @type {Progress} */ ({}),
  isValid: (value) =>
    value?.constructor === Object &&
    Object.values(value).every((entry) => typeof entry?.prediction === 'string' && typeof entry.correct === 'boolean'),
});

export const useProgress = create(() => ({ progress: stored.read(), isSaved: true }));

/**
 * @param {string} id
 * @param {Progress[string]} attempt
 */
export function recordAttempt(id, attempt) {
  // The stored progress is read again, because another tab may have added to it.
  const progress = { ...stored.read(), [id]: attempt };
  useProgress.setState({ progress, isSaved: stored.write(progress) });
}
