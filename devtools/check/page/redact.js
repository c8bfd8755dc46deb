// Takes values out of what is printed or saved, and keeps their shape. It runs in the page and in Node.
import { fromText, maskUrlPasswords, replaceValues, TEXT_LIMIT } from '../../meter/describe.js';

const GAP = '…';
const WORD = /[^\s"'`(),;<>[\]{}]+/g;
const URL_IN_TEXT = /(?<=\w):\/\/[^\s"<>]*[^\s"<>.,:)]/g;

/**
 * Whether a word looks like a code, a card's digits, a key or an email address.
 * @param {string} word
 */
export const looksLikeData = (word) =>
  /(\d\D*){4}|\S@\S+\.\w|^[sprw]k[-_]/i.test(word.slice(0, 200)) || (word.length >= 8 && /\d/.test(word));

/**
 * A path names the page, so only a segment that is long enough to be a token is taken out.
 * @param {string} path
 */
export const redactPath = (path) => path.replace(/(?<=^|\/)(?=[\w-]*\d)[\w-]{16,}(?=$|[/?#])/g, GAP);

/**
 * Keeps the path of each URL in a text, and the names in its query and its fragment.
 * @param {string} text
 */
export const redactUrls = (text) =>
  maskUrlPasswords(text).replace(URL_IN_TEXT, (url) => {
    const [, origin = '', path = '', rest = ''] = url.match(/^(:\/\/[^/?#]*)([^?#]*)(.*)/s) ?? [];
    const parameters = rest.replace(/([^?#&=]+)(=[^#&]*)?/g, (_, name, value) => {
      if (value) return `${name}=${GAP}`;
      return name.startsWith('/') ? redactPath(name) : looksLikeData(name) ? GAP : name;
    });
    return origin.replace(/\/\/.*@/, '//') + redactPath(path) + parameters;
  });

/**
 * What is printed or saved of a text that may hold URLs. Passwords are masked even when values are recorded.
 * @param {string} text
 * @param {boolean} recordValues
 */
export const showUrls = (text, recordValues) => (recordValues ? maskUrlPasswords(text) : redactUrls(text));

/**
 * A label or an error's message has to stay readable. So it loses the values that are known, and what looks like data.
 * @param {string} text
 * @param {Iterable<string>} [knownValues]
 */
export const redactProse = (text, knownValues = []) =>
  redactUrls(replaceValues(maskUrlPasswords(text), knownValues, GAP)).replace(WORD, (word) =>
    !/^[\w+.:-]+:\/\//.test(word) && looksLikeData(word) ? GAP : word,
  );

/**
 * Turns `{"seat":"12A","bags":2}` into `{"seat":"<text of 3>","bags":"<number>"}`.
 * @param {string} text An input or a result, as the log has it.
 */
export function shapeOf(text) {
  const value = fromText(text);
  if (text.length > TEXT_LIMIT) return `<text of over ${TEXT_LIMIT}>`;
  if (typeof value === 'string') return text === 'undefined' ? text : `<text of ${value.length}>`;
  return JSON.stringify(value, (_key, part) => {
    if (typeof part !== 'object') return typeof part === 'string' ? `<text of ${part.length}>` : `<${typeof part}>`;
    if (!part || Array.isArray(part)) return part;
    // The keys of a table are values too.
    const keyOf = (/** @type {string} */ key, /** @type {number} */ index) =>
      looksLikeData(key) ? `<key ${index + 1}>` : key;
    return Object.fromEntries(Object.entries(part).map(([key, field], index) => [keyOf(key, index), field]));
  });
}

/**
 * Every text and number in an input.
 * @param {string} text As the log has it.
 */
export function valuesIn(text) {
  /** @type {string[]} */
  const values = [];
  JSON.stringify(fromText(text), (_key, part) => {
    if (typeof part === 'string' || typeof part === 'number') values.push(`${part}`);
    return part;
  });
  return values;
}
