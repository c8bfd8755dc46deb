// Finds what every rule starts from: the tools, the calls on a `modelContext`, and the effects that make them.
/** @import { Scopes } from './flow/variables.js' */
/** @import { ContextCall, Effect, Node, SourceFile } from './types.ts' */
import { withinBudget } from './budget.js';
import { isEffect } from './flow/hooks.js';
import { stepsOf } from './flow/steps.js';
import { functionsOf, indexCallers, valuesOf } from './flow/values.js';
import { indexVariables } from './flow/variables.js';
import { callsOnHosts, isOnlyOnNavigator, ownerOfContext } from './hosts.js';
import { toolsIn } from './tools.js';
import { ancestorsOf, functionAround, isCall, isInside, keyOf, nodesIn, resultsOf, unwrap } from './tree.js';

/** A file with none of these words has nothing for the rules, and isn't analysed. */
const SUBJECT = /model_?context|mcp|Tool|Hint|inputSchema|requestUserInteraction/i;

/**
 * @param {Node} program Each of its nodes has `parent` and `range`.
 * @param {Scopes} scopeManager
 * @param {string} text
 * @returns {SourceFile}
 */
export function readSourceFile(program, scopeManager, text) {
  const nodes = SUBJECT.test(text) ? nodesIn(program) : [];
  return withinBudget(nodes.length, () => {
    const calls = nodes.filter(isCall);
    if (nodes.length > 0) indexVariables(nodes, scopeManager);
    indexCallers(calls);
    const contextCalls = callsOnHosts(calls, text);
    const registrations = contextCalls.filter(({ method }) => method === 'registerTool');
    const effects = registrations.length > 0 ? effectsIn(nodes, registrations) : [];
    const fallbacks = fallbacksAmong(contextCalls, effects);
    const tools = toolsIn(nodes, calls, contextCalls);
    return { text, nodes, calls, contextCalls, registrations, effects, fallbacks, tools };
  });
}

/**
 * @param {Node[]} nodes
 * @param {ContextCall[]} registrations
 * @returns {Effect[]}
 */
function effectsIn(nodes, registrations) {
  const byCall = new Map(registrations.map((registration) => [registration.call, registration]));
  /** @type {Map<Node | undefined, Effect[]>} */
  const byComponent = new Map();
  return nodes.flatMap(asEffect).map((found) => {
    const made = stepsOf(found.setups).flatMap((step) => {
      const registration = byCall.get(step.call);
      return registration ? [{ ...registration, ...step }] : [];
    });
    const siblings = byComponent.get(found.component) ?? [];
    const effect = { ...found, registrations: made, siblings };
    siblings.push(effect);
    byComponent.set(found.component, siblings);
    return effect;
  });
}

/**
 * @param {Node} node
 * @returns {Omit<Effect, 'registrations' | 'siblings'>[]}
 */
function asEffect(node) {
  if (isEffect(node)) {
    const setups = functionsOf(node.arguments[0]);
    // An async function returns a promise, so React never gets its clean-up.
    const cleanups = setups.flatMap(({ node: fn, frame }) =>
      fn.async ? [] : resultsOf(fn).flatMap((result) => valuesOf(result, [], frame)),
    );
    return [{ name: node.callee, call: node, component: functionAround(node), setups, cleanups }];
  }
  if (node.parent?.type !== 'ClassBody' || !node.key || keyOf(node) !== 'componentDidMount') return [];
  /** @type {Node[]} */
  const members = node.parent.body;
  const unmount = members.find((member) => member.key && keyOf(member) === 'componentWillUnmount');
  return [
    { name: node.key, component: node.parent, setups: functionsOf(node.value), cleanups: valuesOf(unmount?.value) },
  ];
}

/**
 * The calls on `navigator.modelContext` that only stand in, on old browsers, for a registration on `document`.
 * @param {ContextCall[]} contextCalls
 * @param {Effect[]} effects
 */
function fallbacksAmong(contextCalls, effects) {
  /** @param {ContextCall} one */
  const isCurrent = (one) => one.method === 'registerTool' && !isOnlyOnNavigator(one);
  /** @param {Effect[]} some */
  const callsIn = (some) => new Set(some.flatMap(({ registrations }) => registrations.map(({ call }) => call)));
  const upToDate = new Set(effects.filter((one) => one.registrations.some(isCurrent)).map((one) => one.component));
  const inEffects = callsIn(effects);
  const besideCurrent = callsIn(effects.filter(({ component }) => upToDate.has(component)));
  const hasCurrent = contextCalls.some(isCurrent);

  // An effect's registration needs its successor in the same component. Any other call needs one in the file.
  /** @param {Node} call */
  const isFallback = (call) =>
    (inEffects.has(call) ? besideCurrent.has(call) : hasCurrent) ||
    ancestorsOf(call).some((node) => runsWithoutDocument(call, node));
  const onNavigator = contextCalls.filter(isOnlyOnNavigator).map(({ call }) => call);
  return new Set(onNavigator.filter(isFallback));
}

/**
 * Whether `node` is a condition that leads to the call only where `document.modelContext` is missing.
 * @param {Node} call
 * @param {Node} node
 */
function runsWithoutDocument(call, { test, consequent, alternate }) {
  if (!test) return false;
  const [asked, branch] = test.operator === '!' ? [unwrap(test.argument), consequent] : [test, alternate];
  const values = asked.operator === 'in' ? valuesOf(asked.right, [asked.left.value]) : valuesOf(asked);
  return branch?.range && isInside(call, branch) && values.some((value) => ownerOfContext(value) === 'document');
}
