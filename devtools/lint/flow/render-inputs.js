// Finds the props, state and hook results that a value is made from.
/** @import { Frame, Node, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { chainFrom, resultsOf } from '../tree.js';
import { isEffect, isMemo } from './dependencies.js';
import { functionsOf, isOwnFunction, KEEPS_ELEMENTS, startsPath, valuesInRender } from './values.js';
import { outerNamesIn, readsOfParameter } from './variables.js';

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
export const isInput = ({ node }) => (node.hook ? !isMemo(node) : node.parameter?.fn.runsInRender);

/**
 * Whether a value is one of some values, or a part of one.
 * @type {(values: Value[], value: Value) => boolean}
 */
export const includes = (values, { node, path }) =>
  scanned(values).some((one) => one.node === node && startsPath(one.path, path));

/**
 * What an expression or a function reads from outside itself.
 * @param {Node} root
 * @param {Frame | undefined} frame
 * @returns {Read[]}
 */
export function readsIn(root, frame) {
  // A variable at the top level of a module can't hold a render's value.
  return (root.fn ? outerNamesIn(root) : []).flatMap((name) => {
    const home = name.variable?.declarations[0]?.fn;
    const { end: node, keys, isCalled } = chainFrom(name);
    const isLater = name.fn !== root.fn;
    // An object whose property the component sets serves as a ref, and may well outlast the render.
    const isSet = scanned(name.variable?.writes ?? []).some(
      ({ at: [key] }) => key && key !== 'current' && key === keys[0],
    );
    if (!home || (isLater && isSet && home.runsInRender)) return [];
    const read = { node, isLater, seesLatestRef: isLater && keys.includes('current') };
    const method = isCalled && keys.at(-1) !== 'current' ? keys.at(-1) : undefined;
    return valuesInRender(name, keys, frame).map((value) =>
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
  if (node.hook === 'useCallback') return valuesInRender(node.arguments[0], path, frame);
  return valuesInRender(node.arguments[0], [], frame)
    .filter(isOwnFunction)
    .flatMap((fn) => resultsOf(fn.node).flatMap((result) => valuesInRender(result, path, fn.frame)));
}

/**
 * The inputs that a dependency is computed from, as `JSON.stringify(schema)` is from `schema`.
 * @param {Value[]} dependencies
 * @param {(read: Node) => boolean} [isIgnored]
 */
export function inputsBehind(dependencies, isIgnored) {
  const visited = new Set();
  const values = [...dependencies];
  for (const { node, frame } of values) {
    if (/^use(State|Reducer)$/.test(node.hook)) continue;
    const sources = [{ node, frame }];
    // A helper of several statements may use its arguments in ways that aren't followed, so all of them count.
    if (frame && frame.fn.body.body?.length > 1) sources.push({ node: frame.call, frame: frame.frame });
    for (const source of sources.filter((one) => !visited.has(one.node) && !one.node.parameter)) {
      visited.add(source.node);
      const reads = readsIn(source.node, source.frame).filter(
        (read) => !isDependency(read.node) && !isIgnored?.(read.node),
      );
      for (const part of reads.flatMap((read) => partsUsedBy(read, source.frame))) values.push(part);
    }
  }
  return values.filter(isInput);
}

/**
 * Whether an expression stands in the dependency list of an effect or a memo.
 * @param {Node} node
 */
const isDependency = ({ parent: list }) =>
  list.type === 'ArrayExpression' &&
  list.parent.arguments?.[1] === list &&
  (isEffect(list.parent) || isMemo(list.parent));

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
  const element = name === 'map' && functionsOf(call.arguments[0], frame)[0]?.node.params[0];
  if (!element) return [value];
  return readsOfParameter(element).flatMap((read) => {
    const { keys, isCalled } = chainFrom(read);
    return valuesInRender(read, isCalled ? keys.slice(0, -1) : keys, frame);
  });
}
