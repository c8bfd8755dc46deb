// An abort rejects a registration that is still pending, as happens in each mount under StrictMode.
/** @import { Node, SourceFile, Value } from '../types.ts' */
import {
  ANY,
  functionAround,
  isCall,
  nameOf,
  nodesIn,
  ownAncestorsOf,
  ownNodesOf,
  partsOf,
  resultsOf,
} from '../tree.js';
import { hookNameOf } from './hooks.js';
import { callsLeadingTo, stepsOf } from './steps.js';
import { isOwnFunction, valuesOf } from './values.js';

const MEANS_UNMOUNTED = /abort|cancel|dispos|mounted|active|alive|ignore|stopped/i;
/** How many helpers deep a report is looked for. */
const MAX_DEPTH = 3;

/** @param {Node} node */
export const isController = (node) => node.type === 'NewExpression' && nameOf(node.callee) === 'AbortController';

/**
 * The registrations that a clean-up aborts: an effect's, or one that a function returns for its caller's effect.
 * @param {SourceFile} file
 */
export function abortedEarly({ nodes, effects, registrations }) {
  const optionsOf = new Map(registrations.map(({ call, args }) => [call, args[1]]));
  // An async function hands out its clean-up only after what it awaits has settled.
  const makers = [...new Set(nodes.filter(isController).flatMap((node) => functionAround(node) ?? []))]
    .filter((fn) => !fn.async)
    .map((fn) => ({
      setups: [{ node: fn, path: [] }],
      cleanups: resultsOf(fn).flatMap((result) => [...valuesOf(result), ...valuesOf(result, [ANY])]),
    }));
  const steps = [...effects, ...makers].flatMap(({ setups, cleanups }) => {
    const aborted = abortedBy(cleanups);
    return (aborted.size > 0 ? stepsOf(setups) : [])
      .filter(({ call, waitsForEvent }) => optionsOf.has(call) && !waitsForEvent)
      .filter(({ call, frame }) =>
        valuesOf(optionsOf.get(call), ['signal'], frame).some(({ node }) => aborted.has(node)),
      )
      .filter(({ call, frame }) => !callsLeadingTo(call, frame).some(followsAMountCheck));
  });
  return new Set(steps.map(({ call }) => call));
}

/** @param {Value[]} cleanups */
function abortedBy(cleanups) {
  const callees = stepsOf(cleanups.filter(isOwnFunction)).flatMap(({ call, frame }) =>
    valuesOf(partsOf(call).callee, [], frame),
  );
  return new Set([...cleanups, ...callees].filter(({ path }) => path.join() === 'abort').map(({ node }) => node));
}

/** @type {WeakMap<Node, number>} */
const firstMountChecks = new WeakMap();

/**
 * Code that first asks whether it is still mounted runs later, and so skips StrictMode's first mount.
 * @param {Node} call
 */
function followsAMountCheck(call) {
  const fn = functionAround(call);
  if (!fn) return false;
  if (!firstMountChecks.has(fn)) {
    const asked = ownNodesOf(fn).flatMap(({ test }) => (test ? nodesIn(test) : []));
    const check = asked.find((node) => node.name !== 'AbortController' && MEANS_UNMOUNTED.test(nameOf(node)));
    firstMountChecks.set(fn, check?.range[0] ?? Infinity);
  }
  return (firstMountChecks.get(fn) ?? Infinity) < call.range[0];
}

/**
 * Whether a function logs or shows whatever it is given: it is the console's, a state's setter, or always calls one.
 * @param {Value} handler
 * @returns {boolean}
 */
export function reportsEveryError(handler, depth = 0) {
  const { node, path } = handler;
  if (isOwnFunction(handler)) return depth < MAX_DEPTH && alwaysReports(node.body, depth + 1);
  if (hookNameOf(node) === 'useState') return path.join() === '1';
  return (path.at(-2) ?? node.name) === 'console' ? path.at(-1) !== 'debug' : node.name === 'reportError';
}

/** @param {Node} body A handler's, or that of a `catch`. */
export function alwaysReports(body, depth = 0) {
  const nodes = nodesIn(body);
  if (nodes.some((node) => /^(If|Switch)Statement$/.test(node.type) && !testsTheBuild(node))) return false;
  /** @param {Node} node */
  const isCondition = (node) =>
    /^(Conditional|Logical)Expression$/.test(node.type) && node.range[0] >= body.range[0] && !testsTheBuild(node);
  return nodes
    .filter((node) => isCall(node) && !ownAncestorsOf(node).some(isCondition))
    .some((call) => valuesOf(call.callee).some((callee) => reportsEveryError(callee, depth)));
}

/**
 * Whether a condition only asks for a development build, which is where StrictMode mounts twice.
 * @param {Node} condition
 */
function testsTheBuild({ test, left }) {
  const asked = test ?? left;
  return (
    Boolean(asked) && /^(DEV|NODE_ENV|__DEV__)$/.test(nameOf(asked.type === 'BinaryExpression' ? asked.left : asked))
  );
}
