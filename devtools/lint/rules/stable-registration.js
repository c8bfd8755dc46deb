// Finds registrations that are repeated although the contract hasn't changed.
/** @import { Effect, Node, Problem, SourceFile } from '../types.ts' */
import { dependenciesOf } from '../flow/dependencies.js';
import { isPartOfCallersTool, stateOnlyForHandlers } from '../flow/handler-inputs.js';
import { hookNameOf } from '../flow/hooks.js';
import { isNewInEachRender } from '../flow/new-values.js';
import { outermostCall, stepsOf } from '../flow/steps.js';
import { variableOf } from '../flow/variables.js';
import { callTaking, functionAround, isFunction, labelOf, nameNodeOf, nameOf, nodesIn, ownNodesOf } from '../tree.js';

const REACT_HOOK = /^use(State|Reducer|Ref|Context|Memo|Callback|(Layout)?Effect)$/;

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function stableRegistration(file) {
  const effects = file.effects.filter(({ registrations }) => registrations.some((step) => !step.waitsForEvent));
  return [...effects.flatMap((effect) => inEffect(effect, file.text)), ...inRender(file)];
}

/**
 * @param {Effect} effect
 * @param {string} text
 * @returns {Problem[]}
 */
function inEffect(effect, text) {
  const { call, name, setups, cleanups } = effect;
  const dependencies = call ? dependenciesOf(call) : 'unknown';
  if (dependencies === 'unknown') return [];
  // With a clean-up, each run withdraws the tool, so a remembered flag can't spare the next registration.
  const helpers = new Set(stepsOf(setups).flatMap(({ frame }) => frame?.fn ?? []));
  if (cleanups.length === 0 && [...setups.map(({ node }) => node), ...helpers].some(remembersEarlierRuns)) return [];
  if (dependencies === 'none') return [{ node: name, messageId: 'noDependencies' }];
  const isFromCaller = isPartOfCallersTool(effect);
  const stateBehind = stateOnlyForHandlers(effect);
  return dependencies.flatMap((node) => {
    const data = { name: labelOf(node, text) };
    if (isNewInEachRender(node)) return [{ node, messageId: 'newDependency', data }];
    if (isNewInEachRender(node, undefined, isFromCaller)) return [{ node, messageId: 'callersDependency', data }];
    const read = stateBehind(node);
    return read ? [{ node, messageId: 'handlersState', data: { ...data, state: labelOf(read.node, text) } }] : [];
  });
}

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
function inRender({ nodes, registrations }) {
  // The components of these libraries run only once.
  const isOtherLibrary = nodes.some(({ source }) => /^(solid-js|vue|@builder\.io)/.test(source?.value));
  if (isOtherLibrary || registrations.length === 0) return [];
  const calls = new Set(registrations.map(({ call }) => call));
  return nodes
    .filter((node) => isFunction(node) && isComponent(node) && !remembersEarlierRuns(node))
    .flatMap((node) => stepsOf([{ node, path: [] }]))
    .filter(({ call, frame }) => calls.has(call) && !(frame && remembersEarlierRuns(frame.fn)))
    .filter(({ call, frame }) => isCalledInRender(outermostCall(call, frame)))
    .map(({ call }) => ({ node: nameNodeOf(call), messageId: 'inRender' }));
}

/**
 * Whether a component's own body makes a call, and not a callback that it only hands out.
 * @param {Node} call
 * @returns {boolean}
 */
function isCalledInRender(call) {
  const fn = functionAround(call);
  const loop = fn && callTaking(fn);
  return loop && /^(forEach|map)$/.test(nameOf(loop.callee)) ? isCalledInRender(loop) : isComponent(fn);
}

/** @param {Node | undefined} fn */
function isComponent(fn) {
  if (!fn) return false;
  const isCapitalised = /^[A-Z]/.test((fn.id ?? fn.parent.id)?.name ?? '');
  return ownNodesOf(fn).some((node) => REACT_HOOK.test(hookNameOf(node)) || (isCapitalised && /^JSX/.test(node.type)));
}

/**
 * Whether a function tests a ref, a set or a variable outside it, and so may know that it has registered before.
 * @param {Node} fn
 */
function remembersEarlierRuns(fn) {
  const tests = ownNodesOf(fn).flatMap(({ test }) => (test ? nodesIn(test) : []));
  return tests.some((node) => {
    if (/^(current|has)$/.test(nameOf(node))) return true;
    const variable = variableOf(node);
    const declaration = variable?.declarations[0];
    return declaration && variable.writes.length > 1 && functionAround(declaration) !== fn;
  });
}
