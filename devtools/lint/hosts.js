// Finds the calls on a host: `document.modelContext`, or whatever stands for it in this file.
/** @import { ContextCall, Node, Value } from './types.ts' */
import { valuesOf } from './flow/values.js';
import { variableOf } from './flow/variables.js';
import { isCall, keysOf, nameOf, partsOf, receiverOf } from './tree.js';

const METHOD = /^(registerTool|unregisterTool|provideContext|clearContext)$/;
const HOST_NAME = /^(native|browser|webmcp)?modelContext$/i;
const FINDS_A_HOST = /^(?!create).*modelContext/i;

/** @param {string} text */
export const mentionsWebMCP = (text) => /model_?context(?!protocol)|web[-_]?mcp/i.test(text);

/**
 * Whose `modelContext` a value is, if it is one.
 * @param {Value} value
 */
export function ownerOfContext({ node, path }) {
  const isGlobal = node.type === 'Identifier' && !variableOf(node);
  if (path.at(-1) === 'modelContext') {
    const owner = path.at(-2) ?? (isGlobal ? node.name : '');
    return owner === 'document' || owner === 'navigator' ? /** @type {'document' | 'navigator'} */ (owner) : 'other';
  }
  if (path.length > 0) return undefined;
  // What comes from another file is known only by its name or its type, as in `getModelContext()`.
  if (isCall(node)) return FINDS_A_HOST.test(nameOf(node.callee)) ? 'other' : undefined;
  const type = node.typeAnnotation?.typeAnnotation;
  const typeNames = (type?.types ?? [type]).map((/** @type {Node=} */ one) => one?.typeName?.right ?? one?.typeName);
  const names = [nameOf(node), ...typeNames.map((/** @type {Node=} */ one) => one?.name)];
  return names.some((one) => HOST_NAME.test(one)) ? 'other' : undefined;
}

/**
 * @param {Node[]} calls All the calls of a file.
 * @param {string} text
 * @returns {ContextCall[]}
 */
export function callsOnHosts(calls, text) {
  const candidates = calls.flatMap((call) => {
    const { callee, args } = partsOf(call);
    const methods = valuesOf(callee).filter(({ path }) => METHOD.test(path.at(-1) ?? ''));
    const method = methods[0]?.path.at(-1);
    const objects = methods.map(({ node, path }) => ({ node, path: path.slice(0, -1) }));
    return method ? [{ call, method, args, objects }] : [];
  });

  // One call that shows an object to be a host is enough for all the calls on it.
  const telling = mentionsWebMCP(text) ? candidates.filter(showsAHost) : [];
  const shown = new Set(telling.flatMap(({ objects }) => objects.filter(mayBeAHost).map(identityOf)));

  return candidates.flatMap(({ call, method, args, objects }) => {
    const owners = new Set(objects.flatMap((object) => ownerOfContext(object) ?? []));
    if (owners.size === 0 && objects.some((object) => shown.has(identityOf(object)))) owners.add('other');
    // An MCP server's `registerTool` takes a name first, and the browser's takes the tool.
    const takesTool =
      args.length > 0 && (owners.has('document') || (args.length < 3 && !/Literal$/.test(args[0]?.type ?? '')));
    return owners.size > 0 && (method !== 'registerTool' || takesTool) ? [{ call, method, args, owners }] : [];
  });
}

/**
 * Whether a method is called on something named `modelContext`, or is given a tool in the browser's form.
 * @param {{ call: Node, method: string, args: Node[], objects: Value[] }} candidate
 */
function showsAHost({ call, method, args, objects }) {
  const receiver = receiverOf(call);
  if (!receiver) return false;
  if (HOST_NAME.test(nameOf(receiver)) && objects.every(({ node }) => node.type !== 'NewExpression')) return true;
  if (method !== 'registerTool' || args.length > 2) return false;
  return valuesOf(args[0]).some(
    ({ node, frame }) => keysOf(node).includes('execute') && valuesOf(node, ['name'], frame).length > 0,
  );
}

/**
 * A module that exports a `registerTool` is no host: its function wraps the browser's in some way of its own.
 * @param {Value} object
 */
const mayBeAHost = ({ node, path }) =>
  node.parent && (path.length > 0 || node.parent.type !== 'ImportNamespaceSpecifier');

/** @param {Value} object */
const identityOf = ({ node, path }) => `${node.name && !variableOf(node) ? node.name : node.range} ${path}`;

/** @param {ContextCall} contextCall */
export const isOnlyOnNavigator = ({ owners }) => owners.size === 1 && owners.has('navigator');
