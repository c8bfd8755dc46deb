// Finds the calls on a host: `document.modelContext`, or whatever stands for it in this file.
/** @import { ContextCall, Effect, Node, Value } from './types.ts' */
import { isOwnFunction, valuesOf } from './flow/values.js';
import { ancestorsOf, isCall, isInside, keysOf, nameOf } from './tree.js';

const METHOD = /^(registerTool|unregisterTool|provideContext|clearContext)$/;
const HOST_NAME = /^(native|browser|webmcp)?modelContext$/i;
const FINDS_A_HOST = /^(?!create).*modelContext/i;

/**
 * Whose `modelContext` a value is, if it is one.
 * @param {Value} value
 */
export function ownerOfContext({ node, path }) {
  if (path.at(-1) === 'modelContext') {
    const owner = path.at(-2) ?? (node.variable ? '' : nameOf(node));
    return owner === 'document' || owner === 'navigator' ? owner : 'other';
  }
  if (path.length > 0) return undefined;
  // What comes from another file is known only by its name or its type, as in `getModelContext()`.
  if (isCall(node)) return FINDS_A_HOST.test(nameOf(node.callee)) ? 'other' : undefined;
  const type = node.typeAnnotation?.typeAnnotation;
  const typeNames = (type?.types ?? [type]).map(
    (/** @type {Node=} */ one) => (one?.typeName?.right ?? one?.typeName)?.name,
  );
  return [nameOf(node), ...typeNames].some((one) => HOST_NAME.test(one)) ? 'other' : undefined;
}

/**
 * @param {Node[]} calls All the calls of a file.
 * @param {boolean} mentionsWebMCP
 * @returns {ContextCall[]}
 */
export function callsOnHosts(calls, mentionsWebMCP) {
  const candidates = calls.flatMap((call) => {
    const methods = valuesOf(call.callee).filter(({ path }) => METHOD.test(path.at(-1) ?? ''));
    const method = methods[0]?.path.at(-1);
    const objects = methods.map(({ node, path }) => ({ node, path: path.slice(0, -1) }));
    return method ? [{ call, method, objects }] : [];
  });

  // One call that shows an object to be a host is enough for all the calls on it.
  const telling = mentionsWebMCP ? candidates.filter(showsAHost) : [];
  const shown = new Set(telling.flatMap(({ objects }) => objects.filter(mayBeAHost).map(identityOf)));

  return candidates.flatMap(({ call, method, objects }) => {
    const owners = new Set(objects.flatMap((object) => ownerOfContext(object) ?? []));
    if (owners.size === 0 && objects.some((object) => shown.has(identityOf(object)))) owners.add('other');
    // An MCP server's `registerTool` takes a name first, and the browser's takes the tool.
    const [first, , third] = call.arguments;
    const takesTool = first && (owners.has('document') || !(third || first.type.endsWith('Literal')));
    return owners.size > 0 && (method !== 'registerTool' || takesTool) ? [{ call, method, owners }] : [];
  });
}

/**
 * Whether a method is called on something named `modelContext`, or is given a tool in the browser's form.
 * @param {{ call: Node, method: string, objects: Value[] }} candidate
 */
function showsAHost({ call: { callee, arguments: args }, method, objects }) {
  if (!callee.object) return false;
  if (HOST_NAME.test(nameOf(callee.object)) && objects.every(({ node }) => node.type !== 'NewExpression')) return true;
  if (method !== 'registerTool' || args.length > 2) return false;
  return valuesOf(args[0]).some((tool) => hasExecute(tool) && valuesOf(tool.node, ['name'], tool.frame).length > 0);
}

/** @param {Value} tool It may have the function from an object that is spread into it. */
const hasExecute = ({ node, frame }) =>
  keysOf(node).includes('execute') || valuesOf(node, ['execute'], frame).some(isOwnFunction);

/**
 * A module or a base class with a `registerTool` is no host: its function wraps the browser's in some way of its own.
 * @param {Value} object
 */
const mayBeAHost = ({ node, path }) =>
  node.parent && (path.length > 0 || (node.parent.type !== 'ImportNamespaceSpecifier' && node.type !== 'ClassBody'));

/** @param {Value} object */
const identityOf = ({ node, path }) => `${node.name && !node.variable ? node.name : node.range} ${path}`;

/** @param {ContextCall} contextCall */
export const isOnlyOnNavigator = ({ owners }) => owners.size === 1 && owners.has('navigator');

/**
 * The calls on `navigator.modelContext` that only stand in, on old browsers, for a registration on `document`.
 * @param {ContextCall[]} contextCalls
 * @param {Effect[]} effects
 */
export function fallbacksAmong(contextCalls, effects) {
  /** @param {ContextCall} one */
  const isCurrent = (one) => one.method === 'registerTool' && !isOnlyOnNavigator(one);
  const upToDate = new Set(effects.filter((one) => one.registrations.some(isCurrent)).map((one) => one.component));
  // An effect's registration needs its successor in the same component. Any other call needs one in the file.
  const hasSuccessor = new Map();
  for (const { component, registrations } of effects) {
    for (const { call } of registrations) hasSuccessor.set(call, hasSuccessor.get(call) || upToDate.has(component));
  }
  const hasCurrent = contextCalls.some(isCurrent);
  /** @param {Node} call */
  const isFallback = (call) =>
    (hasSuccessor.get(call) ?? hasCurrent) || ancestorsOf(call).some((node) => runsWithoutDocument(call, node));
  return new Set(contextCalls.flatMap((one) => (isOnlyOnNavigator(one) && isFallback(one.call) ? one.call : [])));
}

/**
 * Whether `node` is a condition that leads to the call only where `document.modelContext` is missing.
 * @param {Node} call
 * @param {Node} node
 */
function runsWithoutDocument(call, { test, consequent, alternate }) {
  if (!test) return false;
  const [asked, branch] = test.operator === '!' ? [test.argument, consequent] : [test, alternate];
  const values = asked.operator === 'in' ? valuesOf(asked.right, [asked.left.value]) : valuesOf(asked);
  return branch?.range && isInside(call, branch) && values.some((value) => ownerOfContext(value) === 'document');
}
