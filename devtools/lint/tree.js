// Helpers for syntax trees. They hide the ways in which parsers differ, so that all give the same findings.
/** @import { Node } from './types.ts' */
import { scanned, spend } from './budget.js';

/** Keys that hold positions, comments or types, none of which runs. */
const NOT_CODE =
  /^(parent|loc|range|tokens|comments|implements|returnType|(superT|t)ype(Annotation|Arguments|Parameters))$/;
const ONLY_TYPES = /^TS(Interface|TypeAlias|Declare|IndexSignature|Abstract|EmptyBody)/;
/** Nodes whose value is that of the expression inside them. */
const WRAPPER = /^(Chain|Parenthesized|TS(As|Satisfies|NonNull|Instantiation))Expression$|^TSTypeAssertion$/;

/** Stands for a key that the code computes, and for any element of a list. */
export const ANY = '*';

/**
 * The keys under which a node holds code that runs.
 * @param {Node} node
 */
export function childKeys(node) {
  if (ONLY_TYPES.test(node.type) || node.declare) return [];
  return Object.keys(node).filter((key) => !NOT_CODE.test(key) && typeof node[key] === 'object');
}

/**
 * @param {Node} node
 * @returns {Node[]} In the order of the source.
 */
export function childrenOf(node) {
  const children = childKeys(node).flatMap((key) => node[key]);
  return children.filter((child) => typeof child?.type === 'string').sort((a, b) => a.range[0] - b.range[0]);
}

/**
 * A node and all that is inside it, in the order of the source.
 * @param {Node} root
 * @param {(node: Node) => boolean} [shouldEnter]
 */
export function nodesIn(root, shouldEnter = () => true) {
  const nodes = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    spend();
    nodes.push(node);
    if (node === root || shouldEnter(node)) for (const child of childrenOf(node).reverse()) waiting.push(child);
  }
  return nodes;
}

/** @type {WeakMap<Node, Node[]>} */
const ownNodes = new WeakMap();

/**
 * The nodes of a function, without the insides of the functions that it defines.
 * @param {Node} fn
 */
export function ownNodesOf(fn) {
  const nodes = ownNodes.get(fn) ?? nodesIn(fn, (node) => !isFunction(node));
  ownNodes.set(fn, nodes);
  return scanned(nodes);
}

/**
 * @param {Node} fn
 * @returns {Node[]} The expressions that it returns.
 */
export function resultsOf(fn) {
  if (fn.body.type !== 'BlockStatement') return [fn.body];
  return ownNodesOf(fn).flatMap((node) => (node.type === 'ReturnStatement' && node.argument) || []);
}

/** @param {Node} node */
export const isFunction = (node) => /^(Arrow)?Function(Expression|Declaration)$/.test(node.type);

/** @param {Node} node */
export const isCall = (node) => node.type === 'CallExpression';

/**
 * @param {Node} node
 * @param {Node} container
 */
export const isInside = (node, container) => node.range[0] >= container.range[0] && node.range[1] <= container.range[1];

/**
 * @param {Node} node
 * @returns {Node[]} From the parent outwards.
 */
export function ancestorsOf(node) {
  const ancestors = [];
  for (let parent = node.parent; parent; parent = parent.parent) ancestors.push(parent);
  return scanned(ancestors);
}

/**
 * @param {Node} node
 * @returns {Node | undefined}
 */
export const functionAround = (node) => (ownAncestorsOf(node).at(-1) ?? node).parent ?? undefined;

/**
 * The ancestors of a node inside its own function.
 * @param {Node} node
 * @returns {Node[]}
 */
export function ownAncestorsOf(node) {
  const ancestors = [];
  for (let parent = node.parent; parent && !isFunction(parent); parent = parent.parent) ancestors.push(parent);
  return scanned(ancestors);
}

/**
 * The `try` with a `catch` that would catch a throw at this node.
 * @param {Node} node
 */
