/** @import { StandardSchemaV1 } from '@standard-schema/spec' */
/** @import { AnyToolSpec, JsonSchema, SchemaValidator, ToolContract, ToolSchema, Validation } from './types.ts' */
import { messageOf, ToolError } from './errors.js';
import { isDeeperThan, sameJson } from './json.js';

export const NO_INPUT = { type: 'object', properties: {} };

const MAX_INPUT_LENGTH = 1_000_000;
const MAX_INPUT_DEPTH = 64;
const MAX_PROBLEMS_SHOWN = 10;

/** @type {SchemaValidator} */
const ACCEPT_ALL = { validate: (value) => ({ value }) };

/**
 * The JSON Schema validator is bigger than the rest of the core, so it is loaded when a call first needs it.
 * @type {typeof import('./json-schema.js') | undefined}
 */
let jsonSchemaModule;

/**
 * @param {JsonSchema | undefined} jsonSchema
 * @param {ToolSchema | undefined} given A Standard Schema does its own validation, with its defaults and refinements.
 * @param {(fault: string) => void} onFault
 * @returns {Promise<SchemaValidator | undefined>}
 */
async function loadValidator(jsonSchema, given, onFault) {
  if (given?.['~standard'] || !jsonSchema) return given?.['~standard'];
  jsonSchemaModule ??= await import('./json-schema.js').catch((cause) => {
    throw new Error(`The page could not load its validator, so the tool did not run. ${messageOf(cause)}`, { cause });
  });
  return jsonSchemaModule.compile(jsonSchema, onFault);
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
  return {
    input: (await loadValidator(inputRules, spec.schema, reportIn('schema'))) ?? ACCEPT_ALL,
    output: outputSchema && (await loadValidator(outputSchema, spec.outputSchema, reportIn('outputSchema'))),
  };
}

/**
 * @param {string} heading
 * @param {readonly StandardSchemaV1.Issue[]} issues
 */
export function describeIssues(heading, issues) {
  const lines = issues.slice(0, MAX_PROBLEMS_SHOWN).map(({ path = [], message }) => {
    const field = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('/');
    return field ? `${field}: ${message}` : message;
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
 * Copies and validates input outside a call, as a prompt for approval has to.
 * @param {unknown} input
 * @param {ToolContract} contract
 * @param {Pick<AnyToolSpec, 'schema' | 'outputSchema'>} [spec]
 * @param {(problem: ToolError) => void} [report]
 */
export async function parseInput(input, contract, spec = {}, report = console.error) {
  const args = copyInput(input);
  const validators = await loadValidators(contract, spec, report);
  return toArguments(contract.name, await validators.input.validate(args));
}
