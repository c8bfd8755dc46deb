// Finds the mistakes in a JSON Schema. The validator would blame the input for them, or would check nothing.
/** @import { JsonSchema } from './types.ts' */
import { hasType, isObject, isRecord } from '../json.js';
import { isUnicodePattern } from './pattern.js';

/**
 * @typedef {object} Fault
 * @property {string} location The subschema, as a pointer such as `#/properties/id`.
 * @property {string[]} keywords The keywords at which a value fails because of this fault.
 * @property {string} message
 */

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];
const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
const SCHEMA_LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const SINGLE_SCHEMAS = [
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames', 'additionalItems', 'unevaluatedItems'],
  ...['contains', 'not', 'if', 'then', 'else'],
];
/** @type {[lower: string, upper: string][]} */
const BOUNDS = [
  ['minimum', 'maximum'],
  ['exclusiveMinimum', 'exclusiveMaximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minContains', 'maxContains'],
  ['minProperties', 'maxProperties'],
];

/** @param {unknown} value */
const isSchema = (value) => isRecord(value) || typeof value === 'boolean';
/**
 * @param {unknown} value
 * @param {(item: any) => boolean} isItem
 */
const isFilledList = (value, isItem) => Array.isArray(value) && value.length > 0 && value.every(isItem);

/** @type {[keywords: string[], expected: string, isRight: (value: any) => boolean][]} */
const RULES = [
  [['type'], `one of ${TYPES.join(', ')}`, (value) => isFilledList([value].flat(), (type) => TYPES.includes(type))],
  [['required'], 'a list of names', (value) => Array.isArray(value) && value.every((key) => typeof key === 'string')],
  [['enum'], 'a list with at least one value', (value) => isFilledList(value, () => true)],
  [['pattern'], 'a regular expression', (value) => typeof value === 'string' && isUnicodePattern(value)],
  [['patternProperties'], 'keyed by regular expressions', (value) => Object.keys(value ?? {}).every(isUnicodePattern)],
  [['multipleOf'], 'a number above 0', (value) => typeof value === 'number' && value > 0],
  [BOUNDS.flat(), 'a number', (value) => typeof value === 'number'],
  [SCHEMA_MAPS, 'an object of schemas', (value) => isRecord(value) && Object.values(value).every(isSchema)],
  [SCHEMA_LISTS, 'a list of schemas', (value) => isFilledList(value, isSchema)],
  [SINGLE_SCHEMAS, 'a schema', isSchema],
  [['items'], 'a schema', (value) => [value].flat().every(isSchema)],
];

/**
 * The schema and every schema within it, each with its location.
 * @param {unknown} schema
 * @param {(key: string) => string} encodePointer
 * @returns {Generator<[JsonSchema, string]>}
 */
function* subschemasOf(schema, encodePointer, location = '#') {
  if (!isRecord(schema)) return;
  yield [schema, location];
  for (const keyword of [...SCHEMA_MAPS, ...SCHEMA_LISTS, ...SINGLE_SCHEMAS, 'items', 'dependencies']) {
    const value = schema[keyword];
    if (!isObject(value)) continue;
    if (Array.isArray(value) || SCHEMA_MAPS.includes(keyword) || keyword === 'dependencies') {
      for (const [key, child] of Object.entries(value)) {
        yield* subschemasOf(child, encodePointer, `${location}/${keyword}/${encodePointer(key)}`);
      }
    } else yield* subschemasOf(value, encodePointer, `${location}/${keyword}`);
  }
}

/**
 * Keywords that are each well formed, but that no value can satisfy together.
 * @param {JsonSchema} schema
 * @returns {Generator<[keywords: string[], message: string]>}
 */
function* findContradictions(schema) {
  for (const [lower, upper] of BOUNDS) {
    if (schema[lower] > schema[upper]) yield [[lower, upper], `${lower} is above ${upper}`];
  }
  const { type } = schema;
  /** @type {unknown[] | undefined} */
  const choices = schema.enum;
  /** @type {string[]} */
  const required = schema.required ?? [];
  if (type && choices && !choices.some((choice) => [type].flat().some((each) => hasType(choice, each)))) {
    yield [['type', 'enum'], `no value of enum has the type ${type}`];
  }
  if (schema.additionalProperties !== false || schema.patternProperties) return;
  for (const key of required.filter((each) => !Object.hasOwn(schema.properties ?? {}, each))) {
    yield [['required', 'additionalProperties'], `"${key}" is required, but is not among the properties`];
  }
}

/**
 * @param {JsonSchema} schema
 * @returns {Generator<[keywords: string[], message: string]>}
 */
function* findMalformedKeywords(schema) {
  for (const [keywords, expected, isRight] of RULES) {
    for (const keyword of keywords.filter((each) => each in schema && !isRight(schema[each]))) {
      yield [[keyword], `${keyword} must be ${expected}, not ${JSON.stringify(schema[keyword]).slice(0, 100)}`];
    }
  }
}

/**
 * @param {JsonSchema} root It must have been through the library's `dereference`.
 * @param {Record<string, unknown>} lookup What `dereference` returned.
 * @param {(key: string) => string} encodePointer The library's, so that locations are written as in its errors.
 * @returns {Fault[]}
 */
export function findFaults(root, lookup, encodePointer) {
  return [...subschemasOf(root, encodePointer)].flatMap(([schema, location]) => {
    const found = [...findMalformedKeywords(schema)];
    if (found.length === 0) found.push(...findContradictions(schema));
    if (schema.$ref && !((schema.__absolute_ref__ ?? schema.$ref) in lookup))
      found.push([['$ref'], `${schema.$ref} leads nowhere`]);
    return found.map(([keywords, message]) => ({ location, keywords, message: `At ${location}, ${message}.` }));
  });
}
