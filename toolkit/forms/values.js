// Compares and copies a form's values.
/** @import { Values } from './types.ts' */
import { sanitize } from '../../shim/fill.js';

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isPlainObject = (value) =>
  typeof value === 'object' && value !== null && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value);

/**
 * @param {unknown} value
 * @returns {boolean}
 */
export function isBlank(value) {
  if (isPlainObject(value)) return Object.values(value).every(isBlank);
  return Array.isArray(value) ? value.length === 0 : !value && value !== 0;
}

/**
 * Form libraries change their lists and objects in place, so a value that is kept has to be a copy.
 * @param {any} value
 * @param {(value: unknown, path: Path) => unknown} [replace] Gets all but objects, and returns undefined to drop one.
 * @param {Path} [path]
 * @returns {any}
 */
export function copyValue(value, replace = (kept) => kept, path = []) {
  if (isPlainObject(value)) {
    const entries = Object.entries(value).map(([key, item]) => [key, copyValue(item, replace, [...path, key])]);
    return Object.fromEntries(entries.filter(([key, copy]) => copy !== undefined || value[key] === undefined));
  }
  const kept = replace(value, path);
  return Array.isArray(kept) ? kept.map((item, index) => copyValue(item, replace, [...path, index])) : kept;
}

/** @typedef {(string | number)[]} Path */

/**
 * @param {unknown} record
 * @param {Path} path
 */
export const valueAt = (record, path) =>
  path.reduce((/** @type {any} */ value, key) => (Object.hasOwn(Object(value), key) ? value[key] : undefined), record);

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {(a: unknown, b: unknown) => boolean} [areAlike] Compares what is neither a list, an object nor a date.
 * @returns {boolean}
 */
export function sameValue(a, b, areAlike = Object.is) {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index], areAlike));
  }
  if (isPlainObject(a) && isPlainObject(b)) {
    return Object.keys({ ...a, ...b }).every((key) => sameValue(a[key], b[key], areAlike));
  }
  return a instanceof Date && b instanceof Date ? Object.is(a.getTime(), b.getTime()) : areAlike(a, b);
}

/**
 * Whether a form's state holds exactly the value that it was given. Form libraries keep `5` as `"5"` and nothing as
 * `""`, which a control shows alike.
 * @param {unknown} asked
 * @param {unknown} held
 */
export const holdsValue = (asked, held) => sameValue(asked, held, (a, b) => asShown(a) === asShown(b));

/** @param {unknown} value */
const asShown = (value) => (typeof value === 'number' ? String(value) : (value ?? ''));

/**
 * A form library gives a field that has no default an empty value of its type, such as `false` for a checkbox.
 * @param {unknown} value
 * @param {unknown} defaultValue
 */
export const isDefault = (value, defaultValue) =>
  sameValue(value, defaultValue, (a, b) => holdsValue(a, b) || (b === undefined && isBlank(a)));

const DATE_TYPES = ['date', 'time', 'datetime-local', 'month', 'week'];

/**
 * Whether two texts are one value in this control. They must be equal, unless the control's type has several spellings
 * for a value, as `1.50` and `1.5` are in a number field.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {string} a
 * @param {string} b
 */
export function isSameText(control, a, b) {
  if (a === b) return true;
  if (control.type === 'textarea' || control.type === 'color') return sanitize(control, a) === sanitize(control, b);
  const isNumber = control.type === 'number' || control.type === 'range';
  if (!isNumber && !DATE_TYPES.includes(control.type)) return false;
  // Long numbers that differ can be rounded to one float, so their digits are compared too.
  return numberIn(control, a) === numberIn(control, b) && (!isNumber || significantDigits(a) === significantDigits(b));
}

/**
 * The number or the moment that the text stands for in a control of this type, or NaN.
 * @param {{ type: string, ownerDocument: Document }} control
 * @param {string} text
 */
function numberIn({ type, ownerDocument }, text) {
  const input = ownerDocument.createElement('input');
  // A slider would move the number into its range.
  input.type = type === 'range' ? 'number' : type;
  input.value = text;
  return input.valueAsNumber;
}

/** @param {string} number */
const significantDigits = (number) => number.replace(/\.|e.*/gi, '').match(/[1-9](.*[1-9])?/)?.[0];

/**
 * The fields that hold something else now. One that has come or gone counts only if it holds a value.
 * @param {Values} before
 * @param {Values} now
 */
export function differences(before, now) {
  return [...new Set([...before.keys(), ...now.keys()])].filter((name) => {
    const [a, b] = [before.get(name), now.get(name)];
    return before.has(name) && now.has(name) ? !sameValue(a, b) : !isBlank(a ?? b);
  });
}

/**
 * Whether the values hold this field, or an object that it is part of.
 * @param {string} name
 * @param {Values | Set<string>} values
 */
export const isWithin = (name, values) =>
  name.split('.').some((_, end, path) => values.has(path.slice(0, end + 1).join('.')));
