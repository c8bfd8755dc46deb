// Gives an agent's input the real names of the properties that the portable schema renamed.
/** @import { JsonSchema } from './types.ts' */
import { isObject, isRecord } from '../json.js';
import { aliasesOf, withChecksum } from './aliases.js';
import { schemasAt, withBranches } from './branches.js';

/** Finds the checksum at the end of an alias, whether that stands alone or is a key in JSON text. */
const CHECKSUM = /__[\da-f]{8}($|":)/;

/**
 * For each schema, the real name behind each alias.
 * @type {WeakMap<JsonSchema, Map<string, string>>}
 */
const realNamesBySchema = new WeakMap();

/** @param {JsonSchema} root */
function findRealNames(root) {
  const aliases = [...aliasesOf(root)];
  const listed = aliases.map(([name, alias]) => /** @type {const} */ ([alias, name]));
  // A name that has stopped clashing is listed without its checksum, but an agent may have read the older list.
  return new Map([...aliases.map(([name]) => /** @type {const} */ ([withChecksum(name), name])), ...listed]);
}

/**
 * Returns the input with real names in place of aliases. Real names stay, so doing this twice changes nothing more.
 * Throws if a field is given under two names, or under the alias of a field that the schema no longer has.
 * @template Input
 * @param {Input} input
 * @param {JsonSchema | undefined} root The real schema.
 * @returns {Input}
 */
export function restoreNames(input, root) {
  if (!isRecord(root)) return input;
  const realNames = realNamesBySchema.get(root) ?? findRealNames(root);
  realNamesBySchema.set(root, realNames);

  /**
   * @param {any} value
   * @param {unknown[]} given
   * @returns {any}
   */
  const restore = (value, given) => {
    const schemas = isObject(value) ? withBranches(given, root) : [];
    if (schemas.length === 0) return value;
    const below = (/** @type {string | number} */ key) => schemas.flatMap((schema) => schemasAt(schema, key));
    if (Array.isArray(value)) return value.map((item, index) => restore(item, below(index)));
    const isField = (/** @type {string} */ name) =>
      schemas.some(({ properties }) => Object.hasOwn(properties ?? {}, name));
    const hasFields = schemas.some(({ properties }) => properties);
    /** @type {Map<string, string>} */
    const keysByName = new Map();
    const entries = Object.entries(value).map(([key, item]) => {
      const real = realNames.get(key);
      // The same word is no alias in an object that has no such field, as in a free-form map.
      const name = real !== undefined && isField(real) && !isField(key) ? real : key;
      if (hasFields && !isField(name) && CHECKSUM.test(key))
        throw new Error(`There is no field "${key}" now. List the tools again.`);
      if (keysByName.has(name)) throw new Error(`"${keysByName.get(name)}" and "${key}" are one field. Give it once.`);
      keysByName.set(name, key);
      return [name, restore(item, below(name))];
    });
    return Object.fromEntries(entries);
  };
  return realNames.size > 0 || CHECKSUM.test(JSON.stringify(input)) ? restore(input, [root]) : input;
}
