// Finds the props, state and hook results that a value is made from.
/** @import { Frame, Node, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { chainFrom, functionAround, isFunction, isInside, nodesIn, resultsOf } from '../tree.js';
import { isDependency } from './dependencies.js';
import { hookNameOf, isMemo, runsInRender } from './hooks.js';
import { functionsOf, isOwnFunction, KEEPS_ELEMENTS, valuesInRender } from './values.js';
import { parameterOf, readsOfParameter, variableOf } from './variables.js';

/**
 * One read of a value in the code.
 * @typedef {object} Read
 * @property {Value} value
 * @property {Node} node The expression that reads it.
 * @property {string} [method] The method that is called on it.
 * @property {boolean} [isCalled] Whether the value itself is called, or is used as a tool's handler.
 * @property {boolean} [isLater] Whether it is read inside a function, and so when that is called.
 * @property {boolean} [seesLatestRef] Whether that function itself reads `current`, and not a copy made earlier.
 */

/**
 * Whether a value enters the render from outside, as a parameter or as the result of a hook.
 * @param {Value} value
 */
export const isInput = ({ node }) => (hookNameOf(node) ? !isMemo(node) : runsInRender(parameterOf(node)?.fn));

/**
 * What an expression or a function reads from outside itself.
 * @param {Node} root
 * @param {Frame | undefined} frame
 * @returns {Read[]}
 */
export function readsIn(root, frame) {
  // A variable at the top level of a module can't hold a render's value.
  if (!root.parent || !functionAround(root)) return [];
  return nodesIn(root).flatMap((name) => {
    const declaration = name.type === 'Identifier' && variableOf(name)?.declarations[0];
    if (!declaration || isInside(declaration, root) || !functionAround(declaration)) return [];
    const { end: node, keys, isCalled } = chainFrom(name);
    const isLater = isFunction(root) || isInside(functionAround(name) ?? name.parent, root);
    // An object whose property the component sets serves as a ref, and may well outlast the render.
    const isSet = scanned(variableOf(name)?.writes ?? []).some(
      ({ at }) => at.length > 0 && at[0] !== 'current' && at[0] === keys[0],
    );
    if (isLater && isSet && runsInRender(functionAround(declaration))) return [];
    const read = { node, isLater, seesLatestRef: isLater && keys.includes('current') };
    const method = isCalled && keys.at(-1) !== 'current' ? keys.at(-1) : undefined;
    const values = valuesInRender(name, keys, frame);
    return values.map((value) =>
      // In `items.map()` the value is `items`, unless the method is a function of this file.
      method && value.path.at(-1) === method
        ? { ...read, method, value: { ...value, path: value.path.slice(0, -1) } }
        : { ...read, isCalled, value },
    );
  });
}

/**
 * The values that a `useMemo` or a `useCallback` gives.
 * @param {Value} memo
 */
export function valuesOfMemo({ node, path, frame }) {
  if (hookNameOf(node) === 'useCallback') return valuesInRender(node.arguments[0], path, frame);
  return valuesInRender(node.arguments[0], [], frame)
    .filter(isOwnFunction)
    .flatMap((fn) => resultsOf(fn.node).flatMap((result) => valuesInRender(result, path, fn.frame)));
}

/**
 * The inputs that a dependency is computed from, as `JSON.stringify(schema)` is from `schema`.
 * @param {Value[]} dependencies
 * @param {(read: Node) => boolean} [isIgnored]
 */
export function inputsBehind(dependencies, isIgnored = () => false) {
  /** @type {Value[]} */
  const inputs = [];
  const visited = new Set();
  const waiting = [...dependencies];
  for (const value of waiting) {
    const { node, frame } = value;
    if (isInput(value)) inputs.push(value);
    // A helper of several statements may use its arguments in ways that aren't followed, so all of them count.
    const sources = [{ node, frame }];
    if (frame && frame.fn.body.body?.length > 1) sources.push({ node: frame.call, frame: frame.caller });
    for (const source of sources) {
      if (visited.has(source.node) || parameterOf(source.node) || /^use(State|Reducer)$/.test(hookNameOf(node)))
        continue;
      visited.add(source.node);
      for (const read of readsIn(source.node, source.frame)) {
        if (isDependency(read.node) || isIgnored(read.node)) continue;
        for (const part of partsUsedBy(read, source.frame)) waiting.push(part);
      }
    }
  }
  return inputs;
}

/**
 * What a read takes from its value: only the names in `tools.map((tool) => tool.name)`, and otherwise all of it.
 * @param {Read} read
 * @param {Frame | undefined} frame
 */
function partsUsedBy({ value, node, method }, frame) {
  let [call, name] = [node.parent, method];
  while (name && KEEPS_ELEMENTS.test(name)) {
    const { end, keys, isCalled } = chainFrom(call);
    [call, name] = [end.parent, isCalled ? keys.join() : undefined];
  }
  const callback = name === 'map' ? functionsOf(call.arguments[0], frame)[0]?.node : undefined;
  if (!callback?.params[0]) return [value];
  return readsOfParameter(callback.params[0]).flatMap((read) => {
    const { keys, isCalled } = chainFrom(read);
    return valuesInRender(read, isCalled ? keys.slice(0, -1) : keys, frame);
  });
}
