// A tab and a relay find each other again, whichever of them went away.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import send from 'send';
import { ROOT } from '../../../common/node/paths.ts';
import { launchOptions } from '../../../scripts/launch.ts';
import { commandPath } from '../../support/command.ts';
import { openShop, renderShop, sessionOf } from '../../support/connect.ts';
import { test as base, expect } from '../../support/relay.ts';

const test = base.extend({
  /** A page with the back/forward cache, which Playwright's flags and the lab server's `no-store` each turn off. */
  async cachingPage({ playwright }, use) {
    const server = createServer((request, response) =>
      send(request, request.url.split('?')[0], { root: ROOT }).pipe(response),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const ignoreDefaultArgs = ['--disable-back-forward-cache'];
    const browser = await playwright.chromium.launch({ ...launchOptions(), ignoreDefaultArgs });
    await use(await browser.newPage({ baseURL: `http://127.0.0.1:${server.address().port}` }));
    await browser.close();
    server.close();
  },
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const answeringTab = async (client) => JSON.parse((await client.call('cart.read')).text).tab;

test('a page in the back/forward cache takes no calls, and takes them again on Back', async ({
  cachingPage: page,
  relay,
  connect,
}) => {
  const client = await connect(await openShop(page, relay));
  await page.evaluate(`tabName = 'first'`);
  await renderShop(page, { relayBaseUrl: relay.url }, '', '?second');
  await page.evaluate(`tabName = 'second'`);
  await expect(async () => expect(await answeringTab(client)).toBe('second')).toPass();

  // The names survive only if the cache kept the pages. A call to a frozen page would outlast its signal.
  for (const [step, name] of [
    [-1, 'first'],
    [1, 'second'],
  ]) {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Runtime.evaluate', { expression: `history.go(${step})` });
    await expect.poll(async () => (await client.call('cart.read', {}, AbortSignal.timeout(8000))).text).toContain(name);
  }
});

test('the first tab can take the calls back, and a frozen tab gives them up', async ({
  context,
  page,
  relay,
  connect,
}) => {
  const client = await connect(await openShop(page, relay));
  const second = await context.newPage();
  await openShop(second, relay);
  await page.evaluate(`tabName = 'first'`);
  await second.evaluate(`tabName = 'second'`);

  await button(page, 'Take the calls back').click();
  await expect(button(second, 'Take the calls back')).toBeVisible();
  expect(await answeringTab(client)).toBe('first');

  await page.evaluate(() => document.dispatchEvent(new Event('freeze')));
  await expect(second.getByRole('status')).toHaveText('Agent connected');
  expect(await answeringTab(client)).toBe('second');
  await page.evaluate(() => document.dispatchEvent(new Event('resume')));
  await expect(button(second, 'Take the calls back')).toBeVisible();
});

test('a pairing that ends while the relay is down is revoked when it is back, even after a reload', async ({
  page,
  relay,
  connect,
}) => {
  const token = await openShop(page, relay);
  const notice = page.getByRole('alert').filter({ hasText: "isn't revoked yet" });
  await relay.stop();
  await button(page, 'Set up').click();
  await button(page, 'End pairing').click();
  await expect(notice).toBeVisible();

  await renderShop(page, { relayBaseUrl: relay.url, autoPair: false });
  await button(page, 'Set up').click();
  await expect(notice).toBeVisible();
  await relay.resume();
  await expect(notice).toBeHidden();
  await expect(connect(token)).rejects.toThrow('missing, wrong or expired');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(token);
});

/** Runs in the page. The ticks of a connection's watchdog, and a request's deadline, then wait for the test. */
function holdTimeLimits() {
  const ticks = [];
  const deadlines = [];
  globalThis.setInterval = (tick) => void ticks.push(tick);
  AbortSignal.timeout = () => deadlines[deadlines.push(new AbortController()) - 1].signal;
  globalThis.passSeconds = (seconds) => {
    for (let second = 0; second < seconds; second++) ticks.at(-1)();
  };
  globalThis.passDeadline = () => deadlines.splice(0).map((deadline) => deadline.abort());
}

test('a suspended relay is noticed, named as the cause, and found again', async ({ page, relay }) => {
  test.skip(process.platform === 'win32', 'Windows has no SIGSTOP.');
  const child = spawn(process.execPath, [commandPath(), 'relay', '--port', '0', '--data-dir', relay.dataDir]);
  try {
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
    await expect.poll(() => output).toContain('Ctrl+C');
    const [url] = output.match(/http:\/\/127\.0\.0\.1:\d+/);
    const show = (props) => page.evaluate((props) => render(props), { relayBaseUrl: url, ...props });
    const untilReady = () => page.waitForFunction(() => session.status === 'ready');
    await renderShop(page, { relayBaseUrl: url, autoPair: false });
    await page.evaluate(holdTimeLimits);
    await show();
    await untilReady();
    await button(page, 'Set up').click();

    child.kill('SIGSTOP');
    await page.evaluate(() => passSeconds(12));
    await expect(page.getByRole('alert')).toContainText('If the relay is suspended');
    expect((await sessionOf(page)).status).toBe('reconnecting');
    child.kill('SIGCONT');
    await untilReady();

    child.kill('SIGSTOP');
    await show({ storageKey: 'unpaired' });
    await expect(page.getByRole('dialog').getByRole('status').first()).toHaveText('Connecting…');
    await page.evaluate(() => passDeadline());
    await expect.poll(async () => (await sessionOf(page)).problem).toEqual({ code: 'unreachable', detail: 'timeout' });
    child.kill('SIGCONT');
    await untilReady();
  } finally {
    child.kill('SIGKILL');
    await once(child, 'close');
  }
});
