// Repairs two slips that models make: `null` for a field that they mean to leave out, and a value sent as its JSON text.
// It looks only at shapes, and not at rules such as `minimum`, so the repaired input must still be validated.
/** @import { StandardSchemaV1 } from '@standard-schema/spec' */
/** @import { JsonSchema } from './types.ts' */
import { copyJson, hasType, isDeeperThan, isObject, isRecord, sameJson } from '../json.js';
import { schemasAt } from './names.js';
import { asList, partsOf, targetOf } from './parts.js';

/**
 * What a schema makes of a value. `value` is the very same one if nothing was repaired.
 * @typedef {{ value: any, fits: boolean }} Reading
 */

export const MAX_INPUT_DEPTH = 64;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/i;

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
 * Whether a schema's own `type`, `const` and `enum` allow the value.
 * @param {JsonSchema} schema
 * @param {unknown} value
 */
function allows(schema, value) {
  if (schema.type && ![schema.type].flat().some((type) => hasType(value, type))) return false;
  if ('const' in schema && !sameJson(value, schema.const)) return false;
  return !schema.enum || asList(schema.enum).some((choice) => sameJson(value, choice));
}

/**
 * Returns the input with each slip repaired that has only one reading.
 * @param {Record<string, unknown>} input
 * @param {JsonSchema} root
 * @returns {Record<string, unknown>}
 */
function repairSlips(input, root) {
  const parts = partsOf(root);
  const fieldNames = new Set(parts.flatMap(({ properties }) => Object.keys(properties ?? {})));
  /**
   * What each reference has made of each value. Without this, a recursive union would take exponential time.
   * @type {Map<JsonSchema, { target: unknown, readings: Map<unknown, Reading> }>}
   */
  const references = new Map();

  /**
   * @param {unknown} value
   * @param {JsonSchema} schema
   * @returns {Reading}
   */
  function readReference(value, schema) {
    const reference = references.get(schema) ?? { target: targetOf(schema, root), readings: new Map() };
    references.set(schema, reference);
    if (!reference.readings.has(value)) {
      // A reference that leads back to itself finds this entry, and stops.
      reference.readings.set(value, { value, fits: true });
      reference.readings.set(value, read(value, reference.target));
    }
    return reference.readings.get(value);
  }

  /**
   * @param {unknown} value
   * @param {unknown[]} schemas
   * @returns {Reading}
   */
  function readAll(value, schemas) {
    let reading = { value, fits: true };
    for (const schema of schemas) {
      const next = read(reading.value, schema);
      reading = { value: next.value, fits: reading.fits && next.fits };
    }
    return reading;
  }

  /**
   * @param {unknown} value
   * @param {unknown} branches
   * @returns {Reading}
   */
  function readUnion(value, branches) {
    const fitting = asList(branches)
      .map((branch) => read(value, branch))
      .filter(({ fits }) => fits);
    if (fitting.some((reading) => reading.value === value)) return { value, fits: true };
    const [first] = fitting;
    return first && fitting.every((other) => sameJson(other.value, first.value)) ? first : { value, fits: false };
  }

  /**
   * Whether a `null` that the schema refuses here can only mean that the field is left out. A model that was shown a
   * merged union also sends `null` for the fields of the other branches.
   * @param {JsonSchema} schema
   * @param {string} key
   */
  const mayBeLeftOut = ({ properties, additionalProperties, required }, key) =>
    !asList(required).includes(key) &&
    (Object.hasOwn(properties ?? {}, key) || (additionalProperties === false && fieldNames.has(key)));

  /**
   * @param {Record<string, unknown>} value An object or an array.
   * @param {JsonSchema} schema
   * @returns {Reading}
   */
  function readChildren(value, schema) {
    const isArray = Array.isArray(value);
    let fits = isArray || asList(schema.required).every((key) => Object.hasOwn(value, key));
    let hasChanged = false;
    const entries = [];
    for (const [key, item] of Object.entries(value)) {
      const reading = readAll(item, schemasAt(schema, isArray ? Number(key) : key));
      const isLeftOut = item === null && !reading.fits && !isArray && mayBeLeftOut(schema, key);
      hasChanged ||= isLeftOut || reading.value !== item;
      if (isLeftOut) continue;
      fits &&= reading.fits;
      entries.push([key, reading.value]);
    }
    if (!hasChanged) return { value, fits };
    return { value: isArray ? entries.map(([, item]) => item) : Object.fromEntries(entries), fits };
  }

  /**
   * @param {unknown} sent
   * @param {unknown} schema
   * @returns {Reading}
   */
  function read(sent, schema) {
    if (!isRecord(schema)) return { value: sent, fits: schema !== false };
    let value = sent;
    if (!allows(schema, value)) {
      value = typeof sent === 'string' ? parseExactly(sent) : undefined;
      if (value === undefined || !allows(schema, value)) return { value: sent, fits: false };
    }
    let fits = true;
    const take = (/** @type {Reading} */ reading) => {
      value = reading.value;
      fits &&= reading.fits;
    };
    if (isObject(value)) take(readChildren(value, schema));
    if (schema.$ref ?? schema.$dynamicRef) take(readReference(value, schema));
    if (schema.allOf) take(readAll(value, asList(schema.allOf)));
    for (const branches of [schema.anyOf, schema.oneOf]) if (branches) take(readUnion(value, branches));
    if (schema.if) {
      const condition = read(value, schema.if);
      take(read(value, condition.fits && condition.value === value ? schema.then : schema.else));
    }
    for (const [key, dependent] of Object.entries(schema.dependentSchemas ?? {})) {
      if (isRecord(value) && Object.hasOwn(value, key)) take(read(value, dependent));
    }
    return { value, fits };
  }

  return read(input, root).value;
}

