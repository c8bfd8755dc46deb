// Takes an agent's input to the arguments of a handler: its limits, its real names, its repair and its validation.
/** @import { StandardSchemaV1 } from '@standard-schema/spec' */
/** @import { Reading } from './repair.js' */
/** @import { JsonSchema, SchemaValidator, Validation } from './types.ts' */

import { isDeeperThan } from '../depth.js';
import { messageOf } from '../errors.js';
import { copyJson, isObject, sameJson } from '../json.js';
import { restoreNames } from './names.js';
import { MAX_INPUT_DEPTH, repair } from './repair.js';

/** @typedef {Record<string, unknown>} Input */
/** @typedef {Validation | Promise<Validation>} PendingValidation */

const MAX_INPUT_LENGTH = 1_000_000;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/i;

/**
 * Copies a call's input, and throws if it is too large or too deep. Missing input counts as `{}`.
 * @param {unknown} input
 * @returns {Input}
 */
export function copyInput(input) {
  const args = input ?? {};
  if (typeof args !== 'object' || Array.isArray(args)) throw new Error('The input must be an object.');
  if (isDeeperThan(args, MAX_INPUT_DEPTH)) throw new Error(`The input is more than ${MAX_INPUT_DEPTH} levels deep.`);
  const text = JSON.stringify(args);
  if (text.length > MAX_INPUT_LENGTH) throw new Error(`The input is over ${MAX_INPUT_LENGTH} characters of JSON.`);
  return JSON.parse(text);
}

/** @param {StandardSchemaV1.Issue} issue */
export const keysOf = ({ path = [] }) => [...path].map((step) => String(typeof step === 'object' ? step.key : step));

/** @type {(value: any, path: string[]) => any} */
const valueAt = (value, path) => path.reduce((parent, key) => parent?.[key], value);

/**
 * Goes on at once unless the validation is a promise, because calls keep their order only while it is synchronous.
 * @param {PendingValidation} pending
 * @param {(validation: Validation) => PendingValidation} next
 */
const after = (pending, next) => (pending instanceof Promise ? pending.then(next) : next(pending));

/**
 * @param {Input} input
 * @param {JsonSchema} schema
 * @returns {Reading}
 */
function tryRepair(input, schema) {
  try {
    const reading = repair(input, schema);
    return reading.value === input ? reading : { ...reading, value: copyInput(reading.value) };
  } catch {
    // The schema is malformed, or the repaired input is past the limits. The input is then judged as it was sent.
    return { value: input, fits: false };
  }
}

/**
 * Takes over the repairs that can't wait for a schema's complaint, because a schema that coerces has none: it reads
 * `null` as 0 or as 1970, and "false" as true.
 * @param {any} sent
 * @param {any} repaired
 * @returns {any}
 */
function repairMisreadValues(sent, repaired) {
  if (repaired === false) return false;
  if (sent === repaired || !isObject(sent)) return sent;
  if (Array.isArray(sent)) return sent.map((item, index) => repairMisreadValues(item, repaired[index]));
  const kept = Object.entries(sent).filter(([key]) => Object.hasOwn(repaired, key));
  return Object.fromEntries(kept.map(([key, item]) => [key, repairMisreadValues(item, repaired[key])]));
}

/**
 * Takes over the repairs of the fields that the issues name. A Standard Schema may accept more than its JSON Schema
 * says, as with `z.preprocess`, and what it accepted must stay as it is.
 * @param {Input} input
 * @param {Input} repaired
 * @param {readonly StandardSchemaV1.Issue[]} issues
 */
function repairRefusedValues(input, repaired, issues) {
  const paths = issues.map(keysOf);
  if (paths.some((path) => path.length === 0)) return repaired;
  const result = copyJson(input);
  for (const path of paths) {
    /** @type {any[]} */
    let [into, from] = [result, repaired];
    for (const [index, key] of path.entries()) {
      if (!Object.hasOwn(into, key)) break;
      if (index === path.length - 1 || !isObject(into[key])) into[key] = from[key];
      [into, from] = [into[key], from[key]];
      if (!isObject(into) || into === from) break;
    }
  }
  return result;
}

/**
 * JSON has no dates, so a schema such as `z.date()` is published as a `date-time` string. This returns the paths of the
 * strings for which an issue asks for a `Date`.
 * @param {Input} input
 * @param {readonly (StandardSchemaV1.Issue & { expected?: unknown })[]} issues
 */
