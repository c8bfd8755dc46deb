import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ESLint } from 'eslint';
import { ROOT } from '../../../common/node/paths.ts';
import { lintSource } from '../../../devtools/lint/lint-source.js';
import plugin from '../../../devtools/lint/plugin.js';
import { RULE_NAMES } from '../../../devtools/lint/rules.js';
import { text } from '../../../devtools/lint/text.js';
import { CHALLENGES, SOLUTION } from '../../../lab/hook-checker/challenges.js';
import { codeSamples, DOCS, sampleUnder } from '../../support/docs.ts';
import { expect, test } from '../../support/fixtures.ts';
import { ALL_SNIPPETS } from './snippets.ts';

// One worker runs them all, since loading ESLint and warming up the rules cost more than most of these tests.
test.describe.configure({ mode: 'default' });

const CONFIG = [plugin.configs.recommended, { languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } }];
const linter = new ESLint({ overrideConfigFile: true, overrideConfig: CONFIG });
const eslint = async (code) => (await linter.lintText(code))[0].messages;
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

function rulesBrokenBy(code) {
  const { findings, error } = lintSource(code);
  return error ? [error.message] : findings.map(({ rule }) => rule);
}

const placeOf = ({ message, line, column, endColumn }) => ({ message, line, column, endColumn });
const RULES_THAT_MEND = ['handle-registration', 'forward-signal', 'current-api', 'boolean-hints'];

/** How many findings of its kind, or syntax errors, each fix or suggestion removes. */
async function tryMends(code, before) {
  const removed = [];
  for (const { messageId, fix, suggestions = [] } of before) {
    const count = (messages) => messages.filter((message) => message.fatal || message.messageId === messageId).length;
    for (const { range, text } of fix ? [fix] : suggestions.map((suggestion) => suggestion.fix)) {
      const after = code.slice(0, range[0]) + text + code.slice(range[1]);
      removed.push([after, count(before) - count(await eslint(after))]);
    }
  }
  return removed;
}

for (const rule of RULE_NAMES) {
  test(`${rule} reports each faulty snippet and no sound one, under ESLint as in the lab, and its mends work`, async () => {
    const [got, wanted, mends] = [{}, {}, []];
    for (const { code, extension, expected } of ALL_SNIPPETS.filter((snippet) => snippet.rule === rule)) {
      const { findings, error } = lintSource(code);
      got[code] = { error, rules: findings.map((finding) => finding.rule) };
      wanted[code] = { error: null, rules: expected.map(() => rule) };
      if (extension !== 'jsx') continue;
      const messages = await eslint(code);
      Object.assign(got[code], { ids: messages.map(({ messageId }) => messageId), places: messages.map(placeOf) });
      Object.assign(wanted[code], { ids: expected, places: findings.map(placeOf) });
      mends.push(...(await tryMends(code, messages)));
    }
    expect(got).toEqual(wanted);
    expect(mends.filter(([, removed]) => removed !== 1)).toEqual([]);
    expect(mends.length > 0).toBe(RULES_THAT_MEND.includes(rule));
  });
}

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
  const found = [...files, ...samples].flatMap(({ path, code }) =>
    rulesBrokenBy(code).map((rule) => [code === staleOnPurpose ? 'on purpose' : path, rule]),
  );
  expect(found).toEqual([['on purpose', 'fresh-tool']]);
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

test('a file too tangled for its budget gives an error in the lab, and is reported as unknown under ESLint', async () => {
  const aliases = repeat(50, (n) => `const a${n + 1} = a${n};`);
  const shared = `function setUp() { document.modelContext.registerTool(tool); ${'a50();'.repeat(200)} }`;
  const code = `${aliases} ${shared} function Cart() { ${'useEffect(setUp);'.repeat(200)} }`;
  expect(lintSource(code).error?.message).toMatch(/too tangled/);
  expect(await eslint(code)).toMatchObject(
    RULE_NAMES.map((rule) => ({ ruleId: `webmcp-lab/${rule}`, messageId: 'tooTangled', line: 1 })),
  );
});

test('a ref that effects keep setting from itself is not too tangled', () => {
  const counting = 'useEffect(() => { count.current = count.current + 1; }, []);'.repeat(3);
  const code = `function Cart() { const count = useRef(0); ${counting} ${registering('{ execute: () => count.current }')} }`;
  expect(rulesBrokenBy(code)).toEqual([]);
});

test('a message names the variable and the way out', () => {
  const messageFor = (code) => lintSource(code).findings[0].message;
  expect(messageFor(`export function useTool({ execute }) { ${registering('{ execute }')} }`)).toMatch(
    /`execute`.*useLayoutEffect.*ref\.current\(input, options\)/,
  );
  const memo = `function Cart() { ${STATE} useRegisterTool({ name: 'a', handler: useCallback(() => cart, []) }); }`;
  expect(messageFor(memo)).toMatch(/`useCallback`.*Add `cart` to its dependencies/);
});
