// Follows what happens when a function runs.
/** @import { Call, Node, Step, Value } from '../types.ts' */
import { oncePerNode, scanned } from '../budget.js';
import { nameOf, nodesIn, ownNodesOf } from '../tree.js';
import { functionsOf, isOwnFunction, valuesOf } from './values.js';

/** Helpers that call each other many times over would take for ever, so after this many steps none runs again. */
const MAX_STEPS = 2000;
const ADDS_A_LISTENER = /^(addEventListener|addListener|on|once|subscribe|\w+Observer)$/;

/**
 * The calls that are made when functions run, through this file's helpers and the callbacks given to other code.
 * @param {Value[]} functions Those that aren't in this file are left out.
 */
export function stepsOf(functions) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {Map<Node, 'running' | 'finished'>} */
  const states = new Map();

  /**
   * Records a function's calls, and yields a run of each function that they start.
   * @param {Value} fn
   * @param {boolean} waitsForEvent
   * @returns {Generator<Generator>}
   */
  function* run({ node: fn, frame }, waitsForEvent) {
    if (states.get(fn) === 'running' || (states.has(fn) && steps.length > MAX_STEPS)) return;
    states.set(fn, 'running');
    for (const call of ownNodesOf(fn).filter(({ callee, hook }) => callee && !hook)) {
      const callees = valuesOf(call.callee, [], frame);
      steps.push({ call, frame, callees, waitsForEvent });
      const helpers = callees.filter(isOwnFunction);
      for (const { node, frame: outer } of helpers) {
        yield run({ node, path: [], frame: { fn: node, call, frame, outer } }, waitsForEvent);
      }
      if (helpers.length > 0 || /^(remove|off$|push$)/.test(nameOf(call.callee))) continue;
      const isListener = waitsForEvent || ADDS_A_LISTENER.test(nameOf(call.callee));
      for (const argument of call.arguments) yield* functionsOf(argument, frame).map((one) => run(one, isListener));
    }
    states.set(fn, 'finished');
  }

  // A chain of helpers may be longer than the engine's stack is deep, so this keeps a stack of its own.
  /** @type {Iterator<any>[]} */
  const stack = [
    functions
      .filter(isOwnFunction)
      .map((fn) => run(fn, false))
      .values(),
  ];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.next();
    if (next.done) stack.pop();
    else stack.push(next.value);
  }
  return steps;
}

/**
 * A step's call, and then the calls of the helpers that it is in, from the inside out.
 * @param {Call} step
 */
export function callsLeadingTo({ call, frame }) {
  const calls = [call];
  for (let helper = frame; helper; helper = helper.frame) calls.push(helper.call);
  return scanned(calls);
}

/**
 * The call through which a step's helpers were first entered.
 * @param {Call} step
 */
export const outermostCall = (step) => callsLeadingTo(step).at(-1) ?? step.call;

/**
 * The nodes in a function's own conditions.
 * @type {(fn: Node) => Node[]}
 */
export const nodesTestedBy = oncePerNode([], (fn) => ownNodesOf(fn).flatMap(({ test }) => (test ? nodesIn(test) : [])));
