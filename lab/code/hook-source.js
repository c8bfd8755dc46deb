// What the first screen shows of each hook, taken from the files that the page runs.
/** @import { ListedLine } from '../source/listing.js' */
import { cutBlock, findCatch } from '../source/files.js';

/** @typedef {{ hook: 'contract' | 'naive' | 'stale', catch: boolean }} TeachingSettings */

/**
 * `isShared` is true for a line that also registers the tools which the cart doesn't own.
 * @typedef {ListedLine & { isShared?: boolean }} HookLine
 */

export const HOOKS_FILE = 'use-webmcp-tool.js';
export const TOOLKIT_FILE = 'lab/toolkit-adapter.js';

const FUNCTION_OF = { contract: 'useWebMCPTool', naive: 'useNaiveWebMCPTool', stale: 'useStaleWebMCPTool' };

/**
 * The Naive and Stale hooks differ from the Contract hook in two ways: they register the tool without wrapping it, and
 * their effects have other dependencies.
 */
const SETS_HOOK_APART = /\.registerTool\(|^ {2}}/;

/**
 * @param {string} source
 * @param {string} name
 */
const cutFunction = (source, name) => cutBlock(source, `function ${name}(`);

/**
 * @param {string} source The text of `HOOKS_FILE`.
 * @param {TeachingSettings} settings
 * @returns {HookLine[]}
 */
export function teachingLines(source, { hook, catch: catches }) {
  const lines = cutFunction(source, FUNCTION_OF[hook]);
  const isInCatch = findCatch(lines);
  return lines.map((text, index) => ({
    text,
    isMarked: hook !== 'contract' && SETS_HOOK_APART.test(text),
    isOff: !catches && isInCatch(index),
    isShared: hook === 'contract',
  }));
}

/**
 * @param {string} source The text of `TOOLKIT_FILE`.
 * @returns {HookLine[]}
 */
export function toolkitLines(source) {
  const lines = [...cutFunction(source, 'ToolkitProvider'), '', ...cutFunction(source, 'useToolkitTool')];
  return lines.map((text) => ({ text, isShared: true }));
}

/**
 * Returns a teaching hook and its helpers as a module that needs nothing but React, for the editor. With the catch
 * switched off, those lines are comments.
 * @param {string} source The text of `HOOKS_FILE`.
 * @param {TeachingSettings} settings
 */
export function draftOf(source, settings) {
  const hook = teachingLines(source, settings).map(({ text, isOff }) => (isOff ? `    // ${text.slice(4)}` : text));
  const helpers = ['useModelContext', 'inAnyBrowser', 'reportRefusal'];
  if (settings.hook === 'contract') helpers.push('sortKeys');
  const blocks = [
    source.match(/^import .*/m) ?? [],
    hook,
    ['// The rest finds the browser’s WebMCP, and evens out its versions.', 'const WebMCPContext = createContext({});'],
    ...helpers.map((name) => cutFunction(source, name)),
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
