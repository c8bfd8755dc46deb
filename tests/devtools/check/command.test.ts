// The real command, in the whole browser. The other tests of the command call its code in their own process.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRun } from '../../../devtools/meter/run-format.js';
import { launchOptions } from '../../../scripts/launch.ts';
import { compatUnless, expect } from '../../support/fixtures.ts';
import { counterApp, countTo, ourHook, test } from '../../support/watch/app.ts';
import { check, startCheck } from '../../support/watch/command.ts';

test('--headless passes a sound load, says that it judged no more, and saves the run', async ({ serveReactApp }) => {
  const url = await serveReactApp(counterApp(ourHook('useNaiveWebMCPTool')));
  const { code, stdout, cwd } = await check([` ${url.replace('http://', '')} `, '--headless']);
  expect(stdout).toContain('4 registrations, 2 aborts, 6 toolchange events, 0 unhandled rejections');
  expect(stdout).toContain("No problems found.\nOnly the page's load was judged.");
  expect(code).toBe(0);
  expect(parseRun(readFileSync(join(cwd, 'webmcp-lab-run.json'), 'utf8'))).toMatchObject({ title: url });
});

for (const ending of ['Ctrl+C', 'closing the window']) {
  test(
    `a visit reports a problem at once, and sums up on ${ending}`,
    { tag: compatUnless(ending === 'Ctrl+C') },
    async ({ serveReactApp, playwright }, testInfo) => {
      test.skip(
        process.platform === 'win32',
        'Windows can neither run a shell script as a browser nor send it Ctrl+C.',
      );
      // In place of a window, a browser that this test can use as a person would.
      const CHROME_PATH = testInfo.outputPath('browser.sh');
      const log = testInfo.outputPath('browser.log');
      const command = `exec "${launchOptions().executablePath}" --headless --remote-debugging-port=0 "$@" 2>"${log}"`;
      writeFileSync(CHROME_PATH, `#!/bin/sh\n${command}`, { mode: 0o755 });
      const url = await serveReactApp(counterApp(ourHook('useNaiveWebMCPTool')));
      const { child, output, done } = startCheck([url], { env: { CHROME_PATH } });
      await expect.poll(() => output.stdout, { timeout: 40_000 }).toContain('Watching');

      const browser = await playwright.chromium.connectOverCDP(readFileSync(log, 'utf8').match(/ws:\S+/)[0]);
      const [page] = browser.contexts().flatMap((context) => context.pages());
      await page.getByRole('button', { name: 'Count 0' }).click();
      await expect.poll(() => output.stdout).toMatch(/✗ churn: get_count, echo\n.*\n {2}At: {2}use-webmcp-tool.js:\d+/);
      await countTo(page, 2, 1);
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

test('a mistake in the arguments exits with 2, and --help with 0', async () => {
  expect(await check([])).toMatchObject({ code: 2, stderr: expect.stringContaining('takes one URL') });
  expect(await check(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--headless') });
});
