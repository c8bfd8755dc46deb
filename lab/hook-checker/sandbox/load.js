// Runs the pasted code as a module.
/** @import { Fault } from '../protocol.js' */
import * as React from 'react';
import * as ReactDOM from 'react-dom';
import { describe } from '../../../meter/describe.js';
import { useWebMCPTool, WebMCPContext } from '../../../use-webmcp-tool.js';
import { FaultError } from '../protocol.js';
import { fieldOf } from './field-of.js';

/** @typedef {{ name: string, value: any, isExported: boolean }} Declaration */

const LIBRARIES = new Map(Object.entries({ react: React, 'react-dom': ReactDOM }));
/** Matches the lab's package and the author's own files. The checker supplies `WebMCPContext` for these imports. */
const OWN_MODULE = /^(webmcp-lab$|[@~]?\/|\.)/;
const FILE = 'your-hook.js';
const LINE_IN_STACK = /your-hook\.js:(\d+)/;

/**
 * @param {unknown} error
 * @returns {Fault}
 */
export function toFault(error) {
  if (error instanceof FaultError) return error.fault;
  const detail = describe(error);
  if (/Maximum update depth|Too many re-renders/.test(detail)) return { kind: 'loop' };
  const line = `${fieldOf(error, 'stack')}`.match(LINE_IN_STACK)?.[1];
  return { kind: 'threw', detail, line: line ? Number(line) : undefined };
}

/**
 * @param {(what: string) => void} onMissing
 * @returns {(specifier: string) => object}
 */
const createRequire = (onMissing) => (specifier) => {
  const library = LIBRARIES.get(specifier);
  if (library) return { ...library, __esModule: true };
  if (!OWN_MODULE.test(specifier)) onMissing(`'${specifier}'`);
  return new Proxy(
    { WebMCPContext, useWebMCPTool, __esModule: true },
    { get: (supplied, name) => Reflect.get(supplied, name) ?? onMissing(`{ ${String(name)} } from '${specifier}'`) },
  );
};

/**
 * Wraps the code in a function. It uses a script element, because a syntax error from `new Function` has no line
 * number.
 * @param {string} code
 * @returns {Function}
 */
function toFunction(code) {
  const script = document.createElement('script');
  script.textContent = `document.currentScript.evaluate = async (require, exports, module) => { ${code}
    ;return (name) => { try { return eval(name); } catch {} } }\n//# sourceURL=${FILE}`;
  /** @type {Fault} */
  const fault = { kind: 'syntax' };
  /** @param {ErrorEvent} event */
  const note = ({ error, lineno }) => Object.assign(fault, { detail: describe(error), line: lineno });
  addEventListener('error', note, { once: true });
  document.head.append(script);
  const evaluate = fieldOf(script, 'evaluate');
  if (typeof evaluate !== 'function') throw new FaultError(fault);
  return evaluate;
}

/**
 * Returns what the code declares at its top level, exported or not, with the default export first.
 * @param {string} code
 * @param {(what: string) => void} onMissing Called for an import that the checker can't supply.
 * @returns {Promise<Declaration[]>}
 */
export async function loadCode(code, onMissing) {
  // A snippet often comes without its imports, and expects what a bundler defines.
  const env = { NODE_ENV: 'development', MODE: 'development', DEV: true };
  Object.assign(globalThis, React, { React, WebMCPContext, process: { env }, importMeta: { env } });

  const module = { exports: {} };
  const lookUp = await toFunction(code)(createRequire(onMissing), module.exports, module);
  const exported = typeof module.exports === 'function' ? { default: module.exports } : module.exports;

  /** @type {Map<unknown, Declaration>} */
  const found = new Map();
  for (const [, name = ''] of code.matchAll(/\b(?:function|const|let|var)\s+([\p{ID_Continue}$]+)/gu)) {
    const value = lookUp(name);
    if (value && value !== Reflect.get(globalThis, name)) found.set(value, { name, value, isExported: false });
  }
  for (const [key, value] of Object.entries(exported)) {
    found.set(value, { name: found.get(value)?.name ?? key, value, isExported: true });
  }
  const isDefault = (/** @type {Declaration} */ { value }) => Number(value === Reflect.get(exported, 'default'));
  return [...found.values()].sort((a, b) => isDefault(b) - isDefault(a));
}
