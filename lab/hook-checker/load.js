// Runs the pasted code as a module. The sandbox does this first, and the page does it again for "Run my hook".
import * as React from 'react';
import * as ReactDOM from 'react-dom';
import { describe } from '../../meter/describe.js';
import { useWebMCPTool, WebMCPContext } from '../../use-webmcp-tool.js';
import { FILE } from './faults.js';
import { fieldOf } from './field-of.js';
import { createLoopGuard, GUARD } from './loop-guard.js';
import { FaultError } from './protocol.js';

/** @typedef {{ name: string, value: any, isExported: boolean }} Declaration */
/** @typedef {(error: FaultError) => void} OnFault */

const LIBRARIES = new Map(Object.entries({ react: React, 'react-dom': ReactDOM }));
const OWN_FILE = /^([@~]?\/|\.)/;
const ENV = { NODE_ENV: 'development', MODE: 'development', DEV: true };

/**
 * @param {OnFault} onFault
 * @returns {(specifier: string) => object}
 */
const createRequire = (onFault) => (specifier) => {
  const library = LIBRARIES.get(specifier);
  if (library) return { ...library, __esModule: true };

  const isOwnFile = OWN_FILE.test(specifier);
  /** @param {string} detail */
  const lack = (detail) => onFault(new FaultError({ kind: isOwnFile ? 'ownFile' : 'import', detail }));
  if (!isOwnFile && specifier !== 'webmcp-lab') lack(`'${specifier}'`);
  // A hook in the author's own file is the author's, whatever its name, so ours never stands in for it.
  const supplied = isOwnFile ? { WebMCPContext } : { WebMCPContext, useWebMCPTool };
  return new Proxy(Object.assign(supplied, { __esModule: true }), {
    get: (target, name) => Reflect.get(target, name) ?? lack(`{ ${String(name)} } from '${specifier}'`),
    ownKeys(target) {
      if (isOwnFile) lack(`* from '${specifier}'`);
      return Reflect.ownKeys(target);
    },
  });
};

/** @param {unknown} value */
const isImport = (value) => fieldOf(value, '__esModule') === true;

/**
 * Wraps the code in a function that takes the names to put in scope. It uses a script element, because a syntax error
 * from `new Function` has no line number.
 * @param {string} code
 * @returns {Function}
 */
function toFunction(code) {
  const script = document.createElement('script');
  script.textContent = `document.currentScript.evaluate = function () { with (this) return (async () => { ${code}
    ;return (name) => { try { return eval(name); } catch {} } })() }\n//# sourceURL=${FILE}`;
  const failure = new FaultError({ kind: 'syntax' });
  /** @param {ErrorEvent} event */
  const note = ({ error, lineno }) => Object.assign(failure.fault, { detail: describe(error), line: lineno });
  addEventListener('error', note);
  document.head.append(script);
  removeEventListener('error', note);
  script.remove();
  const evaluate = fieldOf(script, 'evaluate');
  if (typeof evaluate !== 'function') throw failure;
  return evaluate;
}

/**
 * Evaluates the code afresh. Returns what it declares at its top level, exported or not, with the default export first.
 * @param {string} code
 * @param {object} options
 * @param {OnFault} options.onFault Called for an import that can't be supplied and for an endless loop. The code
 *   might catch an exception, so one can't be relied on.
 * @param {object} [options.globals] Names that the code sees in place of the real globals.
 * @returns {Promise<Declaration[]>}
 */
export async function loadCode(code, { onFault, globals }) {
  const module = { exports: {} };
  const scope = {
    // A snippet often comes without its imports, and expects what a bundler defines.
    ...React,
    React,
    WebMCPContext,
    process: { env: ENV },
    importMeta: { env: ENV },
    require: createRequire(onFault),
    module,
    exports: module.exports,
    [GUARD]: createLoopGuard(onFault),
    ...globals,
  };
  const lookUp = await toFunction(code).call(scope);
  const exported = typeof module.exports === 'function' ? { default: module.exports } : module.exports;

  /** @type {Map<unknown, Declaration>} */
  const found = new Map();
  for (const [, name = ''] of code.matchAll(/\b(?:function|const|let|var)\s+([\p{ID_Continue}$]+)/gu)) {
    const value = lookUp(name);
    const isFromOutside = value === Reflect.get(name in scope ? scope : globalThis, name) || isImport(value);
    if (value && !isFromOutside) found.set(value, { name, value, isExported: false });
  }
  for (const [key, value] of Object.entries(exported)) {
    found.set(value, { name: found.get(value)?.name ?? key, value, isExported: true });
  }
  const isDefault = (/** @type {Declaration} */ { value }) => Number(value === Reflect.get(exported, 'default'));
  return [...found.values()].sort((a, b) => isDefault(b) - isDefault(a));
}
