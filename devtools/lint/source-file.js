// Finds what every rule starts from: the tools, the calls on a `modelContext`, and the effects that make them.
/** @import { Scopes } from './flow/variables.js' */
/** @import { ContextCall, Effect, Node, SourceFile } from './types.ts' */
import { withinBudget } from './budget.js';
import { isEffect } from './flow/dependencies.js';
import { stepsOf } from './flow/steps.js';
import { functionsOf, indexCalls, valuesOf } from './flow/values.js';
import { indexVariables } from './flow/variables.js';
import { callsOnHosts, fallbacksAmong } from './hosts.js';
import { toolsIn } from './tools.js';
import { isCall, keyOf, nodesIn, resultsOf, simplify } from './tree.js';

/** A file with none of these words has nothing for the rules, and isn't analysed. */
const SUBJECT = /model_?context|mcp|Tool|Hint|inputSchema|requestUserInteraction/i;

/**
 * @param {object} program A parser's tree, whose nodes have `range`.
 * @param {{ scopeManager: Scopes, text: string }} source
 * @returns {SourceFile}
 */
export function readSourceFile(program, { scopeManager, text }) {
  const nodes = SUBJECT.test(text) ? nodesIn(simplify(program)) : [];
  return withinBudget(nodes.length, () => {
    const calls = nodes.filter(isCall);
    indexVariables(nodes, scopeManager);
    indexCalls(calls);
    const mentionsWebMCP = /model_?context(?!protocol)|web[-_]?mcp/i.test(text);
    const contextCalls = callsOnHosts(calls, mentionsWebMCP);
    const registrations = contextCalls.filter(({ method }) => method === 'registerTool');
    const effects = registrations.length > 0 ? effectsIn(nodes, registrations) : [];
    const fallbacks = fallbacksAmong(contextCalls, effects);
    const tools = toolsIn(nodes, calls, contextCalls);
    return { text, mentionsWebMCP, nodes, calls, contextCalls, registrations, effects, fallbacks, tools };
  });
}

/**
 * @param {Node[]} nodes
 * @param {ContextCall[]} registrations
 * @returns {Effect[]}
 */
function effectsIn(nodes, registrations) {
  const byCall = new Map(registrations.map((registration) => [registration.call, registration]));
  return nodes.flatMap(asEffect).map((effect) => ({
    ...effect,
    registrations: stepsOf(effect.setups).flatMap((step) => {
      const registration = byCall.get(step.call);
      return registration ? [{ ...registration, ...step }] : [];
    }),
  }));
}

/**
 * @param {Node} node
 * @returns {Omit<Effect, 'registrations'>[]}
 */
function asEffect(node) {
  if (isEffect(node)) {
    const setups = functionsOf(node.arguments[0]);
    // An async function returns a promise, so React never gets its clean-up.
    const cleanups = setups.flatMap(({ node: fn, frame }) =>
      fn.async ? [] : resultsOf(fn).flatMap((result) => valuesOf(result, [], frame)),
    );
    return [{ call: node, component: node.fn, setups, cleanups }];
  }
  if (node.parent?.type !== 'ClassBody' || !node.key || keyOf(node) !== 'componentDidMount') return [];
  const cleanups = valuesOf(node.parent, ['componentWillUnmount']);
  return [{ component: node.parent, setups: functionsOf(node.value), cleanups }];
}
