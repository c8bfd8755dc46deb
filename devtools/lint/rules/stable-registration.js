// Finds registrations that are repeated although the contract hasn't changed.
/** @import { Effect, Node, Problem, SourceFile } from '../types.ts' */
import { scanned } from '../budget.js';
import { dependenciesOf, isNewInEachRender } from '../flow/dependencies.js';
import { isPartOfCallersTool, overlaps, stateOnlyForHandlers } from '../flow/handler-inputs.js';
import { inputsBehind } from '../flow/render-inputs.js';
import { nodesTestedBy, outermostCall, stepsOf } from '../flow/steps.js';
import { valuesInRender } from '../flow/values.js';
import { callTaking, isFunction, labelOf, nameNodeOf, nameOf, ownNodesOf } from '../tree.js';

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
  const { call, setups, cleanups } = effect;
  if (!call) return [];
  // With a clean-up, each run withdraws the tool, so a remembered flag can't spare the next registration.
  const helpers = new Set(stepsOf(setups).flatMap(({ frame }) => frame?.fn ?? []));
  if (cleanups.length === 0 && [...setups.map(({ node }) => node), ...helpers].some(remembersEarlierRuns)) return [];
  const dependencies = dependenciesOf(call);
  if (!dependencies) return [{ node: call.callee, messageId: 'noDependencies' }];
  const isFromCaller = isPartOfCallersTool(effect);
  const stateReads = stateOnlyForHandlers(effect, call);
  return dependencies.flatMap(({ node, path }) => {
    const data = { name: labelOf(node, text) };
    if (isNewInEachRender({ node, path })) return [{ node, messageId: 'newDependency', data }];
    if (isNewInEachRender({ node, path }, isFromCaller)) return [{ node, messageId: 'callersDependency', data }];
    const inputs = stateReads.length > 0 ? inputsBehind(valuesInRender(node, path)) : [];
    const read = stateReads.find(({ value }) => overlaps(inputs, value));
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
    .filter((step) => isCalledInRender(outermostCall(step)))
    .map(({ call }) => ({ node: nameNodeOf(call), messageId: 'inRender' }));
}

/**
 * Whether a component's own body makes a call, and not a callback that it only hands out.
 * @param {Node} call
 * @returns {boolean}
 */
function isCalledInRender({ fn }) {
  if (!fn) return false;
  const loop = callTaking(fn);
  return loop && /^(forEach|map)$/.test(nameOf(loop.callee)) ? isCalledInRender(loop) : isComponent(fn);
}

/** @param {Node} fn */
function isComponent(fn) {
  const isCapitalised = /^[A-Z]/.test((fn.id ?? fn.parent.id)?.name ?? '');
  return ownNodesOf(fn).some(({ hook, type }) => REACT_HOOK.test(hook) || (isCapitalised && type.startsWith('JSX')));
}

/**
 * Whether a function tests a ref, a set or a variable outside it, and so may know that it has registered before.
 * @param {Node} fn
 */
const remembersEarlierRuns = (fn) =>
  scanned(nodesTestedBy(fn)).some((node) => {
    const { declarations: [declaration] = [], writes = [] } = node.variable ?? {};
    return /^(current|has)$/.test(nameOf(node)) || (declaration && declaration.fn !== fn && writes.length > 1);
  });
