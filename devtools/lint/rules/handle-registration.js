// Follows the promise of each registration forwards, to see whether anybody learns of its rejection.
/** @import { Node, Problem, SourceFile } from '../types.ts' */
import { isEffect } from '../flow/hooks.js';
import { callersOf, isOwnFunction, valuesOf } from '../flow/values.js';
import { variableHolding, variableOf } from '../flow/variables.js';
import { isFallback } from '../source-file.js';
import {
  callTaking,
  chainFrom,
  fullNameOf,
  functionAround,
  isCall,
  isFunction,
  nameNodeOf,
  nameOf,
  nodesIn,
  receiverOf,
  tryAround,
  unwrap,
  wrapped,
} from '../tree.js';

/**
 * A node at which a rejection is lost. A promise with no such node is handled, or goes where it can't be followed.
 * @typedef {{ messageId: 'unhandled' | 'swallowed', node: Node, call?: Node }} Loss
 */

const IGNORES_RESULT = /^(forEach|set(Timeout|Interval)|queueMicrotask|request\w+(Frame|Callback)|addEventListener)$/;
const DROPS_VALUE = /^(ExpressionStatement|(Unary|Binary)Expression|IfStatement)$/;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function handleRegistration(file) {
  return file.registrations.flatMap((registration) => {
    if (isFallback(registration, file)) return [];
    return lossesOf(registration.call).map(({ messageId, node, call = registration.call }) => {
      if (messageId === 'swallowed') return { node: nameNodeOf(call), messageId };
      const isDroppedHere = isCall(node) && isDiscarded(node);
      return {
        node: nameNodeOf(call),
        messageId: isDroppedHere && tryAround(node) ? 'notAwaited' : 'unhandled',
        suggestion: isDroppedHere ? addCatch(node, registration.args[1], file.text) : undefined,
      };
    });
  });
}

/**
 * @param {Node} registration
 * @returns {Loss[]}
 */
function lossesOf(registration) {
  /** @type {Map<Node, Loss[]>} */
  const known = new Map();

  /**
   * @param {Node} node A promise, or a list of promises.
   * @returns {Loss[]}
   */
  function ofPromise(node) {
    // While a node is being followed it counts as handled, which ends a recursion.
    if (!known.has(node)) known.set(node, []).set(node, ofUse(node).slice(0, 100));
    return known.get(node) ?? [];
  }

  /** @type {(promise: Node) => Loss[]} */
  function ofUse(promise) {
    const node = wrapped(promise);
    const { parent } = node;
    /** @type {Loss[]} */
    const dropped = [{ messageId: 'unhandled', node: promise }];
    if (DROPS_VALUE.test(parent.type) || parent.test === node) return dropped;
    if (isFunction(parent)) return ofResult(parent);
    const variable = variableHolding(node);
    if (variable) return ofAnyUse(variable.reads, dropped);
    switch (parent.type) {
      case 'LogicalExpression':
        return parent.operator === '&&' && parent.left === node ? dropped : ofPromise(parent);
      case 'SequenceExpression':
        return parent.expressions.at(-1) === node ? ofPromise(parent) : dropped;
      case 'ConditionalExpression':
      case 'ArrayExpression':
      case 'SpreadElement':
        return ofPromise(parent);
      case 'AwaitExpression': {
        const handler = tryAround(parent)?.handler;
        if (!handler || onlyThrows(handler.body)) return ofResult(functionAround(parent));
        return doesNothing(handler.body) ? [{ messageId: 'swallowed', node: parent }] : [];
      }
      case 'ReturnStatement':
        return ofResult(functionAround(parent));
      case 'MemberExpression':
        return ofMethod(parent, dropped);
    }
    const call = callTaking(node);
    if (call && /^Promise\.(resolve|all|race|any)$/.test(fullNameOf(call))) return ofPromise(call);
    if (call && fullNameOf(call) === 'Promise.allSettled') {
      const outcomes = call.parent.type === 'AwaitExpression' ? call.parent : call;
      return isDiscarded(outcomes) ? [{ messageId: 'swallowed', node: call }] : [];
    }
    const list = call && nameOf(call.callee) === 'push' && receiverOf(call);
    const reads = list && variableOf(unwrap(list))?.reads.filter((read) => chainFrom(read).keys[0] !== 'push');
    return reads ? ofAnyUse(reads, dropped) : [];
  }

  /** @type {(member: Node, dropped: Loss[]) => Loss[]} */
  function ofMethod(member, dropped) {
    const [method, call] = [nameOf(member), wrapped(member).parent];
    if (method === 'unregister' || method === 'length') return dropped;
    if (!/^(then|catch|finally)$/.test(method)) return [];
    if (call.callee !== wrapped(member)) return dropped;
    const handler = method === 'finally' ? undefined : call.arguments[method === 'then' ? 1 : 0];
    const values = valuesOf(handler);
    if (values.every((value) => isOwnFunction(value) && onlyThrows(value.node.body))) return ofPromise(call);
    const isIdle = values.every((value) =>
      isOwnFunction(value)
        ? doesNothing(value.node.body, isDiscarded(call))
        : /^noop$/i.test(value.path.at(-1) ?? nameOf(value.node)),
    );
    return isIdle ? [{ messageId: 'swallowed', node: call }] : [];
  }

  /**
   * One use of a variable that handles the rejection is enough.
   * @type {(reads: Node[], dropped: Loss[]) => Loss[]}
   */
  function ofAnyUse(reads, dropped) {
    const isExported = reads.length === 0 && initialisesAnExport(dropped[0]?.node);
    const losses = reads.map(ofPromise);
    if (isExported || losses.some(({ length }) => length === 0)) return [];
    const swallowed = losses.flat().filter(({ messageId }) => messageId === 'swallowed');
    return swallowed.length > 0 ? swallowed : dropped;
  }

  /**
   * What becomes of a function's result. At the top level there is no function, and a rejection stops the module.
   * @type {(fn: Node | undefined) => Loss[]}
   */
  function ofResult(fn) {
    if (!fn) return [];
    const asCallback = [fn, ...(variableHolding(fn)?.reads ?? [])].flatMap((use) => {
      const call = callTaking(use);
      const name = call ? nameOf(call.callee) : '';
      const isEventHandler = /^on[A-Z]/.test(wrapped(use).parent.parent?.name?.name ?? '');
      if (isEventHandler || (call && isEffect(call)) || IGNORES_RESULT.test(name)) {
        return [/** @type {Loss} */ ({ messageId: 'unhandled', node: fn })];
      }
      return call && /^(map|flatMap|then|catch|finally|try)$/.test(name) ? ofPromise(call) : [];
    });
    const callers = callersOf(fn).map((call) => ofPromise(call).map((loss) => ({ call, ...loss })));
    // If every caller loses the rejection, the finding is on the helper. Otherwise it is on the callers that lose it.
    const isLostByAll = callers.every(({ length }) => length > 0);
    const losses = isLostByAll ? callersOf(fn).flatMap(ofPromise) : callers.flat();
    return [...asCallback, ...losses];
  }

  return ofPromise(registration);
}

