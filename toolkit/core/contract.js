/** @import { AnyToolSpec, JsonSchema, ToolContract, ToolSchema } from './types.ts' */
import { sameJson } from './json.js';

const NAME = /^[\w.-]{1,128}$/;
const NO_INPUT = { type: 'object', properties: {} };

/** Converting is slow, and a Standard Schema never changes. */
const converted = { input: new WeakMap(), output: new WeakMap() };

/** @param {ToolSchema | undefined} schema @param {'input' | 'output'} side @returns {JsonSchema | undefined} */
function toJsonSchema(schema, side) {
  const standard = schema?.['~standard'];
  if (!standard) return /** @type {JsonSchema | undefined} */ (schema ?? undefined);
  if (!standard.jsonSchema) throw new Error(`its ${standard.vendor} schema can't give a JSON Schema, as Zod 4.2 can.`);
  const cache = converted[side];
  if (!cache.has(schema)) cache.set(schema, standard.jsonSchema[side]({ target: 'draft-2020-12' }));
  return cache.get(schema);
}

/** MCP clients insist on `type: 'object'`. @param {JsonSchema | undefined} schema */
function withType(schema) {
  if (schema?.type) return schema;
  return schema && typeof schema !== 'object' ? schema : { ...NO_INPUT, ...schema };
}

/** @param {AnyToolSpec} spec @param {JsonSchema} inputSchema */
function findFault(spec, inputSchema) {
  const { name, title, description, annotations, handler, timeoutMs = 1 } = spec;
  if (typeof name !== 'string' || !NAME.test(name)) return 'a name is 1 to 128 ASCII letters, digits, "_", "-" or ".".';
  if (typeof description !== 'string' || !description.trim()) return 'it needs a description.';
  if (typeof handler !== 'function') return 'it needs a handler function.';
  if (typeof (title ?? '') !== 'string') return 'its title must be text.';
  if (typeof (annotations ?? {}) !== 'object') return 'its annotations must be an object.';
  if ('inputSchema' in spec && !spec.schema) return 'rename inputSchema to schema.';
  if (inputSchema.type !== 'object') return 'its schema must have the type "object".';
  if (!(timeoutMs > 0)) return 'timeoutMs must be above 0.';
}

/**
 * In JSON, a RegExp or a Zod field would become a schema that checks something else.
 * @this {any} @param {string} key @param {unknown} value
 */
function refuseLossyValues(key, value) {
  const given = this[key];
  if (typeof given === 'number' && !Number.isFinite(given)) throw new Error(`"${key}" is ${given}, which JSON lacks.`);
  const kind = Object(given) === given && Object.getPrototypeOf(given)?.constructor?.name;
  if (!kind || kind === 'Object' || kind === 'Array' || typeof value === 'string') return value;
  throw new Error(`"${key}" is a ${kind}. A schema is plain JSON, or one whole Standard Schema such as z.object().`);
}

/**
 * A spec's contract, as a copy that later edits can't reach. Throws if the spec is unusable.
 * @param {AnyToolSpec} spec
 * @param {ToolContract} [previous] Returned if it still holds, which is the usual case.
 * @returns {ToolContract}
 */
export function toContract(spec, previous) {
  const { name, description } = spec;
  const title = spec.title ?? undefined;
  const annotations = spec.annotations ?? undefined;
  const inputSchema = withType(toJsonSchema(spec.schema, 'input'));
  const outputSchema = toJsonSchema(spec.outputSchema, 'output');
  const mutation = Boolean(spec.mutation);
  // Field by field, because this runs for every tool on every render.
  const stillHolds =
    previous &&
    name === previous.name &&
    title === previous.title &&
    description === previous.description &&
    mutation === previous.mutation &&
    sameJson(inputSchema, previous.inputSchema) &&
    sameJson(outputSchema, previous.outputSchema) &&
    sameJson(annotations, previous.annotations);
  if (stillHolds) return previous;

  const fault = findFault(spec, inputSchema);
  if (fault) throw new Error(fault);
  const contract = { name, title, description, inputSchema, outputSchema, annotations, mutation };
  return JSON.parse(JSON.stringify(contract, refuseLossyValues));
}
