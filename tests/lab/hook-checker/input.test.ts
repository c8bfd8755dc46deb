import { compile } from '../../../lab/hook-checker/compile.js';
import { text } from '../../../lab/hook-checker/text.js';
import { ALL_PASS, checkHook, editor } from '../../support/checker.ts';
import { hookWith } from '../../support/checker-hooks.ts';
import { expect, test } from '../../support/fixtures.ts';

test.slow();

const obstacleOf = async (page, source) => (await checkHook(page, source)).obstacle;

const SHAPES = {
  'a BOM, CRLF and Markdown around it, with no imports or export':
    `\uFEFFInstall:\n\`\`\`sh\nnpm i react\n\`\`\`\nThen:\n\`\`\`jsx\n${hookWith({ head: '' })}\n\`\`\`\nThat's it.`.replaceAll(
      '\n',
      '\r\n',
    ),
  'WebMCPContext from a file': hookWith({
    head: "'use client';\nimport { WebMCPContext } from './use-webmcp-tool.js';\nexport default",
    body: 'const { modelContext } = useContext(WebMCPContext);',
    host: 'modelContext?',
  }),
  'a context of its own that holds the modelContext itself': hookWith({
    head: "const { createContext } = require('react');\nconst WebMCPContext = createContext(null);\nmodule.exports =",
    body: 'const host = useContext(WebMCPContext);',
    host: 'host?',
  }),
};

for (const [shape, source] of Object.entries(SHAPES)) {
  test(`a correct hook passes with ${shape}`, async ({ page }) => {
    expect(await checkHook(page, source)).toEqual(ALL_PASS);
  });
}

test('a syntax error shows its line, and the button selects it', async ({ page }) => {
  expect(await obstacleOf(page, hookWith({ body: 'const x = ;' }))).toMatch(/syntax error.*Go to line 5$/s);
  await page.getByRole('button', { name: 'Go to line 5' }).click();
  await expect(editor(page)).toBeFocused();
  expect(await page.evaluate(() => `${getSelection()}`.trim())).toBe('const x = ;');

  // Only the browser's own parser sees this one. The fence counts as a line.
  const fenced = `\`\`\`js\n${hookWith({ body: 'const ref = 1;' })}\n\`\`\``;
  expect(await obstacleOf(page, fenced)).toMatch(/syntax error.*'ref' has already been declared.*line 6$/s);
});

test('an import that the checker lacks is named', async ({ page }) => {
  expect(await obstacleOf(page, hookWith({ head: "import { z } from 'zod';", body: 'z.string();' }))).toContain(
    "'zod'",
  );
  const caught = hookWith({ head: "import { log } from '@/utils';", body: 'try { log(); } catch {}' });
  expect(await obstacleOf(page, caught)).toContain("{ log } from '@/utils'");
});

test('where there is nothing to judge, the checker says why', async ({ page }) => {
  const cases = [
    ['  \n', /no code yet/],
    ['const answer = 42;', /declares no function/],
    ['\nthrow new Error("<img src=x> `early`");', /Error: <img src=x> `early`.*line 2/s],
    [hookWith({ host: 'navigator.modelContext?' }), /No function here registered/],
    [hookWith({ execute: '(input) => tool.run(input)' }), /never reached its execute.*tool.run is not a function/s],
    [hookWith({ body: 'tool = { ...tool, description: "" };' }), /Description is required/],
    [
      `function add(tool) { document.modelContext.registerTool(tool); }\n${hookWith({ body: 'oops();' })}`,
      /oops is not defined.*line 6/s,
    ],
  ];
  for (const [source, message] of cases) expect(await obstacleOf(page, source)).toMatch(message);
});

test('a source that is too long is refused before it is compiled, with the limit', () => {
  let fault;
  try {
    compile(`// ${'long\n'.repeat(40_000)}`);
  } catch (error) {
    fault = error.fault;
  }
  expect(text.en.faults[fault.kind](fault.count)).toMatch(/longer than 200,000 characters/);
});
