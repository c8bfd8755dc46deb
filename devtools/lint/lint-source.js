// Runs the rules without ESLint, for the hook checker.
/** @import { RuleName } from './rules.js' */
/** @import { Node, Problem } from './types.ts' */
import { analyzeScopes, parse } from './parse.js';
import { linkTo, problemsOf, RULE_NAMES } from './rules.js';
import { readSourceFile } from './source-file.js';
import { text } from './text.js';

/** @typedef {ReturnType<typeof toFinding>} Finding */

/**
 * @param {string} source JavaScript or TypeScript, with or without JSX.
 * @returns {{ findings: Finding[], error: { message: string, line: number, column: number } | null }} With an
 *   error, the source couldn't be read, and nothing is known about it.
 */
export function lintSource(source) {
  try {
    const program = parse(source);
    const file = readSourceFile(program, { scopeManager: analyzeScopes(program), text: source });
    const findings = RULE_NAMES.flatMap((rule) => problemsOf(rule, file).map((problem) => toFinding(rule, problem)));
    return { findings: findings.sort((a, b) => a.from - b.from), error: null };
  } catch (error) {
    const { message, loc = { line: 1, column: 0 } } = /** @type {Error & { loc?: Node['loc'] }} */ (error);
    return {
      findings: [],
      error: { message: message.replace(/ \(\d+:\d+\)$/, ''), line: loc.line, column: loc.column + 1 },
    };
  }
}

/**
 * Lines and columns count from 1, as in ESLint. `from` and `to` are offsets into the source.
 * @param {RuleName} rule
 * @param {Problem} problem
 */
function toFinding(rule, { node: { loc, range }, messageId, data = {} }) {
  /** @param {Record<string, string>} messages */
  const fill = (messages) => (messages[messageId] ?? '').replace(/{{(\w+)}}/g, (_, key) => data[key] ?? '');
  const message = fill(text.en[rule]);
  return {
    rule,
    message,
    text: { en: message, es: fill(text.es[rule]) },
    line: loc.start.line,
    column: loc.start.column + 1,
    endLine: loc.end.line,
    endColumn: loc.end.column + 1,
    from: range[0],
    to: range[1],
    link: linkTo(rule),
  };
}
