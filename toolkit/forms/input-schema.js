// The schema under which a form's tool is registered: one made from its controls, or the app's own.
/** @import { StandardSchemaV1 } from '@standard-schema/spec' */
/** @import { StandardSchema, ToolSchema } from '../core/types.ts' */
/** @import { FormTool } from './types.ts' */

import { schemaOf } from '../../shim/schema.js';
import { messageOf } from '../core/errors.js';
import { wordingOf } from './custom-controls.js';
import { reachableParametersOf } from './reachable.js';
import { redact, secretsIn } from './secret-values.js';
import { copyValue, valueAt } from './values.js';

/** @type {WeakMap<Element, string | null>} */
const firstDefaultValues = new WeakMap();

/**
 * A number's schema depends on its `value` attribute, into which React copies whatever is typed. Keeping to the first
 * value means that typing never changes the schema.
 * @param {Element} field
 */
function firstDefaultValue(field) {
  if (!firstDefaultValues.has(field)) firstDefaultValues.set(field, field.getAttribute('value'));
  return firstDefaultValues.get(field);
}

/**
 * Lets the form judge the input. Its JSON Schema would refuse a call that leaves out a required field which is already
 * filled in.
 * @param {HTMLFormElement} form
 * @param {(input: Record<string, unknown>) => unknown} check Throws at a mistake.
 * @returns {StandardSchema}
 */
export function schemaOfControls(form, check) {
  const json = schemaOf(reachableParametersOf(form), { ...wordingOf(form), defaultValueOf: firstDefaultValue });
  return {
    '~standard': {
      version: 1,
      vendor: 'webmcp-lab',
      jsonSchema: { input: () => json, output: () => json },
      validate(value) {
        try {
          check(Object(value));
          return { value };
        } catch (error) {
          return { issues: [{ message: messageOf(error) }] };
        }
      },
    },
  };
}

/**
 * The app's schema, changed to give the input as it was sent. Its defaults would write over fields that the agent left
 * alone, and a form library that has the same schema would apply each transform a second time.
 * @param {ToolSchema} schema
 * @param {FormTool} tool
 * @returns {ToolSchema}
 */
export function schemaOfApp(schema, tool) {
  const standard = schema['~standard'];
  if (!standard?.jsonSchema) return schema;
  /** @type {(input: any, result: StandardSchemaV1.Result<unknown>) => StandardSchemaV1.Result<unknown>} */
  function adapt(input, result) {
    if (!result.issues) return { value: asSent(input, result.value, tool.options.fields?.get()) };
    // Some libraries quote the value that they refuse.
    const secrets = secretsIn(tool.form, [input]);
    return { issues: result.issues.map((issue) => ({ ...issue, message: redact(issue.message, secrets) })) };
  }
  return {
    '~standard': {
      version: 1,
      vendor: standard.vendor,
      jsonSchema: standard.jsonSchema,
      validate(input) {
        const result = standard.validate(input);
        return result instanceof Promise ? result.then((late) => adapt(input, late)) : adapt(input, result);
      },
    },
  };
}

/**
 * A parsed value is used only where it has another type, as a date has, and the form doesn't hold the type that was sent.
 * @param {unknown} input
 * @param {unknown} output
 * @param {unknown} state Its first item shows what type a list holds.
 */
const asSent = (input, output, state) =>
  copyValue(input, (sent, path) => {
    const inFirstItem = path.map((key) => (typeof key === 'number' ? 0 : key));
    const [parsed, held] = [valueAt(output, path), valueAt(state, inFirstItem)];
    const isConverted = parsed !== undefined && typeof parsed !== typeof sent && typeof held !== typeof sent;
    return isConverted && !Array.isArray(sent) ? parsed : sent;
  });
