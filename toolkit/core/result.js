// Checks what a handler returned, so that the agent gets either all of it or an error that says what is wrong.
/** @import { SchemaValidator } from './types.ts' */
import { messageOf } from './errors.js';
import { isObject } from './json.js';
import { describeIssues } from './validate.js';

const MCP_RESULT_KEYS = ['content', 'structuredContent', 'isError', '_meta'];
const MCP_BLOCK_TYPES = ['text', 'image', 'audio', 'resource', 'resource_link'];
/** `JSON.stringify` writes half of an emoji, and nothing else, as such an escape. */
const LONE_SURROGATE = /\\ud[89a-f]/;

/**
 * Finds an object whose content JSON would silently drop, such as a Map, a promise, a FormData or an Error.
 * @param {unknown} value
 * @returns {{ path: string[], object: object } | undefined}
 */
function findLostObject(value) {
  if (!isObject(value) || value.toJSON) return;
  const keys = Object.keys(value);
  const prototype = Object.getPrototypeOf(value);
  const isInstance = prototype && Object.getPrototypeOf(prototype) && !Array.isArray(value);
  if (isInstance && (keys.length === 0 || value instanceof Error || value.then)) return { path: [], object: value };
  for (const key of keys) {
    const lost = findLostObject(value[key]);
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
    const lost = findLostObject(result);
    if (!lost) return text;
    const { path, object } = lost;
    const what = object instanceof Error ? `an error: ${object.message}` : `a ${object.constructor.name}.`;
    throw new Error(`${path.length > 0 ? `"${path.join('/')}"` : 'it'} is ${what}`);
  } catch (error) {
    throw new Error(`"${name}" ran, but its result can't be turned into JSON: ${messageOf(error)}`);
  }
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
 * The result as the agent should get it. Rejects if the agent couldn't use it.
 * @param {string} name
 * @param {any} returned
 * @param {SchemaValidator | undefined} validator
 * @returns {Promise<unknown>}
 */
export async function parseResult(name, returned, validator) {
  if (returned instanceof Error) throw returned;
  let result = returned;
  if (validator && !returned?.isError && !isOnlyContent(returned)) {
    const parsed = await applyOutputSchema(name, returned?.structuredContent ?? returned, validator);
    result = returned?.structuredContent ? { ...returned, structuredContent: parsed } : parsed;
  }
  const text = toJsonText(name, result);
  if (!LONE_SURROGATE.test(text)) return result;
  // Text that was cut within an emoji reaches a browser's agent as `null`, and some MCP clients refuse it.
  return JSON.parse(text, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value));
}
