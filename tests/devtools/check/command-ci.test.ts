// The options that fit `webmcp-lab check` for CI.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, skipWithOldNative } from '../../support/fixtures.ts';
import { brief, counterApp, ourHook } from '../../support/watch/app.ts';
import { check, checkIn, clicks, scriptWith, writeInput, writeScript } from '../../support/watch/command.ts';
import { pageWith, test } from '../../support/watch/site.ts';

const SOUND = pageWith("offer('echo');");

test('--json gives the problems as data, and the exit code is 1', async ({ browser, page, serveReactApp }) => {
  await skipWithOldNative(page);
  const url = await serveReactApp(counterApp("import { useWebMCP as useTool } from 'use-webmcp-tool';"));
  const { code, stdout, cwd } = await checkIn(browser, [url, '--headless', '--json', '--out', 'mine.json']);
  const { problems, unjudged, fresh, ...report } = JSON.parse(stdout);
  expect(report).toEqual({
    version: 1,
    url,
    judged: 'load',
    counts: { registrations: 4, aborts: 2, toolchange: 6, rejections: 2 },
    tools: ['get_count', 'echo'].map((name) => ({ name, registrations: 2, aborts: 1, calls: 0 })),
    run: join(cwd, 'mine.json'),
  });
  expect(brief(problems)).toEqual(['unhandled-rejection get_count ×1', 'unhandled-rejection echo ×1']);
  expect(problems[0].place).toContain('use-webmcp-tool/useWebMCP.js');
  expect(code).toBe(1);
});

test('advice fails a run only with --strict, and only then is in the JSON', async ({ browser, serveSite }) => {
  const origin = await serveSite({ '/': pageWith("offer('cart.add');") });
  const lenient = await checkIn(browser, [origin, '--headless', '--json']);
  expect(lenient).toMatchObject({ code: 0, stderr: expect.stringContaining('! unportable-name: cart.add') });
  expect(JSON.parse(lenient.stdout)).not.toHaveProperty('advice');
  const strict = await checkIn(browser, [origin, '--headless', '--json', '--strict']);
  expect([strict.code, brief(JSON.parse(strict.stdout).advice)]).toEqual([1, ['unportable-name cart.add ×1']]);
});

test('several URLs each get a report and a run, and the worst sets the exit code', async ({ browser, serveSite }) => {
  const origin = await serveSite({ '/sound': SOUND, '/twice': pageWith("offer('echo'); offer('echo');") });
  const [missing, twice, sound] = ['missing', 'twice', 'sound'].map((path) => `${origin}/${path}`);
  const { code, stdout, cwd } = await checkIn(browser, [twice, sound, '--headless']);
  expect([code, stdout]).toEqual([1, expect.stringContaining(`failed: ${twice}\npassed: ${sound}`)]);
  expect([1, 2].map((number) => existsSync(join(cwd, `webmcp-lab-run-${number}.json`)))).toEqual([true, true]);

  const json = await checkIn(browser, [missing, sound, '--headless', '--json']);
  expect(JSON.parse(json.stdout).pages).toMatchObject([
    { url: missing, unchecked: expect.stringContaining('HTTP 404') },
    { url: sound, problems: [] },
  ]);
  expect(json.code).toBe(2);
});

test('--script lets a headless run find churn, and what it logs stays out of the JSON', async ({
  browser,
  serveReactApp,
}) => {
  const url = await serveReactApp(counterApp(ourHook('useNaiveWebMCPTool')));
  const script = scriptWith(`${clicks(1)} console.log('%j', await tools.call('get_count'));`);
  const { code, stdout, stderr } = await checkIn(browser, [url, '--headless', '--json', '--script', script]);
  const { judged, problems } = JSON.parse(stdout);
  expect([code, judged, brief(problems)]).toEqual([1, 'script', ['churn get_count ×1', 'churn echo ×1']]);
  expect(stderr).toContain('{"count":1}');
});

const BROKEN_SCRIPTS = {
  throws: ["throw new Error('No such button');", 'The script failed: No such button'],
  'closes the page': ['await page.close();', 'closed before the check was complete'],
};
for (const [fault, [body, cause]] of Object.entries(BROKEN_SCRIPTS)) {
  test(`a script that ${fault} is no pass`, async ({ browser, serveSite }) => {
    const origin = await serveSite({ '/': SOUND });
    const { code, stdout, stderr } = await checkIn(browser, [origin, '--headless', '--script', scriptWith(body)]);
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(cause)]);
  });
}

test('a script that ends the process is no pass', async ({ serveSite }) => {
  const script = scriptWith('process.exit(0);');
  const { code, stderr } = await check([await serveSite({ '/': SOUND }), '--headless', '--script', script]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('ended before the check was complete')]);
});

test('--snapshot saves the contracts, and fails on a change until it is accepted', async ({ browser, serveSite }) => {
  const snapshot = test.info().outputPath('tools.json');
  const saved = () => readFileSync(snapshot, 'utf8');
  async function checkPage(page, ...flags) {
    // Each run gets another port, as it may in CI.
    return checkIn(browser, [await serveSite({ '/': page }), '--headless', '--snapshot', snapshot, ...flags]);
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

test("a visit that fails doesn't empty the snapshot", async ({ browser, serveSite }) => {
  const text = JSON.stringify({ format: 'webmcp-lab-contracts', version: 1, pages: { '/': { old: {} } } });
  const flags = ['--snapshot', writeInput('tools.json', text), '--update-snapshot'];
  const script = scriptWith("throw new Error('No such button');");
  const { code } = await checkIn(browser, [
    await serveSite({ '/': SOUND }),
    '--headless',
    '--script',
    script,
    ...flags,
  ]);
  expect([code, readFileSync(flags[1], 'utf8')]).toEqual([2, text]);
});

test('a file that is unusable is named with the cause, before any page opens', async ({ browser, serveSite }) => {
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
    ['--script', "throw new Error('No postgres://admin:secret@db')", 'No postgres://admin:'],
    ['--script', 'export default (', "Can't load the script"],
  ];
  for (const [flag, text, cause] of cases) {
    const path = flag === '--script' ? writeScript(text) : writeInput('input.json', text);
    const { code, stderr } = await checkIn(browser, [origin, '--headless', flag, path]);
    expect([code, stderr], text).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).toContain(path);
    expect(stderr).not.toContain('secret');
  }
  expect(requests).toBe(0);
});
