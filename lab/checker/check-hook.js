/** @import { LogEvent } from '../../meter/log.js' */
/** @import { CheckName, Fault, Job, Usage } from './protocol.js' */
import { Validator } from '@cfworker/json-schema';
import { parseRun, serializeRun } from '../share/run-format.js';
import { compile } from './compile.js';
import { runInSandbox } from './frame.js';
import { CHECK_NAMES, FaultError } from './protocol.js';
import { text } from './text.js';

/** @typedef {{ fault?: Fault, usages: Usage[], events: LogEvent[] }} Answer */

/**
 * @typedef {object} Report
 * @property {string} source
 * @property {boolean} isDone
 * @property {string[]} hooks Those in the source that register a tool.
 * @property {string} [hook] The one that is judged.
 * @property {Partial<Record<CheckName, Answer>>} results
 * @property {Fault} [obstacle] Why the checks could not run, or not to the end.
 */

const answers = new Validator({
  type: 'object',
  required: ['usages', 'events'],
  properties: {
    fault: {
      type: 'object',
      required: ['kind'],
      properties: {
        kind: { enum: Object.keys(text.en.faults) },
        count: { type: 'integer' },
        detail: { type: 'string' },
        line: { type: 'integer' },
      },
    },
    usages: { type: 'array', items: { type: 'object', required: ['hook'], additionalProperties: { type: 'string' } } },
  },
});

/** @param {Job} job @param {AbortSignal} signal @returns {Promise<Answer>} */
async function ask(job, signal) {
  const reply = await runInSandbox(job, signal);
  signal.throwIfAborted();
  try {
    const answer = JSON.parse(`${reply}`);
    parseRun(serializeRun({ title: '', events: answer.events, total: 0 }));
    if (answers.validate(answer).valid) return answer;
  } catch {}
  throw new FaultError({ kind: 'garbled' });
}

/**
 * Judges a hook, and yields the report each time that it grows.
 * @param {string} source
 * @param {string | undefined} preferred Which hook to judge, if the source has several.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Report>}
 */
export async function* checkHook(source, preferred, signal) {
  /** @type {Report} */
  let report = { source, isDone: false, hooks: [], results: {} };
  yield report;
  try {
    const code = compile(source);
    const { usages, fault } = await ask({ code }, signal);
    const usage = usages.find(({ hook }) => hook === preferred) ?? usages[0];
    if (!usage) throw new FaultError(fault ?? { kind: 'garbled' });
    report = { ...report, hooks: usages.map(({ hook }) => hook), hook: usage.hook };

    for (const check of CHECK_NAMES) {
      yield report;
      report = { ...report, results: { ...report.results, [check]: await ask({ code, check, usage }, signal) } };
    }
  } catch (error) {
    if (signal.aborted) return;
    report = {
      ...report,
      obstacle: error instanceof FaultError ? error.fault : { kind: 'notLoaded', detail: `${error}` },
    };
  }
  yield { ...report, isDone: true };
}
