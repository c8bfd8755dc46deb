// Repairs two slips that models make: `null` for a field that they mean to leave out, and a value sent as its JSON text.
// It looks only at shapes, and not at rules such as `minimum`, so the repaired input must still be validated.
/** @import { JsonSchema } from './types.ts' */
import { isDeeperThan } from '../depth.js';
import { isObject, isRecord, sameJson } from '../json.js';
import { allows, schemasAt } from './branches.js';
import { asList, fieldNamesOf } from './parts.js';
import { targetsOf } from './references.js';

/**
 * What a schema makes of a value.
 * @typedef {object} Reading
 * @property {any} value The very same one, if nothing was repaired.
 * @property {boolean} fits
 * @property {string[]} [droppedNull] The path of a `null` that was taken to mean that its field is left out.
 * @property {string[]} [refusedNull] The path of a `null` that the schema doesn't allow, and that can't be left out.
 */

export const MAX_INPUT_DEPTH = 64;

/**
 * The value that a text spells, or undefined if it spells none, or a number that would be rounded.
 * @param {string} text
 */
function parseExactly(text) {
  try {
    const value = JSON.parse(/^\s*(true|false)\s*$/i.test(text) ? text.toLowerCase() : text, (_, item) => {
      if (typeof item === 'number' && Math.abs(item) > Number.MAX_SAFE_INTEGER) throw new RangeError();
      return item;
    });
    return typeof value === 'string' || isDeeperThan(value, MAX_INPUT_DEPTH) ? undefined : value;
  } catch {
    return undefined;
  }
}

/**
 * Whether a branch of a union is meant for this value, to judge by its type and by tags such as `kind: 'seat'`.
 * @param {unknown} branch
 * @param {any} value
 * @param {JsonSchema} root
 */
function isMeantFor(branch, value, root) {
  if (!isRecord(branch)) return false;
  const schema = targetsOf(branch, root).find(isRecord) ?? branch;
  const tags = Object.entries(schema.properties ?? {}).filter(([, field]) => field?.const !== undefined);
  return allows(schema, value) && tags.every(([key, tag]) => allows(tag, value?.[key] ?? tag.const));
}

/**
 * Joins two readings, of which the second was made of the first one's value.
 * @param {Reading} first
 * @param {Reading} second
 * @returns {Reading}
 */
const join = (first, second) => ({
  value: second.value,
  fits: first.fits && second.fits,
  droppedNull: first.droppedNull ?? second.droppedNull,
  refusedNull: first.refusedNull ?? second.refusedNull,
});

/**
 * Repairs each slip in the input that has only one reading.
 * @param {Record<string, unknown>} input
 * @param {JsonSchema} root
 * @returns {Reading}
 */
