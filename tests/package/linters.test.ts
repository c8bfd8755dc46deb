// The installed plugin under the newest ESLint, typescript-eslint and Oxlint. The project itself can't hold
// typescript-eslint, which needs an older TypeScript.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lintSource } from '../../devtools/lint/lint-source.js';
import { RULE_NAMES } from '../../devtools/lint/rules.js';
import { ALL_SNIPPETS } from '../devtools/lint/snippets.ts';
import { codeSamples, DOCS } from '../support/docs.ts';
import { expect, test } from '../support/fixtures.ts';
import { addSharedInstall, INSTALL_TIMEOUT, oncePerRun, run } from '../support/packed.ts';

test.describe.configure({ timeout: INSTALL_TIMEOUT });

const WARNINGS = Object.fromEntries(RULE_NAMES.map((rule) => [`webmcp-lab/${rule}`, 'warn']));

/** Each parser reads a folder of its own, so that one run of ESLint tries both. */
const CONFIG = `import typescript from 'typescript-eslint';
import documented from './documented.js';
export default [
  { files: ['espree/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  { files: ['typescript/*.{jsx,ts,tsx}'], languageOptions: { parser: typescript.parser } },
  ...documented,
  { rules: ${JSON.stringify(WARNINGS)} },
];`;

const asText = (path, line, column, message) =>
  `${path.split(/[\\/]/).slice(-2).join('/')}:${line}:${column} ${message}`;

test("ESLint 10, with espree and with typescript-eslint, and Oxlint give the lab's findings", async () => {
  const expected = [];
  const app = await oncePerRun('linters', async (folder) => {
    await addSharedInstall(folder);
    const write = (path, text) => writeFileSync(join(folder, path), text);
    write('package.json', JSON.stringify({ private: true, type: 'module' }));
    write('documented.js', codeSamples(DOCS.find(({ path }) => path === 'docs/lint.md').text)[0].code);
    write('eslint.config.js', CONFIG);
    write('.oxlintrc.json', JSON.stringify({ jsPlugins: ['webmcp-lab/eslint'], rules: WARNINGS }));
    for (const parser of ['espree', 'typescript']) mkdirSync(join(folder, parser));
    for (const [index, { code, extension }] of ALL_SNIPPETS.entries()) {
      const { findings } = lintSource(code);
      for (const parser of extension === 'jsx' ? ['espree', 'typescript'] : ['typescript']) {
        const path = `${parser}/${index}.${extension}`;
        write(path, code);
        expected.push(...findings.map(({ line, column, message }) => asText(path, line, column, message)));
      }
    }
  });
  expect(expected.length).toBeGreaterThan(200);

  const reports = JSON.parse(await run(app, 'npx', 'eslint', '--format=json', 'espree', 'typescript'));
  const byEslint = reports.flatMap(({ filePath, messages }) =>
    messages.map(({ line, column, message }) => asText(filePath, line, column, message)),
  );
  expect.soft(byEslint.sort()).toEqual(expected.sort());

  const { diagnostics } = JSON.parse(await run(app, 'npx', 'oxlint', '--format=json', 'typescript'));
  const byOxlint = diagnostics
    .filter(({ code }) => code.startsWith('webmcp-lab'))
    .map(({ filename, message, labels: [{ span }] }) => asText(filename, span.line, span.column, message));
  expect(byOxlint.sort()).toEqual(expected.filter((finding) => finding.startsWith('typescript/')));
});
