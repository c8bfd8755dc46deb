/** @import { JsonSchema, ToolContract, ToolSchema } from './types.ts' */
import { Validator } from '@cfworker/json-schema';
import { messageOf } from './errors.js';
import { copyJson, isDeeperThan } from './json.js';

const MAX_INPUT_LENGTH = 1_000_000;
const MAX_INPUT_DEPTH = 64;
const MAX_PROBLEMS_SHOWN = 10;
const MCP_RESULT_KEYS = ['content', 'structuredContent', 'isError', '_meta'];
const MCP_BLOCK_TYPES = ['text', 'image', 'audio', 'resource', 'resource_link'];

/**
 * A validator is made at a tool's first call and not before, because most tools are never called.
 * @type {WeakMap<JsonSchema, Validator>}
 */
const validators = new WeakMap();

/**
 * @param {string} heading
 * @param {{ path: string, message: string }[]} problems
 */
function describeProblems(heading, problems) {
  const lines = problems.slice(0, MAX_PROBLEMS_SHOWN).map(({ path, message }) => (path ? `${path}: ` : '') + message);
  return new Error([heading, ...lines].join('\n'));
}

/**
 * Undefined if the value matches. Throws if the schema itself is invalid.
 * @param {unknown} value
 * @param {JsonSchema} schema
 */
function findProblems(value, schema) {
  // The validator modifies its schema, so it gets a copy.
  const validator = validators.get(schema) ?? new Validator(copyJson(schema), '2020-12');
  validators.set(schema, validator);
  const { valid, errors } = validator.validate(value);
  if (valid) return;
  return (
    errors
      // A `false` error only repeats the error before it, which names the field that isn't allowed.
      .filter(({ keyword }, index) => keyword !== 'false' || index === 0)
      .map(({ instanceLocation, error }) => ({ path: decodeURI(instanceLocation.slice(2)), message: error }))
  );
}

/**
 * @param {unknown} value
 * @param {JsonSchema} schema
 * @param {string} heading
 */
function assertMatches(value, schema, heading) {
  const problems = findProblems(value, schema);
  if (problems) throw describeProblems(heading, problems);
}

/**
 * Copies a call's input, and throws if it is too large or too deep. Missing input counts as `{}`.
 * @param {unknown} input
 * @returns {Record<string, unknown>}
 */
export function copyInput(input) {
  const args = input ?? {};
  if (typeof args !== 'object' || Array.isArray(args)) throw new Error('The input must be an object.');
  if (isDeeperThan(args, MAX_INPUT_DEPTH)) throw new Error(`The input is more than ${MAX_INPUT_DEPTH} levels deep.`);
  const text = JSON.stringify(args);
  if (text.length > MAX_INPUT_LENGTH) throw new Error(`The input is over ${MAX_INPUT_LENGTH} characters of JSON.`);
  return JSON.parse(text);
}

/**
 * The arguments for a handler. Rejects, naming the fields, if the input breaks the schema.
 * @param {unknown} input
 * @param {ToolContract} contract
 * @param {ToolSchema} [schema] A Standard Schema does its own validation, with its defaults and refinements.
 */
export async function parseInput(input, { name, inputSchema }, schema) {
  const args = copyInput(input);
  const heading = `Invalid input for "${name}".`;
  const standard = schema?.['~standard'];
  if (!standard) {
    if (inputSchema) assertMatches(args, inputSchema, heading);
    return args;
  }
  const parsed = await standard.validate(args);
  if (!parsed.issues) return parsed.value;
  const problems = parsed.issues.map(({ path = [], message }) => ({
    path: path.map((step) => String(typeof step === 'object' ? step.key : step)).join('/'),
    message,
  }));
  throw describeProblems(heading, problems);
}

/**
 * A replacer for `JSON.stringify` that throws on a Map or a Set, which would reach the agent as `{}`.
 * @param {string} key
 * @param {unknown} value
 */
function refuseCollections(key, value) {
  if (!(value instanceof Map || value instanceof Set)) return value;
  throw new Error(`${key ? `"${key}"` : 'it'} is a ${value.constructor.name}. Return an array or an object instead.`);
}

/**
 * Whether this is an MCP result with content blocks and no `structuredContent`. An outputSchema doesn't apply to it.
 * @param {any} result
 */
function isOnlyContent(result) {
  if (!Array.isArray(result?.content) || result.content.length === 0 || result.structuredContent) return false;
  /** @type {{ type: string }[]} */
  const blocks = result.content;
  const hasOnlyMcpKeys = Object.keys(result).every((key) => MCP_RESULT_KEYS.includes(key));
  return hasOnlyMcpKeys && blocks.every((block) => MCP_BLOCK_TYPES.includes(block?.type));
}

/**
 * Throws if an agent couldn't use this result.
 * @param {any} result
 * @param {ToolContract} contract
 */
export function assertUsable(result, { name, outputSchema }) {
  if (result instanceof Error) throw result;
  let text;
  try {
    text = JSON.stringify(result ?? null);
    if (!text) throw new Error(`it is a ${typeof result}.`);
    if (text.includes('{}')) JSON.stringify(result, refuseCollections);
  } catch (error) {
    throw new Error(`"${name}" ran, but its result can't be turned into JSON: ${messageOf(error)}`);
  }
  if (!outputSchema || result?.isError) return;
  const sent = JSON.parse(text);
  if (isOnlyContent(sent)) return;
  let problems;
  try {
    problems = findProblems(sent?.structuredContent ?? sent, outputSchema);
  } catch (error) {
    // The handler has already run, and a fault in the schema is no reason to tell the agent that the call failed.
    console.warn(`The result of "${name}" was not checked, because its outputSchema is invalid: ${messageOf(error)}`);
    return;
  }
  if (problems) throw describeProblems(`"${name}" ran, but its result breaks its outputSchema.`, problems);
}
