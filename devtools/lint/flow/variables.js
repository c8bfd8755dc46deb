// What is written to each variable, and where it is read.
/** @import { Node, Variable, Write } from '../types.ts' */
import { scanned } from '../budget.js';
import { ANY, ancestorsOf, callTaking, chainFrom, fullNameOf, isFunction, isInside, keyOf, nodesIn } from '../tree.js';

/**
 * The part of a scope manager that eslint-scope, typescript-eslint and Oxlint have in common.
 * @typedef {{ scopes: { variables: { identifiers: object[], references: { identifier: object }[] }[] }[] }} Scopes
 */

/**
 * Gives each name and each `this` its `variable`. A global gets none.
 * @param {Node[]} nodes All the nodes of a file.
 * @param {Scopes} scopeManager
 */
export function indexVariables(nodes, scopeManager) {
  const names = new Map(nodes.filter(({ type }) => type === 'Identifier').map((name) => [name.original, name]));
  /** @param {object[]} originals Those that are only in types have no copy. */
  const copiesOf = (originals) => originals.flatMap((original) => names.get(original) ?? []);
  for (const { identifiers, references } of scopeManager.scopes.flatMap((scope) => scope.variables)) {
    const declarations = copiesOf(identifiers);
    if (declarations.length === 0) continue;
    const variable = { declarations, reads: [], writes: [] };
    for (const name of new Set([...declarations, ...copiesOf(references.map(({ identifier }) => identifier))])) {
      addUse(variable, name);
    }
  }

  // Within one class or object, `this` is treated as a variable that holds it.
  for (const node of nodes.filter(({ type }) => type === 'ThisExpression')) {
    const member = ancestorsOf(node).find(({ type }) =>
      /^(Function(Expression|Declaration)|PropertyDefinition)$/.test(type),
    )?.parent;
    const source = member?.type === 'ClassBody' ? member : member?.parent;
    if (source?.type !== 'ClassBody' && source?.type !== 'ObjectExpression') continue;
    source.variable ??= { declarations: [], reads: [], writes: [{ source, path: [], at: [] }] };
    addUse(source.variable, node);
  }
}

/**
 * @param {Variable} variable
 * @param {Node} name
 */
function addUse(variable, name) {
  const { end, keys } = chainFrom(name);
  const assigned = writesTo(name, end, [])?.map((write) => ({ ...write, at: keys }));
  name.variable = variable;
  name.writes = assigned ?? writesByCall(name);
  if (keys.length > 0 || !(assigned || variable.declarations.includes(name))) variable.reads.push(name);
  for (const write of name.writes) variable.writes.push(write);
}

/**
 * What is assigned to a name or its property, found by climbing out of the pattern that it stands in.
 * @param {Node} name
 * @param {Node} node The name with its properties, or a pattern around that.
 * @param {string[]} path The way from `node` to the name.
 * @returns {Omit<Write, 'at'>[] | undefined} Nothing if it isn't assigned here.
 */
function writesTo(name, node, path) {
  const { parent } = node;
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
      return parent.left === node
        ? [...(writesTo(name, parent, path) ?? []), { source: parent.right, path }]
        : undefined;
    case 'AssignmentExpression':
      return parent.left === node ? [{ source: parent, path }] : undefined;
    case 'UpdateExpression':
      return [{ source: parent, path }];
    case 'VariableDeclarator':
      if (parent.id !== node) return undefined;
      return parent.init ? [{ source: parent.init, path }] : (writesTo(name, parent.parent, path) ?? []);
    case 'ForOfStatement':
      return parent.left === node ? [{ source: parent.right, path: [ANY, ...path] }] : undefined;
  }
  if (parent.id === node) return [{ source: parent, path }];
  const index = parent.params?.indexOf(node);
  if (index >= 0) name.parameter = { fn: parent, index, isRest: node.type === 'RestElement' };
  const comesFromOutside = index >= 0 || /^Import\w*Specifier$/.test(parent.type) || parent.param === node;
  return comesFromOutside ? [{ source: name, path }] : undefined;
}

/**
 * What is put inside a variable's value by `name.push(value)`, `Object.assign(name, value)` and the like.
 * @param {Node} name
 * @returns {Write[]}
 */
function writesByCall(name) {
  const { end, keys, isCalled } = chainFrom(name);
  /** @type {Node[]} */
  const args = end.parent.arguments ?? [];
  if (args[0] === end && fullNameOf(end.parent) === 'Object.assign') {
    return args.slice(1).map((source) => ({ source, path: [], at: keys }));
  }
  if (!isCalled || !/^(push|unshift|add|set)$/.test(keys.at(-1) ?? '')) return [];
  return args.slice(keys.at(-1) === 'set' ? 1 : 0).map((item) => {
    const isSpread = item.type === 'SpreadElement';
    return { source: isSpread ? item.argument : item, path: isSpread ? [ANY] : [], at: [...keys.slice(0, -1), ANY] };
  });
}

/**
 * The variable that an expression is assigned to, as a whole.
 * @param {Node} node
 * @returns {Variable | undefined}
 */
export function variableHolding(node) {
  const { parent } = node;
  if (node.type === 'FunctionDeclaration') return node.id?.variable;
  if (parent.init === node) return parent.id?.variable;
  return parent.type === 'AssignmentExpression' && parent.right === node ? parent.left.variable : undefined;
}

/**
 * An expression, and each place where the variable that holds it is read.
 * @param {Node} node
 */
export const usesOf = (node) => [node, ...scanned(variableHolding(node)?.reads ?? [])];

/**
 * The calls that are given a function.
 * @param {Node} fn
 */
export const takersOf = (fn) => usesOf(fn).flatMap((use) => callTaking(use) ?? []);

/** @param {Node} node An expression or a function. */
export const isExported = (node) =>
  usesOf(node).some(({ parent }) => (parent.init === node ? parent.parent.parent : parent)?.type.startsWith('Export'));

/**
 * The reads of a parameter, or of the names that its pattern declares.
 * @param {Node} parameter
 */
export const readsOfParameter = (parameter) =>
  nodesIn(parameter).flatMap((name) => (name.parameter && name.variable?.reads) || []);

/**
 * The names in some code whose variables are declared outside it.
 * @param {Node} root
 */
export const outerNamesIn = (root) =>
  nodesIn(root).filter(({ variable }) => variable?.declarations[0] && !isInside(variable.declarations[0], root));
