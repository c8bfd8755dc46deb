// Follows an expression back to where its value comes from: through variables, objects, lists and this file's functions.
/** @import { Frame, Node, Parameter, Value } from '../types.ts' */
import { scanned, spend } from '../budget.js';
import { ANY, fullNameOf, isFunction, keyOf, nameOf, resultsOf } from '../tree.js';
import { isExported, takersOf } from './variables.js';

/** A search stops at these limits, which only generated or circular code reaches, and the value counts as unknown. */
const MAX_STEPS = 5000;
const MAX_DEPTH = 60;
const UNKNOWN = { type: 'Unknown', range: [-1, -1], hook: '' };

const LOOPS_OVER_ELEMENTS = /^(forEach|map|flatMap|filter|find|some|every)$/;
export const KEEPS_ELEMENTS = /^(filter|slice|splice|concat|sort|toSorted|reverse|toReversed|values)$/;
export const PICKS_AN_ELEMENT = /^(find|at|get|pop|shift)$/;
const RETURNS_ITS_ARGUMENT = /^(Object\.(freeze|assign|values)|Array\.from|Promise\.(resolve|all)|structuredClone)$/;

/**
 * Gives each call of a hook the hook's real name as `hook`, and each function its `callers`. A function that calls a
 * hook is a component or a hook, and `runsInRender`.
 * @param {Node[]} calls All the calls of a file.
 */
export function indexCalls(calls) {
  for (const call of calls) {
    const name = call.callee.variable?.declarations[0]?.parent.imported?.name ?? nameOf(call.callee);
    if (/^use([A-Z]|$)/.test(name)) call.hook = name;
    if (call.hook && call.fn) call.fn.runsInRender = true;
  }
  const pairs = calls.flatMap((call) => functionsOf(call.callee).map(({ node }) => ({ fn: node, call })));
  for (const { fn, call } of pairs) fn.callers.push(call);
}

/**
 * The calls of a function within its file.
 * @param {Node} fn
 * @returns {Node[]}
 */
export const callersOf = (fn) => scanned(fn.callers);

/**
 * Every value that an expression may have. What a ref, a memo or a hook's caller supplies is followed too.
 * @param {Node | undefined} node
 * @param {string[]} [path] Properties to read from it.
 * @param {Frame} [frame]
 */
export const valuesOf = (node, path = [], frame) =>
  follow(node, path, frame, { crossesHooks: true, steps: 0, depth: 0 });

/**
 * As `valuesOf`, but it stops at React's hooks and at a component's parameters, where values enter a render.
 * @type {typeof valuesOf}
 */
export const valuesInRender = (node, path = [], frame) =>
  follow(node, path, frame, { crossesHooks: false, steps: 0, depth: 0 });

/**
 * The functions of this file that an expression may stand for.
 * @param {Node | undefined} node
 * @param {Frame} [frame]
 */
export const functionsOf = (node, frame) => valuesOf(node, [], frame).filter(isOwnFunction);

/** @param {Value} value */
export const isOwnFunction = ({ node, path }) => isFunction(node) && path.length === 0;

/**
 * `ANY` may be any key but a collection's count, which is none of its elements.
 * @param {string} a
 * @param {string | undefined} b
 */
const mayBeSameKey = (a, b) =>
  b !== undefined && (a === b || ((a === ANY || b === ANY) && !/^(length|size)$/.test(a === ANY ? b : a)));

/**
 * Whether a class gives one of its fields a value. Any other field is inherited or injected, and can't be followed.
 * @param {Node} body
 * @param {string | undefined} key
 */
const setsField = ({ inner, variable }, key) =>
  scanned(inner).some((member) => member.value && mayBeSameKey(keyOf(member), key)) ||
  scanned(variable?.writes ?? []).some(({ at }) => at.length === 1 && at[0] === key);

/**
 * @param {string[]} prefix
 * @param {string[]} path
 */
export const startsPath = (prefix, path) => prefix.every((key, index) => mayBeSameKey(key, path[index]));

