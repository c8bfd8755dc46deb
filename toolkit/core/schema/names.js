// Gives an agent's input the real names of the properties that the portable schema renamed.
/** @import { JsonSchema } from './types.ts' */
import { isObject, isRecord } from '../json.js';
import { asList, targetOf } from './parts.js';
import { toUnicodePattern } from './pattern.js';
import { aliasesOf } from './portable.js';

/**
 * For each schema, the real name behind each alias.
 * @type {WeakMap<JsonSchema, Map<string, string>>}
 */
const realNamesBySchema = new WeakMap();

/**
 * The schemas that describe one item of an array, or one property of an object.
 * @param {JsonSchema} schema
 * @param {string | number} key
 * @returns {unknown[]}
 */
export function schemasAt(schema, key) {
  const { items, prefixItems, additionalItems, properties, patternProperties } = schema;
  if (typeof key === 'number') {
    const [first, rest] = Array.isArray(items) ? [items, additionalItems] : [asList(prefixItems), items];
    return [first[key] ?? rest];
  }
  const matching = Object.entries(patternProperties ?? {})
    .filter(([pattern]) => new RegExp(toUnicodePattern(pattern), 'u').test(key))
    .map(([, field]) => field);
  if (Object.hasOwn(properties ?? {}, key)) return [properties[key], ...matching];
  return matching.length > 0 ? matching : [schema.additionalProperties];
}

/**
 * The schemas, and all that they bring in for the same value through references, unions and conditions.
 * @param {unknown[]} schemas
 * @param {JsonSchema} root
 */
function withBranches(schemas, root) {
  const found = new Set(schemas.filter(isRecord));
  // A loop over a Set also visits what is added on the way, and each schema only once.
  for (const schema of found) {
    const { allOf, anyOf, oneOf, dependentSchemas } = schema;
    const conditional = [schema.if, schema.then, schema.else, Object.values(dependentSchemas ?? {})];
    const branches = [targetOf(schema, root), allOf, anyOf, oneOf, ...conditional].flat();
    for (const branch of branches.filter(isRecord)) found.add(branch);
  }
  return [...found];
}

/**
 * Returns the input with real names in place of aliases. Real names stay, so doing this twice changes nothing more.
 * Throws if a field is given under both of its names.
 * @template Input
 * @param {Input} input
 * @param {JsonSchema | undefined} root The real schema.
 * @returns {Input}
 */
export function restoreNames(input, root) {
  if (!isRecord(root)) return input;
  const realNames = realNamesBySchema.get(root) ?? new Map([...aliasesOf(root)].map(([name, alias]) => [alias, name]));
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
    const entries = Object.entries(value).map(([key, item]) => {
      const real = realNames.get(key);
      // The same word is no alias in an object that has no such field, as in a free-form map.
      const isAlias = real !== undefined && schemas.some(({ properties }) => Object.hasOwn(properties ?? {}, real));
      if (isAlias && Object.hasOwn(value, real)) throw new Error(`"${key}" and "${real}" are one field. Give it once.`);
      const name = isAlias ? real : key;
      return [name, restore(item, below(name))];
    });
    return Object.fromEntries(entries);
  };
  return realNames.size === 0 ? input : restore(input, [root]);
}