export const tryAround = (node) =>
  ownAncestorsOf(node).find((outer) => outer.type === 'TryStatement' && outer.handler && isInside(node, outer.block));

/**
 * An expression without the casts, `!` and `?.` around it.
 * @param {Node} node
 * @returns {Node}
 */
export const unwrap = (node) => (WRAPPER.test(node.type) ? unwrap(node.expression) : node);

/**
 * An expression with the casts, `!` and `?.` around it.
 * @param {Node} node
 * @returns {Node}
 */
export const wrapped = (node) => (node.parent && WRAPPER.test(node.parent.type) ? wrapped(node.parent) : node);

/**
 * The key of a member expression, a property or a class's member.
 * @param {Node} node
 * @returns {string}
 */
export function keyOf(node) {
  const key = unwrap(node.property ?? node.key);
  if (key.type === 'Literal') return String(key.value);
  if (key.type === 'TemplateLiteral' && key.expressions.length === 0) return key.quasis[0].value.cooked;
  return node.computed ? ANY : key.name;
}

/**
 * The keys that an object literal is written with. Any other node has none.
 * @param {Node} node
 * @returns {string[]}
 */
export const keysOf = ({ type, properties }) =>
  type === 'ObjectExpression' ? scanned(properties).flatMap((property) => (property.key ? keyOf(property) : [])) : [];

/**
 * The first line of an expression's source, by which a message names it.
 * @param {Node} node
 * @param {string} text
 */
export const labelOf = (node, text) => text.slice(...unwrap(node).range).split(/\r?\n/, 1)[0] ?? '';

/**
 * `b` for both `b` and `a.b`, and an empty string for an expression that has no name.
 * @param {Node} expression
 * @returns {string}
 */
export function nameOf(expression) {
  const node = unwrap(expression);
  if (node.type === 'MemberExpression') return keyOf(node);
  return node.type === 'Identifier' ? node.name : '';
}

/**
 * What a call's method is called on, if it calls a method.
 * @param {Node} call
 * @returns {Node | undefined}
 */
export const receiverOf = (call) => unwrap(call.callee).object;

/**
 * `a.b` for `x.a.b()`, and `b` for `b()`.
 * @param {Node} call
 */
export function fullNameOf(call) {
  const receiver = receiverOf(call);
  return receiver ? `${nameOf(receiver)}.${nameOf(call.callee)}` : nameOf(call.callee);
}

/**
 * The function and the arguments of a call, also where it is written with `.call()` or `.apply()`.
 * @param {Node} call
 * @returns {{ callee: Node, args: Node[] }}
 */
export function partsOf(call) {
  const [callee, method, args] = [receiverOf(call), nameOf(call.callee), call.arguments.slice(1)];
  if (callee && method === 'call') return { callee, args };
  if (callee && method === 'apply' && args[0]) return { callee, args: [{ type: 'SpreadElement', argument: args[0] }] };
  return { callee: call.callee, args: call.arguments };
}

/**
 * The longest chain of properties that is read from a node: `a.b.c` and `['b', 'c']` for the `a` in `a.b.c()`.
 * @param {Node} root
 */
export function chainFrom(root) {
  let end = wrapped(root);
  const keys = [];
  while (end.parent.type === 'MemberExpression' && end.parent.object === end) {
    keys.push(keyOf(end.parent));
    end = wrapped(end.parent);
  }
  return { end, keys, isCalled: isCall(end.parent) && end.parent.callee === end };
}

/**
 * The call that takes an expression as an argument, if any.
 * @param {Node} expression
 * @returns {Node | undefined}
 */
export function callTaking(expression) {
  const node = wrapped(expression);
  return scanned(node.parent?.arguments ?? []).includes(node) ? node.parent : undefined;
}

/**
 * The name in a call, which is what a finding underlines: the whole call may be a page long.
 * @param {Node} call
 * @returns {Node}
 */
export function nameNodeOf(call) {
  const callee = unwrap(partsOf(call).callee);
  return callee.property ?? callee;
}
