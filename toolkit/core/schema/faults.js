// Says what makes a JSON Schema unusable, for the toolkit and for `check`. A validator would blame the input for these
// mistakes, or would throw, or would check nothing.
/** @import { JsonSchema } from './types.ts' */
import { isRecord } from '../json.js';
import { allows, withBranches } from './branches.js';
import { walk } from './parts.js';
import { isUnicodePattern, toUnicodePattern } from './pattern.js';
import { referencesOf, targetsOf } from './references.js';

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
const SCHEMA_KEYWORDS = [...SCHEMA_MAPS, ...SCHEMA_LISTS, ...SINGLE_SCHEMAS, 'items', 'dependencies'];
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
/**
 * @param {unknown} value
 * @param {(item: any) => boolean} isItem
 */
const isMapOf = (value, isItem) => isRecord(value) && Object.values(value).every(isItem);
/** @param {unknown} value */
const isNameList = (value) => Array.isArray(value) && value.every((name) => typeof name === 'string');
/** @param {unknown} value */
const isPattern = (value) => typeof value === 'string' && isUnicodePattern(toUnicodePattern(value));

/** @type {[keywords: string[], expected: string, isRight: (value: any) => boolean][]} */
const RULES = [
  [['type'], `one of ${TYPES.join(', ')}`, (value) => isFilledList([value].flat(), (type) => TYPES.includes(type))],
  [['required'], 'a list of names', isNameList],
  [['dependentRequired'], 'an object of lists of names', (value) => isMapOf(value, isNameList)],
  [
    ['dependencies'],
    'an object of schemas or lists of names',
    (value) => isMapOf(value, (each) => isSchema(each) || isNameList(each)),
  ],
  [['uniqueItems'], 'true or false', (value) => typeof value === 'boolean'],
  [['enum'], 'a list with at least one value', (value) => isFilledList(value, () => true)],
  [['pattern'], 'a regular expression', isPattern],
  [['patternProperties'], 'keyed by regular expressions', (value) => Object.keys(value ?? {}).every(isPattern)],
  [['multipleOf'], 'a number above 0', (value) => typeof value === 'number' && value > 0],
  [BOUNDS.flat(), 'a number', (value) => typeof value === 'number'],
  [SCHEMA_MAPS, 'an object of schemas', (value) => isMapOf(value, isSchema)],
  [SCHEMA_LISTS, 'a list of schemas', (value) => isFilledList(value, isSchema)],
  [SINGLE_SCHEMAS, 'a schema', isSchema],
  [['items'], 'a schema', (value) => [value].flat().every(isSchema)],
];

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
  if (choices && !choices.some((choice) => allows({ type }, choice))) {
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
 * @param {JsonSchema} schema
 * @param {JsonSchema} root
 * @returns {Generator<[keywords: string[], message: string]>}
 */
function* findBrokenReferences(schema, root) {
  for (const { keyword, targets } of referencesOf(schema, root)) {
    const reference = `the ${keyword} ${JSON.stringify(schema[keyword]).slice(0, 100)}`;
    if (targets.length === 0) yield [[keyword], `${reference} leads nowhere`];
    else if (targets.length > 1) yield [[keyword], `${reference} has several possible targets`];
    else if (withBranches(targets, root).includes(schema)) yield [[keyword], `${reference} leads back to itself`];
  }
}

/**
 * The parts that can apply to a value, each with its location. What an unknown keyword holds, as OpenAPI's `example`
 * does, is no schema unless a reference leads there.
 * @param {JsonSchema} root
 */
function locateSchemas(root) {
  /** @type {Map<unknown, { location: string, children: JsonSchema[] }>} */
  const tree = new Map();
  for (const [part, [parent, ...keys]] of walk(root)) {
    const outer = tree.get(parent);
    const steps = keys.map((key) => key?.replaceAll('~', '~0').replaceAll('/', '~1'));
    tree.set(part, { location: [outer?.location ?? '#', ...steps].join('/'), children: [] });
    if (SCHEMA_KEYWORDS.includes(keys[0] ?? '')) outer?.children.push(part);
  }
  const used = new Set([root]);
  for (const part of used) {
    for (const next of [...(tree.get(part)?.children ?? []), ...targetsOf(part, root).filter(isRecord)]) used.add(next);
  }
  return [...used].map((schema) => ({ schema, location: tree.get(schema)?.location ?? '#' }));
}

/**
 * @param {unknown} root Any JSON.
 * @returns {Fault[]}
 */
export function findFaults(root) {
  if (!isRecord(root)) return [{ location: '#', keywords: [], message: 'It must be an object.' }];
  return locateSchemas(root).flatMap(({ schema, location }) => {
    const found = [...findMalformedKeywords(schema)];
    if (found.length === 0) found.push(...findContradictions(schema));
    found.push(...findBrokenReferences(schema, root));
    return found.map(([keywords, message]) => ({ location, keywords, message: `At ${location}, ${message}.` }));
  });
}