function findDates(input, issues) {
  const paths = issues.filter(({ expected }) => expected === 'date' || expected === 'Date').map(keysOf);
  return paths.filter((path) => {
    const text = valueAt(input, path);
    const day = typeof text === 'string' && DATE_TIME.exec(text)?.[1];
    // `Date` would turn 30 February into a day in March.
    return day && new Date(day).toJSON()?.startsWith(day);
  });
}

/**
 * @param {Input} input
 * @param {string[][]} paths
 */
function withDates(input, paths) {
  const result = paths.length > 0 ? copyJson(input) : input;
  for (const path of paths) valueAt(result, path.slice(0, -1))[path.at(-1) ?? ''] = new Date(valueAt(input, path));
  return result;
}

/**
 * The input without each `null` that the schema has left empty in the arguments, instead of making up a value for it.
 * @param {unknown} input
 * @param {any} args
 * @returns {any}
 */
function withoutEmptyFields(input, args) {
  if (!isObject(input) || !isObject(args)) return input;
  if (Array.isArray(input)) return input.map((item, index) => withoutEmptyFields(item, args[index]));
  const isEmpty = (/** @type {string} */ key) => input[key] === null && key in args && (args[key] ?? null) === null;
  const keys = Object.keys(input).filter((key) => !isEmpty(key));
  return Object.fromEntries(keys.map((key) => [key, withoutEmptyFields(input[key], args[key])]));
}

/**
 * A JSON Schema's validator changes nothing and has no side effects, so it can simply be asked twice.
 * @param {Input} input
 * @param {SchemaValidator} validator
 * @param {JsonSchema} schema
 * @param {(validation: Validation, json: Input) => Validation} finish
 */
const validateJson = (input, validator, schema, finish) =>
  after(validator.validate(input), (first) => {
    const json = first.issues ? tryRepair(input, schema).value : input;
    return after(json === input ? first : validator.validate(json), (last) => finish(last, json));
  });

/**
 * A Standard Schema runs the app's defaults and transforms. It runs again only if it refused something that has since
 * been repaired or turned into a date, and the arguments are those of its last run alone.
 * @type {typeof validateJson}
 */
function validateStandard(input, validator, schema, finish) {
  // Most input has nothing that could be misread, and is spared the repair unless the schema refuses it.
  let reading = /null|false/i.test(JSON.stringify(input)) ? tryRepair(input, schema) : undefined;

  /**
   * @param {Input} json
   * @param {string[][]} dates
   * @param {number} retries Two are enough: one for the repairs, and one for dates that were within a repaired text.
   * @returns {PendingValidation}
   */
  function run(json, dates, retries) {
    const given = withDates(json, dates);
    return after(validator.validate(given), (validation) => {
      if (!validation.issues) {
        const path = reading?.refusedNull && tryRepair(withoutEmptyFields(json, validation.value), schema).refusedNull;
        return path
          ? { issues: [{ path, message: 'Expected a value, but received null.' }] }
          : finish(validation, json);
      }
      reading ??= tryRepair(input, schema);
      const next = repairRefusedValues(json, reading.value, validation.issues);
      const newDates = findDates(given, validation.issues);
      const isWorthRetrying = retries > 0 && (newDates.length > 0 || !sameJson(next, json));
      return isWorthRetrying ? run(next, [...dates, ...newDates], retries - 1) : validation;
    });
  }

  return run(reading ? repairMisreadValues(input, reading.value) : input, [], 2);
}

/**
 * Wraps an input validator, so that it takes the portable schema's names, and repairs the slips that models make.
 * @param {SchemaValidator} validator
 * @param {JsonSchema} schema
 * @returns {SchemaValidator}
 */
export function withRepair(validator, schema) {
  return {
    validate(/** @type {Input} */ sent) {
      let input = sent;
      try {
        input = restoreNames(sent, schema);
      } catch (error) {
        return { issues: [{ message: messageOf(error) }] };
      }
      /** @type {(validation: Validation, json: Input) => Validation} */
      const noteRepair = (validation, json) =>
        validation.issues || json === sent ? validation : { value: validation.value, repaired: json };
      return (validator.isJsonOnly ? validateJson : validateStandard)(input, validator, schema, noteRepair);
    },
  };
}
