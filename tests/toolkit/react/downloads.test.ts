// A tool that is listed can run, because what it needs was fetched as soon as somebody could call it.
import { expect, test } from '../../support/toolkit.ts';

test.use({ isBundled: false });

const PARTS = { calls: 'calls/index.js', validator: 'cfworker-json-schema', dialog: 'confirm/dialog.js' };

/** Returns a function that gives the names of the parts that the page has asked for since now. */
function watchDownloads(page) {
  const urls = [];
  page.on('request', (request) => urls.push(request.url()));
  return () => Object.keys(PARTS).filter((part) => urls.some((url) => url.includes(PARTS[part])));
}

const addTools = (page) =>
  page.evaluate(() => {
    globalThis.plain = h(Tool, { key: 1, name: 'plain' });
    globalThis.buy = h(Tool, { key: 2, name: 'buy', mutation: true, schema: { type: 'object', required: ['id'] } });
  });

test.beforeEach(({ page }) => addTools(page));

test('on the shim nothing is fetched until the tools are listed, and then only what they need', async ({ page }) => {
  const downloads = watchDownloads(page);
  await page.evaluate(() => render(plain, buy).then(() => render(plain)));
  expect(downloads()).toEqual([]);
  await page.evaluate(() => names());
  await expect.poll(downloads).toEqual(['calls']);
  expect([await page.evaluate(() => call('plain')), downloads()]).toEqual(['plain', ['calls']]);
  await page.evaluate(() => render(plain, buy));
  await expect.poll(downloads).toEqual(['calls', 'validator', 'dialog']);
});

test("the page's own code counts as a caller once it lists the registry's tools", async ({ page }) => {
  const downloads = watchDownloads(page);
  await page.evaluate(() => render(buy).then(() => void listTools(getSharedRegistry(modelContext))));
  await expect.poll(downloads).toEqual(['calls', 'validator', 'dialog']);
});

test('a pairing is enough, even while its relay is away', async ({ page }) => {
  const downloads = watchDownloads(page);
  await page.routeWebSocket(/relay/, (socket) => socket.close());
  const pairing = { session_id: 's', connection_token: 't', ws_url: 'ws://127.0.0.1/relay', expires: '2100-01-01' };
  await page.route('**/relay/**', (route) => route.fulfill({ json: pairing, status: 201 }));
  await page.evaluate(async () => {
    await render(buy);
    createRelaySession({ relayBaseUrl: '/relay', storageKey: 'test', source: getSharedRegistry(modelContext) }).start();
  });
  await expect.poll(downloads).toEqual(['calls', 'validator', 'dialog']);
});

test.describe('native', () => {
  test.use({ runtime: 'native' });

  test("with the browser's own WebMCP, a first call works after the files have gone", async ({ page }) => {
    const downloads = watchDownloads(page);
    await page.evaluate(() => render(buy));
    await expect.poll(downloads).toEqual(['calls', 'validator', 'dialog']);
    // These imports end when the page's own have.
    await page.evaluate(() =>
      Promise.all([import('/toolkit/dialogs/confirm/dialog.js'), import('@cfworker/json-schema')]),
    );
    await page.route('**/*.js', (route) => route.abort());
    await page.evaluate(() => void Object.assign(globalThis, { answer: call('buy', { id: 1 }) }));
    await page.getByRole('button', { name: 'Approve' }).click();
    expect(await page.evaluate(() => answer)).toBe('buy');
  });
});

test.describe('when the validator fails to download', () => {
  test.use({ allowsNoise: true });

  test('only the calls that need it fail, and the next of them tries again', async ({ page }) => {
    let attempts = 0;
    await page.route('**/cfworker-json-schema.js', (route) => (++attempts === 1 ? route.abort() : route.continue()));
    const answers = await page.evaluate(async () => {
      await render(plain, h(Tool, { name: 'add', schema: { type: 'object', required: ['id'] } }));
      const registry = getSharedRegistry(modelContext);
      const send = (name) => registry.call(name, { id: 1 }).catch(({ message }) => message);
      return [...(await Promise.all([send('add'), send('plain')])), await send('plain')];
    });
    expect([answers, attempts]).toEqual([
      [expect.stringMatching(/could not load its validator.*did not run/), 'plain', 'plain'],
      1,
    ]);
    expect(await page.evaluate(() => call('add', { id: 1 }))).toBe('add');
  });
});
