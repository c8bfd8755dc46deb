/** The schema of a tool that takes no input. */
export const NO_INPUT = { type: 'object', properties: {} };

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isObject = (value) => typeof value === 'object' && value !== null;

/**
 * An object that isn't an array.
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isRecord = (value) => isObject(value) && !Array.isArray(value);

/**
 * A deep copy that holds only what JSON can carry.
 * @template Value
 * @param {Value} value
 * @returns {Value}
 */
export const copyJson = (value) => JSON.parse(JSON.stringify(value));

/**
 * The value of a JSON text, or undefined if the text isn't JSON.
 * @param {string} text
 * @returns {any}
 */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Deep equality, whatever the order of keys.
 * @param {any} value May hold `undefined`, which counts as absent, as it does in JSON.
 * @param {any} json
 * @returns {boolean}
 */
export function sameJson(value, json) {
  if (value === json) return true;
  if (!isObject(value) || !isObject(json)) return false;
  if (Array.isArray(value)) {
    return Array.isArray(json) && value.length === json.length && value.every((item, i) => sameJson(item, json[i]));
  }
  let unmatched = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const other = json[key];
    if (item !== other && !sameJson(item, other)) return false;
    unmatched--;
  }
  for (const _ in json) unmatched++;
  return unmatched === 0 && !Array.isArray(json);
}
