import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { quickLaunchOptions } from '../../../scripts/launch.ts';
import { expect, RUNTIMES, test } from '../../support/fixtures.ts';
import { startNextExample } from '../../support/next-example.ts';
import { bareInstall, INSTALL_TIMEOUT, installedApp, run, typeCheck } from '../../support/packed.ts';
import { watchOn } from '../../support/watch/app.ts';
import { check, docSample } from '../../support/watch/command.ts';

test.describe.configure({ timeout: INSTALL_TIMEOUT });

const packageIn = (app) => join(app, 'node_modules', 'webmcp-lab');

test("the docs' test passes on the Contract hook and fails on the other two, in a CommonJS project", async ({
  baseURL,
}) => {
  const folder = mkdtempSync(join(await installedApp(), 'docs-'));
  writeFileSync(join(folder, 'package.json'), '{}');
  const reporter = [['json', { outputFile: 'report.json' }]];
  const config = {
    timeout: 120_000,
    workers: 1,
    reporter,
    use: { launchOptions: quickLaunchOptions(), locale: 'en-US' },
  };
  writeFileSync(join(folder, 'playwright.config.js'), `module.exports = ${JSON.stringify(config)}`);
  for (const hook of ['contract', 'naive', 'stale']) {
    const source = docSample('js').replace('http://localhost:3000', `${baseURL}?hook=${hook}`);
    writeFileSync(join(folder, `${hook}.spec.js`), source);
  }
  await expect(run(folder, process.execPath, '../node_modules/@playwright/test/cli.js', 'test')).rejects.toThrow();
  const { suites } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
  const [contract, naive, stale] = suites.map(({ specs }) => specs[0].tests[0].results[0]);
  expect(contract.status).toBe('passed');
  expect(stripVTControlCharacters(naive.error.message)).toContain('"kind": "churn"');
  expect(stripVTControlCharacters(stale.error.message)).toContain('Expected substring: "IB-6584"');
});

test('its types take a page from each Playwright package', async () => {
  const source = (from) => `import type { Page } from '${from}';
    import { type Problem, watchTools } from 'webmcp-lab/playwright';
    export async function use(page: Page): Promise<[Problem[], number]> {
      const tools = await watchTools(page, { shim: false });
      // @ts-expect-error: a context is no page
      await watchTools(page.context());
      return [await tools.problems(), (await tools.call<{ count: number }>('get_count')).count];
    }`;
  const packages = ['playwright', 'playwright-core', '@playwright/test'];
  await typeCheck(await installedApp(), Object.fromEntries(packages.map((from, n) => [`${n}.ts`, source(from)])));
});

test("without Playwright the entry imports and the command says what to install, or takes the project's", async ({
  baseURL,
}) => {
  const bare = await bareInstall();
  await run(
    bare,
    process.execPath,
    '--input-type=module',
    '--eval',
    "import { watchTools } from 'webmcp-lab/playwright'",
  );
  const args = [baseURL, '--headless', '--out', test.info().outputPath('run.json')];
  const env = { NODE_PATH: '' };
  expect(await check(args, { root: packageIn(bare), cwd: bare, env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm install --save-dev playwright'),
  });
  // As under npx, where the package is installed away from the project.
  expect(await check(args, { root: packageIn(bare), cwd: await installedApp(), env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('5 registrations'),
  });
});

for (const runtime of RUNTIMES) {
  test(`${runtime}: it finds no problem in the Next.js example`, async ({ page }) => {
    const { url, close } = await startNextExample();
    try {
      const tools = await watchOn(runtime, page, url);
      const names = async () => (await tools.list()).map(({ name }) => name);
      await tools.call('add_flight', { flightId: 'IB-6584' });
      await expect(tools.call('add_flight', { flightId: 'none' })).rejects.toThrow('No flight NONE');
      await page.getByRole('link', { name: 'Cart' }).click();
      expect(await tools.call('clear_cart')).toEqual({ removed: ['IB-6584'] });
      await page.getByRole('link', { name: 'Flights' }).click();
      await expect.poll(names).toEqual(['add_flight', 'get_cart']);

      expect(await tools.counts()).toEqual({ registrations: 4, aborts: 2, toolchange: 6, rejections: 0 });
      expect(await tools.problems()).toEqual([]);
    } finally {
      await close();
    }
  });
}
