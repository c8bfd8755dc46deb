/** @import { Frame, Node, Step, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { nameOf, ownNodesOf, partsOf } from '../tree.js';
import { hookNameOf } from './hooks.js';
import { functionsOf } from './values.js';

/** Helpers that call each other many times over would take for ever, so after this many steps none runs again. */
const MAX_STEPS = 2000;
const ADDS_A_LISTENER = /^(addEventListener|addListener|on|once|subscribe|\w+Observer)$/;

/**
 * The calls that are made when functions run, through this file's helpers and the callbacks given to other code.
 * @param {Value[]} functions
 */
export function stepsOf(functions) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {Set<Node>} */
  const running = new Set();
  /** @type {Set<Node>} */
  const finished = new Set();

  /**
   * Records a function's calls, and yields each function that they run.
   * @param {Value} fn
   * @param {boolean} waitsForEvent
   * @returns {Generator<[Value, boolean]>}
   */
  function* run({ node: fn, frame }, waitsForEvent) {
    if (running.has(fn) || (finished.has(fn) && steps.length > MAX_STEPS)) return;
    running.add(fn);
    for (const call of ownNodesOf(fn)) {
      if (!call.callee || hookNameOf(call)) continue;
      steps.push({ call, frame, waitsForEvent });
      const { callee, args } = partsOf(call);
      const helpers = functionsOf(callee, frame);
      for (const { node, frame: outer } of helpers) {
        yield [{ node, path: [], frame: { fn: node, call, caller: frame, outer } }, waitsForEvent];
      }
      if (helpers.length > 0 || /^(remove|off$|push$)/.test(nameOf(callee))) continue;
      for (const callback of args.flatMap((argument) => functionsOf(argument, frame))) {
        yield [callback, waitsForEvent || ADDS_A_LISTENER.test(nameOf(callee))];
      }
    }
    running.delete(fn);
    finished.add(fn);
  }

  // A chain of helpers may be longer than the engine's stack is deep, so this keeps a stack of its own.
  const stack = functions.map((fn) => run(fn, false)).reverse();
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.next();
    if (next.done) stack.pop();
    else stack.push(run(...next.value));
  }
  return steps;
}

/**
 * A call, and then the calls of the helpers that it is in, from the inside out.
 * @param {Node} call
 * @param {Frame | undefined} frame
 */
export function callsLeadingTo(call, frame) {
  const calls = [call];
  for (let inner = frame; inner; inner = inner.caller) calls.push(inner.call);
  return scanned(calls);
}

/**
 * The call through which a step's helpers were first entered.
 * @param {Node} call
 * @param {Frame | undefined} frame
 */
export const outermostCall = (call, frame) => callsLeadingTo(call, frame).at(-1) ?? call;
