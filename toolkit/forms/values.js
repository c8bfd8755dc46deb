// Compares and copies a form's values.
/** @import { Values } from './types.ts' */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isPlainObject = (value) =>
  typeof value === 'object' && value !== null && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value);

/** @param {unknown} value */
export const isBlank = (value) => (Array.isArray(value) ? value.length === 0 : !value && value !== 0);

/**
 * Form libraries change their lists and objects in place, so a value that is kept has to be a copy.
 * @param {unknown} value
 * @returns {unknown}
 */
export function copyValue(value) {
  if (Array.isArray(value)) return value.map(copyValue);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyValue(item)]));
}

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
 * Whether a field holds the value that it was given, however the page has formatted it.
 * @param {unknown} asked
 * @param {unknown} held
 */
export const keepsValue = (asked, held) =>
  sameValue(asked, held, (a, b) => {
    const areTexts = [a, b].every((value) => typeof value === 'string' || typeof value === 'number');
    return Object.is(a, b) || (areTexts ? keepsText(String(a), String(b)) : (a ?? '') === (b ?? ''));
  });

/**
 * @param {string} asked
 * @param {string} held
 */
function keepsText(asked, held) {
  if (asked === held) return true;
  const [askedAmount, heldAmount] = [amountOf(asked, 'en'), amountOf(held, pageLanguage())];
  // The zeros at the start of a postcode or an account number are part of it.
  if (askedAmount && heldAmount) return askedAmount === heldAmount && (!/^0\d/.test(asked) || /^0\d/.test(held));

  const [askedParts, heldParts] = [partsOf(asked, askedAmount), partsOf(held, heldAmount)];
  if (askedParts.join('') !== heldParts.join('')) return false;
  // A mask may split digits or join them. One that does both has misread them, as in 2027-01-05 and 20/27/0105.
  const [a, b] = [boundsOf(askedParts), boundsOf(heldParts)];
  return /\p{L}/u.test(asked) || [...a].every((bound) => b.has(bound)) || [...b].every((bound) => a.has(bound));
}

function pageLanguage() {
  try {
    return new Intl.Locale(document.documentElement.lang).baseName;
  } catch {
    return 'en';
  }
}

const UNITS = /^[A-Z]{3}\s|\s[A-Z]{3}$|[A-Z]{0,2}\p{Sc}|%/gu;
const AMOUNTS = {
  '.': /^([-+]?)\s*(\d*|[1-9]\d{0,2}(?:[,\s'’]\d{2,3})*[,\s'’]\d{3})(?:\.(\d*))?$/,
  ',': /^([-+]?)\s*(\d*|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,(\d*))?$/,
};

/**
 * Reads `$1,234.50` or `1.234,5 €` as `1234.5`. The result is text, so that no digit of a long number is rounded away.
 * @param {string} text
 * @param {string} language Decides whether `1,234` has decimals.
 */
function amountOf(text, language) {
  if (text.length > 100 || !/\d/.test(text)) return;
  const bare = text.replace(UNITS, '').replace('−', '-').trim();
  const [withPoint, withComma] = [AMOUNTS['.'].exec(bare), AMOUNTS[','].exec(bare)];
  const prefersComma = withPoint && withComma && /[.,]/.test(bare) && (0.5).toLocaleString(language).includes(',');
  const match = prefersComma ? withComma : (withPoint ?? withComma);
  if (!match) return;
  const [, sign, whole = '', decimals = ''] = match;
  const digits = `${whole.replace(/\D/g, '').replace(/^0+/, '') || 0}.${decimals}`.replace(/\.?0*$/, '');
  return sign === '-' ? `-${digits}` : digits;
}

/**
 * Splits a text at what a mask adds: spaces, brackets, slashes, dashes other than a minus sign, and the dots and colons
 * between the digits of a code.
 * @param {string} text
 * @param {string | undefined} amount
 */
function partsOf(text, amount) {
  const isCode = !amount && /^[\d\s()/.:+-]*$/.test(text);
  const parts = text.toLowerCase().split(isCode ? /[\s()/.:+]|(?!^)-/ : /[\s()/]|(?!^)-|^\+(?=\d)/);
  return parts.filter(Boolean);
}

/** @param {string[]} parts */
function boundsOf(parts) {
  let length = 0;
  return new Set(parts.map((part) => (length += part.length)));
}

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
