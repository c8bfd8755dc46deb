// Follows an expression back to where its value comes from: through variables, objects, lists and this file's functions.
/** @import { Frame, Node, Value, Write } from '../types.ts' */
import { scanned, spend } from '../budget.js';
import {
  ANY,
  callTaking,
  fullNameOf,
  isFunction,
  keyOf,
  nameOf,
  partsOf,
  receiverOf,
  resultsOf,
  unwrap,
} from '../tree.js';
import { hookNameOf, runsInRender } from './hooks.js';
import { isPlainAssignment, variableHolding, variableOf } from './variables.js';

/** A search stops at these limits, which only generated or circular code reaches, and the value counts as unknown. */
const MAX_STEPS = 5000;
const MAX_DEPTH = 60;
export const UNKNOWN = { type: 'Unknown', range: [-1, -1] };

const LOOPS_OVER_ELEMENTS = /^(forEach|map|flatMap|filter|find|some|every)$/;
export const KEEPS_ELEMENTS = /^(filter|slice|splice|concat|sort|toSorted|reverse|toReversed|values)$/;
const PICKS_AN_ELEMENT = /^(find|at|get|pop|shift)$/;
const RETURNS_ITS_ARGUMENT = /^(Object\.(freeze|assign|values)|Array\.from|Promise\.(resolve|all)|structuredClone)$/;

/** @type {WeakMap<Node, Node[]>} */
const callers = new WeakMap();

/**
 * The calls of a function within its file.
 * @param {Node} fn
 */
export const callersOf = (fn) => scanned(callers.get(fn) ?? []);

/** @param {Node[]} calls All the calls of a file. */
export function indexCallers(calls) {
  const pairs = calls.flatMap((call) => functionsOf(partsOf(call).callee).map(({ node }) => ({ fn: node, call })));
  for (const { fn } of pairs) callers.set(fn, []);
  for (const { fn, call } of pairs) callers.get(fn)?.push(call);
}

/**
 * Every value that an expression may have. What a ref, a memo or a hook's caller supplies is followed too.
 * @param {Node | undefined} node
 * @param {string[]} [path] Properties to read from it.
 * @param {Frame} [frame]
 */
export const valuesOf = (node, path = [], frame) => follow(node, path, frame, { crossesHooks: true, steps: 0 }, 0);

/**
 * As `valuesOf`, but it stops at React's hooks and at a component's parameters, where values enter a render.
 * @param {Node | undefined} node
 * @param {string[]} [path]
 * @param {Frame} [frame]
 */
export const valuesInRender = (node, path = [], frame) =>
  follow(node, path, frame, { crossesHooks: false, steps: 0 }, 0);

/**
 * The functions of this file that an expression may stand for.
 * @param {Node | undefined} node
 * @param {Frame} [frame]
 */
export const functionsOf = (node, frame) => valuesOf(node, [], frame).filter(isOwnFunction);

/** @param {Value} value */
export const isOwnFunction = ({ node, path }) => isFunction(node) && path.length === 0;

/**
 * @param {string | undefined} a
 * @param {string | undefined} b
 */
const mayBeSameKey = (a, b) => a !== undefined && b !== undefined && (a === b || a === ANY || b === ANY);

/**
 * @param {string[]} prefix
 * @param {string[]} path
 */
export const startsPath = (prefix, path) => prefix.every((key, index) => mayBeSameKey(key, path[index]));

/**
 * @param {Node | undefined} start
 * @param {string[]} startPath
 * @param {Frame | undefined} startFrame
 * @param {{ crossesHooks: boolean, steps: number }} search
 * @param {number} depth
 * @returns {Value[]}
 */
