import { compile } from '../../../lab/hook-checker/compile.js';
import { GUARD } from '../../../lab/hook-checker/protocol.js';
import { text } from '../../../lab/hook-checker/text.js';
import { ALL_PASS, test as base, SKIP_SECONDS } from '../../support/checker.ts';
import { hookWith } from '../../support/checker-hooks.ts';
import { expect } from '../../support/fixtures.ts';

const test = base.extend({
  /** Gives the reason why a source wasn't checked. */
  obstacleOf: ({ judge }, use) => use(async (source) => (await judge(source)).obstacle),
});

test.slow();
// In one worker, which keeps the judge's page warm.
test.describe.configure({ mode: 'default' });

const SHAPES = {
  'a BOM, CRLF and Markdown around it, with no imports or export':
    `\uFEFFInstall:\n\`\`\`sh\nnpm i react\n\`\`\`\nThen:\n\`\`\`jsx\n${hookWith({ head: '' })}\n\`\`\`\nThat's it.`.replaceAll(
      '\n',
      '\r\n',
    ),
  'WebMCPContext from a file': hookWith({
    head: "'use client';\nimport { WebMCPContext } from './use-webmcp-tool.js';\nexport default",
    body: 'const { modelContext } = useContext(WebMCPContext);',
    dependencies: 'JSON.stringify(tool), modelContext',
    host: 'modelContext?',
  }),
  'a context of its own that holds the modelContext itself': hookWith({
    head: "const { createContext } = require('react');\nconst WebMCPContext = createContext(null);\nmodule.exports =",
    body: 'const host = useContext(WebMCPContext);',
    host: 'host?',
    dependencies: 'JSON.stringify(tool), host',
  }),
  'a wait at the top level': hookWith({ head: 'await new Promise((resolve) => setTimeout(resolve, 50));\nexport' }),
  'a style sheet, and a component with a package that the hook doesn’t need': hookWith({
    head: "import './cart.css';\nimport { Button } from 'some-kit';\nexport const Cart = () => <Button />;\nexport",
  }),
};

test('a correct hook passes in each shape that it may be pasted in', { tag: '@compat' }, async ({ judge }) => {
  for (const [shape, source] of Object.entries(SHAPES)) expect.soft(await judge(source), shape).toMatchObject(ALL_PASS);
});

test('a render loop is stopped, whichever kind of effect feeds it', async ({ obstacleOf }) => {
  for (const loop of ['useEffect(() => set({}));', 'useLayoutEffect(() => set({}));', 'set({});']) {
    expect(await obstacleOf(hookWith({ body: `const [, set] = useState(); ${loop}` }))).toContain('kept rendering');
  }
});

test('an endless loop is stopped on its line, in a statement, a promise or a method', async ({ obstacleOf }) => {
  for (const loop of [
    'while (true);',
    'const spin = () => void Promise.resolve().then(spin); spin(); return;',
    'const top = { spin() { Promise.resolve().then(top.spin); } }; top.spin(); return;',
  ]) {
    expect(await obstacleOf(hookWith({ body: `${SKIP_SECONDS} ${loop}` }))).toMatch(/didn’t respond.*line 5/s);
  }
});

test('an import that the checker lacks is named', async ({ obstacleOf }) => {
  expect(await obstacleOf(hookWith({ head: "import { z } from 'zod';", body: 'z.string();' }))).toContain("'zod'");
  const caught = hookWith({ head: "import { log } from '@/utils';", body: 'try { log(); } catch {}' });
  const toolkit = hookWith({ head: "import { useRegisterTool } from 'webmcp-lab';", body: 'useRegisterTool(tool);' });
  expect(await obstacleOf(toolkit)).toMatch(/choose Toolkit in the lab.*{ useRegisterTool }/);
  expect(await obstacleOf(caught)).toContain("{ log } from '@/utils'");
});

test("a hook from the author's own file is asked for, and only the package's import gets ours", async ({
  obstacleOf,
}) => {
  const wrapper = (from) =>
    `import { useWebMCPTool } from '${from}';\nexport const useTool = (tool) => useWebMCPTool(tool);`;
  for (const source of [wrapper('./useWebMCPTool'), "export * from './useWebMCPTool';"]) {
    expect(await obstacleOf(source)).toMatch(/can’t see your other files.*from '.\/useWebMCPTool'/s);
  }
  expect(await obstacleOf(wrapper('webmcp-lab'))).toBeNull();
});

