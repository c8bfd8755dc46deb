import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Linter } from 'eslint';
import { ROOT } from '../../../common/node/paths.ts';
import { lintSource } from '../../../devtools/lint/lint-source.js';
import plugin from '../../../devtools/lint/plugin.js';
import { RULE_NAMES } from '../../../devtools/lint/rules.js';
import { text } from '../../../devtools/lint/text.js';
import { CHALLENGES, SOLUTION } from '../../../lab/hook-checker/challenges.js';
import { codeSamples, DOCS, sampleUnder } from '../../support/docs.ts';
import { expect, test } from '../../support/fixtures.ts';
import { ALL_SNIPPETS } from './snippets.ts';

const CONFIG = [plugin.configs.recommended, { languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } }];
const eslint = (code) => new Linter().verify(code, CONFIG);
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

function rulesBrokenBy(code) {
  const { findings, error } = lintSource(code);
  return error ? [error.message] : findings.map(({ rule }) => rule);
}

for (const rule of RULE_NAMES) {
  test(`${rule} reports each faulty snippet and no sound one, under ESLint as in the lab`, () => {
    for (const { code, extension, expected } of ALL_SNIPPETS.filter((snippet) => snippet.rule === rule)) {
      expect.soft(rulesBrokenBy(code), code).toEqual(expected.map(() => rule));
      if (extension !== 'jsx') continue;
      const messages = eslint(code);
      expect
        .soft(
          messages.map(({ messageId }) => messageId),
          code,
        )
        .toEqual(expected);
      const positions = lintSource(code).findings.map(({ message, line, column, endColumn }) => ({
        message,
        line,
        column,
        endColumn,
      }));
      expect.soft(messages, code).toMatchObject(positions);
    }
  });
}

test('each fix and suggestion gives code that parses, and ends its finding', () => {
  const mended = new Set();
  for (const { code } of ALL_SNIPPETS.filter(({ extension }) => extension === 'jsx')) {
    const before = eslint(code);
    for (const { ruleId, messageId, fix, suggestions = [] } of before) {
      for (const { range, text } of fix ? [fix] : suggestions.map((suggestion) => suggestion.fix)) {
        const after = code.slice(0, range[0]) + text + code.slice(range[1]);
        const alike = (messages) => messages.filter((message) => message.fatal || message.messageId === messageId);
        expect.soft(alike(eslint(after)), after).toHaveLength(alike(before).length - 1);
        mended.add(ruleId.split('/')[1]);
      }
    }
  }
  expect([...mended]).toEqual(['handle-registration', 'forward-signal', 'current-api', 'boolean-hints']);
});

test('the Naive and Stale hooks each get exactly their own rule, and the Contract hook gets none', () => {
  const source = read('use-webmcp-tool.js');
  const hookAt = (offset) => [...source.slice(0, offset).matchAll(/^(?:export )?function (\w+)/gm)].at(-1)[1];
  expect(lintSource(source).findings.map(({ from, rule }) => [hookAt(from), rule])).toEqual([
    ['useNaiveWebMCPTool', 'stable-registration'],
    ['useStaleWebMCPTool', 'fresh-tool'],
  ]);
});

test("the toolkit, the trip app, the Next.js example and the docs' snippets get no finding", () => {
  const files = ['toolkit', 'cart', 'examples/next/app']
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /\.[jt]sx?$/.test(path))
    .map((path) => ({ path, code: read(path) }));
  const samples = DOCS.flatMap(({ path, text }) => codeSamples(text).map(({ code }) => ({ path, code })));
  expect(files.some(({ code }) => code.includes('.registerTool('))).toBe(true);
  const staleOnPurpose = sampleUnder('docs/stale.md', 'A stale tool');
  for (const { path, code } of [...files, ...samples]) {
    expect.soft(rulesBrokenBy(code), path).toEqual(code === staleOnPurpose ? ['fresh-tool'] : []);
  }
});

test("the hook checker's challenges get the rule of their fault, where the file shows it", () => {
  const found = Object.entries({ solution: SOLUTION, ...CHALLENGES }).map(([name, code]) => [
    name,
    rulesBrokenBy(code),
  ]);
  expect(Object.fromEntries(found)).toMatchObject({
    solution: [],
    oldCart: ['fresh-tool'],
    storm: ['stable-registration'],
    ghost: ['withdraw-tool'],
    redConsole: ['handle-registration'],
    deafCancel: ['forward-signal'],
  });
});

