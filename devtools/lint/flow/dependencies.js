// Reads the dependency list of an effect or a memo, and says which dependencies are new in each render.
/** @import { Frame, Node, Value } from '../types.ts' */
import { ANY, fullNameOf, isCall, isFunction } from '../tree.js';
import { callersOf, valuesInRender, valuesOf } from './values.js';
import { isExported } from './variables.js';

const MAKES_AN_OBJECT = /^((Object|Array|New|Class)Expression|JSX(Element|Fragment))$/;
const RETURNS_A_NEW_OBJECT =
  /\.(map|filter|flatMap|flat|split|toSorted|toReversed|bind)$|^(Object\.(keys|values|entries|fromEntries)|Array\.from|JSON\.parse|structuredClone|z\.\w+)$/;
/** How far a value is followed through memos and hooks that call each other. */
const MAX_DEPTH = 6;

/** @param {Node} node */
export const isEffect = ({ hook }) => /^use(Iso\w*|\w*Layout|Insertion)?Effect$/.test(hook);

/** @param {Node} node */
export const isMemo = ({ hook }) => /^use(Memo|Callback)$/.test(hook);

/**
 * The dependencies of an effect or a memo. A list that a hook's caller may leave out counts as left out.
 * A list that is computed or spread gives one dependency, with the path `[ANY]`, which stands for all its elements.
 * @param {Node} call
 * @returns {Value[] | undefined} Nothing if there is no list.
 */
export function dependenciesOf({ arguments: [, list] }) {
  if (!list || list.raw === 'null' || list.name === 'undefined') return undefined;
  /** @param {Node} node */
  const elementsOf = (node) => (isEmptyByDefault(node) ? [] : [{ node, path: [ANY] }]);
  if (list.type !== 'ArrayExpression') return elementsOf(list);
  return list.inner.flatMap((/** @type {Node} */ node) =>
    node.type === 'SpreadElement' ? elementsOf(node.argument) : { node, path: [] },
  );
}

/**
 * Whether a dependency stands for elements that may be anything, as in a list that a hook's caller supplies. Those of
 * `tools.map((tool) => tool.name)` are known, since each is a named part of another list's element.
 * @param {Value} dependency
 */
export function hasUnknownElements({ node, path, frame }) {
  if (path.length === 0) return false;
  const elements = valuesInRender(node, path, frame);
  return elements.length === 0 || elements.some((one) => !one.path.includes(ANY) || one.path.at(-1) === ANY);
}

/**
 * Whether a list is an exported hook's parameter with the default `[]`, as in `deps = []` or `deps ?? []`.
 * @param {Node} list
 */
function isEmptyByDefault(list) {
  const values = valuesInRender(list).map(({ node }) => node);
  const hooks = values.flatMap(({ parameter }) => parameter?.fn ?? []);
  const defaults = values.filter(({ elements }) => elements?.length === 0);
  return hooks.some(isExported) && defaults.length > 0 && hooks.length + defaults.length === values.length;
}

/**
 * Whether an expression is known to give another object in each render.
 * @param {Value} dependency
 * @param {(parameter: Value) => boolean} [isNewArgument] Says what callers in other files pass to a hook.
 * @returns {boolean}
 */
export function isNewInEachRender({ node: expression, path, frame }, isNewArgument, depth = 0) {
  if (!expression || depth > MAX_DEPTH) return false;
  const declaration = expression.variable?.declarations[0];
  if (declaration?.parent.type === 'RestElement' && declaration.fn?.runsInRender && path.length === 0) return true;

  /** @param {Value} source */
  const isNew = (source) => isNewInEachRender(source, isNewArgument, depth + 1);
  return valuesInRender(expression, path, frame).some((value) => {
    const { node } = value;
    if (node.parameter) {
      const { fn, index } = node.parameter;
      return (
        isNewArgument?.(value) || callersOf(fn).some((call) => isNew({ node: call.arguments[index], path: value.path }))
      );
    }
    if (value.path.length > 0 || !isMadeInRender(node, value.frame)) return false;
    if (!isMemo(node)) return makesAnObject(value);
    const dependencies = dependenciesOf(node);
    if (!dependencies) return true;
    // A memo that runs again but gives equal text, such as a contract's JSON, doesn't make an effect run again.
    const mayBeText = node.hook === 'useMemo' && !valuesOf(node).some(makesAnObject);
    return !mayBeText && dependencies.some((inner) => isNew({ ...value, ...inner }));
  });
}

/** @param {Value} value */
const makesAnObject = ({ node, path }) =>
  path.length === 0 &&
  (isFunction(node) ||
    MAKES_AN_OBJECT.test(node.type) ||
    (isCall(node) && RETURNS_A_NEW_OBJECT.test(fullNameOf(node))));

/**
 * Whether a render evaluates a node, itself or in a helper. A value kept in an outer variable is made only once.
 * @param {Node} node
 * @param {Frame | undefined} frame
 * @returns {boolean}
 */
function isMadeInRender({ parent, fn }, frame) {
  if (!fn || parent.type === 'AssignmentExpression') return false;
  return frame?.fn === fn ? isMadeInRender(frame.call, frame.frame) : Boolean(fn.runsInRender);
}
