/** @import { Schema } from '@cfworker/json-schema' */
/** @import { Answer, Fault, OwnHook } from './protocol.js' */
import { Validator } from '@cfworker/json-schema';
import { parseRun, serializeRun } from '../../devtools/meter/run-format.js';
import { LAB_SCHEMAS } from '../share/schemas.js';
import { compile } from './compile.js';
import { runInSandbox } from './frame.js';
import { explainObstacle } from './outline.js';
import { CHECK_NAMES, FaultError } from './protocol.js';
import { text } from './text.js';

/**
 * @param {string[]} required
 * @param {Record<string, Schema>} properties
 * @returns {Schema}
 */
const object = (required, properties) => ({ type: 'object', required, properties });

/** @type {(items: Schema) => Schema} */
const listOf = (items) => ({ type: 'array', items });

const FAULT = object(['kind'], {
  kind: { enum: Object.keys(text.en.faults) },
  count: { type: 'integer' },
  detail: { type: 'string' },
  line: { type: 'integer' },
});
const STEP = object(['type', 'tool'], {
  type: { enum: Object.keys(text.en.steps) },
  tool: { enum: ['cart', 'seats'] },
  part: { type: 'string' },
});
const FAILURE = object(['fault', 'steps', 'events'], {
  fault: FAULT,
  steps: listOf(STEP),
  mode: { enum: Object.keys(text.en.modes) },
});
const ANSWER = object(['usages', 'results'], {
  usages: listOf({ ...object(['hook'], {}), additionalProperties: { type: 'string' } }),
  hook: { type: 'string' },
  results: { type: 'object', propertyNames: { enum: CHECK_NAMES }, additionalProperties: listOf(FAILURE) },
  compared: object(['sequences', 'steps'], { sequences: { type: 'integer' }, steps: { type: 'integer' } }),
  fault: FAULT,
});
// The schema is copied because the validator marks each of its objects, and ours are shared.
const answers = new Validator(JSON.parse(JSON.stringify(ANSWER)));

/** @type {(fault: Fault) => Answer} */
const stoppedBy = (fault) => ({ usages: [], results: {}, fault });

/**
 * The pasted code may have tampered with the sandbox's answer, so this validates it.
 * @param {unknown} reply
 * @returns {Answer}
 */
function toAnswer(reply) {
  try {
    /** @type {Answer} */
    const answer = JSON.parse(`${reply}`);
    for (const { events } of Object.values(answer.results).flat()) {
      parseRun(serializeRun({ title: '', events, total: 0 }), LAB_SCHEMAS);
    }
    if (answers.validate(answer).valid) return answer;
  } catch {}
  return stoppedBy({ kind: 'garbled' });
}

/**
 * Puts a hook through every check. Whatever stops that becomes the answer's fault.
 * @param {string} source
 * @param {object} [options]
 * @param {string} [options.preferredHook] Which hook to judge, if the source has several.
 * @param {AbortSignal} [options.signal]
 * @param {(trial: Answer & { code: string }) => void} [options.onTrial] Called before the checks, if the hook may run
 *   in the lab's page.
 * @returns {Promise<Answer>}
 */
export async function checkHook(source, { preferredHook, signal, onTrial } = {}) {
  try {
    const job = { code: compile(source), preferredHook, needsTrial: Boolean(onTrial) };
    const passOn = (/** @type {unknown} */ reply) => onTrial?.({ ...toAnswer(reply), code: job.code });
    const answer = toAnswer(await runInSandbox(job, { signal, onTrial: passOn }));
    return answer.usages.length > 0 ? answer : stoppedBy(explainObstacle(source, answer.fault));
  } catch (error) {
    if (!(error instanceof FaultError)) return stoppedBy({ kind: 'notLoaded', detail: `${error}` });
    return stoppedBy(error.fault.kind === 'syntax' ? explainObstacle(source, error.fault) : error.fault);
  }
}

/** The checks of Your hook go on if its editor closes, and stop only when another draft takes its place. */
let ownChecks = new AbortController();

/**
 * Tries a draft before "Run my hook". It returns the hook only if that loads and doesn't loop, and the same sandbox
 * then goes on to the checks. If a fault is returned along with the hook, it is only a warning.
 * @param {string} source
 * @param {AbortSignal} signal It stops the trial, but not the checks.
 * @returns {Promise<{ ownHook?: OwnHook, fault?: Fault }>}
 */
export function tryDraft(source, signal) {
  const stopping = new AbortController();
  signal.addEventListener('abort', () => stopping !== ownChecks && stopping.abort());
  return new Promise((resolve) => {
    const checks = checkHook(source, {
      signal: stopping.signal,
      onTrial({ usages: [usage], code, fault }) {
        ownChecks.abort();
        ownChecks = stopping;
        resolve({ ownHook: usage && { source, code, usage, checks }, fault });
      },
    });
    checks.then(({ fault }) => resolve({ fault }));
  });
}
