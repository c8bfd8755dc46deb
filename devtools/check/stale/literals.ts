// Reads a variable's declaration, to learn whether it holds a literal. No render can have a newer copy of one.
import { parse } from 'acorn';
import type { Scope, Variable } from 'eslint-scope';
import { analyzeScopes } from '../../lint/parse.js';
import type { Node } from '../../lint/types.ts';
import { isConstant, link } from './summary.ts';
import type { Location } from './types.ts';

/** The globals that a literal may be built with. */
const PURE = /^(Object|Array|Set|Map|RegExp|Intl|undefined|Infinity|NaN)$/;
/** A longer script would take too much time and memory to parse. */
const SCRIPT_LIMIT = 5_000_000;

/** `read` gives a script's text, and `resolve` the id of the script that it imports. */
interface Scripts {
  read(scriptId: string): Promise<string>;
  resolve(scriptId: string, specifier: string): string | undefined;
}

/** It keeps the syntax tree of each script that it reads, so make a new one for each scan. */
export function createLiteralFinder(scripts: Scripts) {
  const analyses = new Map<string, Promise<Scope[] | undefined>>();

  async function analyze(scriptId: string) {
    const source = await scripts.read(scriptId);
    if (source.length > SCRIPT_LIMIT) return undefined;
    const program = parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true, ranges: true });
    link(program as Node);
    return analyzeScopes(program as never).scopes;
  }

  function scopesOf(scriptId: string) {
    // Nothing is known of the variables of a script that can't be parsed.
    const analysis = analyses.get(scriptId) ?? analyze(scriptId).catch(() => undefined);
    analyses.set(scriptId, analysis);
    return analysis;
  }

  /** `visited` ends a circle of variables or imports. */
  async function holdsLiteral(
    scriptId: string,
    variable?: Variable | null,
    visited: Variable[] = [],
  ): Promise<boolean> {
    const [definition, ...others] = variable?.defs ?? [];
    if (!variable || !definition || others.length > 0 || visited.includes(variable) || !isConstant(variable))
      return false;
    const node = definition.node as Node;
    if (node.type === 'ImportSpecifier') {
      const exporter = scripts.resolve(scriptId, node.parent.source.value) ?? '';
      const exported = (await scopesOf(exporter))?.[1]?.set.get(node.imported.name);
      return holdsLiteral(exporter, exported, [...visited, variable]);
    }
    if (node.type !== 'VariableDeclarator' || !node.init) return false;

    const isInside = ({ start }: Node) => start >= node.init.start && start < node.init.end;
    const { references, childScopes } = variable.scope;
    // A function is no literal, and so neither is what it returns.
    if (childScopes.some(({ block }) => isInside(block as Node))) return false;
    for (const { identifier, resolved } of references) {
      if (!isInside(identifier as Node) || (!resolved && PURE.test(identifier.name))) continue;
      if (!(await holdsLiteral(scriptId, resolved, [...visited, variable]))) return false;
    }
    return true;
  }

  /** Whether the variable that the function at this location knows by `name` holds a literal, and is never changed. */
  return async function isLiteral({ scriptId, lineNumber, columnNumber }: Location, name: string) {
    const isPast = ({ line, column }: { line: number; column: number }) =>
      line - 1 < lineNumber || (line - 1 === lineNumber && column <= columnNumber);
    const isAround = ({ block: { loc } }: Scope) => loc && isPast(loc.start) && !isPast(loc.end);
    const scope = (await scopesOf(scriptId))?.findLast((each) => isAround(each) && each.set.has(name));
    return holdsLiteral(scriptId, scope?.set.get(name));
  };
}
