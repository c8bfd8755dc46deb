// What is kept across a reload: the learner's progress, and each lesson's latest runs for its evidence and its
// timeline.
/** @import { Schema } from '@cfworker/json-schema' */
/** @import { RunResult } from '../play-run.js' */

import { create } from 'zustand';
import { object, parseRun, serializeRun, validatorFor } from '../../devtools/meter/run-format.js';
import { createStored } from '../../toolkit/core/stored.js';
import { LAB_SCHEMAS } from '../share/schemas.js';

/**
 * The last attempt, by lesson id.
 * @typedef {Record<string, { prediction: string, correct: boolean }>} Progress
 */

const storedProgress = createStored({
  key: 'webmcp-lab:progress',
  version: 1,
  empty: /** @type {Progress} */ ({}),
  isValid: (value) =>
    value?.constructor === Object &&
    Object.values(value).every((entry) => typeof entry?.prediction === 'string' && typeof entry.correct === 'boolean'),
});

export const useProgress = create(() => ({ progress: storedProgress.read(), isSaved: true }));

/**
 * @param {string} id
 * @param {Progress[string]} attempt
 */
export function recordAttempt(id, attempt) {
  // The stored progress is read again, because another tab may have added to it.
  const progress = { ...storedProgress.read(), [id]: attempt };
  useProgress.setState({ progress, isSaved: storedProgress.write(progress) });
}

/** @typedef {Record<string, RunResult[]>} LessonRuns */

/** @type {Schema} */
const PLAIN_VALUES = { type: 'object', additionalProperties: { type: ['string', 'number'] } };
const { settings = {}, optionalSettings, screen = {} } = LAB_SCHEMAS;
const TURN = object(
  { tool: { type: 'string' }, input: { type: 'object' }, status: { type: 'string' } },
  { cart: screen, contradicts: screen },
);
const RUN = object({
  settings: object(settings, optionalSettings),
  atMount: PLAIN_VALUES,
  atEnd: PLAIN_VALUES,
  shown: PLAIN_VALUES,
  turns: { type: 'array', items: TURN },
});
const checkRuns = validatorFor({ type: 'object', additionalProperties: { type: 'array', items: RUN } });

/** Each save reads all the stored runs again, so a log that has passed once isn't checked a second time. */
const validLogs = new Set();

/** @param {LessonRuns} value */
function isValid(value) {
  try {
    checkRuns(value);
    for (const { recording } of Object.values(value).flat()) {
      const log = serializeRun(recording);
      if (!validLogs.has(log)) parseRun(log, LAB_SCHEMAS);
      validLogs.add(log);
    }
    return true;
  } catch {
    return false;
  }
}

const storedRuns = createStored({
  key: 'webmcp-lab:lesson-runs',
  version: 1,
  empty: /** @type {LessonRuns} */ ({}),
  isValid,
});

export const useLessonRuns = create(storedRuns.read);

/**
 * @param {string} id
 * @param {RunResult[]} results
 */
export function keepRuns(id, results) {
  // The stored runs are read again, because another tab may have added to them.
  const runs = { ...storedRuns.read(), [id]: results };
  storedRuns.write(runs);
  useLessonRuns.setState(runs);
}
