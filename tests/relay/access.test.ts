import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import {
  expect,
  hello,
  MANUAL_SWEEP,
  namesOf,
  openFakeTab,
  openSocket,
  pair,
  sweepPairings,
  test,
  tool,
} from '../support/relay.ts';

const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
};

/** `fetch` won't set Host. The request always goes to the test's own relay. */
async function ask(relay, method, path, headers = {}) {
  const sent = request({ host: '127.0.0.1', port: relay.port, method, path, headers, agent: false }).end();
  const [response] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')]);
  response.socket.destroy();
  return response;
}
const statusOf = async (...args) => (await ask(...args)).statusCode;
const bearer = ({ connection_token }) => ({ authorization: `Bearer ${connection_token}` });

test.use({ relayOptions: { allowedOrigins: ['https://shop.example'] } });

test('a foreign Host or Origin gets 403 on every route, even with the token', async ({ relay, pairing }) => {
  const routes = [
    ['GET', '/'],
    ['OPTIONS', '/mcp'],
    ['POST', '/api/sessions'],
    ['DELETE', `/api/sessions/${pairing.session_id}`],
    ['POST', '/mcp'],
    ['GET', '/mcp'],
    ['GET', `/ws/sessions/${pairing.session_id}`, UPGRADE],
    ['GET', '/ws/bridge', UPGRADE],
  ];
  const origins = [
    'https://other.example',
    'http://shop.example',
    'https://shop.example:8443',
    'http://localhost.example',
    'null',
  ];
  for (const foreign of [{ host: `other.example:${relay.port}` }, ...origins.map((origin) => ({ origin }))]) {
    for (const [method, path, headers] of routes) {
      const response = await ask(relay, method, path, { ...headers, ...bearer(pairing), ...foreign });
      expect([response.statusCode, response.headers['access-control-allow-origin']], path).toEqual([403, undefined]);
    }
  }
});

test('loopback origins and allowed ones are let in', async ({ relay }) => {
  for (const origin of ['http://localhost:3000', 'http://127.0.0.1:1', 'http://[::1]:5173', 'https://shop.example']) {
    const response = await ask(relay, 'POST', '/api/sessions', { origin });
    expect([response.statusCode, response.headers['access-control-allow-origin']]).toEqual([201, origin]);
    expect(await statusOf(relay, 'GET', '/ws/sessions/any', { ...UPGRADE, origin })).toBe(101);
  }
});

test('the token counts in the Authorization header alone, however that is spelled', async ({ relay, pairing }) => {
  const token = pairing.connection_token;
  for (const headers of [{}, { authorization: 'Bearer wrong' }, { authorization: `Bearer ${pairing.session_id}` }]) {
    expect(await statusOf(relay, 'POST', `/mcp?token=${token}`, headers)).toBe(401);
    expect(await statusOf(relay, 'GET', '/ws/bridge', { ...UPGRADE, ...headers })).toBe(401);
  }
  expect(pairing.ws_url).not.toContain(token);
  // 400 for the missing body: the token has passed.
  expect(await statusOf(relay, 'POST', '/mcp/', { authorization: `bearer  ${token} ` })).toBe(400);
});

test("one session never sees another's tools or calls", async ({ relay, pairing, connect }) => {
  const other = await pair(relay);
  const mine = await openFakeTab(pairing, [tool('mine')], { answer: () => 'ok' });
  const theirs = await openFakeTab(other, [tool('theirs')]);
  const client = await connect(pairing);
  await client.call('mine');
  expect(namesOf(await client.list())).toEqual(['mine']);
  await expect(client.call('theirs')).rejects.toMatchObject({ code: -32602 });

  expect(await statusOf(relay, 'DELETE', `/api/sessions/${other.session_id}`, bearer(pairing))).toBe(401);
  const mixed = await openSocket(other.ws_url);
  mixed.send(hello(pairing));
  expect((await mixed.closed).code).toBe(4401);
  expect([mine.heard('invoke').length, theirs.heard('invoke'), theirs.heard('tool_activity')]).toEqual([1, [], []]);
});

test('nothing counts before an accepted hello', async ({ pairing, connect }) => {
  for (const opening of [[], [hello({ connection_token: 'wrong' })]]) {
    const socket = await openSocket(pairing.ws_url);
    for (const frame of [...opening, { type: 'tools/list', tools: [tool('early')] }, hello(pairing)])
      socket.send(frame);
    await socket.closed;
    expect([socket.heard('hello/rejected').length, socket.heard('hello/accepted')]).toEqual([1, []]);
  }
  expect(namesOf(await (await connect(pairing)).list())).toEqual([]);
});

test('ending a pairing drops its tabs and calls, and outlasts a restart', async ({ relay, pairing, connect }) => {
  const tab = await openFakeTab(pairing, [tool('slow')]);
  const bridged = await connect(pairing, { transport: 'stdio' });
  const call = (await connect(pairing)).call('slow');
  await tab.next('invoke');
  expect(await statusOf(relay, 'DELETE', `/api/sessions/${pairing.session_id}`, bearer(pairing))).toBe(204);
  expect((await tab.closed).code).toBe(4410);
  expect((await call).text).toContain('The pairing has ended.');
  await expect.poll(async () => (await bridged.call('slow')).text).toContain('Copy the current one from the page.');
  await relay.stop();
  await relay.resume();
  expect(await statusOf(relay, 'POST', '/mcp', bearer(pairing))).toBe(401);
});

test.describe('on disk', () => {
  test.use(MANUAL_SWEEP);
  const onlyFile = ({ dataDir }) => join(dataDir, readdirSync(dataDir)[0]);
  const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

  test("a pairing is its owner's alone, and holds no token", async ({ relay }) => {
    rmSync(relay.dataDir, { recursive: true });
    const { connection_token } = await pair(relay);
    const file = onlyFile(relay);
    expect([statSync(relay.dataDir).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
    expect(file + readFileSync(file, 'utf8')).not.toContain(connection_token.slice(4));
  });

  test('a hello renews a pairing for 30 days, and expiry ends it even while in use', async ({ relay, pairing }) => {
    const file = onlyFile(relay);
    writeFileSync(file, JSON.stringify({ ...read(file), exp: Date.now() / 1000 + 3600 }));
    const tab = await openFakeTab(pairing, []);
    expect((read(file).exp - Date.now() / 1000) / 86_400).toBeCloseTo(30, 1);

    writeFileSync(file, JSON.stringify({ ...read(file), exp: 1 }));
    expect(await statusOf(relay, 'POST', '/mcp', bearer(pairing))).toBe(401);
    sweepPairings();
    expect((await tab.closed).code).toBe(4410);
    expect(readdirSync(relay.dataDir)).toEqual([]);
  });
});
