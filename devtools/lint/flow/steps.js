/** @import { Frame, Node, Step, Value } from '../types.ts' */
import { nameOf, ownNodesOf, partsOf } from '../tree.js';
import { hookNameOf } from './hooks.js';
import { functionsOf } from './values.js';

/** Helpers that call each other many times over would otherwise take for ever. */
const MAX_STEPS = 5000;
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

  /** @type {(fn: Node, frame: Frame | undefined, waitsForEvent: boolean) => void} */
  function run(fn, frame, waitsForEvent) {
    if (running.has(fn)) return;
    running.add(fn);
    for (const call of ownNodesOf(fn)) {
      if (!call.callee || hookNameOf(call) || steps.length >= MAX_STEPS) continue;
      steps.push({ call, frame, waitsForEvent });
      const { callee, args } = partsOf(call);
      const helpers = functionsOf(callee, frame);
      for (const { node, frame: outer } of helpers) run(node, { fn: node, call, caller: frame, outer }, waitsForEvent);
      if (helpers.length > 0 || /^(remove|off$|push$)/.test(nameOf(callee))) continue;
      for (const callback of args.flatMap((argument) => functionsOf(argument, frame))) {
        run(callback.node, callback.frame, waitsForEvent || ADDS_A_LISTENER.test(nameOf(callee)));
      }
    }
    running.delete(fn);
  }

  for (const { node, frame } of functions) run(node, frame, false);
  return steps;
}

/**
 * The call through which a step's helpers were first entered.
 * @param {Node} call
 * @param {Frame | undefined} frame
 * @returns {Node}
 */
export const outermostCall = (call, frame) => (frame ? outermostCall(frame.call, frame.caller) : call);
