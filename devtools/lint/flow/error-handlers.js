// Says what a handler does with an error. A handler is a function or a `catch` clause.
/** @import { Node, Value } from '../types.ts' */
import { oncePerNode } from '../budget.js';
import { ancestorsOf, isCall, isFunction, nameOf, nodesIn } from '../tree.js';
import { valuesOf } from './values.js';

/**
 * @param {Value} handler
 * @returns {Node | undefined} Nothing if its code isn't in this file.
 */
const bodyOf = ({ node, path }) =>
  path.length === 0 && (isFunction(node) || node.type === 'CatchClause') ? node.body : undefined;

/** @param {Value} handler */
export const onlyThrows = (handler) => bodyOf(handler)?.body?.[0]?.type === 'ThrowStatement';

/**
 * Whether a handler leaves no trace of the error: it calls nothing, changes nothing and returns no value that is used.
 * @param {Value} handler
 * @param {boolean} isResultDiscarded
 */
export function doesNothing(handler, isResultDiscarded) {
  const body = bodyOf(handler);
  if (!body) return /^noop$/i.test(handler.path.at(-1) ?? nameOf(handler.node));
  const nodes = nodesIn(body);
  if (nodes.some(({ type }) => /^((Call|New|Assignment|Update)Expression|ThrowStatement)$/.test(type))) return false;
  const returned = nodes.flatMap((node) => (node.type === 'ReturnStatement' && node.argument) || []);
  const results = body.type === 'BlockStatement' ? returned : [body];
  return isResultDiscarded || results.every((node) => node.operator === 'void' || valuesOf(node).length === 0);
}

/**
 * Whether a handler logs or shows whatever it is given: it is the console's, a state's setter, or always calls one.
 * @param {Value} handler
 * @returns {boolean}
 */
export function reportsEveryError(handler) {
  const { node, path } = handler;
  const body = bodyOf(handler);
  if (body) return alwaysReports(body);
  if (node.hook === 'useState') return path.join() === '1';
  return (path.at(-2) ?? node.name) === 'console' ? path.at(-1) !== 'debug' : node.name === 'reportError';
}

const alwaysReports = oncePerNode(false, (/** @type {Node} */ body) => {
  const nodes = nodesIn(body);
  if (nodes.some((node) => /^(If|Switch)Statement$/.test(node.type) && !holdsForAnAbort(node))) return false;
  /** @param {Node} node */
  const isCondition = (node) => /^(Conditional|Logical)Expression$/.test(node.type) && !holdsForAnAbort(node);
  return nodes
    .filter((node) => isCall(node) && !ancestorsOf(node, body.parent).some(isCondition))
    .some((call) => valuesOf(call.callee).some(reportsEveryError));
});

/**
 * Whether a condition only asks for an `Error`, or for a development build, which is where StrictMode mounts twice.
 * @param {Node} condition
 */
function holdsForAnAbort({ inner: [asked] }) {
  if (asked.operator === 'instanceof') return nameOf(asked.right) === 'Error';
  return /^(DEV|NODE_ENV|__DEV__)$/.test(nameOf(asked.type === 'BinaryExpression' ? asked.left : asked));
}
