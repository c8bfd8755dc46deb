// Validates against a JSON Schema.
/** @import { OutputUnit } from '@cfworker/json-schema' */
/** @import { Fault } from './faults.js' */
/** @import { JsonSchema, SchemaValidator } from './types.ts' */
import { messageOf } from '../errors.js';
import { copyJson, isObject } from '../json.js';
import { findFaults } from './faults.js';
import { asList, partsOf } from './parts.js';
import { toUnicodePattern } from './pattern.js';

/** @typedef {typeof import('@cfworker/json-schema')} Library */

/**
 * The library is big, and a Standard Schema doesn't need it, so it is downloaded when a call first does.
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
}

/**
 * The library reads a plain `id` as an address, as draft 4 did, and throws if two are the same. Since then it is a mere
 * label, so it stays only where a `$ref` uses it.
 * @param {JsonSchema[]} parts
 */
function dropPlainIds(parts) {
  const addresses = new Set(parts.flatMap(({ $ref }) => (typeof $ref === 'string' ? [$ref, $ref.split('#')[0]] : [])));
  for (const part of parts) if (!addresses.delete(part.id)) delete part.id;
}

/**
 * The library ignores `$dynamicRef`, so each becomes a `$ref`. Throws if its target depends on the way to it.
 * @param {JsonSchema[]} parts The root first. They must have been through the library's `dereference`.
 * @param {Record<string, unknown>} lookup
 */
function linkDynamicRefs(parts, lookup) {
  /** @type {(reference: string, part?: JsonSchema) => string} */
  const resolve = (reference, part) => new URL(reference, part?.__absolute_uri__).href;
  const anchors = parts.filter((part) => part.$dynamicAnchor && part.__absolute_uri__);
  for (const anchor of anchors) lookup[resolve(`#${anchor.$dynamicAnchor}`, anchor)] = anchor;
  for (const part of parts.filter(({ $dynamicRef }) => $dynamicRef !== undefined)) {
    let $ref = resolve(part.$dynamicRef, part);
    const { hash } = new URL($ref);
    const rivals = anchors.filter((anchor) => `#${anchor.$dynamicAnchor}` === hash);
    if (rivals.length > 1 && rivals.some((anchor) => anchor === lookup[$ref])) {
      // The outermost anchor wins, and only the root is outermost on every way.
      $ref = resolve(hash, parts[0]);
      if (!rivals.some((anchor) => anchor === lookup[$ref])) {
        throw new Error(`The $dynamicRef ${part.$dynamicRef} has several possible targets. Use $ref instead.`);
      }
    }
    part.allOf = [...asList(part.allOf), { $ref }];
  }
}

/**
 * Whether the value failed at the faulty keyword. Behind a `$ref` the locations differ, so there the keyword must do.
 * @param {OutputUnit} error
 * @param {Fault} fault
 */
const isCausedBy = ({ keyword, keywordLocation }, { location, keywords }) =>
  keywords.includes(keyword) && (keywordLocation === `${location}/${keyword}` || keywordLocation.includes('/$ref/'));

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
function createCheck(given, onFault, { dereference, encodePointer, format, validate }) {
  // The library modifies its schema, so it gets a copy.
  const schema = copyJson(given);
  const parts = partsOf(schema);
  for (const part of parts) adaptToLibrary(part, format);
  dropPlainIds(parts);
  /** @type {ReturnType<typeof dereference>} */
  let lookup;
  try {
    lookup = dereference(schema);
    linkDynamicRefs(parts, lookup);
  } catch (error) {
    onFault(messageOf(error));
    return () => ({ issues: [], schemaFault: messageOf(error) });
  }
  const faults = findFaults(schema, lookup, encodePointer);
  if (faults.length > 0) onFault(faults.map(({ message }) => message).join(' '));

  // A fault stops only the values that run into it, since the rest of the schema still works.
  return (value) => {
    try {
      const { valid, errors } = validate(value, schema, '2020-12', lookup);
      if (valid) return { value };
      const fault = faults.find((candidate) => errors.some((error) => isCausedBy(error, candidate)));
      return { issues: toIssues(errors), schemaFault: fault?.message };
    } catch (error) {
      if (faults.length === 0) onFault(messageOf(error));
      return { issues: [], schemaFault: faults[0]?.message ?? messageOf(error) };
    }
  };
}

/**
 * @param {JsonSchema} schema
 * @param {(fault: string) => void} onFault Called at the first use of a schema that can't work.
 * @returns {Promise<SchemaValidator>}
 */
export async function compile(schema, onFault) {
  loadedLibrary ??= await import('@cfworker/json-schema').catch((cause) => {
    throw new Error(`The page could not load its validator, so the tool did not run. ${messageOf(cause)}`, { cause });
  });
  const validator = validators.get(schema) ?? {
    isJsonOnly: true,
    validate: createCheck(schema, onFault, loadedLibrary),
  };
  validators.set(schema, validator);
  return validator;
}
