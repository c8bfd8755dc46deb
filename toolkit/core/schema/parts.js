// Finds the schemas within a JSON Schema, for the toolkit, `check` and the relay. The schema may be malformed, since it
// can come from any code in the page.
/** @import { JsonSchema } from './types.ts' */
import { isObject, isRecord } from '../json.js';

/** These keywords hold values, which may look like schemas. */
const HOLDS_DATA = /^(const|enum|default|examples)$/;
/** The keys under these keywords are names, which may look like keywords. */
const HOLDS_NAMES = /^(properties|patternProperties|dependen.*|\$defs|definitions)$/;

/**
 * @param {unknown} list
 * @returns {any[]}
 */
export const asList = (list) => (Array.isArray(list) ? list : []);

/**
 * Maps the schema, and every schema within it, to its parent and the keys that lead from there to it. Parents come
 * before their children. Unknown keywords are searched too, because a `$ref` may lead into them.
 * @param {unknown} root
 */
export function walk(root) {
  /** @type {Map<JsonSchema, [parent?: JsonSchema, keyword?: string, key?: string]>} */
  const found = new Map();
  /** @type {(part: unknown, ...origin: [JsonSchema?, string?, string?]) => unknown} */
  const add = (part, ...origin) => isRecord(part) && found.set(part, origin);
  add(root);
  // A loop over a Map also visits what is added on the way.
  for (const [part] of found) {
    for (const [keyword, value] of Object.entries(part)) {
      if (!isObject(value) || HOLDS_DATA.test(keyword)) continue;
      if (!Array.isArray(value) && !HOLDS_NAMES.test(keyword)) add(value, part, keyword);
      else for (const [key, child] of Object.entries(value)) add(child, part, keyword, key);
    }
  }
  return found;
}

/**
 * The schema and every schema within it.
 * @param {unknown} root
 */
export const partsOf = (root) => [...walk(root).keys()];

/**
 * The names of the properties, at any depth.
 * @param {unknown} root
 */
export const fieldNamesOf = (root) => new Set(partsOf(root).flatMap(({ properties }) => Object.keys(properties ?? {})));

/**
 * What a pointer such as `#/$defs/seat`, or a name such as `#seat`, stands for within one document. `references.js`
 * finds the document that a reference means.
 * @param {string} reference
 * @param {JsonSchema} document
 * @returns {any[]}
 */
export function lookUp(reference, document) {
  const [start, ...steps] = reference.split('/');
  if (start === '#') return [steps.reduce((part, step) => part?.[keyOf(step)], document)];
  return partsOf(document).filter((part) =>
    [part.$id, part.id, `#${part.$anchor}`, `#${part.$dynamicAnchor}`].includes(reference),
  );
}

/**
 * The key that one step of a `$ref` stands for.
 * @param {string} step
 */
export function keyOf(step) {
  try {
    return decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~');
  } catch {
    return step;
  }
}
