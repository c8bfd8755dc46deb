// Finds a file's tools, whether it registers them, gives them to a hook, or leaves them for another file to register.
/** @import { ContextCall, Node, Tool } from './types.ts' */
import { isOwnFunction, valuesOf } from './flow/values.js';
import { ANY, keysOf, nameOf } from './tree.js';

/** Our hooks and the peers': `useRegisterTool`, `useFormTool`, `useWebMCPTools`, `useMcpTool`, `useWebMCP`. */
const TOOL_HOOK = /Tools?$|MCP/i;
/** The browser calls `execute`. The toolkit and some peers call it `handler`, and a form has the other two. */
export const HANDLER_FIELDS = ['execute', 'handler', 'onSubmit', 'getResult'];

/**
 * @param {Node[]} nodes
 * @param {Node[]} calls
 * @param {ContextCall[]} contextCalls
 * @returns {Tool[]}
 */
export function toolsIn(nodes, calls, contextCalls) {
  /** @type {Tool[]} */
  const onHosts = contextCalls.flatMap(({ method, call }) => {
    const path = { registerTool: [], provideContext: ['tools', ANY] }[method];
    return path ? [{ node: call.arguments[0], path, takenBy: 'host' }] : [];
  });
  /** @type {Tool[]} */
  const inHooks = calls
    .filter(({ hook }) => TOOL_HOOK.test(hook))
    .flatMap(({ arguments: [node] }) => {
      const isObject = valuesOf(node).some((value) => value.node.type === 'ObjectExpression');
      const paths = [[], isObject ? ['tools', ANY] : [ANY]].filter(
        (path) => valuesOf(node, [...path, 'name']).length > 0,
      );
      return paths.map((path) => ({ node, path, takenBy: 'hook' }));
    });
  return [...onHosts, ...inHooks, ...lookAlikesIn(nodes, calls, contextCalls)];
}

/**
 * Objects that are written like a tool. An MCP server's tools look the same, and are left out.
 * @param {Node[]} nodes
 * @param {Node[]} calls
 * @param {ContextCall[]} contextCalls
 * @returns {Tool[]}
 */
function lookAlikesIn(nodes, calls, contextCalls) {
  const onHosts = new Set(contextCalls.map(({ call }) => call));
  const onServers = new Set(
    calls
      .filter((call) => /^(registerTool|addTool|tool)$/.test(nameOf(call.callee)))
      .filter((call) => call.callee.object && !onHosts.has(call))
      .flatMap((call) => call.arguments)
      .flatMap((argument) => valuesOf(argument).map(({ node }) => node)),
  );
  return nodes
    .filter((node) => {
      const keys = keysOf(node);
      const hasHandler = keys.includes('execute') || keys.includes('handler');
      if (keys.includes('annotations')) return hasHandler || onHosts.size > 0;
      return hasHandler && keys.includes('name') && keys.includes('description');
    })
    .filter((node) => !onServers.has(node))
    .map((node) => ({ node, path: [] }));
}

/**
 * The functions of this file that answer a tool's calls.
 * @param {Tool} tool
 */
export const handlersOf = ({ node, path }) =>
  HANDLER_FIELDS.flatMap((field) => valuesOf(node, [...path, field])).filter(isOwnFunction);
