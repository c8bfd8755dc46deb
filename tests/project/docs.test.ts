import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import spawn from 'cross-spawn';
import { transformSync } from 'esbuild';
import { ROOT } from '../../common/node/paths.ts';
import { parseRun } from '../../devtools/meter/run-format.js';
import { NAIVE_CLIENT_COST } from '../../lab/lessons/client-cost.js';
import { ALL_PASS, checkHook } from '../support/checker.ts';
import { codeSamples, DOCS, tableRows } from '../support/docs.ts';
import { expect, openBlankPage, removeNative, test } from '../support/fixtures.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const TYPESCRIPT_HOOK = read('examples/use-webmcp-tool.ts');

const linksIn = (text) => [...text.replace(/^```.*?^```/gms, '').matchAll(/\]\(([^)]+)\)/g)].map(([, link]) => link);
const anchorsIn = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test("every code sample type-checks against the package's declarations", () => {
  // Inside the package, where `webmcp-lab` resolves to itself.
  mkdirSync(join(ROOT, 'test-results'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'test-results', 'samples-'));
  const files = DOCS.flatMap(({ path, text }) =>
    codeSamples(text).map(({ language, code }, index) => {
      const file = `${basename(path, '.md')}-${index + 1}.${language}`;
      writeFileSync(join(folder, file), code);
      return file;
    }),
  );
  // Vitest and Jest define `test` as a global, and Vite defines `import.meta.env`.
  writeFileSync(
    join(folder, 'globals.d.ts'),
    'declare function test(name: string, run: () => unknown): void; interface ImportMeta { env: { DEV: boolean } }',
  );
  const compilerOptions = { jsx: 'react-jsx', module: 'preserve', moduleDetection: 'force' };
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: '../../tsconfig.json', compilerOptions, files, include: ['globals.d.ts'] }),
  );
  const { stdout, status } = spawn.sync('npx', ['tsc', '--project', folder], { cwd: ROOT, encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  expect(files.length).toBeGreaterThan(10);
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test("the README's excerpt is the hook in its file, less the comments for tools", () => {
  const [hook] = read('use-webmcp-tool.js').match(/^export function useWebMCPTool.*?^}\n/ms);
  const [, excerpt] = read('README.md').match(/^```js excerpt\n(.*?)^```/ms);
  expect(excerpt).toBe(hook.replace(/^ *(\/\/ biome-ignore|\/\*\* @type).*\n/gm, ''));
});

test('the hook in TypeScript is the one in JavaScript, types aside', () => {
  const plain = (code, loader) => transformSync(code, { loader, minifyWhitespace: true }).code;
  const [contractHook] = read('use-webmcp-tool.js').split('// The two hooks');
  expect(plain(TYPESCRIPT_HOOK, 'ts')).toBe(plain(contractHook, 'js'));
});

test('the hook in TypeScript passes the hook checker', async ({ page }) => {
  test.slow();
  expect(await checkHook(page, TYPESCRIPT_HOOK)).toEqual(ALL_PASS);
});

test("the shim's examples print what their comments say", async ({ page }) => {
  const printed = [];
  page.on('console', (message) => printed.push(message.text()));
  await removeNative(page);
  const samples = codeSamples(read('docs/shim.md'));
  expect(samples.length).toBeGreaterThan(4);
  for (const { code } of samples) {
    await openBlankPage(page);
    await page.evaluate(async (code) => {
      const linked = code
        .replace('webmcp-lab/shim/forms', `${origin}/shim/index.js`)
        .replace('webmcp-lab/shim', `${origin}/webmcp-shim.js`);
      await import(URL.createObjectURL(new Blob([linked], { type: 'text/javascript' })));
    }, code);
    expect(printed.splice(0)).toEqual([...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, text]) => text));
  }
});

test('every link within the project leads to a file and a heading', () => {
  const broken = DOCS.flatMap(({ path, text }) =>
    linksIn(text).filter((link) => {
      if (/^https?:/.test(link)) return false;
      const [file, anchor] = link.split('#');
      const target = join(ROOT, file ? join(dirname(path), file) : path);
      return !existsSync(target) || (anchor && !anchorsIn(readFileSync(target, 'utf8')).includes(anchor));
    }),
  );
  expect(broken).toEqual([]);
});

test("the README's table lists every page", () => {
  const [readme, ...others] = DOCS;
  expect(linksIn(readme.text)).toEqual(expect.arrayContaining(others.map(({ path }) => path)));
});

test("the workshop's links open without a notice", async ({ page }) => {
  const links = DOCS.flatMap(({ text }) => linksIn(text)).filter((link) => link.startsWith('http://127.0.0.1:8080/'));
  await page.goto('./');
  const notices = await page.evaluate(
    async (searches) => {
      const { readUrl } = await import('/lab/url.js');
      return searches.map((search) => readUrl(search, []).notices.length);
    },
    links.map((link) => new URL(link).search),
  );
  expect(links.length).toBeGreaterThan(5);
  expect(notices).toEqual(links.map(() => 0));
});

test('the example of a saved run opens', () => {
  const [, json] = DOCS.find(({ path }) => path === 'docs/lab.md').text.match(/^```json\n(.*?)^```/ms);
  expect(parseRun(json).steps).toHaveLength(2);
});

test("the lesson's cost to a client is the docs' table's, which another test holds equal to a run", () => {
  const row = tableRows().find(({ forwarded, hook }) => forwarded === 'every event' && hook === 'Naive hook');
  const kilobytes = Math.round(Number(row.bytes.replaceAll(',', '')) / 1000);
  expect(NAIVE_CLIENT_COST).toEqual({ listRequests: Number(row['list requests']), kilobytes });
});
