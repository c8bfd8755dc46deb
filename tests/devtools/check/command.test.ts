import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parseRun } from '../../../devtools/meter/run-format.js';
import { launchOptions } from '../../../scripts/launch.ts';
import { compatUnless, expect, skipWithOldNative } from '../../support/fixtures.ts';
import { brief, counterApp, ourHook, PLAIN, test } from '../../support/watch/app.ts';
import { check, startCheck, waitingOnly } from '../../support/watch/command.ts';
import { pageWith } from '../../support/watch/site.ts';

test('--headless passes a sound load, says that it judged no more, and saves the run', async ({ serveApp }) => {
  const url = await serveApp(counterApp(ourHook('useNaiveWebMCPTool')));
  const { code, stdout, cwd } = await check([` ${url.replace('http://', '')} `, '--headless']);
  expect(stdout).toContain('4 registrations, 2 aborts, 6 toolchange events, 0 unhandled rejections');
  expect(stdout).toContain("No problems found.\nOnly the page's load was judged.");
  expect(code).toBe(0);
  expect(parseRun(readFileSync(join(cwd, 'webmcp-lab-run.json'), 'utf8'))).toMatchObject({ title: url });
});

test('--json gives the problems as data, and the exit code is 1', async ({ page, serveApp }) => {
  await skipWithOldNative(page);
  const url = await serveApp(counterApp("import { useWebMCP as useTool } from 'use-webmcp-tool';"));
  const { code, stdout, cwd } = await check([url, '--headless', '--json', '--out', 'mine.json']);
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

for (const ending of ['Ctrl+C', 'closing the window']) {
  test(
    `a visit reports a problem at once, and sums up on ${ending}`,
    { tag: compatUnless(ending === 'Ctrl+C') },
    async ({ serveApp, playwright }, testInfo) => {
      test.skip(
        process.platform === 'win32',
        'Windows can neither run a shell script as a browser nor send it Ctrl+C.',
      );
      // In place of a window, a browser that this test can use as a person would.
      const CHROME_PATH = testInfo.outputPath('browser.sh');
      const log = testInfo.outputPath('browser.log');
      const command = `exec "${launchOptions().executablePath}" --headless --remote-debugging-port=0 "$@" 2>"${log}"`;
      writeFileSync(CHROME_PATH, `#!/bin/sh\n${command}`, { mode: 0o755 });
      const url = await serveApp(counterApp(ourHook('useNaiveWebMCPTool')));
      const { child, output, done } = startCheck([url], { env: { CHROME_PATH } });
      await expect.poll(() => output.stdout, { timeout: 40_000 }).toContain('Watching');

      const browser = await playwright.chromium.connectOverCDP(readFileSync(log, 'utf8').match(/ws:\S+/)[0]);
      const [page] = browser.contexts().flatMap((context) => context.pages());
      await page.getByRole('button', { name: 'Count 0' }).click();
      await expect.poll(() => output.stdout).toMatch(/✗ churn: get_count, echo\n.*\n {2}At: {2}use-webmcp-tool.js:\d+/);
      await page.getByRole('button', { name: 'Count 1' }).click();
      await page.getByRole('button', { name: 'Count 2' }).waitFor();
      if (ending === 'Ctrl+C') child.kill('SIGINT');
      else await page.evaluate(() => window.__webmcpLab.settle()).then(() => page.close());

      const { code, stdout } = await done;
      expect(stdout).toContain('✗ churn: get_count ×2, echo ×2');
      expect(stdout).toContain('1 problem in 2 tools found.');
      expect(stdout).not.toContain('load was judged');
      expect(code).toBe(1);
    },
  );
}

test("a tool that comes late is waited for, and its name can't steer the terminal", async ({ serveApp }) => {
  const url = await serveApp(`${PLAIN} setTimeout(() => offer('a\\x1b[2Jb'), 2500);`);
  const { code, stdout } = await check([url, '--headless']);
  expect(stdout).toContain('✗ refused: a [2Jb');
  expect(stdout).not.toContain('\x1b');
  expect(code).toBe(1);
});

test('a dev server that is still starting is waited for', async () => {
  let requests = 0;
  const server = createServer((_request, response) =>
    response.writeHead(++requests > 1 ? 200 : 503, { 'content-type': 'text/html' }).end(pageWith("offer('echo');")),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  const { output, done } = startCheck([`127.0.0.1:${port}`, '--headless'], waitingOnly('server=120'));
  await expect.poll(() => output.stderr, { timeout: 40_000 }).toContain(`Waiting for http://127.0.0.1:${port}`);
  server.listen(port, '127.0.0.1');
  const { code, stdout } = await done;
  server.close().closeAllConnections();
  expect([code, stdout]).toEqual([0, expect.not.stringContaining('Redirected')]);
});

test('a page without tools is no pass', async ({ serveApp }) => {
  const { code, stdout } = await check([await serveApp(''), '--headless'], waitingOnly('tool=0.2'));
  expect([code, stdout]).toEqual([2, expect.stringContaining('registered no tools')]);
});

test('what keeps it from checking is named, with exit code 2', async ({ serveApp }) => {
  // It starts the command eleven times.
  test.slow();
  const url = await serveApp('');
  const cases = [
    [[], 'takes one URL'],
    [['ftp://localhost'], 'not an http or https URL'],
    [['3000'], 'not an http or https URL'],
    [['./index.html'], 'not an http or https URL'],
    [[url, '--headles'], "Unknown option '--headles'"],
    [[url, '--out', '.'], 'is a folder'],
    [[url, '--out', 'nowhere/run.json'], "Can't save the run"],
    [[`${url}missing`, '--headless'], 'HTTP 404'],
    [[`${url}broken`, '--headless'], 'Is the app running?'],
  ];
  for (const [args, message] of cases) {
    expect(await check(args, waitingOnly(' Server = 0.3 ')), args.join(' ')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect((await check([url], waitingOnly('sever=1'))).stderr).toContain('WEBMCP_LAB_TIMEOUTS has "sever=1"');
  expect(await check(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--headless') });
});
