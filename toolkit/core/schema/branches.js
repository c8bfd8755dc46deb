// Says which parts of a JSON Schema apply to a value.
/** @import { JsonSchema } from './types.ts' */
import { isRecord, sameJson } from '../json.js';
import { asList } from './parts.js';
import { toUnicodePattern } from './pattern.js';
import { targetsOf } from './references.js';

/**
 * Whether a value has one of JSON Schema's types.
 * @param {unknown} value
 * @param {string} type
 */
function hasType(value, type) {
  if (type === 'integer') return Number.isInteger(value);
  if (value === null) return type === 'null';
  return type === (Array.isArray(value) ? 'array' : typeof value);
}

/**
 * Whether a schema's own `type`, `const` and `enum` allow the value.
 * @param {JsonSchema} schema
 * @param {unknown} value
 */
export function allows(schema, value) {
  if (schema.type && ![schema.type].flat().some((type) => hasType(value, type))) return false;
  if ('const' in schema && !sameJson(value, schema.const)) return false;
  return !schema.enum || asList(schema.enum).some((choice) => sameJson(value, choice));
}

/**
 * The schemas, and all that they bring in for the same value through references, unions and conditions.
 * @param {unknown[]} schemas
 * @param {JsonSchema} root
 */
export function withBranches(schemas, root) {
  const found = new Set(schemas.filter(isRecord));
  // A loop over a Set also visits what is added on the way, and each schema only once.
  for (const schema of found) {
    const { allOf, anyOf, oneOf, dependentSchemas, dependencies } = schema;
    const conditional = [schema.not, schema.if, schema.then, schema.else];
    const dependent = Object.values({ ...dependentSchemas, ...dependencies });
    const branches = [targetsOf(schema, root), allOf, anyOf, oneOf, conditional, dependent].flat();
    for (const branch of branches.filter(isRecord)) found.add(branch);
  }
  return [...found];
}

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
