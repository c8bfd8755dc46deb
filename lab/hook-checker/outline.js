// What kind of file was pasted, as far as its text shows. It decides what to say when the checks can't be run.
/** @import { Fault } from './protocol.js' */
/** @import { Node } from '../../devtools/lint/types.ts' */
import { parse } from '../../devtools/lint/parse.js';
import { isCall, isFunction, keyOf, nameOf, nodesIn, simplify } from '../../devtools/lint/tree.js';
import { isEndless, lacksImport } from './protocol.js';

const FENCE = /^\s*(```|~~~)/;
const SCRIPT = /(?<=<script\b[^>]{0,300}>).*?(?=<\/script)/gis;
const ABOUT_WEBMCP = /modelContext|registerTool|WebMCPContext/;
const HOOK_NAME = /^use[A-Z]/;

/**
 * Returns the code of a source. If the source is Markdown or HTML, the code is the block or script about WebMCP, with
 * blank lines before it that keep the line numbers right.
 * @param {string} source
 */
export function codeIn(source) {
  const lines = source.replace(/^\uFEFF?#!.*/, '').split(/\r\n?|\n/);
  const fences = lines.flatMap((line, index) => (FENCE.test(line) ? [index] : []));
  const isInComment = lines.slice(0, fences[0]).some((line) => line.includes('/*'));
  const text = lines.join('\n');

  const fenced = (isInComment ? [] : fences).flatMap((start, index) =>
    index % 2 ? [] : ['\n'.repeat(start + 1) + lines.slice(start + 1, fences[index + 1]).join('\n')],
  );
  const scripts = /^\s*</.test(text) ? [...text.matchAll(SCRIPT)] : [];
  const blocks = [...scripts.map((found) => text.slice(0, found.index).replace(/.+/g, '') + found[0]), ...fenced];
  return blocks.find((code) => ABOUT_WEBMCP.test(code)) ?? blocks[0] ?? text;
}

/**
 * Returns the name of a hook that takes arguments, if this node declares one.
 * @param {Node} node
 */
function hookDeclaredBy(node) {
  const fn = node.init ?? (node.type === 'ExportDefaultDeclaration' ? node.declaration : node);
  if (!isFunction(fn) || fn.params.length === 0 || (fn === node && !fn.id)) return [];
  const name = node.id?.name ?? fn.id?.name ?? 'default';
  const callsHook = () => nodesIn(fn).some((inner) => isCall(inner) && HOOK_NAME.test(nameOf(inner.callee)));
  return HOOK_NAME.test(name) || (!/^[A-Z]/.test(name) && callsHook()) ? [name] : [];
}

/**
 * Whether a node is a tool with its name and description written out.
 * @param {Node} node
 */
function isWrittenTool(node) {
  /** @type {Node[]} */
  const properties =
    node.type === 'ObjectExpression' ? node.properties.filter((/** @type {Node} */ one) => one.key) : [];
  const textAt = (/** @type {string} */ key) => properties.find((one) => keyOf(one) === key)?.value.type;
  return (
    Boolean(textAt('name') && textAt('description')) && [textAt('name'), textAt('description')].includes('Literal')
  );
}

/**
 * Returns the reason to give for a source that didn't run. If it has no hook to hand a tool to, or has its tools built
 * in, then no import or adapter would help, whatever happened to stop it first.
 * @param {string} source
 * @param {Fault} [fault]
 * @returns {Fault}
 */
export function explainObstacle(source, fault = { kind: 'garbled' }) {
  if (isEndless(fault)) return fault;
  const code = codeIn(source);
  /** @type {Node[]} */
  let nodes;
  try {
    nodes = nodesIn(simplify(parse(code)));
  } catch {
    return fault;
  }
  const hooks = nodes.flatMap(hookDeclaredBy);
  // A tool that is passed to one of the file's own hooks is an example of that hook's use.
  const examples = nodes.flatMap((node) => (isCall(node) && hooks.includes(nameOf(node.callee)) ? node.arguments : []));
  if (nodes.some((node) => isWrittenTool(node) && !examples.includes(node))) return { kind: 'ownTools' };
  // A hook that neither wraps an `execute` nor has a tool among its parameters registers tools from elsewhere.
  const takesTool = /\b(execute|handler)\b|\buse[A-Z]\w*[^(;]*\([^)]*(tool|spec|def|config)/i.test(code);
  const hasHook = hooks.length > 0 && (takesTool || !lacksImport(fault));
  return !hasHook && ABOUT_WEBMCP.test(code) ? { kind: 'noHook' } : fault;
}
