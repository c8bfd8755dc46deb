// `webmcp-lab/eslint`. It uses the tree and the scopes that the linter has made, so it needs no library.
/** @import { ESLint, Linter, Rule } from 'eslint' */
/** @import { RuleName } from './rules.js' */
/** @import { Edit, Node, SourceFile } from './types.ts' */
import { linkTo, problemsOf, RULE_NAMES } from './rules.js';
import { readSourceFile } from './source-file.js';
import { text } from './text.js';

/**
 * The rules share one reading of each file.
 * @type {WeakMap<object, SourceFile>}
 */
const files = new WeakMap();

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
        const { scopeManager, text: source } = context.sourceCode;
        const file = files.get(program) ?? readSourceFile(/** @type {Node} */ (program), scopeManager, source);
        files.set(program, file);
        for (const { node, messageId, data, fix, suggestion } of problemsOf(name, file)) {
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
