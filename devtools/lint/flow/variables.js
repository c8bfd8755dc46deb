// What is written to each variable, and where it is read.
/** @import { Node, Variable, Write } from '../types.ts' */
import { scanned } from '../budget.js';
import {
  ANY,
  ancestorsOf,
  chainFrom,
  fullNameOf,
  isCall,
  isFunction,
  keyOf,
  nodesIn,
  unwrap,
  wrapped,
} from '../tree.js';

/**
 * The part of a scope manager that eslint-scope, typescript-eslint and Oxlint have in common.
 * @typedef {{ scopes: { variables: { identifiers: object[], references: { identifier: object }[] }[] }[] }} Scopes
 */

/** @type {WeakMap<Node, Variable>} */
const variables = new WeakMap();

/**
 * The variable that a name or a `this` stands for. A global has none.
 * @param {Node} node
 */
export const variableOf = (node) => variables.get(node);

/**
 * @param {Node[]} nodes All the nodes of a file that aren't types.
 * @param {Scopes} scopeManager
 */
export function indexVariables(nodes, scopeManager) {
  const code = new Set(/** @type {object[]} */ (nodes.filter((node) => node.type === 'Identifier')));
  /** @param {object[]} names */
  const inCode = (names) => /** @type {Node[]} */ (names.filter((name) => code.has(name)));
  for (const { identifiers, references } of scopeManager.scopes.flatMap((scope) => scope.variables)) {
    const declarations = inCode(identifiers);
    if (declarations.length === 0) continue;
    /** @type {Variable} */
    const variable = { declarations, reads: [], writes: [] };
    for (const name of new Set([...declarations, ...inCode(references.map(({ identifier }) => identifier))])) {
      addUse(variable, name);
    }
  }

  // Within one class or object, `this` is treated as a variable that holds it.
  for (const node of nodes.filter(({ type }) => type === 'ThisExpression')) {
    const holder = ancestorsOf(node).find(bindsThis)?.parent;
    const source = holder?.type === 'ClassBody' ? holder : holder?.parent;
    if (source?.type !== 'ClassBody' && source?.type !== 'ObjectExpression') continue;
    const variable = variables.get(source) ?? { declarations: [], reads: [], writes: [{ source, path: [], at: [] }] };
    variables.set(source, variable);
    addUse(variable, node);
  }
}

/** @param {Node} node */
const bindsThis = ({ type }) => /^(Function(Expression|Declaration)|PropertyDefinition)$/.test(type);

/**
 * @param {Variable} variable
 * @param {Node} name
 */
function addUse(variable, name) {
  variables.set(name, variable);
  const writes = writesTo(name, name, []);
  if (!writes && !variable.declarations.includes(name)) variable.reads.push(name);
  for (const write of writes ?? writesInto(name)) variable.writes.push(write);
}

/**
 * What is assigned to a name, found by climbing out of the pattern that it stands in.
 * @param {Node} name
 * @param {Node} target The name, or a pattern around it.
 * @param {string[]} path The way from `target` to the name.
 * @returns {Write[] | undefined} Nothing if the name is only read here.
 */
function writesTo(name, target, path) {
  const node = wrapped(target);
  const { parent } = node;
  /** @type {(source: Node, steps?: string[]) => Write[]} */
  const from = (source, steps = path) => [{ source, path: steps, at: [] }];
  switch (parent.type) {
    case 'Property':
      if (parent.parent.type !== 'ObjectPattern' || parent.value !== node) return undefined;
      return writesTo(name, parent.parent, [keyOf(parent), ...path]);
    case 'ArrayPattern':
      return writesTo(name, parent, [String(parent.elements.indexOf(node)), ...path]);
    case 'RestElement':
      return writesTo(name, isFunction(parent.parent) ? parent : parent.parent, path);
    case 'TSParameterProperty':
      return writesTo(name, parent, path);
    case 'AssignmentPattern':
      return parent.left === node ? [...(writesTo(name, parent, path) ?? []), ...from(parent.right)] : undefined;
    case 'AssignmentExpression':
      return parent.left === node ? from(isPlainAssignment(parent) ? parent.right : parent) : undefined;
    case 'VariableDeclarator':
      if (parent.id !== node) return undefined;
      return parent.init ? from(parent.init) : (writesTo(name, parent.parent, path) ?? []);
    case 'ForOfStatement':
      return parent.left === node ? from(parent.right, [ANY, ...path]) : undefined;
  }
  if (isFunction(parent) && parent.params.includes(node)) {
    const parameter = { fn: parent, index: parent.params.indexOf(node), isRest: node.type === 'RestElement' };
    return [{ source: name, path, at: [], parameter }];
  }
  if (parent.id === node) return from(parent);
  const comesFromOutside = parent.type.startsWith('Import') || parent.param === node;
  return comesFromOutside && parent.type !== 'ImportExpression' ? from(name) : undefined;
}

/** @param {Node} node */
export const isPlainAssignment = ({ operator }) => /^(\?\?|\|\||&&)?=$/.test(operator);

/**
 * What is put inside a variable's value by `name.key = value`, `name.push(value)` and the like.
 * @param {Node} name
 * @returns {Write[]}
 */
function writesInto(name) {
  const { end, keys, isCalled } = chainFrom(name);
  const { parent } = end;
  if (parent.type === 'AssignmentExpression' && parent.left === end) {
    return [{ source: parent.right, path: [], at: keys }];
  }
  if (isCall(parent) && parent.arguments[0] === end && fullNameOf(parent) === 'Object.assign') {
    return parent.arguments.slice(1).map((/** @type {Node} */ source) => ({ source, path: [], at: keys }));
  }
  if (!isCalled || !/^(push|unshift|add|set)$/.test(keys.at(-1) ?? '')) return [];
  /** @type {Node[]} */
  const added = keys.at(-1) === 'set' ? parent.arguments.slice(1) : parent.arguments;
  return added.map((item) => {
    const isSpread = item.type === 'SpreadElement';
    return { source: isSpread ? item.argument : item, path: isSpread ? [ANY] : [], at: [...keys.slice(0, -1), ANY] };
  });
}

/**
 * The variable that an expression is assigned to, as a whole.
 * @param {Node} expression
 */
export function variableHolding(expression) {
  const node = wrapped(expression);
  const { parent } = node;
  if (node.type === 'FunctionDeclaration') return node.id ? variableOf(node.id) : undefined;
  if (parent.init === node && parent.id) return variableOf(parent.id);
  return parent.type === 'AssignmentExpression' && parent.right === node ? variableOf(unwrap(parent.left)) : undefined;
}

/**
 * The function whose parameter a node declares, if it does.
 * @param {Node} node
 */
export const parameterOf = (node) =>
  scanned(variableOf(node)?.writes ?? []).find(({ source, parameter }) => parameter && source === node)?.parameter;

/**
 * The reads of a parameter, or of the names that its pattern declares.
 * @param {Node} parameter
 */
export const readsOfParameter = (parameter) =>
  nodesIn(parameter)
    .filter(parameterOf)
    .flatMap((name) => variableOf(name)?.reads ?? []);
