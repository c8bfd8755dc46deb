// The installed plugin under the newest ESLint, typescript-eslint and Oxlint. The project itself can't hold
// typescript-eslint, which needs an older TypeScript.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { lintSource } from '../../devtools/lint/lint-source.js';
import { RULE_NAMES } from '../../devtools/lint/rules.js';
import { ALL_SNIPPETS } from '../devtools/lint/snippets.ts';
import { codeSamples, DOCS } from '../support/docs.ts';
import { expect, test } from '../support/fixtures.ts';
import { addSharedInstall, INSTALL_TIMEOUT, oncePerRun, run } from '../support/packed.ts';

test.describe.configure({ timeout: INSTALL_TIMEOUT });

const FILES = ALL_SNIPPETS.map(({ code, extension }, index) => ({ name: `${index}.${extension}`, code }));
const WARNINGS = Object.fromEntries(RULE_NAMES.map((rule) => [`webmcp-lab/${rule}`, 'warn']));

const OWN_SETTINGS = {
  espree: "{ files: ['**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } }",
  'typescript-eslint': "{ files: ['**/*.{jsx,ts,tsx}'], languageOptions: { parser: typescript.parser } }",
};

const appWithSnippets = () =>
  oncePerRun('linters', async (folder) => {
    await addSharedInstall(folder);
    const write = (path, text) => writeFileSync(join(folder, path), text);
    write('package.json', JSON.stringify({ private: true, type: 'module' }));
    mkdirSync(join(folder, 'src'));
    for (const { name, code } of FILES) write(`src/${name}`, code);
    write('documented.js', codeSamples(DOCS.find(({ path }) => path === 'docs/lint.md').text)[0].code);
    for (const [parser, settings] of Object.entries(OWN_SETTINGS)) {
      const imports = "import typescript from 'typescript-eslint'; import documented from './documented.js';";
      write(
        `${parser}.js`,
        `${imports} export default [${settings}, ...documented, { rules: ${JSON.stringify(WARNINGS)} }];`,
      );
    }
    write('.oxlintrc.json', JSON.stringify({ jsPlugins: ['webmcp-lab/eslint'], rules: WARNINGS }));
  });

const asText = (file, line, column, message) => `${basename(file)}:${line}:${column} ${message}`;

function findingsInTheLab(files) {
  const findings = files.flatMap(({ name, code }) =>
    lintSource(code).findings.map(({ line, column, message }) => asText(name, line, column, message)),
  );
  expect(findings.length).toBeGreaterThan(100);
  return findings.sort();
}

for (const parser of Object.keys(OWN_SETTINGS)) {
  test(`ESLint 10 with ${parser} gives the lab's findings`, async () => {
    const report = await run(
      await appWithSnippets(),
      'npx',
      'eslint',
      '--config',
      `${parser}.js`,
      '--format=json',
      'src',
    );
    const findings = JSON.parse(report).flatMap(({ filePath, messages }) =>
      messages.map(({ line, column, message }) => asText(filePath, line, column, message)),
    );
    const files = FILES.filter(({ name }) => parser !== 'espree' || name.endsWith('.jsx'));
    expect(findings.sort()).toEqual(findingsInTheLab(files));
  });
}

test("Oxlint loads the plugin, and gives the lab's findings", async () => {
  const { diagnostics } = JSON.parse(await run(await appWithSnippets(), 'npx', 'oxlint', '--format=json', 'src'));
  const findings = diagnostics
    .filter(({ code }) => code.startsWith('webmcp-lab'))
    .map(({ filename, message, labels: [{ span }] }) => asText(filename, span.line, span.column, message));
  expect(findings.sort()).toEqual(findingsInTheLab(FILES));
});
