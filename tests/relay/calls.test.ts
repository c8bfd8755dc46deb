import { HOUR } from '../support/long-clock.ts';
import { errorCode, expect, namesOf, openFakeTab, test, tool } from '../support/relay.ts';

test('the newest tab answers, even if an older one reconnects later, and hands back when it closes', async ({
  pairing,
  connect,
}) => {
  const newer = await openFakeTab(pairing, [tool('who'), tool('extra')], { answer: () => 'newer', opened_at: 2 });
  const older = await openFakeTab(pairing, [tool('who')], { answer: () => 'older', opened_at: 1 });
  const client = await connect(pairing);
  expect((await client.call('who')).text).toBe('newer');
  expect(older.heard('harness_status').at(-1).standby).toBe(true);

  newer.socket.close();
  await expect.poll(async () => namesOf(await client.list())).toEqual(['who']);
  expect((await client.call('who')).text).toBe('older');
  expect([older.heard('invoke').length, newer.heard('invoke').length]).toEqual([1, 1]);
});

test("a tab can't answer another tab's call", async ({ pairing, connect }) => {
  const older = await openFakeTab(pairing, [tool('who')], { opened_at: 1 });
  const newer = await openFakeTab(pairing, [tool('who')], { opened_at: 2 });
  const call = (await connect(pairing)).call('who');
  const { call_id } = await newer.next('invoke');
  older.send({ type: 'result', call_id, result: 'older' });
  older.socket.close();
  await older.closed;
  newer.send({ type: 'result', call_id, result: 'newer' });
  expect((await call).text).toBe('newer');
});

test('a call fails when its tab closes, and is not sent to the next one', async ({ pairing, connect }) => {
  const older = await openFakeTab(pairing, [tool('pay')], { answer: () => 'paid', opened_at: 1 });
  const newer = await openFakeTab(pairing, [tool('pay')], { opened_at: 2 });
  const client = await connect(pairing);
  const call = client.call('pay', { n: 1 });
  await newer.next('invoke');
  newer.socket.terminate();
  expect(await call).toMatchObject({ isError: true, text: expect.stringContaining('The tab closed or reloaded.') });
  await client.call('pay', { n: 2 });
  expect(older.heard('invoke').map(({ args }) => args.n)).toEqual([2]);
});

test('a call is not sent again when its tab reconnects', async ({ pairing, connect }) => {
  const first = await openFakeTab(pairing, [tool('pay')], { tab_id: 'same' });
  const client = await connect(pairing);
  const call = client.call('pay', { n: 1 });
  await first.next('invoke');
  const second = await openFakeTab(pairing, [tool('pay')], { tab_id: 'same', answer: () => 'paid' });
  expect((await call).text).toContain('may or may not have run');
  await client.call('pay', { n: 2 });
  expect(second.heard('invoke').map(({ args }) => args.n)).toEqual([2]);
});

test('the tab is told how each call went', async ({ pairing, connect }) => {
  const tools = [tool('read', { annotations: { readOnlyHint: true } }), tool('pay', { mutation: true }), tool('open')];
  const tab = await openFakeTab(pairing, tools);
  const client = await connect(pairing);
  const failure = { isError: true, content: [{ type: 'text', text: 'Shut.' }] };
  for (const [name, outcome, expected] of [
    ['read', { result: { n: 1 } }, { kind: 'data', status: 'ok', result_preview: '{"n":1}' }],
    ['pay', { error: 'No.', error_code: 'denied' }, { kind: 'mutation', status: 'denied' }],
    ['open', { result: failure }, { kind: 'ui', status: 'error', error: 'Shut.' }],
  ]) {
    const call = client.call(name, { id: 7 });
    tab.send({ type: 'result', call_id: (await tab.next('invoke')).call_id, ...outcome });
    await call;
    expect(await tab.next('tool_activity')).toMatchObject({ tool_name: name, status: 'started', args: { id: 7 } });
    expect(await tab.next('tool_activity')).toMatchObject(expected);
  }
});

test('calls made together and answered in reverse are neither lost nor crossed', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, [tool('echo')]);
  const clients = [await connect(pairing), await connect(pairing), await connect(pairing, { sdk: 'current' })];
  const numbers = Array.from({ length: 99 }, (_, n) => n);
  const calls = numbers.map((n) => clients[n % 3].call('echo', { n }));
  await expect.poll(() => tab.heard('invoke').length).toBe(99);
  for (const { call_id, args } of tab.heard('invoke').reverse()) tab.send({ type: 'result', call_id, result: args.n });
  expect((await Promise.all(calls)).map(({ text }) => Number(text))).toEqual(numbers);
});

test.describe('with a time limit for calls', () => {
  test.use({ relayOptions: { limits: { callMs: HOUR } } });

  test("waiting for approval doesn't count against it, and running does", async ({ pairing, connect, skipTime }) => {
    const tab = await openFakeTab(pairing, [tool('slow')]);
    const client = await connect(pairing);
    const waiting = client.call('slow');
    const { call_id } = await tab.next('invoke');
    tab.send({ type: 'call_status', call_id, state: 'awaiting_approval' });
    await tab.roundTrip();

    // A call that began later has timed out, so the first would have too.
    const unanswered = client.call('slow');
    await tab.next('invoke');
    skipTime(HOUR);
    const later = await unanswered;
    expect([errorCode(later), later.text]).toEqual(['timeout', 'The tool gave no answer in 3600 s.']);
    expect((await tab.next('cancel')).call_id).not.toBe(call_id);

    tab.send({ type: 'call_status', call_id, state: 'running' });
    await tab.roundTrip();
    skipTime(HOUR);
    expect(errorCode(await waiting)).toBe('timeout');
    expect((await tab.next('cancel')).call_id).toBe(call_id);
  });
});

test.describe('with a time limit for silence', () => {
  test.use({ relayOptions: { limits: { silenceMs: 3 * HOUR } } });

  test('a silent tab fails its calls, and one that answers pings stays', async ({ pairing, connect, skipTime }) => {
    const client = await connect(pairing);
    const awake = await openFakeTab(pairing, [tool('who')], { answer: () => 'awake', opened_at: 1 });
    const silent = await openFakeTab(pairing, [tool('who')], { silent: true, opened_at: 2 });
    const unanswered = client.call('who');
    await silent.next('invoke');
    for (let hours = 0; hours < 3; hours++) {
      skipTime(HOUR);
      await awake.next('ping');
      await awake.roundTrip();
    }
    expect((await unanswered).text).toContain('The tab stopped answering.');
    expect((await client.call('who')).text).toBe('awake');
  });
});

test('the relay sets no time after which it would close a connection that a client may reuse', async ({ relay }) => {
  const { headers } = await fetch(relay.url);
  expect([headers.get('connection'), headers.get('keep-alive')]).toEqual(['keep-alive', null]);
});
