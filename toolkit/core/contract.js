/** @import { AnyToolSpec, JsonSchema, StandardSchema, ToolContract, ToolSchema } from './types.ts' */
import { isObject, sameJson } from './json.js';

const NAME = /^[\w.-]{1,128}$/;
export const NO_INPUT = { type: 'object', properties: {} };

/** Converting a Standard Schema to JSON Schema is slow, and the schema never changes, so the results are cached. */
const converted = { input: new WeakMap(), output: new WeakMap() };

/**
 * @param {ToolSchema | undefined} schema
 * @returns {schema is StandardSchema}
 */
const isStandardSchema = (schema) => Boolean(schema?.['~standard']);

/**
 * The line of code that makes a schema usable if it can validate, but can't describe itself.
 * @param {StandardSchema} schema
 */
function conversionFor(schema) {
  const { vendor } = schema['~standard'];
  if (vendor === 'valibot') return 'toStandardJsonSchema(schema), from "@valibot/to-json-schema",';
  if (vendor !== 'zod') return "the JSON Schema from its library's converter";
  return '_zod' in schema ? 'z.toJSONSchema(schema)' : 'zodToJsonSchema(schema), from "zod-to-json-schema",';
}

/**
 * @param {ToolSchema | undefined} schema
 * @param {'input' | 'output'} side
 * @returns {JsonSchema | undefined}
 */
function toJsonSchema(schema, side) {
  if (!isStandardSchema(schema)) return schema ?? undefined;
  const standard = schema['~standard'];
  if (!standard.jsonSchema) {
    throw new Error(`its ${standard.vendor} schema can't give a JSON Schema. Pass ${conversionFor(schema)} instead.`);
  }
  const cache = converted[side];
  if (!cache.has(schema)) cache.set(schema, standard.jsonSchema[side]({ target: 'draft-2020-12' }));
  return cache.get(schema);
}

/**
 * Adds `type: 'object'` to a schema that has no type, because MCP clients require it.
 * @param {JsonSchema | undefined} schema
 */
function withType(schema) {
  if (schema?.type) return schema;
  return schema && typeof schema !== 'object' ? schema : { ...NO_INPUT, ...schema };
}

/**
 * Says what is wrong with the fields that make up the contract, if anything is.
 * @param {AnyToolSpec} spec
 * @param {JsonSchema} inputSchema
 */
function findFaultInContract(spec, inputSchema) {
  const { name, title, description, annotations, exposedTo } = spec;
  if (typeof name !== 'string' || !NAME.test(name)) return 'a name is 1 to 128 ASCII letters, digits, "_", "-" or ".".';
  if (typeof description !== 'string' || !description.trim()) return 'it needs a description.';
  if (typeof (title ?? '') !== 'string') return 'its title must be text.';
  if (typeof (annotations ?? {}) !== 'object') return 'its annotations must be an object.';
  if (!Array.isArray(exposedTo ?? [])) return 'exposedTo must be a list of origins.';
  if (inputSchema.type !== 'object') return 'its schema must have the type "object".';
}

/**
 * Says what is wrong with the other fields, if anything is. These can go wrong while the contract stays the same.
 * @param {AnyToolSpec} spec
 */
function findFaultOutsideContract(spec) {
  const { handler, timeoutMs = 1, queue } = spec;
  if (typeof handler !== 'function') return 'it needs a handler function.';
  if ('inputSchema' in spec && !spec.schema) return 'rename inputSchema to schema.';
  if (!(timeoutMs > 0)) return 'timeoutMs must be above 0.';
  if (queue && queue !== true && typeof queue !== 'string') return 'queue must be true or a name.';
}

/**
 * A replacer for `JSON.stringify`. It throws on a value that JSON can't carry, such as a RegExp or a Zod field,
 * because the schema would then silently check something else.
 * @this {Record<string, unknown>}
 * @param {string} key
 * @param {unknown} value
 */
function refuseLossyValues(key, value) {
  const given = this[key];
  if (typeof given === 'number' && !Number.isFinite(given)) throw new Error(`"${key}" is ${given}, which JSON lacks.`);
  const kind = (isObject(given) || typeof given === 'function') && Object.getPrototypeOf(given)?.constructor?.name;
  if (!kind || kind === 'Object' || kind === 'Array' || typeof value === 'string') return value;
  throw new Error(`"${key}" is a ${kind}. A schema is plain JSON, or one whole Standard Schema such as z.object().`);
}

/**
 * Returns a spec's contract as a copy, so that later edits of the spec don't change it. Throws if the spec is unusable.
 * @param {AnyToolSpec} spec
 * @param {ToolContract} [previous] Returned as it is if the contract hasn't changed, which is the usual case.
 * @returns {ToolContract}
 */
export function toContract(spec, previous) {
  const { name, description } = spec;
  const title = spec.title ?? undefined;
  const annotations = spec.annotations ?? undefined;
  const inputSchema = withType(toJsonSchema(spec.schema, 'input'));
  const outputSchema = toJsonSchema(spec.outputSchema, 'output');
  // The order of the origins means nothing.
  const exposedTo = spec.exposedTo?.toSorted?.() ?? spec.exposedTo ?? undefined;
  const mutation = Boolean(spec.mutation);
  // This runs for every tool on every render, so the fields are compared one by one, and nothing is serialized.
  const isUnchanged =
    previous &&
    name === previous.name &&
    title === previous.title &&
    description === previous.description &&
    mutation === previous.mutation &&
    sameJson(inputSchema, previous.inputSchema, true) &&
    sameJson(outputSchema, previous.outputSchema, true) &&
    sameJson(annotations, previous.annotations, true) &&
    sameJson(exposedTo, previous.exposedTo);

  // An unchanged contract was checked when it was new.
  const fault = (!isUnchanged && findFaultInContract(spec, inputSchema)) || findFaultOutsideContract(spec);
  if (fault) throw new Error(fault);
  if (isUnchanged) return previous;
  const contract = { name, title, description, inputSchema, outputSchema, annotations, exposedTo, mutation };
  return JSON.parse(JSON.stringify(contract, refuseLossyValues));
}
