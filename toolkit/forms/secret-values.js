// Keeps a form's secret values out of prompts and errors.
/** @import { Field } from '../../shim/dom.js' */
/** @import { JsonSchema } from '../core/types.ts' */

import { isSecretField, isSecretName, SECRET_MASK, secretNamesOf } from '../../common/secret-field.js';
import { fieldsOf, isEnabled } from '../../shim/dom.js';
import { partsOf } from '../core/schema/parts.js';
import { isPlainObject } from './values.js';

/**
 * `cards[0].number` and `cards.0.number` are the same field.
 * @param {string} name
 */
export const stepsOf = (name) => name.split(/[.[\]]+/).filter(Boolean);

/**
 * Returns a test of whether the app's own schema lists a field.
 * @param {JsonSchema | undefined} schema
 * @returns {(field: Field) => boolean}
 */
export function createListedTest(schema) {
  const keys = new Set(schema && partsOf(schema).flatMap(({ properties }) => Object.keys(properties ?? {})));
  return ({ name, id }) => keys.has(name) || stepsOf(name || id).every((step) => keys.has(step) || /^\d+$/.test(step));
}

/**
 * @param {HTMLFormElement} form
 * @param {JsonSchema | undefined} schema
 */
export function hasUnofferedSecret(form, schema) {
  const isListed = createListedTest(schema);
  return fieldsOf(form).some(
    (field) =>
      isSecretField(field) &&
      field.type !== 'hidden' &&
      isEnabled(field) &&
      !((field.name || field.id) && isListed(field)),
  );
}

/**
 * Returns a copy of the values in which the secret ones are masked.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} values
 * @param {(secret: string) => void} [onSecret]
 */
export function maskSecrets(form, values, onSecret) {
  const unnamedIds = fieldsOf(form).flatMap((field) => (!field.name && isSecretField(field) ? field.id : []));
  const secretNames = new Set([...secretNamesOf(form), ...unnamedIds].map((name) => stepsOf(name).join('.')));
  /**
   * @param {unknown} value
   * @param {string} path
   * @param {boolean} isSecret
   * @returns {unknown}
   */
  function mask(value, path, isSecret) {
    /** @type {(item: unknown, key: string | number) => unknown} */
    const maskItem = (item, key) => {
      const name = stepsOf(`${path}.${key}`).join('.');
      return mask(item, name, isSecret || secretNames.has(name) || isSecretName(String(key)));
    };
    if (Array.isArray(value)) return value.map(maskItem);
    if (isPlainObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskItem(item, key)]));
    if (!isSecret || !value || value === true) return value;
    onSecret?.(String(value));
    return SECRET_MASK;
  }
  return /** @type {Record<string, unknown>} */ (mask(values, '', false));
}

/**
 * Returns a function that masks, in any text, the secrets among these values and in the form's controls.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>[]} records
 * @returns {(text: string) => string}
 */
export function createRedactor(form, records) {
  const secrets = new Set(fieldsOf(form).flatMap((field) => (isSecretField(field) && field.value) || []));
  for (const record of records) maskSecrets(form, record, (secret) => secrets.add(secret));
  const spellings = [...secrets].flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret]);
  // One or two characters occur in any sentence, so they are masked only where they are quoted.
  const sought = spellings.map((secret) => (secret.length < 3 ? `"${secret}"` : secret));
  sought.sort((a, b) => b.length - a.length);
  return (text) => sought.reduce((result, secret) => result.replaceAll(secret, SECRET_MASK), text);
}
