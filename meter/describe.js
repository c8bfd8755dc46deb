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

/** @param {unknown} value */
export function describe(value) {
  const text = toText(value);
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

/**
 * Splits an answer into its smallest parts, each under its path: the words of a text, and the values in JSON. A text
 * that holds JSON, as in a result's `content`, is opened too.
 * @param {string} text
 */
export function partsOf(text) {
  /** @type {Map<string, string>} */
  const parts = new Map();
  /** @type {[string, unknown][]} */
  const pending = [['', text]];
  for (const [path, raw] of pending) {
    const value = typeof raw === 'string' ? fromText(raw) : raw;
    if (typeof value === 'object' && value !== null) {
      parts.set(path, Array.isArray(value) ? '[]' : '{}');
      for (const [key, field] of Object.entries(value)) pending.push([`${path}/${key}`, field]);
    } else for (const [index, word] of String(value).split(/\s+/).entries()) parts.set(`${path} ${index}`, word);
  }
  return parts;
}

/** A shorter value would be found in too many innocent places. */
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
