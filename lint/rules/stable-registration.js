// Finds registrations that are repeated after every render.
/** @import { Effect, Frame, Node, Problem, SourceFile } from '../types.ts' */
import { dependenciesOf, hookNameOf, isMemo, runsInRender } from '../flow/hooks.js';
import { outermostCall, stepsOf } from '../flow/steps.js';
import { callersOf, valuesInRender, valuesOf } from '../flow/values.js';
import { parameterOf, variableOf } from '../flow/variables.js';
import {
  callTaking,
  fullNameOf,
  functionAround,
  isCall,
  isFunction,
  nameNodeOf,
  nameOf,
  nodesIn,
  ownNodesOf,
  unwrap,
  wrapped,
} from '../tree.js';

const MAKES_AN_OBJECT = /^((Object|Array|New|Class)Expression|JSX(Element|Fragment))$/;
const RETURNS_A_NEW_OBJECT =
  /\.(map|filter|flatMap|flat|split|toSorted|toReversed|bind)$|^(Object\.(keys|values|entries|fromEntries)|Array\.from|JSON\.parse|structuredClone|z\.\w+)$/;
const REACT_HOOK = /^use(State|Reducer|Ref|Context|Memo|Callback|(Layout)?Effect)$/;
/** How far a value is followed through memos and hooks that call each other. */
const MAX_DEPTH = 6;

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
function inEffect({ call, name, setups, cleanups }, text) {
  const dependencies = call ? dependenciesOf(call) : 'unknown';
  if (dependencies === 'unknown') return [];
  // With a clean-up, each run withdraws the tool, so a remembered flag can't spare the next registration.
  const helpers = stepsOf(setups).flatMap(({ frame }) => frame?.fn ?? []);
  if (cleanups.length === 0 && [...setups.map(({ node }) => node), ...helpers].some(remembersEarlierRuns)) return [];
  if (dependencies === 'none') return [{ node: name, messageId: 'noDependencies' }];
  return dependencies
    .filter((node) => isNewInEachRender(node))
    .map((node) => ({
      node,
      messageId: 'newDependency',
      data: { name: text.slice(...node.range).split('\n')[0] ?? '' },
    }));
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

/**
 * Whether an expression is known to give another object in each render.
 * @param {Node | undefined} expression
 * @param {string[]} [path]
 * @param {Frame} [frame]
 * @returns {boolean}
 */
export function isNewInEachRender(expression, path = [], frame, depth = 0) {
  if (!expression || depth > MAX_DEPTH) return false;
  const declaration = variableOf(unwrap(expression))?.declarations[0];
  const isRest = declaration?.parent.type === 'RestElement' && runsInRender(functionAround(declaration));
  if (isRest && path.length === 0) return true;

  return valuesInRender(expression, path, frame).some((value) => {
    const { node } = value;
    const parameter = parameterOf(node);
    if (parameter) {
      // What a hook is given is known only where this file calls the hook.
      return callersOf(parameter.fn).some((call) =>
        isNewInEachRender(call.arguments[parameter.index], value.path, undefined, depth + 1),
      );
    }
    if (value.path.length > 0 || !isMadeInRender(node, value.frame)) return false;
    if (isMemo(node)) {
      const dependencies = dependenciesOf(node);
      if (typeof dependencies === 'string') return dependencies === 'none';
      const mayBeText = hookNameOf(node) === 'useMemo' && !isNewResult(node);
      return !mayBeText && dependencies.some((dependency) => isNewInEachRender(dependency, [], value.frame, depth + 1));
    }
    return makesAnObject(node);
  });
}

/** @param {Node} node */
const makesAnObject = (node) =>
  isFunction(node) || MAKES_AN_OBJECT.test(node.type) || (isCall(node) && RETURNS_A_NEW_OBJECT.test(fullNameOf(node)));

/**
 * A memo that runs again but gives equal text, such as a contract's JSON, doesn't make an effect run again.
 * @param {Node} memo
 */
const isNewResult = (memo) => valuesOf(memo).some(({ node, path }) => path.length === 0 && makesAnObject(node));

/**
 * Whether a render evaluates a node, itself or in a helper. A value kept in an outer variable is made only once.
 * @param {Node} node
 * @param {Frame | undefined} frame
 * @returns {boolean}
 */
function isMadeInRender(node, frame) {
  if (!node.parent || wrapped(node).parent.type === 'AssignmentExpression') return false;
  const fn = functionAround(node);
  return frame && frame.fn === fn ? isMadeInRender(frame.call, frame.caller) : runsInRender(fn);
}
