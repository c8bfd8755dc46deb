// Reads a variable's declaration, to learn whether it holds a literal. No render can have a newer copy of one.
import { parse } from 'acorn';
import type { Scope, Variable } from 'eslint-scope';
import { analyzeScopes } from '../../lint/parse.js';
import type { Node } from '../../lint/types.ts';
import { isConstant, link } from './summary.ts';
import type { Location } from './types.ts';
import { remember } from './values.js';

/** As the DevTools protocol describes it. An inline script starts at its position in the page. */
export interface Script {
  scriptId: string;
  url: string;
  hash: string;
  startLine: number;
  startColumn: number;
  sourceMapURL?: string;
}

/** The globals that a literal may be built with. */
const PURE = /^(Object|Array|Set|Map|RegExp|Intl|undefined|Infinity|NaN)$/;
/** A longer script would take too much time and memory to parse. */
const SCRIPT_LIMIT = 5_000_000;

export function createLiteralFinder(scripts: Map<string, Script>, readSource: (scriptId: string) => Promise<string>) {
  const answers = new Map<string, Promise<boolean>>();
  const trees = new Map<Script, Promise<{ lineStarts: number[]; scopes: Scope[] }>>();

  async function analyze({ scriptId, startLine, startColumn }: Script) {
    const source = '\n'.repeat(startLine) + ' '.repeat(startColumn) + (await readSource(scriptId));
    if (source.length > SCRIPT_LIMIT) return { lineStarts: [], scopes: [] };
    const program = parse(source, { ecmaVersion: 'latest', sourceType: 'module', ranges: true });
    link(program as Node);
    const lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
    return { lineStarts, scopes: analyzeScopes(program as never).scopes };
  }

  /** `visited` ends a circle of variables or imports. */
  async function holdsLiteral(script: Script, variable?: Variable | null, visited: Variable[] = []): Promise<boolean> {
    const [definition, ...others] = variable?.defs ?? [];
    if (!variable || !definition || others.length > 0 || visited.includes(variable)) return false;
    if (!isConstant(variable)) return false;
    const node = definition.node as Node;
    if (node.type === 'ImportSpecifier') {
      const { href } = new URL(node.parent.source.value, script.url);
      const exporter = [...scripts.values()].findLast(({ url }) => url === href);
      if (!exporter) return false;
      const [, moduleScope] = (await remember(trees, exporter, analyze)).scopes;
      return holdsLiteral(exporter, moduleScope?.set.get(node.imported.name), [...visited, variable]);
    }
    if (node.type !== 'VariableDeclarator' || !node.init) return false;

    const isInside = ({ start }: Node) => start >= node.init.start && start < node.init.end;
    const { references, childScopes } = variable.scope;
    // A function is no literal, and so neither is what it returns.
    if (childScopes.some(({ block }) => isInside(block as Node))) return false;
    for (const { identifier, resolved } of references) {
      if (!isInside(identifier as Node) || (!resolved && PURE.test(identifier.name))) continue;
      if (!(await holdsLiteral(script, resolved, [...visited, variable]))) return false;
    }
    return true;
  }

  async function findLiteral(script: Script, { lineNumber, columnNumber }: Location, name: string) {
    const { lineStarts, scopes } = await remember(trees, script, analyze);
    const offset = (lineStarts[lineNumber] ?? 0) + columnNumber;
    const isAround = ({ start, end }: Node) => start <= offset && offset < end;
    const scope = scopes.findLast(({ block, set }) => set.has(name) && isAround(block as Node));
    return holdsLiteral(script, scope?.set.get(name));
  }

  return {
    /** Whether the variable that is known by `name` at this location holds a literal, and is never changed. */
    isLiteral(location: Location, name: string) {
      const script = scripts.get(location.scriptId);
      const key = [script?.hash, location.lineNumber, location.columnNumber, name].join();
      // Nothing is known of the variables of a script that can't be parsed.
      return script && remember(answers, key, () => findLiteral(script, location, name).catch(() => false));
    },
    /** The syntax trees are large, so only the answers are kept from one scan to the next. */
    dropTrees: () => trees.clear(),
  };
}
