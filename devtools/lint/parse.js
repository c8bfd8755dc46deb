import { tsPlugin } from '@sveltejs/acorn-typescript';
import { Parser } from 'acorn';
import { analyze } from 'eslint-scope';
import { childKeys } from './tree.js';

/** @import { ScopeManager } from 'eslint-scope' */
/** @import { Program } from 'estree' */

/** `<T>value` is a cast in a .ts file and an element in a .tsx file, and text alone doesn't say which kind it is. */
const DIALECTS = [tsPlugin({ jsx: true }), tsPlugin()].map((plugin) => Parser.extend(plugin, withoutNameChecks));

/**
 * A pasted excerpt may export a name that it doesn't declare, and that is no reason to refuse it.
 * @param {typeof Parser} Base
 */
function withoutNameChecks(Base) {
  return class extends Base {
    checkLocalExport() {}
  };
}

/**
 * Parses a module in JavaScript or TypeScript, with or without JSX. Each node has `range` and `loc`.
 * @param {string} source
 * @returns {Program}
 * @throws {SyntaxError} Acorn's error, with `pos` and `loc`, from the dialect that read furthest.
 */
export function parse(source) {
  const errors = [];
  for (const dialect of DIALECTS) {
    try {
      const program = dialect.parse(source, {
        ecmaVersion: 'latest',
        sourceType: 'module',
        locations: true,
        ranges: true,
        allowReturnOutsideFunction: true,
      });
      return /** @type {Program} */ (/** @type {unknown} */ (program));
    } catch (error) {
      errors.push(/** @type {SyntaxError & { pos: number }} */ (error));
    }
  }
  throw errors.sort((a, b) => b.pos - a.pos)[0];
}

/**
 * Finds a program's scopes. Names that appear only in types aren't references.
 * @param {Program} program
 * @returns {ScopeManager}
 */
export function analyzeScopes(program) {
  return analyze(program, { ecmaVersion: 2026, sourceType: 'module', fallback: childKeys });
}
