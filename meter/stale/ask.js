// Calls a tool's handler directly, so that neither the browser nor the meter sees the call.
/** @import { Answer } from '../types.ts' */
/** @import { InputSchema, Offer } from './types.ts' */
import { toText } from '../describe.js';
import { nextTask } from '../settling.js';

export const ANSWER_TIMEOUT_MS = 3000;

/**
 * Returns a value that the schema itself suggests, or undefined if it suggests none.
 * @param {InputSchema} [schema]
 * @returns {unknown}
 */
function exampleOf(schema) {
  const example = schema?.examples?.[0] ?? schema?.default ?? schema?.const ?? schema?.enum?.[0];
  return example ?? (schema?.properties && fillRequired(schema));
}

/** @param {InputSchema} schema */
function fillRequired({ required, properties }) {
  const fields = (Array.isArray(required) ? required : []).map((name) => [name, exampleOf(properties?.[name])]);
  return fields.every(([, value]) => value !== undefined) ? Object.fromEntries(fields) : undefined;
}

/**
 * Returns input for a tool as JSON, or undefined if it needs some and its schema has no example.
 * @param {InputSchema} [schema]
 */
export function inputFrom(schema) {
  const input = exampleOf({ ...schema, properties: schema?.properties ?? {} });
  return input === undefined ? undefined : JSON.stringify(input);
}

/**
 * Calls a handler several times, one after the other. Resolves to undefined if a call takes too long.
 * @param {Offer['execute']} execute
 * @param {string} input
 * @param {number} times
 * @returns {Promise<Answer[] | undefined>}
 */
export async function ask(execute, input, times) {
  /** @param {AbortSignal} signal */
  async function callOnce(signal) {
    try {
      const result = await execute(JSON.parse(input), { signal });
      return { output: toText(result), failed: result?.isError === true };
    } catch (error) {
      return { output: toText(error), failed: true };
    }
  }

  const answers = [];
  while (answers.length < times) {
    const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
    /** @type {Promise<undefined>} */
    const timedOut = new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
    const answer = await Promise.race([timedOut, callOnce(signal)]);
    if (!answer) return undefined;
    answers.push(answer);
    // A call may set state. React renders that before the next call.
    await nextTask();
  }
  return answers;
}
