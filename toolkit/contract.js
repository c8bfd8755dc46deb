/** @import { AnyToolSpec, JsonSchema, ToolContract, ToolSchema } from './types.ts' */
import { copyJson, sameJson } from './json.js';

const NAME = /^[\w.-]{1,128}$/;
const NO_INPUT = { type: 'object', properties: {} };

/** Converting is slow, and a Standard Schema never changes. */
const converted = { input: new WeakMap(), output: new WeakMap() };

/** @param {ToolSchema | undefined} schema @param {'input' | 'output'} side @returns {JsonSchema | undefined} */
function toJsonSchema(schema, side) {
  const standard = schema?.['~standard'];
  if (!standard) return /** @type {JsonSchema | undefined} */ (schema);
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
function findFault({ name, description, handler, timeoutMs = 1 }, inputSchema) {
  if (typeof name !== 'string' || !NAME.test(name)) return 'a name is 1 to 128 ASCII letters, digits, "_", "-" or ".".';
  if (typeof description !== 'string' || !description.trim()) return 'it needs a description.';
  if (typeof handler !== 'function') return 'it needs a handler function.';
  if (inputSchema.type !== 'object') return 'its schema must have the type "object".';
  if (!(timeoutMs > 0)) return 'timeoutMs must be above 0.';
}

/**
 * A spec's contract, as a copy that later edits can't reach. Throws if the spec is unusable.
 * @param {AnyToolSpec} spec
 * @param {ToolContract} [previous] Returned if it still holds, which is the usual case.
 * @returns {ToolContract}
 */
export function toContract(spec, previous) {
  const { name, title, description, annotations } = spec;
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
  return copyJson({ name, title, description, inputSchema, outputSchema, annotations, mutation });
}
