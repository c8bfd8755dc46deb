/** @import { Frame, Node } from '../types.ts' */
import { fullNameOf, functionAround, isCall, isFunction, unwrap, wrapped } from '../tree.js';
import { dependenciesOf, hookNameOf, isMemo, runsInRender } from './hooks.js';
import { callersOf, valuesInRender, valuesOf } from './values.js';
import { parameterOf, variableOf } from './variables.js';

const MAKES_AN_OBJECT = /^((Object|Array|New|Class)Expression|JSX(Element|Fragment))$/;
const RETURNS_A_NEW_OBJECT =
  /\.(map|filter|flatMap|flat|split|toSorted|toReversed|bind)$|^(Object\.(keys|values|entries|fromEntries)|Array\.from|JSON\.parse|structuredClone|z\.\w+)$/;
/** How far a value is followed through memos and hooks that call each other. */
const MAX_DEPTH = 6;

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
