/**
 * Reads a field of a value that came from the pasted code, and so may be of any type.
 * @param {unknown} value
 * @param {string} name
 * @returns {unknown}
 */
export const fieldOf = (value, name) =>
  typeof value === 'function' || (typeof value === 'object' && value !== null) ? Reflect.get(value, name) : undefined;
