// JSON Schema reads a `pattern` as a regular expression with the `u` flag. That flag refuses spellings which people use
// every day, such as `\-` or `[\w-.]`, so this respells them.

/** A character class, an escape, a quantifier such as `{2,3}`, or a bracket that stands alone. */
const TOKEN = /\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|[{}\]]/gsu;
/** Within a character class: a set such as `\w` with the hyphens beside it, or any other escape. */
const CLASS_TOKEN = /(-?)(\\[dswDSW]|\\[pP]\{[^}]*\})(-?)|\\./gsu;

/** @param {string} pattern */
export function isUnicodePattern(pattern) {
  try {
    return Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

/**
 * An escaped sign such as `\-` becomes its code point. An escaped letter or digit has a meaning, and stays.
 * @param {string} token
 */
const respellEscape = (token) => (/^\\[a-z\d]/i.test(token) ? token : `\\u{${token.codePointAt(1)?.toString(16)}}`);

/** @param {string} token */
function respell(token) {
  if (token.length === 1) return `\\${token}`;
  if (token.startsWith('\\')) return respellEscape(token);
  return token.replace(CLASS_TOKEN, (match, before, set, after) =>
    set ? `${before && '\\-'}${set}${after && '\\-'}` : respellEscape(match),
  );
}

/**
 * The same pattern, spelled so that the `u` flag accepts it. A pattern that is wrong in any spelling is left as it is.
 * @param {string} pattern
 */
export function toUnicodePattern(pattern) {
  return [pattern, pattern.replace(TOKEN, respell)].find(isUnicodePattern) ?? pattern;
}
