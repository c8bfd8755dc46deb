import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import spawn from 'cross-spawn';
import { ROOT } from '../../common/node/paths.ts';
import { parseRun } from '../../devtools/meter/run-format.js';
import { NAIVE_CLIENT_COST } from '../../lab/lessons/client-cost.js';
import { ALL_PASS, checkHook } from '../support/checker.ts';
import { codeSamples, DOCS, tableRows } from '../support/docs.ts';
import { expect, test } from '../support/fixtures.ts';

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

test("the README's hook passes the hook checker", async ({ page }) => {
  test.slow();
  const [{ code }] = codeSamples(DOCS[0].text);
  expect(await checkHook(page, code)).toEqual(ALL_PASS);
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