test('a finding has its position, both languages, and a link to a section of the manual', () => {
  const source = '\uFEFFconst tool = {};\r\ndocument.modelContext\r\n  .registerTool(tool);';
  const [finding] = lintSource(source).findings;
  expect(finding).toMatchObject({ line: 3, column: 4, endLine: 3, endColumn: 16 });
  expect(source.slice(finding.from, finding.to)).toBe('registerTool');
  expect(finding.text.es).toContain('promesa');
  for (const rule of RULE_NAMES) {
    expect(Object.keys(text.es[rule])).toEqual(Object.keys(text.en[rule]));
    const link = new URL(plugin.rules[rule].meta.docs.url);
    expect(readFileSync(link, 'utf8')).toContain(`## ${link.hash.slice(1)}\n`);
  }
});

test('source that cannot be read gives an error with its position, and never a throw', () => {
  expect(lintSource('const a = 1;\nconst = 2;').error).toEqual({ message: 'Unexpected token', line: 2, column: 7 });
  expect(lintSource(`document.modelContext; ${'['.repeat(100_000)}`).error).not.toBeNull();
});

test('code that goes round in circles, or doubles at each step, is still finished', () => {
  const doubling = Array.from({ length: 60 }, (_, n) => `const f${n + 1} = (a) => f${n}(a) ?? f${n}(a);`).join('\n');
  const code = `const f0 = (a) => a; ${doubling} let node = list; node = node.next; const a = () => b(), b = () => a();
    function Cart({ id }) { useEffect(() => { document.modelContext.registerTool(f60(node) ?? a()); }, [f60(id)]); }`;
  expect(rulesBrokenBy(code)).toEqual(['handle-registration', 'withdraw-tool']);
});

const STATE = 'const [cart, setCart] = useState([]);';
const registering = (tool) => `useEffect(() => { const controller = new AbortController();
  document.modelContext.registerTool(${tool}, { signal: controller.signal }).catch(report);
  return () => controller.abort(); }, []);`;
const repeat = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

test('a fault is found at the end of a chain of 2,000 helpers', () => {
  const chain = repeat(2000, (n) => `const f${n + 1} = () => f${n}();`);
  const inCart = (first, last) => `function Cart() { ${STATE} const f0 = () => ${first}; ${chain} ${last} }`;
  const tool = registering('{ execute: f2000 }');
  expect(rulesBrokenBy(inCart('cart', tool))).toEqual(['fresh-tool']);
  expect(rulesBrokenBy(inCart('{ let ok; setCart(() => (ok = [])); return ok; }', tool))).toEqual(['settled-result']);
  const registration = 'document.modelContext.registerTool(tool)';
  expect(rulesBrokenBy(inCart(registration, 'useEffect(() => { f2000().catch(report); }, []);'))).toEqual([
    'withdraw-tool',
  ]);
});

test('a file too tangled for its budget gives an error in the lab, and nothing under ESLint', () => {
  const aliases = repeat(50, (n) => `const a${n + 1} = a${n};`);
  const shared = `function setUp() { document.modelContext.registerTool(tool); ${'a50();'.repeat(200)} }`;
  const code = `${aliases} ${shared} function Cart() { ${'useEffect(setUp);'.repeat(200)} }`;
  expect(lintSource(code).error?.message).toMatch(/too tangled/);
  expect(eslint(code)).toEqual([]);
});

test('a message names the variable and the way out', () => {
  const messageFor = (code) => lintSource(code).findings[0].message;
  expect(messageFor(`export function useTool({ execute }) { ${registering('{ execute }')} }`)).toMatch(
    /`execute`.*useLayoutEffect.*ref\.current\(input, options\)/,
  );
  const memo = `function Cart() { ${STATE} useRegisterTool({ name: 'a', handler: useCallback(() => cart, []) }); }`;
  expect(messageFor(memo)).toMatch(/`useCallback`.*Add `cart` to its dependencies/);
});