export function repair(input, root) {
  const fieldNames = fieldNamesOf(root);
  /**
   * What each reference has made of each value. Without this, a recursive union would take exponential time.
   * @type {Map<JsonSchema, { targets: unknown[], readings: Map<unknown, Reading> }>}
   */
  const references = new Map();

  /**
   * @param {unknown} value
   * @param {JsonSchema} schema
   * @returns {Reading}
   */
  function readReference(value, schema) {
    const reference = references.get(schema) ?? { targets: targetsOf(schema, root), readings: new Map() };
    references.set(schema, reference);
    if (!reference.readings.has(value)) {
      // A reference that leads back to itself finds this entry, and stops.
      reference.readings.set(value, { value, fits: true });
      reference.readings.set(value, readAll(value, reference.targets));
    }
    return reference.readings.get(value);
  }

  /**
   * @param {unknown} value
   * @param {unknown[]} schemas
   */
  function readAll(value, schemas) {
    /** @type {Reading} */
    let reading = { value, fits: true };
    for (const schema of schemas) reading = join(reading, read(reading.value, schema));
    return reading;
  }

  /**
   * @param {unknown} value
   * @param {unknown[]} branches
   * @returns {Reading}
   */
  function readUnion(value, branches) {
    const readings = branches.map((branch) => read(value, branch));
    let candidates = readings.filter(({ fits }) => fits);
    if (candidates.some((reading) => reading.value === value)) return { value, fits: true };
    // A schema that coerces accepts values that fit no branch, so their nulls still have to be dealt with.
    if (candidates.length === 0) candidates = readings.filter((_, index) => isMeantFor(branches[index], value, root));
    const [first] = candidates;
    if (first && candidates.every((other) => sameJson(other.value, first.value))) return first;
    const nulls = (first ? candidates : readings).map(({ refusedNull, droppedNull }) => refusedNull ?? droppedNull);
    return { value, fits: false, refusedNull: nulls.find(Boolean) };
  }

  /**
   * Whether a `null` that the schema refuses here can only mean that the field is left out. A model that was shown a
   * merged union also sends `null` for the fields of the other branches.
   * @param {JsonSchema} schema
   * @param {string} key
   */
  function mayBeLeftOut({ properties, additionalProperties, required }, key) {
    // Zod lists a field with `.catch()` as required, and gives it a default.
    if (asList(required).includes(key)) return properties?.[key]?.default !== undefined;
    return Object.hasOwn(properties ?? {}, key) || (additionalProperties === false && fieldNames.has(key));
  }

  /**
   * @param {Record<string, unknown>} value An object or an array.
   * @param {JsonSchema} schema
   * @returns {Reading}
   */
  function readChildren(value, schema) {
    const isArray = Array.isArray(value);
    /** @type {Reading} */
    const whole = { value, fits: isArray || asList(schema.required).every((key) => Object.hasOwn(value, key)) };
    let hasChanged = false;
    const entries = [];
    for (const [key, item] of Object.entries(value)) {
      const reading = readAll(item, schemasAt(schema, isArray ? Number(key) : key));
      const isLeftOut = item === null && !reading.fits && !isArray && mayBeLeftOut(schema, key);
      hasChanged ||= isLeftOut || reading.value !== item;
      if (isLeftOut) {
        whole.droppedNull ??= [key];
        continue;
      }
      whole.fits &&= reading.fits;
      whole.droppedNull ??= reading.droppedNull && [key, ...reading.droppedNull];
      whole.refusedNull ??= reading.refusedNull && [key, ...reading.refusedNull];
      entries.push([key, reading.value]);
    }
    if (hasChanged) whole.value = isArray ? entries.map(([, item]) => item) : Object.fromEntries(entries);
    return whole;
  }

  /**
   * @param {unknown} sent
   * @param {unknown} schema
   * @returns {Reading}
   */
  function read(sent, schema) {
    if (!isRecord(schema)) return { value: sent, fits: schema !== false };
    /** @type {Reading} */
    let reading = { value: sent, fits: true };
    if (!allows(schema, sent)) {
      reading.value = typeof sent === 'string' ? parseExactly(sent) : undefined;
      if (reading.value === undefined || !allows(schema, reading.value)) {
        return { value: sent, fits: false, refusedNull: sent === null ? [] : undefined };
      }
    }
    const take = (/** @type {Reading} */ next) => {
      reading = join(reading, next);
    };
    if (isObject(reading.value)) take(readChildren(reading.value, schema));
    if (schema.$ref ?? schema.$dynamicRef ?? schema.$recursiveRef) take(readReference(reading.value, schema));
    if (schema.allOf) take(readAll(reading.value, asList(schema.allOf)));
    for (const branches of [schema.anyOf, schema.oneOf]) if (branches) take(readUnion(reading.value, asList(branches)));
    if (schema.if) {
      const condition = read(reading.value, schema.if);
      take(read(reading.value, condition.fits && condition.value === reading.value ? schema.then : schema.else));
    }
    for (const [key, dependent] of Object.entries(schema.dependentSchemas ?? {})) {
      if (isRecord(reading.value) && Object.hasOwn(reading.value, key)) take(read(reading.value, dependent));
    }
    return reading;
  }

  return read(input, root);
}
