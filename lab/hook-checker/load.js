// Runs the pasted code as a module. The sandbox does this first, and the page does it again for "Run my hook".
import * as React from 'react';
import * as ReactDOM from 'react-dom';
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

let rounds = 0;
let began = 0;
// A message arrives as soon as the browser can run again. Unlike a timer, it isn't delayed in a background tab.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
  rounds = 0;
};

/**
 * Throws once the code has looped for too long without letting the browser run.
 * @param {OnFault} onFault
 */
function guardLoop(onFault) {
  if (rounds++ === 0) {
    began = performance.now();
    port2.postMessage(null);
  }
  if (rounds <= FEWEST_ROUNDS || performance.now() - began <= LONGEST_SECONDS * 1000) return;
  const error = new FaultError({ kind: 'hang', count: LONGEST_SECONDS });
  onFault(error);
  throw error;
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
    [GUARD]: () => guardLoop(onFault),
    ...globals,
  };
  // biome-ignore lint/security/noGlobalEval: `new Function` would add lines before the code, and so shift their numbers
  const evaluate = globalThis.eval(
    `(function () { with (this) return (async () => { ${code} })() })\n//# sourceURL=${FILE}`,
  );
  const declared = await evaluate.call(scope);
  const exported = typeof module.exports === 'function' ? { default: module.exports } : module.exports;

  /** @type {Map<unknown, Declaration>} */
  const found = new Map();
  for (const [name, value] of Object.entries(declared)) {
    const isFromOutside = value === fieldOf(scope, name) || fieldOf(value, '__esModule');
    if (value && !isFromOutside) found.set(value, { name, value, isExported: false });
  }
  for (const [key, value] of Object.entries(exported)) {
    found.set(value, { name: found.get(value)?.name ?? key, value, isExported: true });
  }
  const isDefault = (/** @type {Declaration} */ { value }) => Number(value === Reflect.get(exported, 'default'));
  return [...found.values()].sort((a, b) => isDefault(b) - isDefault(a));
}
