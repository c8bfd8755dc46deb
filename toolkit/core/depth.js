import { isObject } from './json.js';

/**
 * Whether a value is nested too deeply. `JSON.parse` accepts nesting that would overflow the stack of what follows it.
 * This stands apart from `json.js`, because an app needs it only once a call arrives or a relay is paired.
 * @param {unknown} value
 * @param {number} levels
 * @returns {boolean}
 */
export const isDeeperThan = (value, levels) =>
  isObject(value) && (levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1)));
