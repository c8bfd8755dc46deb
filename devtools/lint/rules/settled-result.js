// Finds an answer that is assigned inside a state updater. React runs an updater later, when it renders.
/** @import { Node, Problem, SourceFile, Step, Write } from '../types.ts' */
import { callsLeadingTo, stepsOf } from '../flow/steps.js';
import { functionsOf, isOwnFunction, startsPath, valuesOf } from '../flow/values.js';
import { outerNamesIn, variableHolding } from '../flow/variables.js';
import { handlersOf } from '../tools.js';
import {
  ANY,
  ancestorsOf,
  callTaking,
  chainFrom,
  fullNameOf,
  isCall,
  isFunction,
  isInside,
  nameOf,
  ownNodesOf,
} from '../tree.js';

/** A store runs an updater at once, so its `setState` and its hooks' setters are left alone. */
const SETTER_NAME = /^set(?!(State|Timeout|Interval|Immediate)$)[A-Z]/;
const STORE_HOOK = /Store|Atom|Selector|Client/;
/** These run their callback before they return. */
const CALLS_AT_ONCE = /^(forEach|map|flatMap|filter|find|findIndex|some|every|reduce|start\w*Transition)$/;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function settledResult(file) {
  return stepsOfTools(file)
    .filter((step) => setsState(step) && !callsLeadingTo(step).some(isFlushed))
    .flatMap((step) => {
      const updaters = functionsOf(step.call.arguments[0], step.frame);
      const helpers = stepsOf(updaters).flatMap(({ callees }) => callees.filter(isOwnFunction));
      const names = [...new Set([...updaters, ...helpers].map(({ node }) => node))].flatMap(outerNamesIn);
      const calls = callsLeadingTo(step).flatMap(withCallsAround);
      return names.flatMap((name) =>
        name.writes.flatMap((/** @type {Write} */ { at }) => {
          const [read] = calls.flatMap((call) => readsRightAfter(call, name, at));
          const data = { name: [name.name, ...at.filter((key) => key !== ANY)].join('.') };
          return read ? [{ node: read, messageId: 'inUpdater', data }] : [];
        }),
      );
    });
}

/**
 * The calls that a tool may make. They start at its handler, or at a function given to code that makes tools.
 * @param {SourceFile} file
 */
function stepsOfTools({ tools, calls, nodes, mentionsWebMCP }) {
  if (tools.length === 0 && !mentionsWebMCP) return [];
  const given = calls
    .filter(({ callee }) => /[a-z]Tools?$|MCP/i.test(nameOf(callee)))
    .flatMap((call) => call.arguments)
    .flatMap((argument) => [...valuesOf(argument), ...valuesOf(argument, [ANY])]);
  const starts = [...given.filter(isOwnFunction), ...tools.flatMap(handlersOf)];
  const distinct = new Map(starts.map((start) => [`${start.node.range} ${start.frame?.call.range}`, start]));
  const steps = [...distinct.values()].flatMap((start) => stepsOf([start]));

  // A function that reaches a handler through props or a context is known by its name.
  const names = new Set(steps.flatMap(({ call, callees }) => (callees.some(isOwnFunction) ? [] : nameOf(call.callee))));
  const namesakes = nodes.filter((node) => isFunction(node) && names.has(nameGivenTo(node)));
  return [...steps, ...namesakes.flatMap((node) => stepsOf([{ node, path: [] }]))];
}

/** @param {Node} fn */
const nameGivenTo = (fn) => variableHolding(fn.parent.hook === 'useCallback' ? fn.parent : fn)?.declarations[0]?.name;

/** @param {Step} step */
function setsState({ call, callees }) {
  if (call.callee.object?.type === 'ThisExpression' && nameOf(call.callee) === 'setState') return true;
  const isNamedLikeASetter = SETTER_NAME.test(nameOf(call.callee)) && !/store|client/i.test(fullNameOf(call));
  return callees.some(({ node: { hook, parameter, arguments: args }, path }) => {
    if (hook === 'useState') return path.join() === '1';
    // A hook that is given a selector is a store's, whatever its name.
    if (hook && args[0]?.params?.length > 0) return false;
    // A setter that comes through props or another file's hook is known only by its name.
    return isNamedLikeASetter && (hook ? !STORE_HOOK.test(hook) : parameter);
  });
}

/** @param {Node} call */
const isFlushed = (call) => ancestorsOf(call).some((node) => isCall(node) && nameOf(node.callee) === 'flushSync');

/** @param {Node} fn */
const isRunAtOnce = (fn) => !fn.async && CALLS_AT_ONCE.test(nameOf(callTaking(fn)?.callee ?? fn));

/**
 * A call, and those that run it at once, as `forEach` does in `ids.forEach((id) => setRows(…))`.
 * @param {Node} call
 * @returns {Node[]}
 */
const withCallsAround = (call) => [call, ...(call.fn && isRunAtOnce(call.fn) ? withCallsAround(call.fn.parent) : [])];

/**
 * The reads of a variable that follow a call, in its own function or in the helpers that it calls next. After an
 * `await`, React may have rendered.
 * @param {Node} call
 * @param {Node} name
 * @param {string[]} keys The way to the part of the variable that is changed.
 */
function readsRightAfter(call, name, keys) {
  if (!call.fn) return [];
  const nodes = ownNodesOf(call.fn);
  // A ref that the function also sets itself doesn't depend on the updater.
  if (keys[0] === 'current' && nodes.some((node) => node.variable === name.variable && node.writes.length > 0))
    return [];
  const branch = ancestorsOf(call, call.fn).find(({ body }) => /^(Return|Throw)Statement$/.test(body?.at?.(-1)?.type));
  const later = untilAWait(
    nodes.filter((node) => node.range[0] >= call.range[1] && (!branch || isInside(node, branch))),
  );
  const called = later.filter(isCall).flatMap(({ callee }) => functionsOf(callee).map(({ node }) => node));
  const helpers = [...called, ...later.filter((node) => isFunction(node) && isRunAtOnce(node))];
  const inHelpers = helpers.flatMap((node) => (isInside(name, node) ? [] : untilAWait(ownNodesOf(node))));
  return [...later, ...inHelpers].filter((node) => {
    if (node.variable !== name.variable || node.writes.length > 0) return false;
    const read = chainFrom(node).keys;
    return startsPath(keys, read) || startsPath(read, keys);
  });
}

/** @param {Node[]} nodes In the order of the source. */
function untilAWait(nodes) {
  const wait = nodes.find((node) => node.type === 'AwaitExpression' || nameOf(node) === 'flushSync');
  return wait ? nodes.filter((node) => node.range[0] < wait.range[1]) : nodes;
}
