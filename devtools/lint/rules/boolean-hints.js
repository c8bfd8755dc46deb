// Finds a hint that is text. The browser converts it to a boolean, so "false" becomes true.
/** @import { Node, Problem, SourceFile } from '../types.ts' */
import { valuesOf } from '../flow/values.js';
import { isCall, keyOf, nameOf } from '../tree.js';

const HINTS = ['readOnly', 'untrustedContent', 'consequential', 'destructive', 'idempotent', 'openWorld'].map(
  (name) => `${name}Hint`,
);

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function booleanHints(file) {
  return file.tools
    .flatMap(({ node, path }) =>
      HINTS.flatMap((hint) => valuesOf(node, [...path, 'annotations', hint]).map((value) => ({ hint, ...value }))),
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

/** @param {Node} node */
function isText(node) {
  if (isCall(node)) return /^(String|toString)$/.test(nameOf(node.callee));
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}
