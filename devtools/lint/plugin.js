// `webmcp-lab/eslint`. It uses the tree and the scopes that the linter has made, so it needs no library.
/** @import { ESLint, Linter, Rule } from 'eslint' */
/** @import { RuleName } from './rules.js' */
/** @import { Edit, SourceFile } from './types.ts' */
import { TooTangled } from './budget.js';
import { linkTo, problemsOf, RULE_NAMES } from './rules.js';
import { readSourceFile } from './source-file.js';
import { text } from './text.js';

/**
 * The rules share one reading of each file. One that was too tangled to read is `null`.
 * @type {WeakMap<object, SourceFile | null>}
 */
const files = new WeakMap();

const TOO_TANGLED =
  'This file is too tangled for the rule to follow, so it may have faults that aren’t reported. Split the file, or turn the rule off for it.';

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
      messages: { ...messages, tooTangled: TOO_TANGLED },
      schema: [],
      fixable: name === 'boolean-hints' ? 'code' : undefined,
      hasSuggestions: 'suggestion' in messages,
    },
    create: (context) => ({
      'Program:exit'(program) {
        try {
          if (!files.has(program)) files.set(program, null).set(program, readSourceFile(program, context.sourceCode));
          const file = files.get(program);
          if (!file) throw new TooTangled();
          for (const { node, messageId, data, fix, suggestion } of problemsOf(name, file)) {
            const suggest = suggestion ? [{ messageId: 'suggestion', fix: fixWith(suggestion) }] : [];
            context.report({ node: node.original, messageId, data, fix: fix && fixWith(fix), suggest });
          }
        } catch (error) {
          // A throw would end the linter's whole run, and silence would say that the file is fine.
          if (!(error instanceof TooTangled)) throw error;
          context.report({ loc: { line: 1, column: 0 }, messageId: 'tooTangled' });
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
