// The options that fit `webmcp-lab check` for CI.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { brief, counterApp, ourHook } from '../../support/watch/app.ts';
import { check, scriptWith, writeInput } from '../../support/watch/command.ts';
import { pageWith, test } from '../../support/watch/site.ts';

const SOUND = pageWith("offer('echo');");

test('advice fails a run only with --strict, and only then is in the JSON', async ({ serveSite }) => {
  const origin = await serveSite({ '/': pageWith("offer('cart.add');") });
  const lenient = await check([origin, '--headless', '--json']);
  expect(lenient).toMatchObject({ code: 0, stderr: expect.stringContaining('! unportable-name: cart.add') });
  expect(JSON.parse(lenient.stdout)).not.toHaveProperty('advice');
  const strict = await check([origin, '--headless', '--json', '--strict']);
  expect([strict.code, brief(JSON.parse(strict.stdout).advice)]).toEqual([1, ['unportable-name cart.add ×1']]);
});

test('several URLs each get a report and a run, and the worst sets the exit code', async ({ serveSite }) => {
  const origin = await serveSite({ '/sound': SOUND, '/twice': pageWith("offer('echo'); offer('echo');") });
  const [missing, twice, sound] = ['missing', 'twice', 'sound'].map((path) => `${origin}/${path}`);
  const { code, stdout, cwd } = await check([twice, sound, '--headless']);
  expect([code, stdout]).toEqual([1, expect.stringContaining(`failed: ${twice}\npassed: ${sound}`)]);
  expect([1, 2].map((number) => existsSync(join(cwd, `webmcp-lab-run-${number}.json`)))).toEqual([true, true]);

  const json = await check([missing, sound, '--headless', '--json']);
  expect(JSON.parse(json.stdout).pages).toMatchObject([
    { url: missing, unchecked: expect.stringContaining('HTTP 404') },
    { url: sound, problems: [] },
  ]);
  expect(json.code).toBe(2);
});

test('--script lets a headless run find churn, and what it logs stays out of the JSON', async ({ serveApp }) => {
  const url = await serveApp(counterApp(ourHook('useNaiveWebMCPTool')));
  const script = scriptWith(
    "await page.getByRole('button').click(); console.log('%j', await tools.call('get_count'));",
  );
  const { code, stdout, stderr } = await check([url, '--headless', '--json', '--script', script]);
  const { judged, problems } = JSON.parse(stdout);
  expect([code, judged, brief(problems)]).toEqual([1, 'script', ['churn get_count ×1', 'churn echo ×1']]);
  expect(stderr).toContain('{"count":1}');
});

const BROKEN_SCRIPTS = {
  throws: ["throw new Error('No such button');", 'The script failed: No such button'],
  'closes the page': ['await page.close();', 'closed before the check was complete'],
  'ends the process': ['process.exit(0);', 'ended before the check was complete'],
};
for (const [fault, [body, cause]] of Object.entries(BROKEN_SCRIPTS)) {
  test(`a script that ${fault} is no pass`, async ({ serveSite }) => {
    const origin = await serveSite({ '/': SOUND });
    const { code, stdout, stderr } = await check([origin, '--headless', '--script', scriptWith(body)]);
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(cause)]);
  });
}

test('--snapshot saves the contracts, and fails on a change until it is accepted', async ({ serveSite }) => {
  const snapshot = test.info().outputPath('tools.json');
  const saved = () => readFileSync(snapshot, 'utf8');
  async function checkPage(page, ...flags) {
    // Each run gets another port, as it may in CI.
    return check([await serveSite({ '/': page }), '--headless', '--snapshot', snapshot, ...flags]);
  }
  const before = pageWith("offer('echo'); offer('old');");
  const after = pageWith("offer('echo', { description: 'Repeats.' }); offer('new');");

  expect(await checkPage(before)).toMatchObject({ code: 0, stdout: expect.stringContaining('were saved') });
  const first = saved();
  const contract = { description: 'A tool.' };
  const pages = { '/': { echo: contract, old: contract } };
  expect(JSON.parse(first)).toEqual({ format: 'webmcp-lab-contracts', version: 1, pages });

  const difference = '~ echo: description\n    - "A tool."\n    + "Repeats."\n+ new is new\n- old is gone';
  expect(await checkPage(after)).toMatchObject({ code: 1, stdout: expect.stringContaining(difference) });
  expect(saved()).toBe(first);
  expect(await checkPage(after, '--update-snapshot')).toMatchObject({ code: 0 });
  expect(await checkPage(after)).toMatchObject({ code: 0, stdout: expect.stringContaining('were compared') });
});

test("a visit that fails doesn't empty the snapshot", async ({ serveSite }) => {
  const text = JSON.stringify({ format: 'webmcp-lab-contracts', version: 1, pages: { '/': { old: {} } } });
  const flags = ['--snapshot', writeInput('tools.json', text), '--update-snapshot'];
  const script = scriptWith("throw new Error('No such button');");
  const { code } = await check([await serveSite({ '/': SOUND }), '--headless', '--script', script, ...flags]);
  expect([code, readFileSync(flags[1], 'utf8')]).toEqual([2, text]);
});

test('a file that is unusable is named with the cause, before any page opens', async ({ serveSite }) => {
  let requests = 0;
  const origin = await serveSite({ '/': (_request, response) => response.end(`${++requests}`) });
  const snapshot = (more) => JSON.stringify({ format: 'webmcp-lab-contracts', version: 1, pages: {}, ...more });
  const cases = [
    ['--snapshot', '{ "name": "my-app" }', 'is not a snapshot'],
    ['--snapshot', snapshot({ version: 2 }), 'Update webmcp-lab'],
    ['--snapshot', snapshot({ pages: { '/': [] } }), 'is damaged'],
    ['--snapshot', `<<<<<<< HEAD\n${snapshot()}`, 'takes JSON'],
    ['--storage-state', '[]', 'neither "cookies" nor "origins"'],
    ['--storage-state', '{ "cookies": [{ "value": secret }] }', 'takes JSON'],
    ['--script', 'export const run = () => {};', 'must export a function'],
    ['--script', 'export default (', "Can't load the script"],
  ];
  for (const [flag, text, cause] of cases) {
    const path = writeInput(flag === '--script' ? 'input.mjs' : 'input.json', text);
    const { code, stderr } = await check([origin, '--headless', flag, path]);
    expect([code, stderr], text).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).toContain(path);
    expect(stderr).not.toContain('secret');
  }
  expect(requests).toBe(0);
});
