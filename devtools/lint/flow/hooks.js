/** @import { Node } from '../types.ts' */
import { isCall, nameOf, ownNodesOf, unwrap } from '../tree.js';
import { variableOf } from './variables.js';

/**
 * The name of the hook that a node calls, also if it was imported under another name. Otherwise an empty string.
 * @param {Node} node
 * @returns {string}
 */
export function hookNameOf(node) {
  if (!isCall(node)) return '';
  const imported = variableOf(unwrap(node.callee))?.declarations[0]?.parent.imported;
  const name = imported?.name ?? nameOf(node.callee);
  return /^use([A-Z]|$)/.test(name) ? name : '';
}

/** @param {Node} node */
export const isEffect = (node) => /^use(Iso\w*|\w*Layout|Insertion)?Effect$/.test(hookNameOf(node));

/** @param {Node} node */
export const isMemo = (node) => /^use(Memo|Callback)$/.test(hookNameOf(node));

/** @type {WeakMap<Node, boolean>} */
const callsHooks = new WeakMap();

/**
 * Whether a function is a component or a hook, going by whether it calls a hook.
 * @param {Node | undefined} fn
 */
export function runsInRender(fn) {
  if (!fn) return false;
  if (!callsHooks.has(fn)) callsHooks.set(fn, ownNodesOf(fn).some(hookNameOf));
  return callsHooks.get(fn) === true;
}
