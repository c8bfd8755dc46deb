// Says where a JSON Schema's references lead. The validator, the repair and `check` all follow these answers.
/** @import { JsonSchema } from './types.ts' */
import { sameJson } from '../json.js';
import { lookUp, partsOf, walk } from './parts.js';

/**
 * The root, or a schema with an `$id`. The references within it are read against its address.
 * @typedef {{ schema: JsonSchema, address: string }} SchemaDocument
 */

/** Each keyword that refers to a schema, with the anchor by which an outer schema can take its target's role. */
const REFERENCES = { $ref: undefined, $dynamicRef: '$dynamicAnchor', $recursiveRef: '$recursiveAnchor' };
const DEFAULT_ADDRESS = 'schema:/';

/** @type {WeakMap<JsonSchema, ReturnType<typeof createIndex>>} */
const indexes = new WeakMap();

/**
 * The absolute address that an `$id` or a `$ref` names, without its fragment. Undefined if it is only a fragment.
 * @param {unknown} reference
 */
function toAddress(reference, base = DEFAULT_ADDRESS) {
  const path = typeof reference === 'string' && reference.split('#')[0];
  if (path) return URL.canParse(path, base) ? new URL(path, base).href : path;
}

/** @param {JsonSchema} root */
function createIndex(root) {
  /** @type {Map<unknown, SchemaDocument>} */
  const documents = new Map();
  /** @type {Map<unknown, JsonSchema[]>} */
  const byAddress = new Map();
  for (const [schema, [parent]] of walk(root)) {
    const outer = documents.get(parent);
    const own = toAddress(schema.$id, outer?.address);
    documents.set(schema, own || !outer ? { schema, address: own ?? DEFAULT_ADDRESS } : outer);
    // Draft 4 wrote `$id` as `id`. Since then that is a mere label, so it begins no document.
    const address = own ?? toAddress(schema.id, outer?.address);
    if (address) byAddress.set(address, [...(byAddress.get(address) ?? []), schema]);
  }
  return { documents, byAddress };
}

/**
 * The schemas that a reference leads to: none if it leads nowhere, and several if they share an address.
 * @param {unknown} reference
 * @param {JsonSchema} from The part of `root` that holds the reference.
 * @param {JsonSchema} root
 * @returns {any[]}
 */
function resolve(reference, from, root) {
  if (!indexes.has(root)) indexes.set(root, createIndex(root));
  const { documents, byAddress } = /** @type {ReturnType<typeof createIndex>} */ (indexes.get(root));
  const home = documents.get(from);
  if (typeof reference !== 'string' || !home) return [];
  const address = toAddress(reference, home.address);
  const fragment = /#.*/s.exec(reference)?.[0] ?? '#';
  return (address ? (byAddress.get(address) ?? []) : [home.schema]).flatMap((start) =>
    lookUp(fragment, start).filter((target) =>
      // A pointer may lead into an inner document, but a name holds only in its own.
      fragment.startsWith('#/')
        ? typeof target === 'boolean' || documents.has(target)
        : documents.get(target) === documents.get(start),
    ),
  );
}

/**
 * A dynamic reference leads to the outermost schema, on the way to it, that has the same anchor as its plain target.
 * Only the root is outermost on every way, so if the root lacks the anchor, any schema that has it may be the target.
 * @param {string} reference
 * @param {any} target
 * @param {string} anchorKeyword
 * @param {JsonSchema} root
 */
function resolveDynamically(reference, target, anchorKeyword, root) {
  const anchor = target[anchorKeyword];
  const fragment = anchor === true ? '#' : `#${anchor}`;
  if (!anchor || !reference.endsWith(fragment)) return [target];
  const hasAnchor = (/** @type {JsonSchema} */ part) => part[anchorKeyword] === anchor;
  const outermost = resolve(fragment, root, root).filter(hasAnchor);
  return outermost.length > 0 ? outermost : partsOf(root).filter(hasAnchor);
}

/**
 * A schema's references, each with the schemas that it may lead to. A sound reference has exactly one.
 * @param {JsonSchema} schema
 * @param {JsonSchema} root
 * @returns {{ keyword: string, targets: unknown[] }[]}
 */
export function referencesOf(schema, root) {
  const used = Object.entries(REFERENCES).filter(([keyword]) => keyword in schema);
  return used.map(([keyword, anchorKeyword]) => {
    const reference = schema[keyword];
    const [first, ...others] = resolve(reference, schema, root).flatMap((target) =>
      anchorKeyword ? resolveDynamically(reference, target, anchorKeyword, root) : [target],
    );
    // A schema that is used twice brings its `$id` along twice, and either copy will do.
    return { keyword, targets: first === undefined ? [] : [first, ...others.filter((each) => !sameJson(each, first))] };
  });
}

/**
 * The schemas that a schema refers to.
 * @param {JsonSchema} schema
 * @param {JsonSchema} root
 */
export const targetsOf = (schema, root) => referencesOf(schema, root).flatMap(({ targets }) => targets);
