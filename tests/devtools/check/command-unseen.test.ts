// `webmcp-lab check` never passes a page that it didn't see to the end.
import { launchOptions } from '../../../scripts/launch.ts';
import { compatUnless, expect } from '../../support/fixtures.ts';
import { brief } from '../../support/watch/app.ts';
import { check, scriptWith, startCheck, waitingOnly, writeInput } from '../../support/watch/command.ts';
import { pageWith, redirectTo, test } from '../../support/watch/site.ts';

const SOUND = pageWith("offer('echo');");
const SIGN_IN = pageWith('', '<h1>Sign in</h1>');

function expectUnchecked({ code, stdout, stderr }, cause) {
  expect(stdout + stderr).toContain(cause);
  expect(stdout).not.toContain('No problems');
  expect(code).toBe(2);
}

test.describe('a visit that is cut short', () => {
  test('a page that registers a tool and then hangs', async ({ serveSite }) => {
    const origin = await serveSite({ '/': pageWith("offer('echo'); setTimeout(() => { for (;;); }, 300);") });
    expectUnchecked(await check([origin, '--headless'], waitingOnly('response=2,tool=1')), "didn't respond");
  });

  test('a page that crashes, whose problems until then are kept', async ({ serveSite }) => {
    const origin = await serveSite({ '/': pageWith("offer('echo'); offer('echo');") });
    const script = scriptWith(`
      await tools.counts();
      const session = await page.context().newCDPSession(page);
      await session.send('Page.crash');`);
    const result = await check([origin, '--headless', '--script', script]);
    expectUnchecked(result, 'The page crashed');
    expect(result.stdout).toContain('✗ refused: echo');
  });

  test('an app that throws, and is left with no tools', async ({ serveSite }) => {
    const origin = await serveSite({ '/': pageWith("offer('echo')(); throw new Error('No such cart');") });
    expectUnchecked(await check([origin, '--headless'], waitingOnly('tool=1')), 'No such cart');
  });

  for (const signal of ['SIGINT', 'SIGTERM']) {
    test(`a headless run that gets ${signal}`, async ({ serveSite }) => {
      test.skip(process.platform === 'win32', "Windows can't send a process a signal that it may handle.");
      const origin = await serveSite({ '/': SOUND });
      const script = scriptWith("console.log('Started'); await new Promise(() => {});");
      const { child, output, done } = startCheck([origin, '--headless', '--script', script]);
      await expect.poll(() => output.stdout, { timeout: 40_000 }).toContain('Started');
      child.kill(signal);
      expectUnchecked(await done, 'interrupted');
    });
  }

  test('a burst of 100,000 registrations gets its findings', { tag: '@compat' }, async ({ serveSite }) => {
    test.setTimeout(300_000);
    const origin = await serveSite({ '/': pageWith("for (let i = 0; i < 100_000; i++) offer('echo')();") });
    const { code, stdout } = await check([origin, '--headless', '--json'], waitingOnly('load=280,response=280'));
    const { unchecked, counts, problems } = JSON.parse(stdout);
    expect(unchecked).toBeUndefined();
    expect([code, counts.registrations, brief(problems)]).toEqual([1, 100_000, ['churn echo ×99998']]);
  });
});

test.describe('redirects', () => {
  test('each is reported, and a page with tools passes', async ({ serveSite }) => {
    const origin = await serveSite({
      '/': redirectTo('/en'),
      '/en': pageWith("location.replace('/en/cart');"),
      '/en/cart': SOUND,
    });
    const { code, stdout } = await check([origin, '--headless']);
    expect(stdout).toContain(`Redirected from ${origin}/ to ${origin}/en\n`);
    expect(stdout).toContain(`Redirected from ${origin}/en to ${origin}/en/cart\n`);
    expect(code).toBe(0);
  });

  test('another origin is no pass, even if it has tools', async ({ serveSite }) => {
    const other = await serveSite({ '/sign-in': SOUND });
    const origin = await serveSite({ '/': redirectTo(`${other}/sign-in`) });
    expectUnchecked(
      await check([origin, '--headless'], waitingOnly('tool=1')),
      `${other}/sign-in, which is another origin`,
    );
  });

  const WAYS = {
    'the server': redirectTo('/sign-in'),
    'a script that had registered a tool': pageWith(
      "offer('echo'); setTimeout(() => location.assign('/sign-in'), 300);",
      // The page is still loading when it leaves, however long that takes.
      '<img src="/never">',
    ),
    'a router': pageWith("offer('echo')(); history.replaceState(null, '', '/sign-in');"),
  };
  for (const [way, page] of Object.entries(WAYS)) {
    test(`a sign-in page without tools is no pass, when ${way} leads there`, {
      tag: compatUnless(way === 'a router'),
    }, async ({ serveSite }) => {
      const origin = await serveSite({ '/': page, '/sign-in': SIGN_IN, '/never': () => {} });
      expectUnchecked(
        await check([origin, '--headless'], waitingOnly('tool=1')),
        `${origin}/sign-in, which has no tools`,
      );
    });
  }

  test('--storage-state and --script each get past a sign-in page', async ({ serveSite }) => {
    const origin = await serveSite({
      '/': (request, response) =>
        request.headers.cookie === 'user=ana' ? response.end(SOUND) : redirectTo('/sign-in')(request, response),
      '/sign-in': pageWith('', `<button onclick="document.cookie = 'user=ana'; location.assign('/')">Sign in</button>`),
    });
    const cookies = [{ name: 'user', value: 'ana', domain: '127.0.0.1', path: '/' }];
    const state = writeInput('state.json', `\uFEFF${JSON.stringify({ cookies, origins: [] })}\r\n`);
    expect(await check([origin, '--headless', '--storage-state', state])).toMatchObject({ code: 0 });
    const script = scriptWith("await page.getByRole('button').click();");
    expect(await check([origin, '--headless', '--script', script])).toMatchObject({ code: 0 });
  });
});

test('the report names the frames that were not watched', async ({ serveSite }) => {
  const other = await serveSite({ '/': SOUND });
  const origin = await serveSite({ '/': pageWith("offer('echo');", `<iframe src="${other}"></iframe>`) });
  expect((await check([origin, '--headless'])).stdout).toContain(`Frames of other origins were not watched: ${other}.`);
});

test("it says when our shim displaces an app's polyfill", { tag: '@compat' }, async ({ serveApp }) => {
  test.skip(process.platform === 'win32', "Windows can't run a shell script as a browser.");
  const withoutWebMCP = `#!/bin/sh
    for argument; do shift; [ "$argument" = --enable-features=WebMCP ] || set -- "$@" "$argument"; done
    exec "${launchOptions().executablePath}" "$@"`;
  const env = { CHROME_PATH: writeInput('browser.sh', withoutWebMCP, 0o755) };
  const url = await serveApp(`
    document.modelContext ??= { registerTool() { throw new Error('From the polyfill'); } };
    try { document.modelContext.registerTool({ name: 'echo', description: 'A tool.', execute() {} }); } catch {}`);

  const displaced = await check([url, '--headless'], { env });
  expect(displaced).toMatchObject({ code: 0, stdout: expect.stringMatching(/our shim stood in.*--no-shim/) });
  const own = await check([url, '--headless', '--no-shim'], { env });
  expect(own).toMatchObject({ code: 1, stdout: expect.stringContaining('From the polyfill') });
  expect(own.stdout).not.toContain('our shim');
});
