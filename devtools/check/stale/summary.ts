// Parses a function's source, to learn which outer variables it reads and which of their properties.
import { parse } from 'acorn';
import type { Reference, Scope, Variable } from 'eslint-scope';
import { analyzeScopes } from '../../lint/parse.js';
import type { Node } from '../../lint/types.ts';
import type { Flow, Key, Path, Read, Summary } from './types.ts';

const FUNCTION = /Function/;
const STATE_HOOKS = /^use(State|Reducer|Context)?$/;
const MUTATORS = /^(push|pop|shift|unshift|splice|set|set[A-Z]\w*|add|delete|clear)$/;
const NO_CODE: Summary = { reads: [], locals: [], stored: [], assigned: [], writes: [], calls: [], head: 0 };
/** These do nothing to the value that they wrap. */
const isTransparent = (parent: Node, child: Node) =>
  parent.type === 'ChainExpression' || (parent.type === 'SequenceExpression' && parent.expressions.at(-1) === child);

/** V8 gives a method's source without its object, so that is the second guess. */
function parseFunction(source: string) {
  for (const [before, after] of [
    ['(', '\n)'],
    ['({', '\n})'],
  ] as const) {
    try {
      const program = parse(before + source + after, {
        ecmaVersion: 'latest',
        ranges: true,
        allowImportExportEverywhere: true,
        allowSuperOutsideMethod: true,
        checkPrivateFields: false,
      }) as Node;
      const { expression } = program.body[0];
      return { program, root: (expression.properties?.[0].value ?? expression) as Node, shift: before.length };
    } catch {
      // The next guess may fit.
    }
  }
  return undefined;
}

/** Gives each node its `parent`, and lists them all. */
export function link(program: Node) {
  const nodes = [program];
  for (const parent of nodes) {
    for (const key in parent) {
      if (key === 'parent' || typeof parent[key] !== 'object') continue;
      for (const child of Array.isArray(parent[key]) ? parent[key] : [parent[key]]) {
        if (child?.type) nodes.push(Object.assign(child, { parent }));
      }
    }
  }
  return nodes;
}

function keyOf(key: Node, isComputed: boolean): Key | undefined {
  if (key.type === 'Literal') return String(key.value);
  if (key.type !== 'Identifier') return undefined;
  return isComputed ? { variable: key.name } : key.name;
}

/** The variable and the properties that an expression names, if it does no more than that. */
function pathOf(node: Node): Path | undefined {
  if (node.type === 'Identifier') return { name: node.name, keys: [] };
  if (node.type === 'ChainExpression') return pathOf(node.expression);
  if (node.type === 'SequenceExpression') return pathOf(node.expressions.at(-1));
  if (node.type !== 'MemberExpression') return undefined;
  const [path, key] = [pathOf(node.object), keyOf(node.property, node.computed)];
  return path && key !== undefined ? { name: path.name, keys: [...path.keys, key] } : undefined;
}

function isTested(node: Node): boolean {
  const { parent } = node;
  if (parent.type === 'LogicalExpression')
    return (parent.operator === '&&' && parent.left === node) || isTested(parent);
  return parent.test === node ? parent.type !== 'SwitchCase' : parent.operator === '!';
}

function isFallbackOfRef(node: Node) {
  const { operator, left, right } = node.parent;
  if (right !== node || !/^(\?\?|\|\|)$/.test(operator)) return false;
  return link(left).some(({ property }) => property?.name === 'current');
}

/** Follows a value outwards through the expression that it is part of. It stops at a statement or a function. */
function* flowsOf(start: Node): Generator<[node: Node, flow: Flow]> {
  let flow: Flow = { under: [], isExact: true };
  for (let node = start; node.parent && !FUNCTION.test(node.type); node = node.parent) {
    yield [node, flow];
    const { parent } = node;
    const key = parent.type === 'Property' && parent.value === node && keyOf(parent.key, parent.computed);
    const isSpread = parent.type === 'SpreadElement' && parent.parent.type === 'ObjectExpression';
    if (typeof key === 'string') flow = { ...flow, under: [key, ...flow.under] };
    else if (!isSpread && parent.type !== 'ObjectExpression' && !isTransparent(parent, node)) {
      flow = { under: [], isExact: false };
    }
  }
}

function findCall(start: Node): Read['passedTo'] {
  for (const [node, flow] of flowsOf(start)) {
    const index = node.parent.arguments?.indexOf(node) ?? -1;
    const callee = index >= 0 && pathOf(node.parent.callee);
    if (callee) return { callee, index, ...flow };
  }
  return undefined;
}

/** The variable or pattern that a declaration gives a state or a context to, if it is such a declaration. */
function stateIn({ type, id, init }: Node): Node | undefined {
  const callee = type === 'VariableDeclarator' && init?.callee && pathOf(init.callee);
  if (!callee || !STATE_HOOKS.test(`${callee.keys.at(-1) ?? callee.name}`)) return undefined;
  return id.elements ? id.elements[0] : id;
}

const nodeOf = ({ identifier }: Reference) => identifier as Node;

/** Whether the code changes this value, or something within it. */
function isChanged(start: Node) {
  let node = start;
  while (node.parent.object === node) node = node.parent;
  const { parent } = node;
  if (parent.callee === node) return MUTATORS.test(node.property?.name);
  if (parent.arguments?.[0] === node) return parent.callee.property?.name === 'assign';
  return parent.type === 'UpdateExpression' || (parent.type === 'AssignmentExpression' && parent.left === node);
}

