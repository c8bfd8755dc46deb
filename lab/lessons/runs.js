// Each lesson's latest runs, kept so that its evidence and its timeline are still there after a reload.
/** @import { Schema } from '@cfworker/json-schema' */
/** @import { RunResult } from '../play-run.js' */
import { Validator } from '@cfworker/json-schema';
import { create } from 'zustand';
import { parseRun, serializeRun } from '../../meter/run-format.js';
import { LAB_SCHEMAS } from '../share/schemas.js';
import { createStored } from '../storage.js';

/** @typedef {Record<string, RunResult[]>} LessonRuns */

/**
 * @param {Record<string, Schema>} required
 * @param {Record<string, Schema>} [optional]
 * @returns {Schema}
 */
const object = (required, optional) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

/** @type {Schema} */
const PLAIN_VALUES = { type: 'object', additionalProperties: { type: ['string', 'number'] } };
const { settings = {}, screen = {} } = LAB_SCHEMAS;
const TURN = object(
  { tool: { type: 'string' }, input: { type: 'object' }, status: { type: 'string' } },
  { cart: screen, contradicts: screen },
);
const RUN = object({
  settings: object(settings),
  atMount: PLAIN_VALUES,
  atEnd: PLAIN_VALUES,
  shown: PLAIN_VALUES,
  turns: { type: 'array', items: TURN },
});
// The schema is copied because the validator modifies it, and its parts are shared.
const validator = new Validator(
  JSON.parse(JSON.stringify({ type: 'object', additionalProperties: { type: 'array', items: RUN } })),
);

/** @param {LessonRuns} value */
function isValid(value) {
  try {
    for (const { recording } of Object.values(value).flat()) parseRun(serializeRun(recording), LAB_SCHEMAS);
    return validator.validate(value).valid;
  } catch {
    return false;
  }
}

const stored = createStored({
  key: 'webmcp-lab:lesson-runs',
  version: 1,
  empty: /** @type {LessonRuns} */ ({}),
  isValid,
});

export const useLessonRuns = create(stored.read);

/**
 * @param {string} id
 * @param {RunResult[]} results
 */
export function keepRuns(id, results) {
  // The stored runs are read again, because another tab may have added to them.
  const runs = { ...stored.read(), [id]: results };
  stored.write(runs);
  useLessonRuns.setState(runs);
}