test('each reason why no tool works has advice of its own, and only one is to write an adapter', async ({
  obstacleOf,
}) => {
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
    [{ execute: '(input) => tool.run(input)' }, /never reached its `execute`.*tool.run is not a function/s],
    [
      { head: "import { useEvent } from 'react';\nexport", body: 'useEvent(tool.execute);' },
      /no export.*useEvent.*line 5/s,
    ],
    [{ body: 'React.useEfect(() => {});' }, /no export.*useEfect.*line 5/s],
  ];
  for (const [parts, advice] of cases) {
    const obstacle = await obstacleOf(hookWith(parts));
    expect(obstacle).toMatch(advice);
    expect(obstacle).not.toContain('adapts it');
  }
  expect(await obstacleOf(hookWith({ contract: 'name: tool.id' }))).toContain('adapts it');
});

test('where there is nothing to judge, the checker says why', async ({ obstacleOf }) => {
  const cases = [
    ['  \n', /no code yet/],
    ['const answer = 42;', /no hook that takes one/],
    ['\nthrow new Error("<img src=x> `early`");', /Error: <img src=x> `early`.*line 2/s],
    [
      `function add(tool) { document.modelContext.registerTool(tool); }\n${hookWith({ body: 'oops();' })}`,
      /oops is not defined.*line 6/s,
    ],
  ];
  for (const [source, message] of cases) expect(await obstacleOf(source)).toMatch(message);
});

test('a file that no import or adapter could make checkable isn’t asked for one', async ({ obstacleOf }) => {
  const tool = "{ name: 'search', description: 'Searches.', execute: () => search(query) }";
  const effect = (registered) => `useEffect(() => { document.modelContext.registerTool(${registered}); }, []);`;
  const cases = [
    [`export function useSearchTool(query) { ${effect(tool)} }`, /tools built in/],
    [
      `import { useShop } from './shop';\nexport default function Page() { useShop(); ${effect(tool)} }`,
      /tools built in/,
    ],
    [`import { useWebMCP } from 'a-library';\nexport function Page() { useWebMCP(${tool}); }`, /tools built in/],
    [
      `<p>A page</p>\n<script type="module">\ndocument.modelContext.registerTool(${tool});\n</script>`,
      /tools built in/,
    ],
    [
      `import { tool } from './tools';\nexport function Tools({ children }) { ${effect('tool')} }`,
      /no hook that takes/,
    ],
    ['export function add(tool) { return document.modelContext.registerTool(tool); }', /no hook that takes/],
    [`import { tools } from './tools';\nexport function useGraph(log) { ${effect('tools[0]')} }`, /no hook that takes/],
    [
      `#!/usr/bin/env node\n@Component({})\nclass Page { start() { document.modelContext.registerTool(${tool}); } }`,
      /built in/,
    ],
    // Beside a hook, a tool is an example of its use, and the hook's own fault is the one to name.
    [`${hookWith({ body: 'oops();' })}\nfunction Page() { useTool(${tool}); }`, /oops is not defined/],
  ];
  for (const [source, message] of cases) expect.soft(await obstacleOf(source), source).toMatch(message);
});

test('a check that reaches a missing import is not run, and the others are', async ({ judge }) => {
  const onRejection = '.catch((error) => signal.aborted || log(error))';
  const { passed, failed, obstacle } = await judge(
    hookWith({ head: "import { log } from './log';\nexport", onRejection }),
  );
  expect(obstacle).toContain("{ log } from './log'");
  expect(failed).toEqual([]);
  expect(ALL_PASS.passed.filter((check) => !passed.includes(check))).toEqual(['strict', 'refusal']);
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

test('a syntax error is put on its own line, whatever TypeScript comes before it', () => {
  const lines = `export const useTool = async <T extends Tool>(tool: T): Promise<void> => {
    useMemo<Tool[]>((): Tool[] => {
      try {
        register(tool satisfies Tool, host!.options as Options);
      } catch (err: any) {
        console.error('refused', err);
      }
      return [tool];
    }, []);
  };`.split('\n');
  for (const typo of ['const x = ;', 'retrun x y;', 'f(a, b', ') ;', 'const list = [1, 2', "log('open);"]) {
    for (const line of [2, 3, 5, 7, 8, 10]) {
      const source = lines.toSpliced(line - 1, 0, typo).join('\n');
      expect(faultOf(source), source).toMatchObject({ kind: 'syntax', line });
    }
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
