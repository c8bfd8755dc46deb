// A tool sends its page to another document.
import { build } from 'esbuild';
import { serveLab } from '../../cli/lab-server.ts';
import { ROOT } from '../../common/node/paths.ts';
import { HOUR } from '../support/long-clock.ts';
import { expect, namesOf, openFakeTab, test, tool } from '../support/relay.ts';

test.use({ relayOptions: { limits: { navigationMs: HOUR } } });

const TOOLS = [tool('read', { annotations: { readOnlyHint: true } }), tool('write')];
const openPage = (pairing, name, tools = TOOLS) => openFakeTab(pairing, tools, { answer: () => name });

async function report(tab, state) {
  tab.send({ type: 'navigation', state });
  await tab.roundTrip();
}

async function unload(tab) {
  await report(tab, 'unloading');
  tab.socket.close();
  await tab.closed;
}

/** Resolves once the relay has the calls, to their answers' promises. A ping is answered while calls wait. */
async function send(client, ...names) {
  const answers = names.map((name) => client.call(name).then(({ text }) => text));
  await client.client.ping();
  await client.client.ping();
  return { answers: Promise.all(answers) };
}

for (const transport of ['http', 'stdio']) {
  test(`over ${transport}, calls and lists wait for the next page's tools`, async ({ pairing, connect }) => {
    const other = await openPage(pairing, 'another tab');
    const old = await openFakeTab(pairing, TOOLS);
    const lists = [];
    const client = await connect(pairing, { transport, onToolsChanged: (tools) => lists.push(namesOf(tools)) });
    const leaving = client.call('write');
    const { call_id } = await old.next('invoke');
    await report(old, 'started');
    old.send({ type: 'result', call_id, result: 'Leaving.' });
    expect((await leaving).text).toBe('Leaving.');

    const early = await send(client, 'read', 'pay');
    const listed = client.list();
    await unload(old);
    const late = await send(client, 'write');
    const next = await openPage(pairing, 'next', []);
    next.send({ type: 'tools/changed', tools: [...TOOLS, tool('pay')] });
    expect([await early.answers, await late.answers]).toEqual([['next', 'next'], ['next']]);
    expect(namesOf(await listed)).toEqual(['pay', 'read', 'write']);
    await expect.poll(() => lists).toEqual([['pay', 'read', 'write']]);
    expect([old.heard('invoke').length, other.heard('invoke').length]).toEqual([1, 0]);
  });
}

test('a call that a navigation cuts off says so', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, TOOLS);
  const call = (await connect(pairing)).call('write');
  await tab.next('invoke');
  await report(tab, 'started');
  await unload(tab);
  expect((await call).text).toMatch(/loaded a new page.*may or may not have run/);
});

test('a reload holds calls too, and they fail if no page comes', async ({ pairing, connect, skipTime }) => {
  const client = await connect(pairing);
  await unload(await openPage(pairing, 'first'));
  const duringReload = await send(client, 'read');
  const second = await openPage(pairing, 'second');
  expect(await duringReload.answers).toEqual(['second']);

  await unload(second);
  const afterClose = await send(client, 'read');
  skipTime(HOUR);
  expect(await afterClose.answers).toEqual([expect.stringContaining('No page is connected')]);
});

test('a cancelled navigation, or a closed tab with another behind it, holds nothing', async ({ pairing, connect }) => {
  await openPage(pairing, 'older');
  const newer = await openPage(pairing, 'newer');
  const client = await connect(pairing);
  await report(newer, 'started');
  const held = await send(client, 'write');
  await report(newer, 'cancelled');
  expect(await held.answers).toEqual(['newer']);
  await unload(newer);
  await expect.poll(async () => (await client.call('write')).text).toBe('older');
});

test('if the page stays, as after a download, a write that waited is not run', async ({
  pairing,
  connect,
  skipTime,
}) => {
  const tab = await openPage(pairing, 'old');
  const client = await connect(pairing);
  await report(tab, 'started');
  const held = await send(client, 'read', 'write');
  skipTime(HOUR);
  expect(await held.answers).toEqual(['old', expect.stringContaining('did not run')]);
  expect((await client.call('write')).text).toBe('old');
});

/** Each write is followed by a transition that never ends, so an answer that waited for React would always be lost. */
const APP = (relayBaseUrl) => `
    import { createElement as h, startTransition, use, useState } from 'react';
    import { createRoot } from 'react-dom/client';
    import { useRegisterTool, useRelaySession, WebMCPProvider } from './toolkit/index.js';
    const WAYS = {
      assign: () => location.assign('/assigned'),
      replace: () => location.replace('/replaced'),
      reload: () => location.reload(),
      submit: () => document.forms[0].submit(),
    };
    navigation.addEventListener('navigate', (event) => event.destination.url.endsWith('/routed') && event.intercept());
    const id = Math.random();
    function App() {
      const [pending, setPending] = useState();
      if (pending) use(pending);
      const annotations = { readOnlyHint: true };
      useRegisterTool({ name: 'where', description: 'Where.', annotations, handler: () => [location.pathname, id] });
      useRegisterTool({ name: 'route', description: 'Stays.', handler: () => location.assign('/routed') });
      useRegisterTool({ name: 'go', description: 'Goes.', handler({ way }) {
        startTransition(() => setPending(new Promise(() => {})));
        WAYS[way]();
        return 'Going.';
      } });
      const session = useRelaySession({ relayBaseUrl: '${relayBaseUrl}', storageKey: 'app' });
      globalThis.token = session.status === 'ready' && session.connectionToken;
    }
    createRoot(document.querySelector('main')).render(h(WebMCPProvider, null, h(App)));`;

const PAGE = `<!doctype html><link rel="icon" href="data:,">
  <form action="/submitted"></form><main></main><script src="/app.js"></script>`;

test("a real page's result arrives however it leaves, and the new page answers next", async ({
  page,
  relay,
  connect,
}) => {
  const stdin = { contents: APP(relay.url), resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, write: false });
  const site = await serveLab(0, ({ url }, response) => {
    const [type, body] = url === '/app.js' ? ['text/javascript', outputFiles[0].text] : ['text/html', PAGE];
    response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=3600' }).end(body);
  });
  try {
    await page.goto(site.url);
    const client = await connect(await (await page.waitForFunction('globalThis.token')).jsonValue());
    const where = async () => JSON.parse((await client.call('where')).text);
    let [, id] = await where();
    await client.call('route');
    expect(await where()).toEqual(['/routed', id]);

    const paths = { assign: '/assigned', reload: '/assigned', replace: '/replaced', submit: '/submitted' };
    for (const [way, path] of Object.entries(paths)) {
      expect((await client.call('go', { way })).text).toBe('Going.');
      const [newPath, newId] = await where();
      expect([newPath, newId === id], way).toEqual([path, false]);
      id = newId;
    }
  } finally {
    site.close();
  }
});
