// `webmcp-lab/eslint`. It uses the tree and the scopes that the linter has made, so it needs no library.
/** @import { ESLint, Linter, Rule } from 'eslint' */
/** @import { RuleName } from './rules.js' */
/** @import { Edit, Node, SourceFile } from './types.ts' */
import { TooTangled } from './budget.js';
import { linkTo, problemsOf, RULE_NAMES } from './rules.js';
import { readSourceFile } from './source-file.js';
import { text } from './text.js';

/**
 * The rules share one reading of each file. One that was too tangled to read is `null`.
 * @type {WeakMap<object, SourceFile | null>}
 */
const files = new WeakMap();

/**
 * @param {RuleName} name
 * @param {Node} program
 * @param {Rule.RuleContext['sourceCode']} sourceCode
 */
function problemsIn(name, program, { scopeManager, text: source }) {
  try {
    if (!files.has(program)) files.set(program, null).set(program, readSourceFile(program, scopeManager, source));
    const file = files.get(program);
    return file ? problemsOf(name, file) : [];
  } catch (error) {
    // A throw would end the linter's whole run, and a rule that is unsure says nothing.
    if (error instanceof TooTangled) return [];
    throw error;
  }
}

/** @type {(edits: Edit[]) => Rule.ReportFixer} */
const fixWith = (edits) => (fixer) => edits.map(({ range, text }) => fixer.replaceTextRange(range, text));

/**
 * @param {RuleName} name
 * @returns {Rule.RuleModule}
 */
function toRule(name) {
  const { description, ...messages } = text.en[name];
  return {
    meta: {
      type: 'problem',
      docs: { description, recommended: true, url: linkTo(name) },
      messages,
      schema: [],
      fixable: name === 'boolean-hints' ? 'code' : undefined,
      hasSuggestions: 'suggestion' in messages,
    },
    create: (context) => ({
      'Program:exit'(program) {
        const problems = problemsIn(name, /** @type {Node} */ (program), context.sourceCode);
        for (const { node, messageId, data, fix, suggestion } of problems) {
          const suggest = suggestion ? [{ messageId: 'suggestion', fix: fixWith(suggestion) }] : [];
          context.report({ node: /** @type {Rule.Node} */ (node), messageId, data, fix: fix && fixWith(fix), suggest });
        }
      },
    }),
  };
}

/** @type {ESLint.Plugin & { configs: { recommended: Linter.Config } }} */
const plugin = {
  meta: { name: 'webmcp-lab' },
  rules: Object.fromEntries(RULE_NAMES.map((name) => [name, toRule(name)])),
  configs: {
    recommended: {
      name: 'webmcp-lab/recommended',
      rules: Object.fromEntries(RULE_NAMES.map((name) => [`webmcp-lab/${name}`, 'error'])),
    },
  },
};
plugin.configs.recommended.plugins = { 'webmcp-lab': plugin };

export default plugin;
