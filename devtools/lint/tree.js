// The syntax tree that the rules read. It is a copy without the ways in which parsers differ, so all give the same findings.
/** @import { Node } from './types.ts' */
import { scanned } from './budget.js';

/** Keys that hold positions, comments or types, none of which runs. */
const NOT_CODE =
  /^(parent|loc|range|tokens|comments|implements|returnType|(superT|t)ype(Annotation|Arguments|Parameters))$/;
const ONLY_TYPES = /^TS(Interface|TypeAlias|Declare|IndexSignature|Abstract|EmptyBody)/;
/** Nodes whose value is that of the expression inside them: casts, `!` and `?.`. */
const WRAPPER = /^(Chain|Parenthesized|TS(As|Satisfies|NonNull|Instantiation))Expression$|^TSTypeAssertion$/;

/** Stands for a key that the code computes, and for any element of a list. */
export const ANY = '*';

/**
 * The keys under which a parser's node holds code that runs.
 * @param {Node} node
 */
export function childKeys(node) {
  if (ONLY_TYPES.test(node.type) || node.declare) return [];
  return Object.keys(node).filter((key) => typeof node[key] === 'object' && !NOT_CODE.test(key));
}

/** @type {(a: Node, b: Node) => number} */
const inSourceOrder = (a, b) => a.range[0] - b.range[0];

/**
 * Copies a parser's tree. The copy has no wrappers, and has `fn(a)` for `fn.call(self, a)` and `fn.apply(self, [a])`.
 * @param {any} original
 * @param {Node} [parent]
 * @returns {Node}
 */
export function simplify(original, parent) {
  if (WRAPPER.test(original.type)) return simplify(original.expression, parent);
  const fn = parent && isFunction(parent) ? parent : parent?.fn;
  /** @type {Node[]} */
  const inner = [];
  const node = { ...original, original, parent, fn, inner, hook: '' };
  if (isFunction(node)) Object.assign(node, { ownNodes: [], callers: [] });
  fn?.ownNodes.push(node);
  /** @type {(child: any) => unknown} */
  function copy(child) {
    if (typeof child?.type !== 'string') return Array.isArray(child) ? child.map(copy) : child;
    inner.push(simplify(child, node));
    return inner.at(-1);
  }
  for (const key of childKeys(original)) node[key] = copy(original[key]);
  for (const nodes of [inner, node.ownNodes]) nodes?.sort(inSourceOrder);

  const method = isCall(node) && node.callee.object && nameOf(node.callee);
  if (method === 'call' || method === 'apply') {
    /** @type {Node[]} */
    const args = node.arguments.slice(1);
    node.callee = node.callee.object;
    node.arguments = method === 'call' ? args : args.map((argument) => ({ type: 'SpreadElement', argument }));
  }
  return node;
}

/**
 * A node and all that is inside it, in the order of the source.
 * @param {Node} root
 */
export function nodesIn(root) {
  const nodes = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    for (const child of node.inner.toReversed()) waiting.push(child);
  }
  return scanned(nodes);
}

/**
 * The nodes of a function, without the insides of the functions that it defines.
 * @param {Node} fn
 * @returns {Node[]}
 */
export const ownNodesOf = (fn) => scanned(fn.ownNodes);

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
 * The nodes around a node, from its parent outwards.
 * @param {Node} node
 * @param {Node} [end] The first one to leave out, such as the node's function.
 */
export function ancestorsOf(node, end) {
  /** @type {Node[]} */
  const ancestors = [];
  for (let parent = node.parent; parent !== end; parent = parent.parent) ancestors.push(parent);
  return scanned(ancestors);
}

/**
 * The `try` with a `catch` that would catch a throw at this node.
 * @param {Node} node
 */
export const tryAround = (node) =>
  ancestorsOf(node, node.fn).find(
    ({ type, handler, block }) => type === 'TryStatement' && handler && isInside(node, block),
  );

/**
 * The key of a member expression, a property or a class's member.
 * @param {Node} node
 * @returns {string}
 */
export function keyOf(node) {
  const key = node.property ?? node.key;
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
export const labelOf = (node, text) => text.slice(...node.range).split(/\r?\n/, 1)[0] ?? '';

/**
 * `b` for both `b` and `a.b`, and an empty string for an expression that has no name.
 * @param {Node} node
 * @returns {string}
 */
export function nameOf(node) {
  if (node.type === 'MemberExpression') return keyOf(node);
  return node.type === 'Identifier' ? node.name : '';
}

/**
 * `a.b` for `x.a.b()`, and `b` for `b()`.
 * @param {Node} call
 */
export const fullNameOf = ({ callee }) =>
  callee.object ? `${nameOf(callee.object)}.${nameOf(callee)}` : nameOf(callee);

/**
 * The longest chain of properties that is read from a node: `a.b.c` and `['b', 'c']` for the `a` in `a.b.c()`.
 * @param {Node} root
 */
export function chainFrom(root) {
  let end = root;
  const keys = [];
  while (end.parent.type === 'MemberExpression' && end.parent.object === end) {
    end = end.parent;
    keys.push(keyOf(end));
  }
  return { end, keys, isCalled: isCall(end.parent) && end.parent.inner[0] === end };
}

/**
 * The call that takes an expression as an argument, if any.
 * @param {Node} node
 * @returns {Node | undefined}
 */
export const callTaking = (node) => (node.parent?.callee && node.parent.inner[0] !== node ? node.parent : undefined);

/**
 * The name in a call, which is what a finding underlines: the whole call may be a page long.
 * @param {Node} call
 * @returns {Node}
 */
export const nameNodeOf = ({ callee }) => callee.property ?? callee;
