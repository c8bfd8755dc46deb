// Finds an answer that is assigned inside a state updater. React runs an updater later, when it renders.
/** @import { Node, Problem, SourceFile, Step, Value } from '../types.ts' */
import { hookNameOf } from '../flow/hooks.js';
import { callsLeadingTo, stepsOf } from '../flow/steps.js';
import { functionsOf, isOwnFunction, startsPath, valuesOf } from '../flow/values.js';
import { parameterOf, variableHolding, variableOf } from '../flow/variables.js';
import { mentionsWebMCP } from '../hosts.js';
import { handlersOf } from '../tools.js';
import {
  ANY,
  ancestorsOf,
  callTaking,
  chainFrom,
  fullNameOf,
  functionAround,
  isCall,
  isFunction,
  isInside,
  nameOf,
  nodesIn,
  ownAncestorsOf,
  ownNodesOf,
  receiverOf,
} from '../tree.js';

/** A store runs an updater at once, so its `setState` and its hooks' setters are left alone. */
const SETTER_NAME = /^set(?!(State|Timeout|Interval|Immediate)$)[A-Z]/;
const STORE_HOOK = /Store|Atom|Selector|Client/;
const ADDS_AN_ITEM = /^(push|unshift|add|set)$/;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function settledResult(file) {
  return stepsOfTools(file)
    .filter(setsState)
    .flatMap((step) => {
      const sites = callsLeadingTo(step.call, step.frame);
      if (sites.some(isFlushed)) return [];
      const updaters = functionsOf(step.call.arguments[0], step.frame);
      const helpers = stepsOf(updaters).flatMap(({ call, frame }) => functionsOf(call.callee, frame));
      return [...new Set([...updaters, ...helpers].map(({ node }) => node))].flatMap((fn) =>
        assignmentsOutOf(fn).flatMap(({ name, keys }) => {
          const read = sites.flatMap((site) => readsRightAfter(site, name, keys))[0];
          const data = { name: [name.name, ...keys.filter((key) => key !== ANY)].join('.') };
          return read ? [{ node: read, messageId: 'inUpdater', data }] : [];
        }),
      );
    });
}

/**
 * The calls that a tool may make. They start at its handler, or at a function given to code that makes tools.
 * @param {SourceFile} file
 */
function stepsOfTools({ tools, calls, nodes, text }) {
  if (tools.length === 0 && !mentionsWebMCP(text)) return [];
  const given = calls
    .filter(({ callee }) => /[a-z]Tools?$|MCP/i.test(nameOf(callee)))
    .flatMap((call) => call.arguments)
    .flatMap((argument) => [...valuesOf(argument), ...valuesOf(argument, [ANY])].filter(isOwnFunction));
  const starts = new Map([...given, ...tools.flatMap(handlersOf)].map((start) => [identityOf(start), start]));
  const steps = [...starts.values()].flatMap((start) => stepsOf([start]));

  // A function that reaches a handler through props or a context is known by its name.
  const unfollowed = steps.filter(({ call, frame }) => functionsOf(call.callee, frame).length === 0);
  const names = new Set(unfollowed.map(({ call }) => nameOf(call.callee)));
  const namesakes = nodes.filter((node) => isFunction(node) && names.has(nameGivenTo(node)));
  return [...steps, ...namesakes.flatMap((node) => stepsOf([{ node, path: [] }]))];
}

/** @param {Value} fn */
const identityOf = ({ node, frame }) => `${node.range} ${frame?.call.range}`;

/** @param {Node} fn */
function nameGivenTo(fn) {
  const taker = callTaking(fn);
  return variableHolding(taker && hookNameOf(taker) === 'useCallback' ? taker : fn)?.declarations[0]?.name;
}

/** @param {Step} step */
function setsState({ call, frame }) {
  if (receiverOf(call)?.type === 'ThisExpression' && nameOf(call.callee) === 'setState') return true;
  const isNamedLikeASetter = SETTER_NAME.test(nameOf(call.callee)) && !/store|client/i.test(fullNameOf(call));
  return valuesOf(call.callee, [], frame).some(({ node, path }) => {
    const hook = hookNameOf(node);
    if (hook === 'useState') return path.join() === '1';
    // A setter that comes through props or another file's hook is known only by its name.
    return isNamedLikeASetter && (hook ? !STORE_HOOK.test(hook) : parameterOf(node));
  });
}

/** @param {Node} call */
const isFlushed = (call) => ancestorsOf(call).some((node) => isCall(node) && nameOf(node.callee) === 'flushSync');

/**
 * The outer variables that a function changes, each with the way to the part that it changes.
 * @param {Node} fn
 */
function assignmentsOutOf(fn) {
  return nodesIn(fn).flatMap((name) => {
    const declaration = name.type === 'Identifier' && variableOf(name)?.declarations[0];
    if (!declaration || isInside(declaration, fn)) return [];
    const { end, keys, isCalled } = chainFrom(name);
    if (isCalled) return ADDS_AN_ITEM.test(keys.at(-1) ?? '') ? [{ name, keys: keys.slice(0, -1) }] : [];
    const { parent } = end;
    const isAssigned =
      parent.type === 'UpdateExpression' ||
      isAssignedTo(name) ||
      [parent.type, parent.parent.type].some((type) => /^(Array|Object)Pattern$/.test(type)) ||
      (isCall(parent) && fullNameOf(parent) === 'Object.assign' && parent.arguments[0] === end);
    return isAssigned ? [{ name, keys }] : [];
  });
}

/**
 * The reads of a variable that follow a call, in its own function or in the helpers that it calls next. After an
 * `await`, React may have rendered.
 * @param {Node} call
 * @param {Node} name
 * @param {string[]} keys
 */
function readsRightAfter(call, name, keys) {
  const fn = functionAround(call);
  if (!fn) return [];
  const variable = variableOf(name);
  const nodes = ownNodesOf(fn);
  // A ref that the function also sets itself doesn't depend on the updater.
  if (keys[0] === 'current' && nodes.some((node) => variableOf(node) === variable && isAssignedTo(node))) return [];
  const branch = ownAncestorsOf(call).find(({ body }) => /^(Return|Throw)Statement$/.test(body?.at?.(-1)?.type)) ?? fn;
  const later = untilAWait(nodes.filter((node) => node.range[0] >= call.range[1] && isInside(node, branch)));
  const helpers = later.filter(isCall).flatMap(({ callee }) => functionsOf(callee));
  const inHelpers = helpers.flatMap(({ node }) => (isInside(name, node) ? [] : untilAWait(ownNodesOf(node))));
  return [...later, ...inHelpers].filter((node) => {
    if (variableOf(node) !== variable || isAssignedTo(node)) return false;
    const read = chainFrom(node).keys;
    return startsPath(keys, read) || startsPath(read, keys);
  });
}

/** @param {Node} name */
function isAssignedTo(name) {
  const { end } = chainFrom(name);
  return end.parent.type === 'AssignmentExpression' && end.parent.left === end;
}

/** @param {Node[]} nodes In the order of the source. */
function untilAWait(nodes) {
  const wait = nodes.find((node) => node.type === 'AwaitExpression' || nameOf(node) === 'flushSync');
  return wait ? nodes.filter((node) => node.range[0] < wait.range[1]) : nodes;
}
