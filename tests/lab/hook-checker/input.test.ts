import { compile } from '../../../lab/hook-checker/compile.js';
import { GUARD } from '../../../lab/hook-checker/loop-guard.js';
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

test("a hook from the author's own file is asked for, and only the package's import gets ours", async ({ page }) => {
  const wrapper = (from) =>
    `import { useWebMCPTool } from '${from}';\nexport const useTool = (tool) => useWebMCPTool(tool);`;
  for (const source of [wrapper('./useWebMCPTool'), "export * from './useWebMCPTool';"]) {
    expect(await obstacleOf(page, source)).toMatch(/can’t see your other files.*from '.\/useWebMCPTool'/s);
  }
  expect(await checkHook(page, wrapper('webmcp-lab'))).toEqual(ALL_PASS);
});

test('each reason why no tool works has advice of its own, and only one is to write an adapter', async ({ page }) => {
  const cases = [
    [{ host: 'navigator.modelContext?' }, /early form of WebMCP.*navigator.modelContext.*line 9/s],
    [{ host: 'navigator.modelContext' }, /early form of WebMCP.*navigator.modelContext.*line 9/s],
    [{ body: 'document.modelContext.provideContext({ tools: [tool] });' }, /early form.*provideContext\(\).*line 5/s],
    [{ host: '(tool.enabled && document.modelContext)?' }, /never called/],
    [
      { head: 'const add = (tool) => document.modelContext.registerTool(tool);\nexport', body: 'return;' },
      /never called/,
    ],
    [{ body: 'tool = { ...tool, description: "" };' }, /browser refused.*Description is required/s],
    [{ cleanUp: 'return controller.abort();' }, /removed it at once/],
    [{ execute: '(input) => tool.run(input)' }, /never reached its execute.*tool.run is not a function/s],
    [
      { head: "import { useEvent } from 'react';\nexport", body: 'useEvent(tool.execute);' },
      /no export.*useEvent.*line 5/s,
    ],
    [{ body: 'React.useEfect(() => {});' }, /no export.*useEfect.*line 5/s],
  ];
  for (const [parts, advice] of cases) {
    const obstacle = await obstacleOf(page, hookWith(parts));
    expect(obstacle).toMatch(advice);
    expect(obstacle).not.toContain('adapts it');
  }
  expect(await obstacleOf(page, hookWith({ contract: 'name: tool.id' }))).toContain('adapts it');
});

test('where there is nothing to judge, the checker says why', async ({ page }) => {
  const cases = [
    ['  \n', /no code yet/],
    ['const answer = 42;', /declares no function/],
    ['\nthrow new Error("<img src=x> `early`");', /Error: <img src=x> `early`.*line 2/s],
    [
      `function add(tool) { document.modelContext.registerTool(tool); }\n${hookWith({ body: 'oops();' })}`,
      /oops is not defined.*line 6/s,
    ],
  ];
  for (const [source, message] of cases) expect(await obstacleOf(page, source)).toMatch(message);
});

function faultOf(source) {
  try {
    compile(source);
  } catch (error) {
    return error.fault;
  }
}

test('a source that is too long is refused before it is compiled, with the limit', () => {
  const fault = faultOf(`// ${'long\n'.repeat(40_000)}`);
  expect(text.en.faults[fault.kind](fault.count)).toMatch(/longer than 200,000 characters/);
});

test('a syntax error inside a callback is put on its own line', () => {
  const mistakes = [
    'const x = ;',
    'f(1, 2;',
    'f(a, b',
    'const s = "abc;',
    'if (a { b() }',
    'x.then(() => { const = 3; });',
    '* 2;',
  ];
  for (const cleanUp of mistakes) {
    const source = hookWith({ cleanUp: `${cleanUp}\n    return stop;` });
    expect(faultOf(source), cleanUp).toEqual({ kind: 'syntax', detail: cleanUp, line: 10 });
  }
});

test('each kind of loop and function is guarded, and still does what it did', () => {
  const source = `let sum = 0, n = 0;
    outer: for (const a of [1, 2]) for (const b in [0, 0]) { if (b > 0) continue outer; sum += a }
    while (++n < 3);
    do sum += 10; while (n-- > 2);
    for (let i = 0; i < 2; i++) sum += 100
    let add;
    for (const n of [1000]) add = (a) => async (b) => ({ total: a + b + n })
    function last() { return [sum].map(function (value) { return value; })[0] }
    add(1)(2);
    exports.sum = last();`;
  const exports = { rounds: 0 };
  new Function('exports', GUARD, compile(source))(exports, () => exports.rounds++);
  expect(exports).toEqual({ sum: 223, rounds: 17 });
});
