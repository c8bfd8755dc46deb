// Runs the pasted code as a module. The sandbox does this first, and the page does it again for "Run my hook".
import * as React from 'react';
import * as ReactDOM from 'react-dom';
import { describe } from '../../devtools/meter/describe.js';
import { useWebMCPTool, WebMCPContext } from '../../use-webmcp-tool.js';
import { FILE } from './faults.js';
import { FaultError, fieldOf, GUARD } from './protocol.js';

/** @typedef {{ name: string, value: any, isExported: boolean }} Declaration */
/** @typedef {(error: FaultError) => void} OnFault */

const LIBRARIES = new Map(Object.entries({ react: React, 'react-dom': ReactDOM }));
const OWN_FILE = /^([@~]?\/|\.)/;
const OUR_PACKAGE = /^webmcp-lab(\/|$)/;
const ENV = { NODE_ENV: 'development', MODE: 'development', DEV: true };

/**
 * @param {OnFault} onFault
 * @returns {(specifier: string) => object}
 */
const createRequire = (onFault) => (specifier) => {
  const library = LIBRARIES.get(specifier);
  if (library) return { ...library, __esModule: true };

  // A missing import is reported only when it is used, since much of a file may have nothing to do with its hook.
  const isOwnFile = OWN_FILE.test(specifier);
  /**
   * @param {string} names
   * @returns {never}
   */
  function lack(names) {
    const kind = isOwnFile ? 'ownFile' : OUR_PACKAGE.test(specifier) ? 'toolkit' : 'import';
    const error = new FaultError({ kind, detail: `${names} from '${specifier}'` });
    onFault(error);
    throw error;
  }
  // A hook that is imported from one of the author's files is never replaced by ours, even if the names match.
  const supplied = specifier === 'webmcp-lab' ? { WebMCPContext, useWebMCPTool } : isOwnFile ? { WebMCPContext } : {};
  return new Proxy(Object.assign(supplied, { __esModule: true }), {
    get: (target, name) => Reflect.get(target, name) ?? lack(`{ ${String(name)} }`),
    ownKeys: (target) => (specifier === 'webmcp-lab' ? Reflect.ownKeys(target) : lack('*')),
  });
};

const LONGEST_SECONDS = 2;
/** A pause in the debugger also takes seconds, so code is stopped only after this many iterations. */
const FEWEST_ROUNDS = 1000;

/**
 * Returns the guard, which throws once the code has looped for too long without letting the browser run.
 * @param {(error: FaultError) => void} onHang
 */
function createLoopGuard(onHang) {
  let rounds = 0;
  let began = 0;

  return function guardLoop() {
    if (rounds++ === 0) {
      began = performance.now();
      // The message arrives as soon as the browser can run again. Unlike a timer, it isn't delayed in a background tab.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        rounds = 0;
        port1.close();
      };
      port2.postMessage(null);
    }
    if (rounds > FEWEST_ROUNDS && performance.now() - began > LONGEST_SECONDS * 1000) {
      const error = new FaultError({ kind: 'hang', count: LONGEST_SECONDS });
      onHang(error);
      throw error;
    }
  };
}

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
  function note({ error, lineno }) {
    // Chromium begins the message with the name of the method that added the script.
    const detail = describe(error).replace(/^SyntaxError: (Failed to execute '\w+' on '\w+': )?/, '');
    Object.assign(failure.fault, { detail, line: lineno });
  }
  addEventListener('error', note);
  document.head.append(script);
  removeEventListener('error', note);
  script.remove();
  const evaluate = fieldOf(script, 'evaluate');
  if (typeof evaluate !== 'function') throw failure;
  return evaluate;
}

/**
 * The checks evaluate the same code for each sequence, so it is parsed only once.
 * @type {{ code: string, evaluate: Function } | undefined}
 */
let latest;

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
  if (latest?.code !== code) latest = { code, evaluate: toFunction(code) };
  const lookUp = await latest.evaluate.call(scope);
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
