// Follows a promise forwards, to see whether anybody learns of its rejection.
/** @import { Node, Value } from '../types.ts' */
import { oncePerNode, scanned } from '../budget.js';
import { callTaking, chainFrom, fullNameOf, isCall, isFunction, nameOf, tryAround } from '../tree.js';
import { isEffect } from './dependencies.js';
import { doesNothing, onlyThrows, reportsEveryError } from './error-handlers.js';
import { callersOf, isOwnFunction, valuesOf } from './values.js';
import { isExported, readsOfParameter, usesOf, variableHolding } from './variables.js';

/**
 * A node at which a rejection is lost, or at which an abort is taken for a failure. A promise with no such node is
 * handled, or goes where it can't be followed.
 * @typedef {{ messageId: 'unhandled' | 'swallowed' | 'reportsAbort', node: Node, call?: Node }} Loss
 */

const IGNORES_RESULT = /^(forEach|set(Timeout|Interval)|queueMicrotask|request\w+(Frame|Callback)|addEventListener)$/;
const DROPS_VALUE = /^(ExpressionStatement|(Unary|Binary)Expression|IfStatement)$/;
const KEEPS_VALUE = /^((Conditional|Array|Logical|Sequence)Expression|SpreadElement)$/;

/** @param {Node} node */
export const isDiscarded = ({ parent }) => /^(ExpressionStatement|UnaryExpression)$/.test(parent.type);

/** @type {(node: Node) => Loss[]} */
const droppedAt = (node) => [{ messageId: 'unhandled', node }];

/**
 * @param {boolean} mayBeAborted Whether a clean-up may abort the registrations while they are pending.
 * @returns {(promise: Node) => Loss[]} It takes a list of promises too.
 */
export function followPromises(mayBeAborted) {
  /** @type {(promise: Node) => Loss[]} */
  const ofPromise = oncePerNode([], (node) => ofUse(node).slice(0, 100));

  /** @type {(promise: Node) => Loss[]} */
  function ofUse(node) {
    const { parent } = node;
    const isPassedOver =
      (parent.operator === '&&' || parent.type === 'SequenceExpression') && parent.inner.at(-1) !== node;
    if (DROPS_VALUE.test(parent.type) || parent.test === node || isPassedOver) return droppedAt(node);
    if (KEEPS_VALUE.test(parent.type)) return ofPromise(parent);
    if (isFunction(parent) || parent.type === 'ReturnStatement') return ofResult(node.fn);
    if (parent.type === 'MemberExpression') return ofMethod(node, nameOf(parent), parent.parent);
    if (parent.type === 'AwaitExpression') {
      const clause = tryAround(parent)?.handler;
      return ofHandlers(clause ? [{ node: clause, path: [] }] : [], parent) ?? ofResult(node.fn);
    }
    const variable = variableHolding(node);
    if (variable) return isExported(node) && variable.reads.length === 0 ? [] : ofAnyUse(variable.reads, node);
    return callTaking(node) ? ofArgument(node, parent) : [];
  }

  /** @type {(promise: Node, method: string, call: Node) => Loss[]} */
  function ofMethod(promise, method, call) {
    if (method === 'unregister' || method === 'length') return droppedAt(promise);
    if (!/^(then|catch|finally)$/.test(method)) return [];
    if (call.callee !== promise.parent) return droppedAt(promise);
    const handler = method === 'finally' ? undefined : call.arguments[method === 'then' ? 1 : 0];
    return ofHandlers(valuesOf(handler), call) ?? ofPromise(call);
  }

  /**
   * Gives nothing if the rejection goes on.
   * @type {(handlers: Value[], node: Node) => Loss[] | undefined}
   */
  function ofHandlers(handlers, node) {
    if (handlers.every(onlyThrows)) return undefined;
    if (mayBeAborted && handlers.every(reportsEveryError)) return [{ messageId: 'reportsAbort', node }];
    const isIdle = handlers.every((handler) => doesNothing(handler, isCall(node) && isDiscarded(node)));
    return isIdle ? [{ messageId: 'swallowed', node }] : [];
  }

  /** @type {(promise: Node, call: Node) => Loss[]} */
  function ofArgument(promise, call) {
    if (/^Promise\.(resolve|all|race|any)$/.test(fullNameOf(call))) return ofPromise(call);
    if (fullNameOf(call) === 'Promise.allSettled') {
      const outcomes = call.parent.type === 'AwaitExpression' ? call.parent : call;
      return isDiscarded(outcomes) ? [{ messageId: 'swallowed', node: call }] : [];
    }
    const index = call.arguments.indexOf(promise);
    const parameters = valuesOf(call.callee).map((callee) => isOwnFunction(callee) && callee.node.params[index]);
    if (parameters.length > 0 && parameters.every((parameter) => parameter?.type === 'Identifier')) {
      return ofAnyUse(parameters.flatMap(readsOfParameter), promise);
    }
    /** @type {Node[] | undefined} */
    const reads = nameOf(call.callee) === 'push' ? call.callee.object?.variable?.reads : undefined;
    const others = reads && scanned(reads).filter((read) => chainFrom(read).keys[0] !== 'push');
    return others ? ofAnyUse(others, promise) : [];
  }

  /**
   * One use of a variable that handles the rejection is enough.
   * @type {(reads: Node[], promise: Node) => Loss[]}
   */
  function ofAnyUse(reads, promise) {
    const losses = scanned(reads).map(ofPromise);
    if (losses.some(({ length }) => length === 0)) return [];
    const mishandled = losses.flat().filter(({ messageId }) => messageId !== 'unhandled');
    return mishandled.length > 0 ? mishandled : droppedAt(promise);
  }

  /**
   * What becomes of a function's result. At the top level there is no function, and a rejection stops the module.
   * @type {(fn: Node | undefined) => Loss[]}
   */
  function ofResult(fn) {
    if (!fn) return [];
    const asCallback = usesOf(fn).flatMap((use) => {
      const call = callTaking(use);
      const name = call ? nameOf(call.callee) : '';
      const isEventHandler = /^on[A-Z]/.test(use.parent.parent?.name?.name ?? '');
      if (isEventHandler || (call && isEffect(call)) || IGNORES_RESULT.test(name)) return droppedAt(fn);
      return call && /^(map|flatMap|then|catch|finally|try)$/.test(name) ? ofPromise(call) : [];
    });
    // If every caller loses the rejection, the finding is on the helper. Otherwise it is on the callers that lose it.
    const isLostByAll = callersOf(fn).every((call) => ofPromise(call).length > 0);
    const losses = callersOf(fn).flatMap((call) =>
      ofPromise(call).map((loss) => (isLostByAll ? loss : { call, ...loss })),
    );
    return [...asCallback, ...losses];
  }

  return ofPromise;
}
