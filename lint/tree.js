/** @import { Node } from './types.ts' */

/** Keys that hold positions, comments or types, none of which runs. */
const NOT_CODE =
  /^(parent|loc|range|tokens|comments|implements|returnType|(superT|t)ype(Annotation|Arguments|Parameters))$/;
const ONLY_TYPES = /^TS(Interface|TypeAlias|Declare|IndexSignature|Abstract|EmptyBody)/;

/**
 * The keys under which a node holds code that runs.
 * @param {Node} node
 */
export function childKeys(node) {
  if (ONLY_TYPES.test(node.type)) return [];
  return Object.keys(node).filter((key) => !NOT_CODE.test(key) && typeof node[key] === 'object');
}
