// How `webmcp-lab check` gets to a page's tools, and what it says if it can't.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '../../support/fixtures.ts';
import { PLAIN, test } from '../../support/watch/app.ts';
import { checkIn } from '../../support/watch/command.ts';
import { pageWith } from '../../support/watch/site.ts';

test("a tool that comes late is waited for, and its name can't steer the terminal", async ({ browser, serveApp }) => {
  const url = await serveApp(`${PLAIN} setTimeout(() => offer('a\\x1b[2Jb'), 1200);`);
  const { code, stdout } = await checkIn(browser, [url, '--headless'], { timeouts: 'tool=50' });
  expect(stdout).toContain('✗ refused: a [2Jb');
  expect(stdout).not.toContain('\x1b');
  expect(code).toBe(1);
});

test('a dev server that is still starting is waited for', async ({ browser }) => {
  let requests = 0;
  const server = createServer((_request, response) =>
    response.writeHead(++requests > 1 ? 200 : 503, { 'content-type': 'text/html' }).end(pageWith("offer('echo');")),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  const output = {};
  const done = checkIn(browser, [`127.0.0.1:${port}`, '--headless'], { timeouts: 'server=120', output });
  await expect.poll(() => output.stderr, { timeout: 40_000 }).toContain(`Waiting for http://127.0.0.1:${port}`);
  server.listen(port, '127.0.0.1');
  const { code, stdout } = await done;
  server.close().closeAllConnections();
  expect([code, stdout]).toEqual([0, expect.not.stringContaining('Redirected')]);
});

test('a page without tools is no pass', async ({ browser, serveApp }) => {
  const { code, stdout } = await checkIn(browser, [await serveApp(''), '--headless'], { timeouts: 'tool=0.2' });
  expect([code, stdout]).toEqual([2, expect.stringContaining('registered no tools')]);
});

test('what keeps it from checking is named, with exit code 2', async ({ browser, serveApp }) => {
  const url = await serveApp('');
  const cases = [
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
    expect(await checkIn(browser, args, { timeouts: ' Server = 0.3 ' }), args.join(' ')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect((await checkIn(browser, [url], { timeouts: 'sever=1' })).stderr).toContain(
    'WEBMCP_LAB_TIMEOUTS has "sever=1"',
  );
});
