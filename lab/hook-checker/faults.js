// Turns what the pasted code did wrong into a fault that names its cause and its line.
/** @import { Fault } from './protocol.js' */
import * as React from 'react';
import * as ReactDOM from 'react-dom';
import { describe } from '../../devtools/meter/describe.js';
import { FaultError, fieldOf } from './protocol.js';

/** What stack traces call the pasted code. */
export const FILE = 'your-hook.js';
const LINE_IN_STACK = /your-hook\.js:(\d+)/g;

/** Matches the use of a React export in compiled code, where `useRef` has become `_react.useRef`. */
const REACT_EXPORT = /\b(?:_react(dom)?\d*(?:\.default)?|React(DOM)?)\.(?!default\b)(\w+)/g;
/** Matches what the compiler has added to such a use, which the author wouldn't know in an error's message. */
const COMPILED_IMPORT = /\b_react(dom)?\d*\.(default\.)?|\.call(?=\(\.\.\.\))/g;
const REMOVED_METHOD = /\b(provideContext|clearContext|unregisterTool|unregister)\b/;
/** Early drafts of WebMCP put `modelContext` on `navigator` or `window`. */
const OLD_OWNER = /\b(navigator|window)\b(?![^;\n]*\bdocument\b)[^;\n]{0,20}\bmodelContext\b/;
const CURRENT_OWNER = /\bdocument\b[^;\n]{0,20}\bmodelContext\b/;

/**
 * Returns the lines of the pasted code that are on an error's stack, the innermost first.
 * @param {unknown} error
 */
export const linesOf = (error) =>
  [...`${fieldOf(error, 'stack')}`.matchAll(LINE_IN_STACK)].map(([, line]) => Number(line));

/** @param {unknown} error */
export const lineOf = (error) => linesOf(error).at(0);

/**
 * @param {unknown} error
 * @returns {Fault}
 */
export function toFault(error) {
  if (error instanceof FaultError) return { line: lineOf(error), ...error.fault };
  const detail = describe(error).replace(COMPILED_IMPORT, '');
  const isLoop = /Maximum update depth|Too many re-renders/.test(detail);
  return isLoop ? { kind: 'loop', line: lineOf(error) } : { kind: 'threw', detail, line: lineOf(error) };
}

/**
 * Returns a more helpful fault if the code shows that the cause is a missing React export or an old WebMCP API.
 * @param {Fault} fault
 * @param {string} code
 * @returns {Fault}
 */
export function explain(fault, code) {
  const { kind, detail = '', line = 0 } = fault;
  const lines = code.split('\n').map((text) => text.replace(/^\s*(\/?\*|\/\/).*/, ''));
  const isTypeError = kind === 'threw' && detail.startsWith('TypeError');

  if (isTypeError) {
    const used = [...(lines[line - 1] ?? '').matchAll(REACT_EXPORT)];
    const missing = used.find(([, dom, DOM, name = '']) => !(name in (dom || DOM ? ReactDOM : React)));
    if (missing) return { kind: 'noExport', detail: missing[3], line };
    const removed = detail.match(REMOVED_METHOD);
    if (removed) return { kind: 'oldApi', detail: `${removed[0]}()`, line };
  }
  if (isTypeError || kind === 'neverRegistered') {
    const index = lines.findIndex((text) => OLD_OWNER.test(text));
    const oldOwner = lines[index]?.match(OLD_OWNER)?.[1];
    const knowsCurrentOwner = lines.some((text) => CURRENT_OWNER.test(text));
    if (oldOwner && !knowsCurrentOwner) return { kind: 'oldApi', detail: `${oldOwner}.modelContext`, line: index + 1 };
  }
  return fault;
}