/** A variable that is assigned again, or whose contents are changed, is a store: it has no one origin. */
export const isConstant = ({ references }: Variable) =>
  references.every((reference) => (reference.isWrite() ? reference.init : !isChanged(nodeOf(reference))));

/** Returns undefined if the source can't be parsed. */
export function summarize(source: string): Summary | undefined {
  const parsed = parseFunction(source);
  if (!parsed) return undefined;
  const { program, root, shift } = parsed;
  if (!FUNCTION.test(root.type)) return NO_CODE;
  const nodes = link(program);
  const { scopes, globalScope } = analyzeScopes(program as never);
  const references = scopes.flatMap((scope: Scope) => scope.references);
  const variables = new Map<unknown, Variable | null>(references.map((each) => [each.identifier, each.resolved]));
  const declared = scopes.flatMap((scope) => scope.variables);
  for (const variable of declared) {
    for (const identifier of variable.identifiers) variables.set(identifier, variable);
  }

  const reads: Read[] = [];
  const stored: Summary['stored'] = [];
  const writes: Read[] = [];

  /** `const { a, b: c } = value` reads `value.a` and `value.b`, as far as `a` and `c` are used. */
  function bind(pattern: Node, path: Path, depth: number) {
    const read = { ...path, offset: pattern.start - shift };
    const variable = variables.get(pattern);
    if (pattern.type === 'AssignmentPattern') bind(pattern.left, path, depth);
    else if (pattern.type === 'ObjectPattern') {
      for (const { key, computed, value } of pattern.properties) {
        const name = key && keyOf(key, computed);
        if (name === undefined) reads.push(read);
        else bind(value, { ...path, keys: [...path.keys, name] }, depth);
      }
    } else if (variable && depth < 8) {
      if (isConstant(variable)) stored.push({ into: declared.indexOf(variable), read, under: [], isExact: true });
      for (const use of variable.references) if (use.isRead()) follow(nodeOf(use), path, depth + 1);
    } else reads.push(read);
  }

  /** Notes where a value is kept: in a constant, or in a ref. */
  function noteStorage(start: Node, read: Read) {
    for (const [node, flow] of flowsOf(start)) {
      const { parent } = node;
      const variable = parent.init === node && !stateIn(parent) && variables.get(parent.id);
      const target = parent.operator === '=' && parent.right === node && pathOf(parent.left);
      if (variable && isConstant(variable)) stored.push({ into: declared.indexOf(variable), read, ...flow });
      if (target && target.keys.at(-1) === 'current') stored.push({ into: target, read, ...flow });
    }
  }

  /** Takes the path as far as the code does, from one use of a variable. */
  function follow(start: Node, { name, keys }: Path, depth = 0) {
    let node = start;
    for (let { parent } = node; parent.object === node || isTransparent(parent, node); { parent } = node) {
      if (parent.object === node) {
        const key = keyOf(parent.property, parent.computed);
        if (key === undefined) break;
        keys = [...keys, key];
      }
      node = parent;
    }
    const { parent } = node;
    const isUpdate = parent.type === 'UpdateExpression' || (parent.left === node && /^[+-]=$/.test(parent.operator));
    const read: Read = { name, keys, offset: start.start - shift };
    const isKeyHidden = parent.object === node || parent.arguments?.[0] === node;
    if (isChanged(node)) writes.push({ ...read, keys: isKeyHidden ? [...keys, ''] : keys, isWrite: true });
    if ((parent.operator === '=' && parent.left === node) || (isUpdate && keys.length === 0)) return;
    if (parent.type === 'VariableDeclarator' && parent.init === node) return bind(parent.id, { name, keys }, depth);
    if (isUpdate || (parent.callee === node && MUTATORS.test(node.property?.name))) read.isWrite = true;
    if (parent.callee === node) read.isCalled = true;
    if (parent.arguments?.includes(node)) read.isArgument = true;
    if (isFallbackOfRef(node)) read.isFallback = true;
    if (isTested(node)) read.isTested = true;
    else read.passedTo = findCall(node);
    reads.push(read);
    noteStorage(node, read);
  }

  const outer = globalScope?.through ?? [];
  const assigned = outer.filter((each) => each.isWrite()).map((each) => each.identifier.name);
  for (const node of outer.map(nodeOf)) follow(node, { name: node.name, keys: [] });
  for (const node of nodes) if (node.type === 'ThisExpression') follow(node, { name: 'this', keys: [] });
  for (const [index, parameter] of root.params.entries()) bind(parameter, { name: `#${index}`, keys: [] }, 0);
  for (const state of nodes.map(stateIn)) if (state) bind(state, { name: '#state', keys: [] }, 0);

  const calls = nodes.flatMap(({ callee }) => {
    const fn = /^(call|apply)$/.test(callee?.property?.name) ? callee.object : callee;
    const { name, start } = fn?.property ?? fn ?? {};
    return name ? [{ name, offset: start - shift, isMethod: Boolean(fn.property) }] : [];
  });
  const takesAny =
    root.params.at(-1)?.type === 'RestElement' || references.some((each) => nodeOf(each).name === 'arguments');
  const [only] = root.body.body?.length === 1 ? root.body.body : [];
  const returned = only?.type === 'ReturnStatement' ? only.argument : root.body;
  const locals = declared.map(({ name, scope }) => {
    const { start, end } = scope.block as Node;
    return { name, start: start - shift, end: end - shift };
  });
  const head = root.type === 'ArrowFunctionExpression' ? 0 : source.indexOf('(', root.start - shift);
  const returns = returned?.type === 'Identifier' ? returned.name : undefined;
  return { reads, locals, stored, assigned, writes, calls, head, takesAny, returns };
}