/**
 * @param {Node | undefined} start
 * @param {string[]} startPath
 * @param {Frame | undefined} startFrame
 * @param {{ crossesHooks: boolean, steps: number, depth: number }} search
 * @returns {Value[]}
 */
function follow(start, startPath, startFrame, search) {
  /** @type {Value[]} */
  const values = [];
  /** @type {Map<Node, { frame?: Frame, key: string }[]>} */
  const visited = new Map();

  /** @type {(node: Node | undefined, path: string[], frame: Frame | undefined) => true} */
  function visit(node, path, frame) {
    spend();
    const key = path.join('.');
    const visits = scanned((node && visited.get(node)) ?? []);
    if (!node || visits.some((earlier) => earlier.frame === frame && earlier.key === key)) return true;
    visited.set(node, [...visits, { frame, key }]);
    search.depth++;
    if (++search.steps > MAX_STEPS || search.depth > MAX_DEPTH) values.push({ node: UNKNOWN, path });
    else if (!visitSources(node, path, frame)) values.push({ node, path, frame });
    search.depth--;
    return true;
  }

  /** @type {(nodes: (Node | undefined)[], path: string[], frame: Frame | undefined) => boolean} */
  const visitAll = (nodes, path, frame) => nodes.every((node) => visit(node, path, frame));

  /**
   * Each of the functions below visits what a node's value is made from, or returns false if it can't be followed.
   * @typedef {(node: Node, path: string[], frame: Frame | undefined) => boolean} Visitor
   */

  /** @type {Visitor} */
  function visitSources(node, path, frame) {
    switch (node.type) {
      case 'Identifier':
      case 'ThisExpression':
        return node.name === 'undefined' || visitVariable(node, path, frame);
      case 'Literal':
        return node.raw === 'null';
      case 'MemberExpression':
        return visit(node.object, [keyOf(node), ...path], frame);
      case 'AwaitExpression':
        return visit(node.argument, path, frame);
      case 'SequenceExpression':
        return visit(node.expressions.at(-1), path, frame);
      case 'AssignmentExpression':
        return /^(\?\?|\|\||&&)?=$/.test(node.operator) && visit(node.right, path, frame);
      case 'ConditionalExpression':
        return visitAll([node.consequent, node.alternate], path, frame);
      case 'LogicalExpression':
        return visitAll(node.operator === '&&' ? [node.right] : [node.left, node.right], path, frame);
      case 'ObjectExpression':
        return path.length > 0 && visitMembers(node.inner, path, frame);
      case 'ClassBody':
        return setsField(node, path[0]) && visitMembers(node.inner, path, frame);
      case 'ArrayExpression':
        return readsAnElement(path) && visitElements(node.elements, path, frame);
      case 'CallExpression':
        return visitHook(node, path, frame) || visitCall(node, path, frame);
      default:
        return false;
    }
  }

  /** @type {Visitor} */
  function visitVariable({ variable }, path, frame) {
    for (const { source, at, path: taken } of scanned(variable?.writes ?? [])) {
      if (!startsPath(at, path) || (at[0] === 'current' && !search.crossesHooks)) continue;
      const rest = [...taken, ...path.slice(at.length)];
      if (!variable?.declarations.includes(source)) visit(source, rest, frame);
      else if (!source.parameter || !visitArguments(source.parameter, rest, frame))
        values.push({ node: source, path: rest });
    }
    return Boolean(variable);
  }

  /** @type {(parameter: Parameter, path: string[], frame: Frame | undefined) => boolean} */
  function visitArguments({ fn, index, isRest }, path, frame) {
    if (isRest && path.length === 0) return false;
    /** @type {(call: Node, frame?: Frame) => boolean} */
    const visitArgument = ({ arguments: args }, frame) =>
      isRest ? visitElements(args.slice(index), path, frame) : visitElements(args, [String(index), ...path], frame);
    for (let known = frame; known; known = known.outer) {
      if (known.fn === fn) return visitArgument(known.call, known.frame);
    }

    const methods = index === 0 ? takersOf(fn).map(({ callee }) => callee) : [];
    const loops = methods.filter((method) => LOOPS_OVER_ELEMENTS.test(nameOf(method)));
    const thens = methods.filter((method) => nameOf(method) === 'then');
    const calls = search.crossesHooks || !fn.runsInRender ? callersOf(fn) : [];
    for (const { object } of loops) visit(object, [ANY, ...path], frame);
    for (const { object } of thens) visit(object, path, frame);
    for (const call of calls) visitArgument(call);
    // React and other files may pass something else.
    return !fn.runsInRender && !isExported(fn) && calls.length + loops.length + thens.length > 0;
  }

  /** @type {(members: Node[], path: string[], frame: Frame | undefined) => true} */
  function visitMembers(members, [key = ANY, ...rest], frame) {
    for (const member of scanned(members).toReversed()) {
      if (member.type === 'SpreadElement') visit(member.argument, [key, ...rest], frame);
      if (!member.key || !mayBeSameKey(keyOf(member), key)) continue;
      visitAll(member.kind === 'get' ? resultsOf(member.value) : [member.value], rest, frame);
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

  /** @type {(callback: Node | undefined, path: string[], frame: Frame | undefined, call?: Node) => boolean} */
  function visitResults(callback, path, frame, call) {
    const functions = follow(callback, [], frame, search).filter(isOwnFunction);
    for (const { node: fn, frame: outer } of functions)
      visitAll(resultsOf(fn), path, call ? { fn, call, frame, outer } : outer);
    return functions.length > 0;
  }

  /** @type {Visitor} */
  function visitHook({ hook, parent, arguments: [first] }, path, frame) {
    if (!search.crossesHooks) return false;
    if (hook === 'useCallback' || hook === 'useEffectEvent') return visit(first, path, frame);
    if (hook === 'useMemo') return visitResults(first, path, frame);
    const [key, ...rest] = path;
    if (/^use(Ref|Latest\w*)$/.test(hook) && key === 'current') visit(first, rest, frame);
    if (hook === 'useState' && key === '0') {
      /** @type {Node[]} */
      const setters = parent.id?.elements?.[1]?.variable?.reads ?? [];
      const updates = setters.map((setter) => setter.parent.arguments?.[0]);
      for (const value of [first, ...updates]) if (!visitResults(value, rest, frame)) visit(value, rest, frame);
    }
    // A ref or a state may be given another value in ways that aren't followed.
    return false;
  }

  /** @type {Visitor} */
  function visitCall(call, path, frame) {
    const { callee, arguments: args } = call;
    if (visitResults(callee, path, frame, call)) return true;
    const [name, receiver, method] = [fullNameOf(call), callee.object, nameOf(callee)];
    if (name === 'Reflect.get') return visit(args[0], [args[1]?.value ?? ANY, ...path], frame);
    if (name === 'Object.entries' && path[1] === '1') return visitAll(args, [ANY, ...path.slice(2)], frame);
    if (RETURNS_ITS_ARGUMENT.test(name)) return path.length > 0 && visitAll(args, path, frame);
    if (!receiver) return false;
    if (method === 'bind') return search.crossesHooks && visit(receiver, path, frame);
    if (method === 'map' && readsAnElement(path)) return visitResults(args[0], path.slice(1), frame);
    if (KEEPS_ELEMENTS.test(method) && readsAnElement(path)) {
      return visitAll(method === 'concat' ? [receiver, ...args] : [receiver], [ANY, ...path.slice(1)], frame);
    }
    if (PICKS_AN_ELEMENT.test(method) && search.crossesHooks) visit(receiver, [ANY, ...path], frame);
    return false;
  }

  visit(start, startPath, startFrame);
  return values;
}

/** @param {string[]} path */
const readsAnElement = ([key = '']) => /^(\*|\d+)$/.test(key);
