/** @import { LogEvent } from '../../meter/types.ts' */
/** @import { CheckName, Fault, Usage } from './protocol.js' */
import { Validator } from '@cfworker/json-schema';
import { parseRun, serializeRun } from '../../meter/run-format.js';
import { LAB_SCHEMAS } from '../share/schemas.js';
import { compile } from './compile.js';
import { openSandboxes } from './frame.js';
import { CHECK_NAMES, FaultError } from './protocol.js';
import { text } from './text.js';

/** @typedef {{ fault?: Fault, usages: Usage[], events: LogEvent[] }} Answer */

/**
 * @typedef {object} Report
 * @property {string} source
 * @property {boolean} isDone
 * @property {string[]} hooks The hooks in the source that register a tool.
 * @property {string} [hook] The hook that is being checked.
 * @property {Partial<Record<CheckName, Answer>>} results
 * @property {Fault} [obstacle] Why the checks could not start, or could not finish.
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

/**
 * @param {unknown} reply
 * @returns {Answer}
 */
export function toAnswer(reply) {
  try {
    const answer = JSON.parse(`${reply}`);
    parseRun(serializeRun({ title: '', events: answer.events, total: 0 }), LAB_SCHEMAS);
    if (answers.validate(answer).valid) return answer;
  } catch {}
  throw new FaultError({ kind: 'garbled' });
}

/**
 * @param {unknown} error Whatever stopped the code from being compiled or the sandbox from answering.
 * @returns {Fault}
 */
export const toObstacle = (error) =>
  error instanceof FaultError ? error.fault : { kind: 'notLoaded', detail: `${error}` };

/**
 * Puts a hook through every check, each in a fresh sandbox.
 * @param {string} source
 * @param {object} options
 * @param {string} [options.preferred] Which hook to judge, if the source has several.
 * @param {AbortSignal} options.signal
 * @param {(report: Report) => void} options.onReport Called each time that the report grows, until the signal aborts.
 */
export async function checkHook(source, { preferred, signal, onReport }) {
  /** @type {Report} */
  let report = { source, isDone: false, hooks: [], results: {} };
  /** @param {Partial<Report>} news */
  function tell(news) {
    report = { ...report, ...news };
    if (!signal.aborted) onReport(report);
  }

  const finished = new AbortController();
  tell({});
  try {
    const code = compile(source);
    const inSandbox = await openSandboxes(AbortSignal.any([signal, finished.signal]));
    const { usages, fault } = toAnswer(await inSandbox({ code }));
    const usage = usages.find(({ hook }) => hook === preferred) ?? usages[0];
    if (fault || !usage) throw new FaultError(fault ?? { kind: 'garbled' });
    tell({ hooks: usages.map(({ hook }) => hook), hook: usage.hook });

    for (const check of CHECK_NAMES) {
      tell({ results: { ...report.results, [check]: toAnswer(await inSandbox({ code, check, usage })) } });
    }
    tell({ isDone: true });
  } catch (error) {
    tell({ isDone: true, obstacle: toObstacle(error) });
  } finally {
    finished.abort();
  }
}
