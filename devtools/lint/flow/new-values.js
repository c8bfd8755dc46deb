/** @import { Frame, Node, Value } from '../types.ts' */
import { fullNameOf, functionAround, isCall, isFunction, unwrap, wrapped } from '../tree.js';
import { dependenciesOf } from './dependencies.js';
import { hookNameOf, isMemo, runsInRender } from './hooks.js';
import { callersOf, valuesInRender, valuesOf } from './values.js';
import { parameterOf, variableOf } from './variables.js';

const MAKES_AN_OBJECT = /^((Object|Array|New|Class)Expression|JSX(Element|Fragment))$/;
const RETURNS_A_NEW_OBJECT =
  /\.(map|filter|flatMap|flat|split|toSorted|toReversed|bind)$|^(Object\.(keys|values|entries|fromEntries)|Array\.from|JSON\.parse|structuredClone|z\.\w+)$/;
/** How far a value is followed through memos and hooks that call each other. */
const MAX_DEPTH = 6;

/**
 * Whether an expression is known to give another object in each render.
 * @param {Node} dependency
 * @param {Frame} [frameOfDependency]
 * @param {(parameter: Value) => boolean} [isNewArgument] Says what callers in other files pass to a hook.
 */
export function isNewInEachRender(dependency, frameOfDependency, isNewArgument = () => false) {
  /** @type {(expression: Node | undefined, path: string[], frame: Frame | undefined, depth: number) => boolean} */
  function isNew(expression, path, frame, depth) {
    if (!expression || depth > MAX_DEPTH) return false;
    const declaration = variableOf(unwrap(expression))?.declarations[0];
    const isRest = declaration?.parent.type === 'RestElement' && runsInRender(functionAround(declaration));
    if (isRest && path.length === 0) return true;

    return valuesInRender(expression, path, frame).some((value) => {
      const { node } = value;
      const parameter = parameterOf(node);
      if (parameter) {
        const passed = callersOf(parameter.fn).map((call) => call.arguments[parameter.index]);
        return isNewArgument(value) || passed.some((argument) => isNew(argument, value.path, undefined, depth + 1));
      }
      if (value.path.length > 0 || !isMadeInRender(node, value.frame)) return false;
      if (!isMemo(node)) return makesAnObject(node);
      const dependencies = dependenciesOf(node);
      if (typeof dependencies === 'string') return dependencies === 'none';
      const mayBeText = hookNameOf(node) === 'useMemo' && !isNewResult(node);
      return !mayBeText && dependencies.some((inner) => isNew(inner, [], value.frame, depth + 1));
    });
  }
  return isNew(dependency, [], frameOfDependency, 0);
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
