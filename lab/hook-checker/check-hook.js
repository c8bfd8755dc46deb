/** @import { Schema } from '@cfworker/json-schema' */
/** @import { Answer, Fault, Job, OwnHook } from './protocol.js' */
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
  throw new FaultError({ kind: 'garbled' });
}

/**
 * Compiles the source and has a sandbox do the job. Whatever stops that becomes the answer's fault.
 * @param {string} source
 * @param {Omit<Job, 'code'>} job
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer & { code: string }>}
 */
async function ask(source, job, signal) {
  try {
    const code = compile(source);
    const answer = toAnswer(await runInSandbox({ ...job, code }, signal));
    const hasRun = answer.usages.length > 0;
    return { ...answer, code, fault: hasRun ? answer.fault : explainObstacle(source, answer.fault) };
  } catch (error) {
    /** @type {Fault} */
    const fault = error instanceof FaultError ? error.fault : { kind: 'notLoaded', detail: `${error}` };
    return { usages: [], results: {}, code: '', fault };
  }
}

/**
 * Puts a hook through every check.
 * @param {string} source
 * @param {{ preferredHook?: string, signal?: AbortSignal }} [options] Which hook to judge, if the source has several.
 * @returns {Promise<Answer>}
 */
export const checkHook = (source, { preferredHook, signal } = {}) => ask(source, { preferredHook }, signal);

/** The checks of Your hook go on if its editor closes, and stop only when another draft takes its place. */
let ownChecks = new AbortController();

/**
 * Tries a draft before "Run my hook". It returns the hook only if that loads and doesn't loop, and then starts its
 * checks. If a fault is returned along with the hook, it is only a warning.
 * @param {string} source
 * @param {AbortSignal} signal
 * @returns {Promise<{ ownHook?: OwnHook, fault?: Fault }>}
 */
export async function tryDraft(source, signal) {
  const { usages, code, fault } = await ask(source, { isTrial: true }, signal);
  const [usage] = usages;
  if (!usage || signal.aborted) return { fault };
  ownChecks.abort();
  ownChecks = new AbortController();
  const checks = checkHook(source, { preferredHook: usage.hook, signal: ownChecks.signal });
  return { ownHook: { source, code, usage, checks }, fault };
}
