/** @import { Node } from '../types.ts' */
import { unwrap } from '../tree.js';
import { isEffect, isMemo } from './hooks.js';
import { isExported, valuesInRender } from './values.js';
import { parameterOf } from './variables.js';

/**
 * The dependencies of an effect or a memo. A list that a hook's caller may leave out counts as left out.
 * @param {Node} call
 * @returns {Node[] | 'none' | 'unknown'}
 */
export function dependenciesOf(call) {
  const list = call.arguments[1] && unwrap(call.arguments[1]);
  if (!list || list.raw === 'null' || (list.type === 'Identifier' && list.name === 'undefined')) return 'none';
  if (list.type !== 'ArrayExpression') return isEmptyByDefault(list) ? [] : 'unknown';
  /** @type {Node[]} */
  const elements = list.elements.filter(Boolean);
  return elements.filter(({ type, argument }) => type !== 'SpreadElement' || !isEmptyByDefault(argument));
}

/**
 * Whether a list is an exported hook's parameter with the default `[]`, as in `deps = []` or `deps ?? []`.
 * @param {Node} list
 */
function isEmptyByDefault(list) {
  const values = valuesInRender(list).map(({ node }) => node);
  const hooks = values.flatMap((node) => parameterOf(node)?.fn ?? []);
  const defaults = values.filter(({ elements }) => elements?.length === 0);
  return hooks.some(isExported) && defaults.length > 0 && hooks.length + defaults.length === values.length;
}

/**
 * Whether an expression stands in the dependency list of an effect or a memo.
 * @param {Node} node
 */
export function isDependency({ parent: list }) {
  const hook = list.parent;
  return list.type === 'ArrayExpression' && hook.arguments?.[1] === list && (isEffect(hook) || isMemo(hook));
}
