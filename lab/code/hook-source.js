// What the first screen shows of each hook, taken from the files that the page runs.
/** @import { Line } from '../source/cut.js' */
import { cutBlock } from '../source/cut.js';

/** @typedef {'contract' | 'naive' | 'stale'} TeachingHook */

/**
 * `isShared` is true for a line that also registers the tools which the chosen hook doesn't own.
 * @typedef {Line & { isMarked?: boolean, isShared?: boolean }} HookLine
 */

export const HOOKS_FILE = 'use-webmcp-tool.js';
export const TOOLKIT_FILE = 'lab/toolkit-adapter.js';

const FUNCTION_OF = { contract: 'useWebMCPTool', naive: 'useNaiveWebMCPTool', stale: 'useStaleWebMCPTool' };
const HELPERS = ['warnIfTooOld', 'reportRefusal', 'neverCancelled', 'sortKeys'];

/**
 * @param {string} source
 * @param {string} name
 */
const cutFunction = (source, name) => cutBlock(source, `function ${name}(`, { withComment: true });

/** @param {Line[]} lines */
const blankLineAfter = (lines) => ({ number: (lines.at(-1)?.number ?? 0) + 1, text: '' });

/** @param {Line[]} lines */
const textOf = (lines) => lines.map(({ text }) => text).join('\n');

/**
 * Returns a teaching hook and `register`, with a mark on each statement that the Contract hook doesn't have.
 * @param {string} source The text of `HOOKS_FILE`.
 * @param {{ hook: TeachingHook, catch: boolean }} settings
 * @returns {HookLine[]}
 */
export function teachingLines(source, settings) {
  const contract = new Set(cutFunction(source, FUNCTION_OF.contract).map(({ text }) => text));
  const hook = cutFunction(source, FUNCTION_OF[settings.hook]).map((line) => ({
    ...line,
    isMarked: line.text.startsWith(' ') && !contract.has(line.text),
  }));
  const register = cutBlock(source, 'function register(').map(({ number, text }) => ({
    number,
    text: settings.catch ? text : text.replace('registration.catch(', '// $&'),
    isShared: true,
  }));
  return [...hook, blankLineAfter(hook), ...register];
}

/**
 * @param {string} source The text of `TOOLKIT_FILE`.
 * @returns {HookLine[]}
 */
export function toolkitLines(source) {
  const provider = cutFunction(source, 'ToolkitProvider');
  const hook = cutFunction(source, 'useToolkitTool').map((line) => ({ ...line, isShared: true }));
  return [...provider, blankLineAfter(provider), ...hook];
}

/**
 * Returns a teaching hook as a module that needs nothing but React, for the editor.
 * @param {string} source The text of `HOOKS_FILE`.
 * @param {{ hook: TeachingHook, catch: boolean }} settings
 */
export function draftOf(source, settings) {
  const shown = textOf(teachingLines(source, settings));
  const helpers = HELPERS.filter((name) => shown.includes(name)).map((name) => textOf(cutFunction(source, name)));
  const imports = "import { useEffect, useLayoutEffect, useRef } from 'react';";
  return `${[imports, shown, ...helpers].join('\n\n')}\n`;
}