/** @param {Node | undefined} initialValue */
const initialisesAnExport = (initialValue) => initialValue?.parent.parent?.parent?.type === 'ExportNamedDeclaration';

/** @param {Node} node */
const isDiscarded = (node) => /^(ExpressionStatement|UnaryExpression)$/.test(wrapped(node).parent.type);

/** @param {Node} body */
const onlyThrows = (body) => body.body?.[0]?.type === 'ThrowStatement';

/**
 * Whether a handler leaves no trace of the error: it calls nothing, changes nothing and returns no value that is used.
 * @param {Node} body
 */
function doesNothing(body, isResultDiscarded = false) {
  const nodes = nodesIn(body);
  if (nodes.some(({ type }) => /^((Call|New|Assignment|Update)Expression|ThrowStatement)$/.test(type))) return false;
  const returned = nodes.flatMap((node) => (node.type === 'ReturnStatement' && node.argument) || []);
  const results = body.type === 'BlockStatement' ? returned : [body];
  return isResultDiscarded || results.every((node) => node.operator === 'void' || valuesOf(node).length === 0);
}

/**
 * Adds a `catch` that reports a refusal. It is written with `?.`, since older browsers return no promise.
 * @param {Node} promise
 * @param {Node | undefined} options
 * @param {string} text
 * @returns {Problem['suggestion']}
 */
function addCatch(promise, options, text) {
  /** @type {Node[]} */
  const properties = (options && unwrap(options).properties) ?? [];
  const signal = properties.find(({ key }) => key?.name === 'signal')?.value;
  const [start, end] = promise.range;
  const isInReach =
    signal && signal.range[0] > start && signal.range[1] < end && functionAround(signal) === functionAround(promise);
  if (options && !(isInReach && nameOf(signal))) return undefined;
  const report = "console.error('WebMCP refused a tool:', error);";
  const body = signal ? `if (!${text.slice(...unwrap(signal).range)}.aborted) ${report}` : report;
  return [{ range: [end, end], text: `?.catch((error) => { ${body} })` }];
}
