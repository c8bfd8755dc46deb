import { SECRET_MASK } from '../../common/secret-field.js';

/** The log keeps this many characters of an input, a result or a reason. */
export const TEXT_LIMIT = 4000;

/**
 * Converts any value to text. It never throws, so that watching can't break what is watched.
 * @param {unknown} value
 */
export function toText(value) {
  try {
    if (value instanceof Error) return `${value.name}: ${value.message}`;
    return typeof value === 'object' ? `${JSON.stringify(value)}` : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/**
 * `name:12/a@b` may be a user with a password, or a host with a port. It counts as a host only in a web address, and only
 * if the name is clearly a host's, or the `@` starts a segment or stands in a query, as in `host:3000/@vite/client`.
 */
const HOST_AND_PORT =
  /(?<=(?:http|ws)s?):\/\/(?:(?:localhost|[\w-]+\.[\w.-]+):\d+\/|[\w-]+:\d+(?=\/)[^\s"@]{0,500}(?:\/@|\?\w+=))/;
/** A password may hold any sign, so it ends at the last `@`. */
const PASSWORD = /[^\s"]{1,500}@/;
/** What can't be a port is a password, even with a space or a quote in it, unless that quote ends a text. */
const PASSWORD_WITH_A_GAP = /(?!\d+\b)(?:[^\n"@]|"(?![\s,:}\]])){1,200}@(?:[^\s"]{0,500}@)?/;
const PASSWORD_IN_URL = new RegExp(
  String.raw`(?!${HOST_AND_PORT.source})(://[^\s"/:[]{0,200}:)(?:${PASSWORD.source}|${PASSWORD_WITH_A_GAP.source})`,
  'g',
);
const PASSWORD_PARAMETER = /([?&;](?:password|passwd|pwd)=)[^\s"&;\\]+/gi;

/** A URL's own signs, as they are written in another URL's parameter, however deeply that is nested. */
const ENCODED_SIGN = /%(?:25)*(2[6f]|3[abdf]|40|5b)/gi;

/** @param {string} text */
const maskPlainPasswords = (text) =>
  text.replace(PASSWORD_IN_URL, `$1${SECRET_MASK}@`).replace(PASSWORD_PARAMETER, `$1${SECRET_MASK}`);

/**
 * Masks a percent-encoded URL whole if it holds a password, since decoding loses where that ends.
 * @param {string} word
 */
function maskEncodedUrl(word) {
  const decoded = word.replace(ENCODED_SIGN, (_, hex) => decodeURIComponent(`%${hex}`));
  return maskPlainPasswords(decoded) === decoded ? word : SECRET_MASK;
}

/**
 * Masks the password in each URL of a text, whatever its scheme: `postgres://admin:PASSWORD@db`.
 * @param {string} text
 */
export function maskUrlPasswords(text) {
  const masked = maskPlainPasswords(text);
  return masked.includes('%') ? masked.replace(/[^\s"\\&=]+/g, maskEncodedUrl) : masked;
}

/** @param {unknown} value */
export function describe(value) {
  const text = maskUrlPasswords(toText(value));
  return text.length > TEXT_LIMIT ? `${text.slice(0, TEXT_LIMIT)}…` : text;
}

/**
 * Reverses `toText` where it can. It parses JSON, and returns any other text unchanged.
 * @param {string} text
 * @returns {any}
 */
export function fromText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A shorter value would too often match unrelated text. */
const SHORTEST_VALUE = 3;

/**
 * Replaces each of `values` wherever it stands in a text, except inside a longer word or number.
 * @param {string} text
 * @param {Iterable<string>} values
 * @param {string} replacement
 */
export function replaceValues(text, values, replacement) {
  const found = [...values].filter((value) => value.length >= SHORTEST_VALUE && text.includes(value));
  if (found.length === 0) return text;
  const patterns = found.sort((a, b) => b.length - a.length).map((value) => value.replace(/[^\w\s]/g, '\\$&'));
  return text.replace(new RegExp(`(?<![a-zA-Z\\d])(?:${patterns.join('|')})(?![a-zA-Z\\d])`, 'g'), replacement);
}