function follow(start, startPath, startFrame, search, depth) {
  /** @type {Value[]} */
  const values = [];
  /** @type {Map<Node, { frame?: Frame, key: string }[]>} */
  const visited = new Map();

  /** @type {(expression: Node | undefined, path: string[], frame: Frame | undefined) => void} */
  function visit(expression, path, frame) {
    if (!expression) return;
    spend();
    const node = unwrap(expression);
    const key = path.join('.');
    const visits = scanned(visited.get(node) ?? []);
    if (visits.some((earlier) => earlier.frame === frame && earlier.key === key)) return;
    visited.set(node, [...visits, { frame, key }]);
    if (++search.steps > MAX_STEPS || depth > MAX_DEPTH) return void values.push({ node: UNKNOWN, path });
    depth++;
    if (!visitSources(node, path, frame)) values.push({ node, path, frame });
    depth--;
  }

  /**
   * Each of the functions below visits what a node's value is made from, or returns false if it can't be followed.
   * @typedef {(node: Node, path: string[], frame: Frame | undefined) => boolean} Visitor
   */

  /** @type {(nodes: (Node | undefined)[], path: string[], frame: Frame | undefined) => true} */
  function visitAll(nodes, path, frame) {
    for (const node of nodes) visit(node, path, frame);
    return true;
  }

  /** @type {Visitor} */
  function visitSources(node, path, frame) {
    switch (node.type) {
      case 'Identifier':
      case 'ThisExpression':
        return node.name === 'undefined' || visitVariable(node, path, frame);
      case 'Literal':
        return node.raw === 'null';
      case 'MemberExpression':
        return visitAll([node.object], [keyOf(node), ...path], frame);
      case 'AwaitExpression':
        return visitAll([node.argument], path, frame);
      case 'SequenceExpression':
        return visitAll([node.expressions.at(-1)], path, frame);
      case 'AssignmentExpression':
        return isPlainAssignment(node) && visitAll([node.right], path, frame);
      case 'ConditionalExpression':
        return visitAll([node.consequent, node.alternate], path, frame);
      case 'LogicalExpression':
        return visitAll(node.operator === '&&' ? [node.right] : [node.left, node.right], path, frame);
      case 'ObjectExpression':
        return path.length > 0 && visitMembers(node.properties, path, frame);
      case 'ClassBody':
        return path.length > 0 && visitMembers(node.body, path, frame);
      case 'ArrayExpression':
        return /^(\*|\d+)$/.test(path[0] ?? '') && visitElements(node.elements, path, frame);
      case 'CallExpression':
        return hookNameOf(node) && visitHook(node, path, frame) ? true : visitCall(node, path, frame);
      default:
        return false;
    }
  }

  /** @type {Visitor} */
  function visitVariable(node, path, frame) {
    const writes = variableOf(node)?.writes;
    for (const write of scanned(writes ?? [])) {
      if (!startsPath(write.at, path) || (write.at[0] === 'current' && !search.crossesHooks)) continue;
      const rest = [...write.path, ...path.slice(write.at.length)];
      if (write.parameter) visitParameter(write, write.parameter, rest, frame);
      else if (variableOf(node)?.declarations.includes(write.source)) values.push({ node: write.source, path: rest });
      else visit(write.source, rest, frame);
    }
    return Boolean(writes);
  }

  /** @type {(write: Write, parameter: NonNullable<Write['parameter']>, path: string[], frame?: Frame) => unknown} */
  function visitParameter({ source }, { fn, index, isRest }, path, frame) {
    /** @type {(call: Node, caller?: Frame) => unknown} */
    function visitArgument(call, caller) {
      const { args } = partsOf(call);
      if (!isRest) return visitElements(args, [String(index), ...path], caller);
      return path.length > 0 ? visitElements(args.slice(index), path, caller) : values.push({ node: source, path });
    }
    for (let known = frame; known; known = known.outer) {
      if (known.fn === fn) return visitArgument(known.call, known.caller);
    }

    const takers = index === 0 ? usesOf(fn).flatMap((use) => callTaking(use) ?? []) : [];
    const loops = takers.filter((call) => LOOPS_OVER_ELEMENTS.test(nameOf(call.callee)));
    const thens = takers.filter((call) => nameOf(call.callee) === 'then');
    visitAll(loops.map(receiverOf), [ANY, ...path], frame);
    visitAll(thens.map(receiverOf), path, frame);
    const calls = search.crossesHooks || !runsInRender(fn) ? callersOf(fn) : [];
    for (const call of calls) visitArgument(call);
    const hasOtherCallers = runsInRender(fn) || isExported(fn) || calls.length + loops.length + thens.length === 0;
    return hasOtherCallers && values.push({ node: source, path });
  }

  /** @type {(members: Node[], path: string[], frame: Frame | undefined) => true} */
  function visitMembers(members, [key, ...rest], frame) {
    for (const member of scanned(members).toReversed()) {
      if (member.type === 'SpreadElement') visit(member.argument, [key ?? ANY, ...rest], frame);
      if (!member.key || !mayBeSameKey(keyOf(member), key)) continue;
      if (member.kind === 'get') visitAll(resultsOf(member.value), rest, frame);
      else visit(member.value, rest, frame);
      // A later property replaces an earlier one of the same name.
      if (key !== ANY && keyOf(member) === key) break;
    }
    return true;
  }

  /** @type {(elements: (Node | null)[], path: string[], frame: Frame | undefined) => true} */
  function visitElements(elements, [key, ...rest], frame) {
    let isAfterSpread = false;
    for (const [index, element] of scanned(elements).entries()) {
      if (!element || index > Number(key)) continue;
      isAfterSpread ||= element.type === 'SpreadElement';
      if (element.type === 'SpreadElement') visit(element.argument, [ANY, ...rest], frame);
      else if (isAfterSpread || mayBeSameKey(String(index), key)) visit(element, rest, frame);
    }
    return true;
  }

  /** @type {(node: Node | undefined, frame: Frame | undefined) => Value[]} */
  const lookUp = (node, frame) => follow(node, [], frame, search, depth);

  /** @type {(callback: Node | undefined, path: string[], frame: Frame | undefined) => boolean} */
  function visitResults(callback, path, frame) {
    const functions = lookUp(callback, frame).filter(isOwnFunction);
    for (const fn of functions) visitAll(resultsOf(fn.node), path, fn.frame);
    return functions.length > 0;
  }

  /** @type {Visitor} */
  function visitHook(call, path, frame) {
    if (!search.crossesHooks) return false;
    const [hook, [first], [key, ...rest]] = [hookNameOf(call), call.arguments, path];
    if (hook === 'useCallback' || hook === 'useEffectEvent') return visitAll([first], path, frame);
    if (hook === 'useMemo') return visitResults(first, path, frame);
    if (/^use(Ref|Latest\w*)$/.test(hook) && key === 'current') visit(first, rest, frame);
    if (hook === 'useState' && key === '0') {
      const setter = call.parent.id?.elements?.[1];
      const updates = (variableOf(setter)?.reads ?? []).map(({ parent }) => parent.arguments?.[0]);
      for (const value of [first, ...updates]) if (!visitResults(value, rest, frame)) visit(value, rest, frame);
    }
    // A ref or a state may be given another value in ways that aren't followed.
    return false;
  }

  /** @type {Visitor} */
  function visitCall(call, path, frame) {
    const { callee, args } = partsOf(call);
    const functions = lookUp(callee, frame).filter(isOwnFunction);
    for (const { node: fn, frame: outer } of functions) {
      visitAll(resultsOf(fn), path, { fn, call, caller: frame, outer });
    }
    if (functions.length > 0) return true;

    const [name, receiver, method] = [fullNameOf(call), receiverOf(call), nameOf(callee)];
    const readsElement = /^(\*|\d+)$/.test(path[0] ?? '');
    if (name === 'Reflect.get') return visitAll([args[0]], [args[1]?.value ?? ANY, ...path], frame);
    if (name === 'Object.entries' && path[1] === '1') return visitAll(args, [ANY, ...path.slice(2)], frame);
    if (RETURNS_ITS_ARGUMENT.test(name)) return path.length > 0 && visitAll(args, path, frame);
    if (!receiver) return false;
    if (method === 'bind') return search.crossesHooks && visitAll([receiver], path, frame);
    if (method === 'map' && readsElement) return visitResults(args[0], path.slice(1), frame);
    if (KEEPS_ELEMENTS.test(method) && readsElement) {
      return visitAll(method === 'concat' ? [receiver, ...args] : [receiver], [ANY, ...path.slice(1)], frame);
    }
    if (PICKS_AN_ELEMENT.test(method) && search.crossesHooks) visit(receiver, [ANY, ...path], frame);
    return false;
  }

  visit(start, startPath, startFrame);
  return values;
}

/**
 * A function, and each place where it is named.
 * @param {Node} fn
 */
export const usesOf = (fn) => [fn, ...scanned(variableHolding(fn)?.reads ?? [])];

/** @param {Node} fn */
export const isExported = (fn) =>
  [fn.parent.parent, ...usesOf(fn)].some((node) => node?.parent?.type.startsWith('Export'));
