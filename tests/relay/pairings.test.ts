import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { ROOT } from '../../common/node/paths.ts';
import { startRelay } from '../../relay/server.ts';
import { expect, hello, MANUAL_SWEEP, openFakeTab, openSocket, pair, sweepPairings, tool } from '../support/relay.ts';
import { test as base, tokenOf, until } from '../support/toolkit-relay.ts';

const NOBODY = 65534;
const RELEASED = {
  file: '5188540d8d55b3cb13ed8079663676fb66348e04a403b4831e67ecee0a43da9c.pairing.json',
  connection_token: 'wml_cdcadeccd2a0e84ddd7f39ecbe238cf29625c5d38f627a0c',
  session_id: 'dfc3adc5-abd7-418a-bcae-82ba2926a25a',
  writtenAt: 1798278061555,
};

const test = base.extend({
  /** The lines that the relay has printed. */
  async printed({ relay: _ }, use) {
    const lines = [];
    mock.method(console, 'error', (line) => lines.push(line));
    await use(lines);
    mock.restoreAll();
  },
});

const onlyFile = ({ dataDir }) => join(dataDir, readdirSync(dataDir)[0]);
const minutesLeft = (file) => Math.round((JSON.parse(readFileSync(file, 'utf8')).exp - Date.now() / 1000) / 60);

async function atTime(time, work) {
  const now = mock.method(Date, 'now', () => time);
  await work().finally(() => now.mock.restore());
}

/** Permissions don't bind root, so as root the work is done as another user. */
async function whileReadOnly(relay, work) {
  const isRoot = process.geteuid() === 0;
  chmodSync(onlyFile(relay), 0o444);
  chmodSync(relay.dataDir, 0o555);
  if (isRoot) process.seteuid(NOBODY);
  try {
    await work();
  } finally {
    if (isRoot) process.seteuid(0);
    chmodSync(relay.dataDir, 0o700);
  }
}

test('a pairing file of the first release opens, and keeps its date until a hello', async ({ relay, connect }) => {
  const sample = join(ROOT, 'tests/support/released', RELEASED.file);
  copyFileSync(sample, join(relay.dataDir, RELEASED.file));
  await atTime(RELEASED.writtenAt + 29 * 86_400_000, async () => {
    await pair(relay);
    const client = await connect(RELEASED);
    expect(readFileSync(join(relay.dataDir, RELEASED.file))).toEqual(readFileSync(sample));
    const ws_url = `ws://127.0.0.1:${relay.port}/ws/sessions/${RELEASED.session_id}`;
    await openFakeTab({ ...RELEASED, ws_url }, [tool('who')], { answer: () => 'me' });
    expect((await client.call('who')).text).toBe('me');
  });
});

test('a pairing to which no tab says hello expires after half an hour', async ({ relay, pairing }) => {
  expect(minutesLeft(onlyFile(relay))).toBe(30);
  await openFakeTab(pairing, []);
  const used = readdirSync(relay.dataDir);
  await pair(relay);
  await atTime(Date.now() + 31 * 60_000, () => pair(relay));
  expect(readdirSync(relay.dataDir)).toEqual(expect.arrayContaining(used));
  expect(readdirSync(relay.dataDir)).toHaveLength(2);
});

test('with a read-only folder, pairings go on working, and what fails names the folder', async ({
  relay,
  pairing,
  connect,
  printed,
}) => {
  test.skip(process.platform === 'win32', 'Windows has no read-only mode for a folder.');
  const client = await connect(pairing);
  const namesFolder = expect.stringContaining(`in ${relay.dataDir} (EACCES)`);
  await whileReadOnly(relay, async () => {
    await (await startRelay({ port: 0, dataDir: relay.dataDir })).close();
    expect(printed).toEqual([namesFolder]);
    const inside = join(relay.dataDir, 'new');
    await expect(startRelay({ port: 0, dataDir: inside })).rejects.toThrow(`Can't save pairings in ${inside}`);

    expect(await pair(relay)).toEqual({ error: namesFolder });
    await openFakeTab(pairing, [tool('who')], { answer: () => 'me' });
    const headers = { authorization: `Bearer ${pairing.connection_token}` };
    const ending = await fetch(`${relay.url}/api/sessions/${pairing.session_id}`, { method: 'DELETE', headers });
    expect([ending.status, await ending.json()]).toEqual([503, { error: namesFolder }]);
    expect((await client.call('who')).text).toBe('me');
  });
});

/** Each makes a file unreadable, even for root. */
const SPOILERS = {
  'fails to open': (file) => mkdirSync(file),
  'is cut short': (file) => writeFileSync(file, '{"version":1,'),
  'is from a later version': (file) => writeFileSync(file, '{"version":2}'),
};

/** Returns the function that puts the file back. */
function spoil(file, spoiler) {
  const saved = readFileSync(file);
  rmSync(file);
  spoiler(file);
  return () => {
    rmSync(file, { recursive: true });
    writeFileSync(file, saved);
  };
}

test.describe('while the relay runs', () => {
  test.use(MANUAL_SWEEP);

  for (const [fault, spoiler] of Object.entries(SPOILERS)) {
    test(`a pairing survives a time in which its file ${fault}`, async ({ relay, pairing, connect, printed }) => {
      await openFakeTab(pairing, [tool('who')], { answer: () => 'me' });
      const client = await connect(pairing);
      const restore = spoil(onlyFile(relay), spoiler);
      // Nothing is asking, so this line comes from the relay's periodic check of its pairings.
      sweepPairings();
      expect(printed).toEqual([expect.stringContaining(relay.dataDir)]);
      await expect(client.call('who')).rejects.toThrow(relay.dataDir);
      const second = await openSocket(pairing.ws_url);
      second.send(hello(pairing));
      expect(await second.closed).toEqual({ code: 1008, reason: expect.stringContaining(relay.dataDir) });
      restore();
      expect((await client.call('who')).text).toBe('me');
      expect(printed).toHaveLength(1);
    });
  }
});

test("a page's session and a stdio client hear of an unreadable pairing, and keep it", async ({
  startSession,
  relay,
  connect,
  printed,
}) => {
  const session = startSession({ source: { list: () => [{ name: 'buy' }], subscribe: () => () => {} } });
  const token = await tokenOf(session);
  await relay.stop();
  const restore = spoil(onlyFile(relay), SPOILERS['fails to open']);
  await relay.resume();
  const client = await connect(token, { transport: 'stdio' });
  expect((await client.call('webmcp_list_tools')).text).toContain(relay.dataDir);
  await until(session, () => session.getState().problem?.detail?.includes(relay.dataDir));
  restore();
  session.connect();
  await expect.poll(async () => (await client.call('webmcp_list_tools')).text).toContain('"name":"buy"');
  expect([session.getState().connectionToken, printed.length]).toEqual([token, 1]);
});
