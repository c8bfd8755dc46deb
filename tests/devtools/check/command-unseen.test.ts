// `webmcp-lab check` never passes a page that it didn't see to the end.
import { compatUnless, expect, removeNative } from '../../support/fixtures.ts';
import { brief } from '../../support/watch/app.ts';
import { checkIn, clicks, scriptWith, startCheck, writeInput } from '../../support/watch/command.ts';
import { pageWith, redirectTo, test } from '../../support/watch/site.ts';

const SOUND = pageWith("offer('echo');");
const SIGN_IN = pageWith('', '<h1>Sign in</h1>');

function expectUnchecked({ code, stdout, stderr }, cause) {
  expect(stdout + stderr).toContain(cause);
  expect(stdout).not.toContain('No problems');
  expect(code).toBe(2);
}

test.describe('a visit that is cut short', () => {
  test('a page that registers a tool and then hangs', async ({ browser, serveSite }) => {
    // A request that is never answered stops the page's thread as an endless loop would, and uses no processor.
    const hang = "const request = new XMLHttpRequest(); request.open('GET', '/never', false); request.send();";
    const page = pageWith(`offer('echo'); onload = () => setTimeout(() => { ${hang} });`);
    const origin = await serveSite({ '/': page, '/never': () => {} });
    expectUnchecked(
      await checkIn(browser, [origin, '--headless'], { timeouts: 'response=0.5,tool=1' }),
      "didn't respond",
    );
  });

  test('a page that crashes, whose problems until then are kept', async ({ browser, serveSite }) => {
    const origin = await serveSite({ '/': pageWith("offer('echo'); offer('echo');") });
    const script = scriptWith(`
      await tools.counts();
      const session = await page.context().newCDPSession(page);
      await session.send('Page.crash');`);
    const result = await checkIn(browser, [origin, '--headless', '--script', script]);
    expectUnchecked(result, 'The page crashed');
    expect(result.stdout).toContain('✗ refused: echo');
  });

  test('an app that throws, and is left with no tools', async ({ browser, serveSite }) => {
    const origin = await serveSite({ '/': pageWith("offer('echo')(); throw new Error('No such cart');") });
    expectUnchecked(await checkIn(browser, [origin, '--headless'], { timeouts: 'tool=0.2' }), 'No such cart');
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

  test('a burst of 100,000 registrations gets its findings', { tag: '@compat' }, async ({ browser, serveSite }) => {
    test.setTimeout(300_000);
    const origin = await serveSite({ '/': pageWith("for (let i = 0; i < 100_000; i++) offer('echo')();") });
    const { code, stdout } = await checkIn(browser, [origin, '--headless', '--json'], {
      timeouts: 'load=280,response=280',
    });
    const { unchecked, counts, problems } = JSON.parse(stdout);
    expect(unchecked).toBeUndefined();
    expect([code, counts.registrations, brief(problems)]).toEqual([1, 100_000, ['churn echo ×99998']]);
  });
});

test.describe('redirects', () => {
  test('each is reported, and a page with tools passes', async ({ browser, serveSite }) => {
    const origin = await serveSite({
      '/': redirectTo('/en'),
      '/en': pageWith("location.replace('/en/cart');"),
      '/en/cart': SOUND,
    });
    const { code, stdout } = await checkIn(browser, [origin, '--headless']);
    expect(stdout).toContain(`Redirected from ${origin}/ to ${origin}/en\n`);
    expect(stdout).toContain(`Redirected from ${origin}/en to ${origin}/en/cart\n`);
    expect(code).toBe(0);
  });

  test('another origin is no pass, even if it has tools', async ({ browser, serveSite }) => {
    const other = await serveSite({ '/sign-in': SOUND });
    const origin = await serveSite({ '/': redirectTo(`${other}/sign-in`) });
    expectUnchecked(
      await checkIn(browser, [origin, '--headless'], { timeouts: 'tool=0.2' }),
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
    }, async ({ browser, serveSite }) => {
      const origin = await serveSite({ '/': page, '/sign-in': SIGN_IN, '/never': () => {} });
      expectUnchecked(
        await checkIn(browser, [origin, '--headless'], { timeouts: 'tool=0.2' }),
        `${origin}/sign-in, which has no tools`,
      );
    });
  }

  test('--storage-state and --script each get past a sign-in page', async ({ browser, serveSite }) => {
    const origin = await serveSite({
      '/': (request, response) =>
        request.headers.cookie === 'user=ana' ? response.end(SOUND) : redirectTo('/sign-in')(request, response),
      '/sign-in': pageWith('', `<button onclick="document.cookie = 'user=ana'; location.assign('/')">Sign in</button>`),
    });
    const cookies = [{ name: 'user', value: 'ana', domain: '127.0.0.1', path: '/' }];
    const state = writeInput('state.json', `\uFEFF${JSON.stringify({ cookies, origins: [] })}\r\n`);
    expect(await checkIn(browser, [origin, '--headless', '--storage-state', state])).toMatchObject({ code: 0 });
    const script = scriptWith(clicks(1));
    expect(await checkIn(browser, [origin, '--headless', '--script', script])).toMatchObject({ code: 0 });
  });
});

test('the report names the frames that were not watched', async ({ browser, serveSite }) => {
  const other = await serveSite({ '/': SOUND });
  const origin = await serveSite({ '/': pageWith("offer('echo');", `<iframe src="${other}"></iframe>`) });
  expect((await checkIn(browser, [origin, '--headless'])).stdout).toContain(
    `Frames of other origins were not watched: ${other}.`,
  );
});

test("it says when our shim displaces an app's polyfill", { tag: '@compat' }, async ({ browser, serveApp }) => {
  const url = await serveApp(`
    document.modelContext ??= { registerTool() { throw new Error('From the polyfill'); } };
    try { document.modelContext.registerTool({ name: 'echo', description: 'A tool.', execute() {} }); } catch {}`);

  const displaced = await checkIn(browser, [url, '--headless'], { prepare: removeNative });
  expect(displaced).toMatchObject({ code: 0, stdout: expect.stringMatching(/our shim stood in.*--no-shim/) });
  const own = await checkIn(browser, [url, '--headless', '--no-shim'], { prepare: removeNative });
  expect(own).toMatchObject({ code: 1, stdout: expect.stringContaining('From the polyfill') });
  expect(own.stdout).not.toContain('our shim');
});
