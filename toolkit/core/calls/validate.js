/** @import { StandardSchemaV1 } from '@standard-schema/spec' */
/** @import { JsonSchema, SchemaValidator, ToolSchema, Validation } from '../schema/types.ts' */
/** @import { AnyToolSpec, ToolContract } from '../types.ts' */
import { ToolError } from '../errors.js';
import { NO_INPUT, sameJson } from '../json.js';
import { copyInput, keysOf, withRepair } from '../schema/input.js';
import { compile } from '../schema/json-schema.js';
import { loadValidator } from './downloads.js';

const MAX_PROBLEMS_SHOWN = 10;

/** @type {SchemaValidator} */
const ACCEPT_ALL = { validate: (value) => ({ value }) };

/**
 * @param {JsonSchema | undefined} jsonSchema
 * @param {ToolSchema | undefined} given A Standard Schema does its own validation, with its defaults and refinements.
 * @param {(fault: string) => void} onFault
 * @returns {SchemaValidator | undefined}
 */
const toValidator = (jsonSchema, given, onFault) =>
  given?.['~standard'] ?? (jsonSchema && compile(jsonSchema, onFault));

/**
 * The validators of a tool's input and result. Wait for `loadValidator` first.
 * @param {ToolContract} contract
 * @param {Pick<AnyToolSpec, 'schema' | 'outputSchema'>} spec
 * @param {(problem: ToolError) => void} report Hears once of each schema that can't work.
 */
export function validatorsOf({ name, inputSchema, outputSchema }, spec, report) {
  /**
   * @param {string} field
   * @returns {(fault: string) => void}
   */
  const reportIn = (field) => (fault) =>
    report(new ToolError('invalid-spec', name, `The ${field} of "${name}" is faulty: ${fault}`));
  const inputRules = sameJson(inputSchema, NO_INPUT) ? undefined : inputSchema;
  const input = toValidator(inputRules, spec.schema, reportIn('schema'));
  return {
    input: input ? withRepair(input, inputSchema ?? NO_INPUT) : ACCEPT_ALL,
    output: outputSchema && toValidator(outputSchema, spec.outputSchema, reportIn('outputSchema')),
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
  await loadValidator(contract, spec);
  const validation = await validatorsOf(contract, spec, report).input.validate(copyInput(sent));
  const args = toArguments(contract.name, validation);
  return { json: copyInput((!validation.issues && validation.repaired) || sent), args };
}