/** @param {StandardSchemaV1.Issue} issue */
export const keysOf = ({ path = [] }) => [...path].map((step) => String(typeof step === 'object' ? step.key : step));

/**
 * Returns the repaired input, or the same object if there is nothing to repair.
 * @param {Record<string, unknown>} input
 * @param {JsonSchema} schema
 * @param {readonly StandardSchemaV1.Issue[]} [issues] If given, only the fields that these name are repaired. A Standard
 *   Schema may accept more than its JSON Schema says, as with `z.preprocess`, and what it accepted must stay as it is.
 */
export function repair(input, schema, issues) {
  const repaired = repairSlips(input, schema);
  const paths = issues?.map(keysOf);
  if (repaired === input || !paths || paths.some((path) => path.length === 0)) return repaired;
  const result = copyJson(input);
  for (const path of paths) {
    /** @type {any[]} */
    let [into, from] = [result, repaired];
    for (const [index, key] of path.entries()) {
      if (!Object.hasOwn(into, key)) break;
      if (!Object.hasOwn(from, key)) delete into[key];
      else if (index === path.length - 1 || !isObject(into[key])) into[key] = from[key];
      [into, from] = [into[key], from[key]];
      if (!isObject(into) || into === from) break;
    }
  }
  return result;
}

/**
 * JSON has no dates, so a schema such as `z.date()` is published as a `date-time` string. This returns a copy of the
 * input with a `Date` wherever an issue asks for one, or undefined if none does.
 * @param {Record<string, unknown>} input
 * @param {readonly (StandardSchemaV1.Issue & { expected?: unknown })[]} issues
 */
export function reviveDates(input, issues) {
  /** @type {Record<string, unknown> | undefined} */
  let result;
  for (const issue of issues.filter(({ expected }) => expected === 'date' || expected === 'Date')) {
    result ??= copyJson(input);
    const keys = keysOf(issue);
    const key = keys.pop() ?? '';
    const parent = keys.reduce((/** @type {any} */ value, step) => value?.[step], result);
    const day = typeof parent?.[key] === 'string' && DATE_TIME.exec(parent[key])?.[1];
    // `Date` would turn 30 February into a day in March.
    if (day && new Date(day).toJSON()?.startsWith(day)) parent[key] = new Date(parent[key]);
  }
  return result;
}
