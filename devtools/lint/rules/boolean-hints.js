// Finds a hint that is text. The browser converts it to a boolean, so "false" becomes true.
/** @import { Node, Problem, SourceFile } from '../types.ts' */
import { hookNameOf } from '../flow/hooks.js';
import { valuesOf } from '../flow/values.js';
import { isCall, keyOf, nameOf, unwrap } from '../tree.js';

const HINTS = ['readOnly', 'untrustedContent', 'consequential', 'destructive', 'idempotent', 'openWorld'].map(
  (name) => `${name}Hint`,
);

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function booleanHints(file) {
  return toolsIn(file)
    .flatMap((tool) =>
      HINTS.flatMap((hint) => valuesOf(tool, ['annotations', hint]).map((value) => ({ hint, ...value }))),
    )
    .filter(({ node, path }) => path.length === 0 && isText(node))
    .map(({ hint, node }) => {
      const word = file.text.slice(...node.range).slice(1, -1);
      const isBoolean = /^(true|false)$/i.test(word);
      // Text that is kept in a variable may be used as text elsewhere.
      const isInline = isBoolean && node.parent.type === 'Property' && keyOf(node.parent) === hint;
      const fix = isInline ? [{ range: node.range, text: word.toLowerCase() }] : undefined;
      return { node, messageId: 'text', data: { hint }, fix };
    });
}

/**
 * What is registered, and what looks like a tool that another file or a library's hook registers.
 * @param {SourceFile} file
 * @returns {(Node | undefined)[]}
 */
function toolsIn({ registrations, calls, nodes }) {
  const ours = new Set(registrations.map(({ call }) => call));
  const foreign = calls.filter((call) => /^(registerTool|addTool|tool)$/.test(nameOf(call.callee)) && !ours.has(call));
  const onServers = new Set(
    foreign
      .flatMap((call) => (unwrap(call.callee).object ? call.arguments : []))
      .flatMap((one) => valuesOf(one).map(({ node }) => node)),
  );
  const lookAlikes = nodes.filter((node) => {
    if (node.type !== 'ObjectExpression' || onServers.has(node)) return false;
    /** @type {string[]} */
    const keys = node.properties.map((/** @type {Node} */ property) => property.key && keyOf(property));
    return keys.includes('annotations') && (ours.size > 0 || keys.includes('execute') || keys.includes('handler'));
  });
  const inHooks = calls.filter((call) => /Tool$|MCP$/i.test(hookNameOf(call)));
  return [...registrations.map(({ args }) => args[0]), ...inHooks.map((call) => call.arguments[0]), ...lookAlikes];
}

/** @param {Node} node */
function isText(node) {
  if (isCall(node)) return /^(String|toString)$/.test(nameOf(node.callee));
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}
