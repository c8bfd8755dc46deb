/** @import { SourceFile } from './types.ts' */
import { withinBudget } from './budget.js';
import { booleanHints } from './rules/boolean-hints.js';
import { currentApi } from './rules/current-api.js';
import { forwardSignal } from './rules/forward-signal.js';
import { freshTool } from './rules/fresh-tool.js';
import { handleRegistration } from './rules/handle-registration.js';
import { settledResult } from './rules/settled-result.js';
import { stableRegistration } from './rules/stable-registration.js';
import { withdrawTool } from './rules/withdraw-tool.js';

const RULES = {
  'handle-registration': handleRegistration,
  'withdraw-tool': withdrawTool,
  'stable-registration': stableRegistration,
  'fresh-tool': freshTool,
  'settled-result': settledResult,
  'forward-signal': forwardSignal,
  'current-api': currentApi,
  'boolean-hints': booleanHints,
};

/** @typedef {keyof typeof RULES} RuleName */

export const RULE_NAMES = /** @type {RuleName[]} */ (Object.keys(RULES));

/**
 * A rule's section of the manual, which is served and installed beside this folder.
 * @param {RuleName} rule
 */
export const linkTo = (rule) => new URL(`../../docs/lint.md#${rule}`, import.meta.url).href;

/**
 * A helper that is reached in several ways is reported once.
 * @param {RuleName} rule
 * @param {SourceFile} file
 */
export function problemsOf(rule, file) {
  const reported = new Set();
  const problems = withinBudget(file.nodes.length, () => RULES[rule](file));
  return problems.filter(({ node }) => !reported.has(node) && reported.add(node));
}
