/** @import { Fingerprint } from './fingerprint.js' */
/** @import { JsonSchema, StandardSchema, ToolAnnotations, ToolSchema } from './schema/types.ts' */
/** @import { AnyToolSpec, ToolContract } from './types.ts' */
import { fingerprintOf, hasFingerprint } from './fingerprint.js';
import { isObject, isRecord, NO_INPUT, sameJson } from './json.js';

const NAME = /^[\w.-]{1,128}$/;

/** Converting a Standard Schema to JSON Schema is slow, and the schema never changes, so the results are cached. */
const converted = { input: new WeakMap(), output: new WeakMap() };

const DATE_TIME = { type: 'string', format: 'date-time' };
/** @param {any} part */
const isZodDate = (part) => part.zodSchema._zod.def.type === 'date';

/**
 * Each library's converter refuses a date unless it is told that JSON carries one as text.
 * @type {Record<string, Record<string, (part: any) => unknown>>}
 */
const DATE_OPTIONS = {
  zod: {
    unrepresentable: (part) => (isZodDate(part) ? 'any' : 'throw'),
    override: (part) => isZodDate(part) && Object.assign(part.jsonSchema, DATE_TIME),
  },
  valibot: { overrideSchema: (part) => part.valibotSchema.type === 'date' && DATE_TIME },
};

/**
 * The line of code that makes a schema usable if it can validate, but can't describe itself.
 * @param {object} schema
 * @param {string} vendor
 */
function conversionFor(schema, vendor) {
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
  // Before 3.24, Zod's schemas were no Standard Schemas.
  /** @type {Partial<StandardSchema['~standard']> & { vendor: string } | undefined} */
  const standard = schema?.['~standard'] ?? (Object(schema).safeParse && { vendor: 'zod' });
  if (!schema || !standard) return /** @type {JsonSchema | undefined} */ (schema || undefined);
  const { vendor } = standard;
  if (!standard.jsonSchema) {
    throw new Error(`its ${vendor} schema can't give a JSON Schema. Pass ${conversionFor(schema, vendor)} instead.`);
  }
  const cache = converted[side];
  const options = { target: 'draft-2020-12', libraryOptions: DATE_OPTIONS[vendor] };
  if (!cache.has(schema)) cache.set(schema, standard.jsonSchema[side](options));
  return cache.get(schema);
}

/**
 * Adds `type: 'object'` to a schema that has no type, and throws if it has another, because MCP clients require that.
 * @param {JsonSchema} [given]
 * @returns {JsonSchema}
 */
export function toInputSchema(given = NO_INPUT) {
  const schema = given.type ? given : { ...NO_INPUT, ...given };
  if (!isRecord(given) || schema.type !== 'object') throw new Error('its schema must have the type "object".');
  return schema;
}

/**
 * Says what is wrong with the fields that make up the contract, if anything is.
 * @param {AnyToolSpec} spec
 */
function findFaultInContract(spec) {
  const { name, title, description, annotations, exposedTo } = spec;
  if (typeof name !== 'string' || !NAME.test(name)) return 'a name is 1 to 128 ASCII letters, digits, "_", "-" or ".".';
  if (typeof description !== 'string' || !description.trim()) return 'it needs a description.';
  if (typeof (title ?? '') !== 'string') return 'its title must be text.';
  if (typeof (annotations ?? {}) !== 'object') return 'its annotations must be an object.';
  if (!Array.isArray(exposedTo ?? [])) return 'exposedTo must be a list of origins.';
}

/**
 * Says what is wrong with the other fields, if anything is. These can go wrong while the contract stays the same.
 * @param {AnyToolSpec} spec
 */
function findFaultOutsideContract(spec) {
  const { handler, timeoutMs = 1, queue, override } = /** @type {AnyToolSpec & { override?: unknown }} */ (spec);
  if (typeof handler !== 'function') return 'it needs a handler function.';
  if (!spec.schema && 'inputSchema' in spec) return 'rename inputSchema to schema.';
  if (!(timeoutMs > 0)) return 'timeoutMs must be above 0.';
  if (queue && queue !== true && typeof queue !== 'string') return 'queue must be true, false or a name.';
  if (typeof (override ?? false) !== 'boolean') return 'override must be true or false.';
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
 * A tool that warns of its consequences needs a person's approval, unless its spec says otherwise.
 * @param {{ mutation?: unknown, annotations?: ToolAnnotations }} spec
 */
function isMutation({ mutation, annotations }) {
  if (typeof mutation === 'boolean') return mutation;
  return Boolean(mutation || annotations?.consequentialHint || annotations?.destructiveHint);
}

/**
 * Returns a spec's contract as a copy, so that later edits of the spec don't change it.
 * @param {AnyToolSpec} spec
 * @returns {ToolContract}
 */
function copyContract(spec) {
  const fault = findFaultInContract(spec);
  if (fault) throw new Error(fault);
  const contract = {
    name: spec.name,
    title: spec.title ?? undefined,
    description: spec.description,
    inputSchema: toInputSchema(toJsonSchema(spec.schema, 'input')),
    outputSchema: toJsonSchema(spec.outputSchema, 'output'),
    annotations: spec.annotations ?? undefined,
    // The order of the origins means nothing.
    exposedTo: spec.exposedTo?.toSorted(),
    mutation: isMutation(spec),
  };
  return JSON.parse(JSON.stringify(contract, refuseLossyValues));
}

/**
 * Returns a function that gives the contract of one owner's latest spec, and throws if the spec is unusable.
 * While the contract stays the same, so does the object that it returns.
 */
export function createContractReader() {
  /** @type {{ contract: ToolContract, print: Fingerprint } | undefined} */
  let last;
  return (/** @type {AnyToolSpec} */ spec) => {
    const { name, title, description, schema, outputSchema, annotations, exposedTo, mutation } = spec;
    // An inline function is a new one in each render, and the contract says only that there is one.
    const mayAsk = typeof mutation === 'function' || mutation;
    const fields = [name, title, description, schema, outputSchema, annotations, exposedTo, mayAsk];
    if (!last || !hasFingerprint(fields, last.print)) {
      const contract = copyContract(spec);
      last = {
        contract: last && sameJson(contract, last.contract) ? last.contract : contract,
        print: fingerprintOf(fields),
      };
    }
    const fault = findFaultOutsideContract(spec);
    if (fault) throw new Error(fault);
    return last.contract;
  };
}
