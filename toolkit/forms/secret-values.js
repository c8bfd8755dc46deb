// Keeps a form's secret and hidden values out of prompts and errors.
/** @import { Field } from '../../shim/dom.js' */
/** @import { JsonSchema } from '../core/types.ts' */
/** @import { Values } from './types.ts' */
/** @import { Path } from './values.js' */

import { namesSecret } from '../../common/mask-secrets.js';
import { isSecretField, SECRET_MASK } from '../../common/secret-field.js';
import { fieldsOf, isBox, isEnabled } from '../../shim/dom.js';
import { partsOf } from '../core/schema/parts.js';
import { widgetOf } from './custom-controls.js';
import { copyValue, isWithin } from './values.js';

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
 * @param {HTMLFormElement | undefined} form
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
 * Whether a person never sees this input, and it stands for no control that they do see.
 * @param {Field} field
 */
export const isHiddenField = (field) =>
  field.type === 'hidden' || (Boolean(field.hidden) && field.type !== 'file' && !isBox(field) && !widgetOf(field));

/** @param {HTMLFormElement | undefined} form */
export function hiddenFieldsOf(form) {
  const fields = fieldsOf(form);
  // Some frameworks put a hidden input before a checkbox of the same name.
  const shownNames = new Set(fields.filter((field) => !isHiddenField(field)).map(({ name }) => name));
  return fields.filter((field) => isHiddenField(field) && !(field.name && shownNames.has(field.name)));
}

/**
 * Returns a test of whether a path leads to one of these fields, or into one.
 * @param {string[]} names
 * @returns {(path: Path) => boolean}
 */
function createPathTest(names) {
  const fields = new Set(names.map((name) => stepsOf(name).join('.')));
  return (path) => isWithin(stepsOf(path.join('.')).join('.'), fields);
}

/**
 * Returns a copy of the values without those of hidden inputs, unless the agent has sent them.
 * @param {HTMLFormElement | undefined} form
 * @param {Record<string, unknown>} values
 * @param {Values} sent
 * @returns {Record<string, unknown>}
 */
export function omitHidden(form, values, sent) {
  const isHidden = createPathTest(hiddenFieldsOf(form).map(({ name }) => name));
  const isSent = createPathTest([...sent.keys()]);
  return copyValue(values, (value, path) => (isHidden(path) && !isSent(path) ? undefined : value));
}

/**
 * Returns a copy of the values in which the secret ones are masked. Without a form, only its name makes a value secret.
 * @param {HTMLFormElement | undefined} form
 * @param {Record<string, unknown>} values
 * @param {(secret: string) => void} [onSecret]
 * @returns {Record<string, unknown>}
 */
export function maskFormSecrets(form, values, onSecret) {
  const secretFields = fieldsOf(form).filter(isSecretField);
  const isInSecretField = createPathTest(secretFields.map(({ name, id }) => name || id));
  return copyValue(values, (value, path) => {
    const isSecret =
      isInSecretField(path) || path.some((key, index) => namesSecret(`${key}`, `${path[index - 1] ?? ''}`));
    if (!isSecret || !value || value === true || Array.isArray(value)) return value;
    onSecret?.(String(value));
    return SECRET_MASK;
  });
}

/**
 * Whether prompts and errors mask this control's value. It may still be offered.
 * @param {Field} field
 */
export const holdsSecret = (field) =>
  isSecretField(field) || (!isBox(field) && namesSecret(field.name || field.id, ''));

/**
 * The secrets among these values and in the form's controls.
 * @param {HTMLFormElement | undefined} form
 * @param {Record<string, unknown>[]} records
 */
export function secretsIn(form, records) {
  const fields = fieldsOf(form).filter(holdsSecret);
  const secrets = new Set(fields.flatMap(({ value }) => value || []));
  for (const record of records) maskFormSecrets(form, record, (secret) => secrets.add(secret));
  return [...secrets];
}

/**
 * Masks the secrets wherever they occur in a text.
 * @param {string} text
 * @param {string[]} secrets
 */
export function redact(text, secrets) {
  const spellings = secrets.flatMap((secret) => [
    secret,
    // A page shows several lines as one, and a request ends each with CRLF.
    secret.replace(/\s+/g, ' ').trim() || secret,
    secret.replace(/\r?\n/g, '\r\n'),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    `${new URLSearchParams({ '': secret })}`.slice(1),
  ]);
  // One or two characters occur in any sentence, so they are masked only where they are quoted.
  const sought = spellings.map((secret) => (secret.length < 3 ? `"${secret}"` : secret));
  sought.sort((a, b) => b.length - a.length);
  return sought.reduce((result, secret) => result.replaceAll(secret, SECRET_MASK), text);
}
