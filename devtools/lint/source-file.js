// Finds what every rule starts from: the calls on a `modelContext`, and the effects that make them.
/** @import { Scopes } from './flow/variables.js' */
/** @import { ContextCall, Effect, Node, SourceFile, Value } from './types.ts' */
import { isEffect } from './flow/hooks.js';
import { stepsOf } from './flow/steps.js';
import { functionsOf, indexCallers, valuesOf } from './flow/values.js';
import { indexVariables, variableOf } from './flow/variables.js';
import {
  ancestorsOf,
  functionAround,
  isCall,
  isInside,
  keyOf,
  nameOf,
  nodesIn,
  partsOf,
  resultsOf,
  unwrap,
} from './tree.js';

const METHOD = /^(registerTool|unregisterTool|provideContext|clearContext)$/;
/** A file with none of these words has nothing for the rules, and isn't analysed. */
const SUBJECT = /model_?context|Hint/i;

/**
 * @param {Node} program Each of its nodes has `parent` and `range`.
 * @param {Scopes} scopeManager
 * @param {string} text
 * @returns {SourceFile}
 */
export function readSourceFile(program, scopeManager, text) {
  if (!SUBJECT.test(text)) return { text, nodes: [], calls: [], contextCalls: [], registrations: [], effects: [] };
  const nodes = nodesIn(program);
  const calls = nodes.filter(isCall);
  indexVariables(nodes, scopeManager);
  indexCallers(calls);
  const contextCalls = calls.flatMap(asContextCall);
  const registrations = contextCalls.filter(({ method }) => method === 'registerTool');
  const byCall = new Map(registrations.map((registration) => [registration.call, registration]));
  const effects = (registrations.length > 0 ? nodes.flatMap(asEffect) : []).map((effect) => ({
    ...effect,
    registrations: stepsOf(effect.setups).flatMap((step) => {
      const registration = byCall.get(step.call);
      return registration ? [{ ...registration, ...step }] : [];
    }),
  }));
  return { text, nodes, calls, contextCalls, registrations, effects };
}

/**
 * Whose `modelContext` a value is, if it is one.
 * @param {Value} value
 */
export function ownerOfContext({ node, path }) {
  const isGlobal = node.type === 'Identifier' && !variableOf(node);
  if (path.at(-1) === 'modelContext') {
    const owner = path.at(-2) ?? (isGlobal ? node.name : '');
    return owner === 'document' || owner === 'navigator' ? /** @type {'document' | 'navigator'} */ (owner) : 'other';
  }
  if (path.length > 0) return undefined;
  // What comes from another file is known only by its name or its type, as in `getModelContext()`.
  const name = isCall(node) ? nameOf(node.callee).replace(/^(get|use|resolve|find|detect)/, '') : nameOf(node);
  const type = node.typeAnnotation?.typeAnnotation;
  const typeNames = (type?.types ?? [type]).map((/** @type {Node=} */ one) => one?.typeName?.right ?? one?.typeName);
  const names = [name, ...typeNames.map((/** @type {Node=} */ one) => one?.name)];
  return names.some((one) => /^(native|browser|webmcp)?modelContext$/i.test(one)) ? 'other' : undefined;
}

/**
 * @param {Node} call
 * @returns {ContextCall[]}
 */
function asContextCall(call) {
  const { callee, args } = partsOf(call);
  const methods = valuesOf(callee).filter(({ path }) => METHOD.test(path.at(-1) ?? ''));
  const method = methods[0]?.path.at(-1);
  const owners = new Set(methods.flatMap(({ node, path }) => ownerOfContext({ node, path: path.slice(0, -1) }) ?? []));
  if (!method || owners.size === 0) return [];
  // An MCP server's `registerTool` takes a name first, and the browser's takes the tool.
  const takesTool =
    args.length > 0 && (owners.has('document') || (args.length < 3 && !/Literal$/.test(args[0]?.type ?? '')));
  return method !== 'registerTool' || takesTool ? [{ call, method, args, owners }] : [];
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

/** @param {ContextCall} contextCall */
export const isOnlyOnNavigator = ({ owners }) => owners.size === 1 && owners.has('navigator');

/**
 * Whether a call on `navigator.modelContext` only stands in, on old browsers, for a registration on `document`.
 * @param {ContextCall} contextCall
 * @param {SourceFile} file
 */
export function isFallback(contextCall, { registrations, effects }) {
  if (!isOnlyOnNavigator(contextCall)) return false;
  if (ancestorsOf(contextCall.call).some((node) => runsWithoutDocument(contextCall.call, node))) return true;
  const around = effects.filter((effect) => effect.registrations.some(({ call }) => call === contextCall.call));
  const components = new Set(around.map(({ component }) => component));
  const beside = effects.filter(({ component }) => components.has(component)).flatMap((one) => one.registrations);
  return (around.length > 0 ? beside : registrations).some((registration) => !isOnlyOnNavigator(registration));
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
