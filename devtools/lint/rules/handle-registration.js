// Follows the promise of each registration forwards, to see whether anybody learns of its rejection.
/** @import { Node, Problem, SourceFile } from '../types.ts' */
import { scanned } from '../budget.js';
import { abortedEarly, alwaysReports, reportsEveryError } from '../flow/early-aborts.js';
import { isEffect } from '../flow/hooks.js';
import { callersOf, isOwnFunction, usesOf, valuesOf } from '../flow/values.js';
import { readsOfParameter, variableHolding, variableOf } from '../flow/variables.js';
import {
  ANY,
  callTaking,
  chainFrom,
  fullNameOf,
  functionAround,
  isCall,
  isFunction,
  nameNodeOf,
  nameOf,
  nodesIn,
  partsOf,
  receiverOf,
  tryAround,
  unwrap,
  wrapped,
} from '../tree.js';

/**
 * A node at which a rejection is lost, or at which an abort is taken for a failure. A promise with no such node is
 * handled, or goes where it can't be followed.
 * @typedef {{ messageId: 'unhandled' | 'swallowed' | 'reportsAbort', node: Node, call?: Node }} Loss
 */

const IGNORES_RESULT = /^(forEach|set(Timeout|Interval)|queueMicrotask|request\w+(Frame|Callback)|addEventListener)$/;
const DROPS_VALUE = /^(ExpressionStatement|(Unary|Binary)Expression|IfStatement)$/;
/** A promise that is passed on more often than this counts as handled. */
const MAX_DEPTH = 300;
/** A method of one of these is called on a promise, or on a collection that holds some. */
const BUILT_INS = [Promise, Array, Map, Set];

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function handleRegistration(file) {
  if (file.registrations.length === 0) return [];
  const abortable = abortedEarly(file);
  const mistaken = takenForCleanUps(file);
  const [followAbortable, followOther] = [followPromises(true), followPromises(false)];
  return file.registrations.flatMap((registration) => {
    if (file.fallbacks.has(registration.call)) return [];
    if (mistaken.has(registration.call)) return [{ node: nameNodeOf(registration.call), messageId: 'notACleanUp' }];
    const lossesOf = abortable.has(registration.call) ? followAbortable : followOther;
    return lossesOf(registration.call).map(({ messageId, node, call = registration.call }) => {
      if (messageId !== 'unhandled') return { node: nameNodeOf(call), messageId };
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
 * The values that are used as a function or a handle, as in `stop()` or `handle.unregister()`, and never as a promise.
 * @param {SourceFile} file
 */
function takenForCleanUps({ nodes, calls, effects }) {
  /** @param {Node} call */
  const calleesOf = (call) => valuesOf(partsOf(call).callee);
  /** @param {Node} call */
  const isBuiltIn = (call) => receiverOf(call) && BUILT_INS.some(({ prototype }) => nameOf(call.callee) in prototype);
  const asCleanUps = [
    ...calls.filter((call) => !isBuiltIn(call)).flatMap(calleesOf),
    ...effects.flatMap(({ cleanups }) => cleanups),
  ];
  const awaited = nodes.flatMap(({ type, argument }) => (type === 'AwaitExpression' ? [argument] : []));
  const asPromises = [
    ...calls.filter((call) => /^(then|catch)$/.test(nameOf(call.callee))).flatMap(calleesOf),
    ...awaited.flatMap((argument) => valuesOf(argument, [ANY])),
  ];
  const mistaken = new Set(asCleanUps.map(({ node }) => node));
  for (const { node } of asPromises) mistaken.delete(node);
  return mistaken;
}

/**
 * @param {boolean} mayBeAborted Whether a clean-up may abort the registrations while they are pending.
 * @returns {(promise: Node) => Loss[]}
 */
function followPromises(mayBeAborted) {
  /** @type {Map<Node, Loss[]>} */
  const known = new Map();
  let depth = 0;

  /**
   * @param {Node} node A promise, or a list of promises.
   * @returns {Loss[]}
   */
  function ofPromise(node) {
    if (!known.has(node) && depth < MAX_DEPTH) {
      depth++;
      // While a node is being followed it counts as handled, which ends a recursion.
      known.set(node, []).set(node, ofUse(node).slice(0, 100));
      depth--;
    }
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
        if (mayBeAborted && alwaysReports(handler.body)) return [{ messageId: 'reportsAbort', node: parent }];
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
    const parameters = call ? parametersTaking(call, node) : [];
    if (parameters.length > 0) return ofAnyUse(parameters.flatMap(readsOfParameter), dropped);
    const list = call && nameOf(call.callee) === 'push' && receiverOf(call);
    const reads = list && variableOf(unwrap(list))?.reads;
    return reads
      ? ofAnyUse(
          scanned(reads).filter((read) => chainFrom(read).keys[0] !== 'push'),
          dropped,
        )
      : [];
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
    if (mayBeAborted && values.every((value) => reportsEveryError(value)))
      return [{ messageId: 'reportsAbort', node: call }];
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
    const losses = scanned(reads).map(ofPromise);
    if (isExported || losses.some(({ length }) => length === 0)) return [];
    const mishandled = losses.flat().filter(({ messageId }) => messageId !== 'unhandled');
    return mishandled.length > 0 ? mishandled : dropped;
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

  return ofPromise;
}

/**
 * The parameters that an argument becomes, if every function that the call may run is in this file.
 * @param {Node} call
 * @param {Node} argument
 * @returns {Node[]}
 */
function parametersTaking(call, argument) {
  const index = call.arguments.indexOf(argument);
  const parameters = valuesOf(call.callee).map((callee) => isOwnFunction(callee) && callee.node.params[index]);
  return parameters.every((parameter) => parameter?.type === 'Identifier') ? parameters : [];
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
