// Describes a captured value in a few words. Only this description leaves the page, never the value.
/** @import { Difference } from './verdicts.ts' */
import { isSecretField, isSecretName } from '../../../common/secret-field.js';
import { maskUrlPasswords } from '../../meter/describe.js';
import { entriesOf, isReference, propertyOf, unwrap } from './values.js';

const SHOWN_LENGTH = 60;
/** A number this long may be a code or a card's number, so it is treated as text. */
const LONG_NUMBER = /\d{6}/;

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

/**
 * @param {unknown} given
 * @param {boolean} recordValues
 */
function shapeOf(given, recordValues) {
  const value = unwrap(given);
  if (typeof value === 'function') return 'a function';
  if (isReference(value)) {
    const entries = entriesOf(value);
    const isList = Array.isArray(value) || propertyOf(value, 'size')?.isInherited;
    return entries && isList ? counted(entries.size, 'entry', 'entries') : 'an object';
  }
  if (typeof value === 'symbol') return 'a symbol';
  const text = recordValues ? maskUrlPasswords(String(value)) : String(value);
  if (typeof value !== 'string')
    return recordValues || !LONG_NUMBER.test(text.replace(/\..*/, '')) ? text : 'a long number';
  if (!recordValues && text) return `a text of ${counted(text.length, 'character', 'characters')}`;
  return JSON.stringify(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
}

/**
 * All that secret fields have held. A handler may have captured a password when it was half typed.
 * @type {Set<string>}
 */
const secrets = new Set();

/** @param {Element} control */
function noteSecret(control) {
  const { value } = /** @type {HTMLInputElement} */ (control);
  if (value && isSecretField(control)) secrets.add(value).add(value.replace(/[ -]/g, ''));
}

/** @param {unknown} value */
function isSecret(value) {
  if (typeof value !== 'string' && typeof value !== 'number') return false;
  return secrets.has(`${value}`) || [...secrets].some((secret) => secret.length > 3 && `${value}`.includes(secret));
}

/** @param {typeof globalThis} realm */
export function followSecrets(realm) {
  /** @param {Event} event */
  function noteInput(event) {
    const [target] = event.composedPath();
    if (target instanceof realm.Element) noteSecret(target);
  }
  realm.addEventListener('input', noteInput, true);
}

/**
 * @param {boolean} recordValues
 * @returns {(variable: string, old: unknown, latest: unknown) => Difference}
 */
export function createShow(recordValues) {
  for (const control of document.querySelectorAll('input')) noteSecret(control);
  return (variable, old, latest) => {
    const isHidden = isSecretName(variable) || isSecret(old) || isSecret(latest);
    const show = (/** @type {unknown} */ value) => (isHidden ? 'a secret' : shapeOf(value, recordValues));
    return { variable, value: show(old), latestValue: show(latest) };
  };
}
