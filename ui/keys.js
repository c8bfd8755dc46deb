/**
 * `Object.keys` for one of our own tables, with the keys' exact type in place of `string`.
 * @template {object} Table
 * @param {Table} table
 * @returns {(keyof Table & string)[]}
 */
export function keysOf(table) {
  const keys = [];
  for (const key in table) keys.push(key);
  return keys;
}
