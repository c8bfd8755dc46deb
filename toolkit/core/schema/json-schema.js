// Validates against a JSON Schema.
/** @import { OutputUnit } from '@cfworker/json-schema' */
/** @import { Fault } from './faults.js' */
/** @import { JsonSchema, SchemaValidator } from './types.ts' */
import { messageOf } from '../errors.js';
import { copyJson, isObject, isRecord } from '../json.js';
import { findFaults } from './faults.js';
import { asList, partsOf } from './parts.js';
import { toUnicodePattern } from './pattern.js';
import { referencesOf } from './references.js';

/** @typedef {typeof import('@cfworker/json-schema')} Library */

/**
 * The library is big, and a Standard Schema doesn't need it, so it is downloaded only for a tool that does.
 * @type {Library | undefined}
 */
let loadedLibrary;

/** @type {WeakMap<JsonSchema, SchemaValidator>} */
const validators = new WeakMap();

/** @param {string} text */
const isWebAddress = (text) => /^(https?|ftp):\/\/\S+$/i.test(text) && URL.canParse(text);

/**
 * Rewrites the keywords that the library gets wrong.
 * @param {JsonSchema} schema
 * @param {Library['format']} format
 */
function adaptToLibrary(schema, format) {
  if (typeof schema.pattern === 'string') schema.pattern = toUnicodePattern(schema.pattern);
  if (isObject(schema.patternProperties)) {
    const entries = Object.entries(schema.patternProperties);
    schema.patternProperties = Object.fromEntries(entries.map(([key, value]) => [toUnicodePattern(key), value]));
  }
  // The library's own `url` takes exponential time. Ours has another name, so that the app's use of it is unchanged.
  if (schema.format === 'url') {
    schema.format = 'URL';
    format.URL = isWebAddress;
  }
  // The library would take a format such as `valueOf` from its table's prototype.
  if (typeof schema.format !== 'string' || !Object.hasOwn(format, schema.format)) delete schema.format;
}

/**
 * Turns each reference into a `$ref` that is a key of the returned table, where the library looks it up. Its own
 * resolver ignores `$dynamicRef`, and throws if two schemas have the same `id`. A broken reference gets no entry, so
 * the library throws when a value reaches it.
 * @param {JsonSchema} root
 */
function linkReferences(root) {
  const links = partsOf(root).flatMap((part) => referencesOf(part, root).map((reference) => ({ part, ...reference })));
  /** @type {Record<string, any>} */
  const lookup = {};
  for (const [index, { part, keyword, targets }] of links.entries()) {
    if (targets.length === 1) lookup[index] = targets[0];
    delete part[keyword];
    if (keyword === '$ref') part.$ref = `${index}`;
    else part.allOf = [...asList(part.allOf), { $ref: `${index}` }];
  }
  return lookup;
}

/**
 * Whether the value failed at the faulty keyword. Behind a `$ref` the locations differ, so there the keyword must do.
 * @param {OutputUnit} error
 * @param {Fault} fault
 */
const isCausedBy = ({ keyword, keywordLocation }, { location, keywords }) =>
  keywords.includes(keyword) &&
  (decodeURIComponent(keywordLocation) === `${location}/${keyword}` || keywordLocation.includes('/$ref/'));

/** @param {OutputUnit[]} errors */
const toIssues = (errors) =>
  errors
    // A `false` error only repeats the error before it, which names the field that isn't allowed.
    .filter(({ keyword }, index) => keyword !== 'false' || index === 0)
    .map(({ instanceLocation, error }) => ({ path: [decodeURI(instanceLocation.slice(2))], message: error }));

/**
 * @param {JsonSchema} given
 * @param {(fault: string) => void} onFault
 * @param {Library} library
 * @returns {SchemaValidator['validate']}
 */
function createCheck(given, onFault, { format, validate }) {
  const faults = findFaults(given);
  if (faults.length > 0) onFault(faults.map(({ message }) => message).join(' '));
  const schema = copyJson(given);
  const lookup = linkReferences(schema);
  for (const part of partsOf(schema)) adaptToLibrary(part, format);

  // A fault stops only the values that run into it, since the rest of the schema still works.
  return (value) => {
    try {
      const { valid, errors } = validate(value, schema, '2020-12', lookup);
      if (valid) return { value };
      const fault = faults.find((candidate) => errors.some((error) => isCausedBy(error, candidate)));
      return { issues: toIssues(errors), schemaFault: fault?.message };
    } catch (error) {
      return { issues: [{ message: `It could not be checked: ${messageOf(error)}` }], schemaFault: faults[0]?.message };
    }
  };
}

export const hasLibrary = () => Boolean(loadedLibrary);

export async function loadLibrary() {
  loadedLibrary = await import('@cfworker/json-schema');
  return loadedLibrary;
}

/**
 * Wait for `loadLibrary` first. This itself is synchronous, so that calls keep their order.
 * @param {JsonSchema} schema
 * @param {(fault: string) => void} onFault Called at the first use of a schema that can't work.
 * @returns {SchemaValidator}
 */
export function compile(schema, onFault) {
  const validator = validators.get(schema) ?? {
    isJsonOnly: true,
    validate: createCheck(schema, onFault, /** @type {Library} */ (loadedLibrary)),
  };
  if (isRecord(schema)) validators.set(schema, validator);
  return validator;
}
