/** @import { StandardSchemaV1 } from '@standard-schema/spec' */
/** @import { JsonSchema, SchemaValidator, ToolSchema, Validation } from '../schema/types.ts' */
/** @import { AnyToolSpec, ToolContract } from '../types.ts' */
import { messageOf, ToolError } from '../errors.js';
import { isDeeperThan, NO_INPUT, sameJson } from '../json.js';
import { compile } from '../schema/json-schema.js';
import { restoreNames } from '../schema/names.js';
import { keysOf, MAX_INPUT_DEPTH, repair, reviveDates } from '../schema/repair.js';

const MAX_INPUT_LENGTH = 1_000_000;
const MAX_PROBLEMS_SHOWN = 10;

/** @type {SchemaValidator} */
const ACCEPT_ALL = { validate: (value) => ({ value }) };

/**
 * @param {JsonSchema | undefined} jsonSchema
 * @param {ToolSchema | undefined} given A Standard Schema does its own validation, with its defaults and refinements.
 * @param {(fault: string) => void} onFault
 * @returns {SchemaValidator | Promise<SchemaValidator> | undefined}
 */
const loadValidator = (jsonSchema, given, onFault) =>
  given?.['~standard'] ?? (jsonSchema && compile(jsonSchema, onFault));

/**
 * Goes on at once unless the validation is a promise, because calls keep their order only while it is synchronous.
 * @param {Validation | Promise<Validation>} pending
 * @param {(validation: Validation) => Validation | Promise<Validation>} next
 */
const after = (pending, next) => (pending instanceof Promise ? pending.then(next) : next(pending));

/**
 * Wraps an input validator, so that it takes the portable schema's names, and repairs input that fails as it was sent.
 * @param {SchemaValidator} validator
 * @param {JsonSchema} schema
 * @returns {SchemaValidator}
 */
function withRepair(validator, schema) {
  /**
   * @param {Record<string, unknown>} input
   * @param {Validation} first
   */
  function tryRepaired(input, first) {
    let repaired = input;
    try {
      repaired = copyInput(repair(input, schema, validator.isJsonOnly ? undefined : first.issues));
    } catch {
      // The schema is malformed, or the repaired input is past the limits. The first verdict stands.
    }
    return after(sameJson(repaired, input) ? first : validator.validate(repaired), (second) => {
      const withDates = second.issues && reviveDates(repaired, second.issues);
      return after(withDates ? validator.validate(withDates) : second, (last) => noteRepair(last, repaired));
    });
  }

  /** @type {(validation: Validation, repaired: Record<string, unknown>) => Validation} */
  const noteRepair = (validation, repaired) => (validation.issues ? validation : { value: validation.value, repaired });

  return {
    validate(/** @type {Record<string, unknown>} */ sent) {
      let input = sent;
      try {
        input = restoreNames(sent, schema);
      } catch (error) {
        return { issues: [{ message: messageOf(error) }] };
      }
      return after(validator.validate(input), (first) => {
        if (first.issues) return tryRepaired(input, first);
        return input === sent ? first : noteRepair(first, input);
      });
    },
  };
}

/**
 * The validators of a tool's input and result. Both are loaded first, so that no load can fail after a handler has run.
 * @param {ToolContract} contract
 * @param {Pick<AnyToolSpec, 'schema' | 'outputSchema'>} spec
 * @param {(problem: ToolError) => void} report Hears once of each schema that can't work.
 */
export async function loadValidators({ name, inputSchema, outputSchema }, spec, report) {
  /**
   * @param {string} field
   * @returns {(fault: string) => void}
   */
  const reportIn = (field) => (fault) =>
    report(new ToolError('invalid-spec', name, `The ${field} of "${name}" is faulty: ${fault}`));
  const inputRules = sameJson(inputSchema, NO_INPUT) ? undefined : inputSchema;
  const input = await loadValidator(inputRules, spec.schema, reportIn('schema'));
  return {
    input: input ? withRepair(input, inputSchema ?? NO_INPUT) : ACCEPT_ALL,
    output: outputSchema && (await loadValidator(outputSchema, spec.outputSchema, reportIn('outputSchema'))),
  };
}

/**
 * @param {string} heading
 * @param {readonly StandardSchemaV1.Issue[]} issues
 */
export function describeIssues(heading, issues) {
  const lines = issues.slice(0, MAX_PROBLEMS_SHOWN).map((issue) => {
    const field = keysOf(issue).join('/');
    return field ? `${field}: ${issue.message}` : issue.message;
  });
  return new Error([heading, ...lines].join('\n'));
}

/**
 * Copies a call's input, and throws if it is too large or too deep. Missing input counts as `{}`.
 * @param {unknown} input
 * @returns {Record<string, unknown>}
 */
export function copyInput(input) {
  const args = input ?? {};
  if (typeof args !== 'object' || Array.isArray(args)) throw new Error('The input must be an object.');
  if (isDeeperThan(args, MAX_INPUT_DEPTH)) throw new Error(`The input is more than ${MAX_INPUT_DEPTH} levels deep.`);
  const text = JSON.stringify(args);
  if (text.length > MAX_INPUT_LENGTH) throw new Error(`The input is over ${MAX_INPUT_LENGTH} characters of JSON.`);
  return JSON.parse(text);
}

/**
 * The arguments for a handler. Throws, naming the fields, if the input broke the schema.
 * @param {string} name
 * @param {Validation} validation
 */
export function toArguments(name, validation) {
  if (!validation.issues) return validation.value;
  const { issues, schemaFault } = validation;
  if (!schemaFault) throw describeIssues(`Invalid input for "${name}".`, issues);
  throw new Error(`"${name}" did not run, because of a bug in the page. Its schema is faulty: ${schemaFault}`);
}

/**
 * Repairs and validates input outside a call, as a prompt for approval has to. Throws if it is invalid.
 * `json` is what the person is shown, and what the call must then be made with. `args` is what a handler would get.
 * @param {unknown} input
 * @param {ToolContract} contract
 * @param {Pick<AnyToolSpec, 'schema' | 'outputSchema'>} [spec]
 * @param {(problem: ToolError) => void} [report]
 */
export async function readInput(input, contract, spec = {}, report = console.error) {
  const sent = copyInput(input);
  const validators = await loadValidators(contract, spec, report);
  const validation = await validators.input.validate(copyInput(sent));
  const args = toArguments(contract.name, validation);
  return { json: copyInput((!validation.issues && validation.repaired) || sent), args };
}
