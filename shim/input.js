// Reads a form as a tool's input, which is the reverse of filling it in.
import { SECRET_MASK, secretNamesOf } from '../common/secret-field.js';
import { fieldsOf, isEnabled, valuesOf } from './dom.js';
import { trim } from './parameters.js';

/**
 * The input that would fill the form in as it is now, with its secrets masked. `FormData` isn't used, because it would
 * fire an event at the app.
 * @param {HTMLFormElement} form
 * @param {Record<string, Record<string, any>>} parameters The `properties` of the tool's schema.
 */
export function inputOf(form, parameters) {
  const fields = fieldsOf(form).filter(isEnabled);
  const secretNames = secretNamesOf(form);
  const entries = Object.entries(parameters).map(([name, schema]) => {
    const values = fields.filter((field) => trim(field.name) === name).flatMap(valuesOf);
    return [name, secretNames.has(name) && values.some(Boolean) ? SECRET_MASK : toArgument(values, schema)];
  });
  return Object.fromEntries(entries);
}

/**
 * Gives a parameter's values the type that its schema asks for. It is undefined if an agent couldn't have sent them.
 * @param {string[]} values
 * @param {Record<string, any>} schema
 */
function toArgument(values, schema) {
  const [value] = values;
  if (schema.type === 'array') return values;
  if (schema.type === 'boolean') return value !== undefined;
  if (schema.type === 'number' || schema.type === 'integer') return value ? Number(value) : undefined;
  if (schema.enum) return schema.enum.includes(value) ? value : undefined;
  return value === '' && (schema.format || schema.pattern) ? undefined : value;
}
