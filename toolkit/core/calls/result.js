// Checks what a handler returned, so that the agent gets either all of it or an error that says what is wrong.
/** @import { SchemaValidator } from '../schema/types.ts' */
import { messageOf } from '../errors.js';
import { isObject } from '../json.js';
import { describeIssues } from './validate.js';

const MCP_RESULT_KEYS = ['content', 'structuredContent', 'isError', '_meta'];
const MCP_BLOCK_TYPES = ['text', 'image', 'audio', 'resource', 'resource_link'];
/** `JSON.stringify` writes half of an emoji, and nothing else, as such an escape. */
const LONE_SURROGATE = /\\ud[89a-f]/;

/**
 * Finds a value that JSON would silently empty or turn into `null`, such as a Map, a promise, an Error or NaN.
 * @param {unknown} value
 * @returns {{ path: string[], what: string } | undefined}
 */
function findLostValue(value) {
  if (typeof value === 'number' && !Number.isFinite(value)) return { path: [], what: `${value}.` };
  if (value instanceof Date && Number.isNaN(value.getTime())) return { path: [], what: 'an invalid Date.' };
  if (!isObject(value) || value.toJSON) return;
  if (value instanceof Error) return { path: [], what: `an error: ${value.message}` };
  const keys = Object.keys(value);
  const prototype = Object.getPrototypeOf(value);
  const isInstance = prototype && Object.getPrototypeOf(prototype) && !Array.isArray(value);
  if (isInstance && (keys.length === 0 || value.then)) return { path: [], what: `a ${value.constructor.name}.` };
  for (const key of keys) {
    const lost = findLostValue(value[key]);
    if (lost) return { ...lost, path: [key, ...lost.path] };
  }
}

/**
 * Returns the result's JSON. Throws if that would fail, or would lose something.
 * @param {string} name
 * @param {unknown} result
 */
function toJsonText(name, result) {
  try {
    const text = JSON.stringify(result ?? null);
    if (!text) throw new Error(`it is a ${typeof result}.`);
    const lost = findLostValue(result);
    if (!lost) return text;
    const { path, what } = lost;
    throw new Error(`${path.length > 0 ? `"${path.join('/')}"` : 'it'} is ${what}`);
  } catch (error) {
    throw new Error(`"${name}" ran, but its result can't be turned into JSON: ${messageOf(error)}`);
  }
}

/** @param {object} result */
const hasOnlyMcpKeys = (result) => Object.keys(result).every((key) => MCP_RESULT_KEYS.includes(key));

/**
 * Many clients show a model only `content`, so an MCP result that has no text gets a copy of its `structuredContent`.
 * @param {any} result
 */
function withTextCopy(result) {
  if ((result?.structuredContent ?? null) === null || !hasOnlyMcpKeys(result)) return result;
  const content = result.content ?? [];
  if (!Array.isArray(content) || content.some((block) => block?.type === 'text')) return result;
  return { ...result, content: [...content, { type: 'text', text: JSON.stringify(result.structuredContent) }] };
}

/**
 * Whether this is an MCP result with content blocks and no `structuredContent`. An outputSchema doesn't apply to it.
 * @param {any} result
 */
function isOnlyContent(result) {
  if (!Array.isArray(result?.content) || result.content.length === 0 || result.structuredContent) return false;
  /** @type {{ type: string }[]} */
  const blocks = result.content;
  return hasOnlyMcpKeys(result) && blocks.every((block) => MCP_BLOCK_TYPES.includes(block?.type));
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {SchemaValidator} validator
 */
async function applyOutputSchema(name, value, validator) {
  // A Standard Schema sees the value itself first, so that it can strip fields which JSON couldn't carry.
  const direct = validator.isJsonOnly ? undefined : await validator.validate(value);
  if (direct && !direct.issues) return direct.value;
  // The agent gets JSON, so a value also fits if its JSON does, as a Date fits a string.
  const parsed = await validator.validate(JSON.parse(toJsonText(name, value)));
  if (!parsed.issues) return validator.isJsonOnly ? value : parsed.value;
  // The handler has already run, and a fault in the schema is no reason to tell the agent that the call failed.
  if (parsed.schemaFault) return value;
  throw describeIssues(`"${name}" ran, but its result breaks its outputSchema.`, parsed.issues);
}

/**
 * The result as the agent should get it, or a promise of that if it has a schema. Throws if the agent couldn't use it.
 * @param {string} name
 * @param {any} returned
 * @param {SchemaValidator | undefined} validator
 * @returns {unknown}
 */
export function parseResult(name, returned, validator) {
  if (!validator || returned?.isError || isOnlyContent(returned)) return toSendable(name, returned);
  return applyOutputSchema(name, returned?.structuredContent ?? returned, validator).then((parsed) =>
    toSendable(name, returned?.structuredContent ? { ...returned, structuredContent: parsed } : parsed),
  );
}

/**
 * @param {string} name
 * @param {unknown} result
 */
function toSendable(name, result) {
  const text = toJsonText(name, result);
  if (!LONE_SURROGATE.test(text)) return withTextCopy(result);
  // Text that was cut within an emoji reaches a browser's agent as `null`, and some MCP clients refuse it.
  return withTextCopy(JSON.parse(text, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value)));
}
