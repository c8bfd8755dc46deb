// Finds the schemas within a JSON Schema. Its input may be malformed, since it can come from any code in the page.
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
 * The schema and every schema within it. Unknown keywords are searched too, because a `$ref` may lead into them.
 * @param {unknown} schema
 * @param {JsonSchema[]} [parts]
 */
export function partsOf(schema, parts = []) {
  if (Array.isArray(schema)) {
    for (const item of schema) partsOf(item, parts);
  } else if (isRecord(schema)) {
    parts.push(schema);
    for (const [keyword, value] of Object.entries(schema)) {
      if (!isObject(value) || HOLDS_DATA.test(keyword)) continue;
      partsOf(HOLDS_NAMES.test(keyword) ? Object.values(value) : value, parts);
    }
  }
  return parts;
}

/**
 * The part of `root` that a schema refers to, if it refers to one.
 * @param {JsonSchema} schema
 * @param {JsonSchema} root
 * @returns {JsonSchema | undefined}
 */
export function targetOf({ $dynamicRef, $ref = $dynamicRef }, root) {
  if (typeof $ref !== 'string') return;
  const [start, ...steps] = $ref.split('/');
  if (start !== '#') {
    return partsOf(root).find((part) => [part.$id, `#${part.$anchor ?? part.$dynamicAnchor}`].includes($ref));
  }
  return steps.reduce((part, step) => part?.[keyOf(step)], root);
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
