import { once } from 'node:events';
import { request } from 'node:http';
import { HOUR } from '../support/long-clock.ts';
import { expect, openFakeTab, test, tool } from '../support/relay.ts';

const MIB = 1024 * 1024;
const LARGE = 'x'.repeat(MIB / 2);
const times = (length, make) => Array.from({ length }, (_, n) => make(n));

/** The pipe from which an official stdio client reads. */
const pipeOf = ({ client }) => client.transport._process.stdout;

test.describe('with little room for what clients have not read', () => {
  test.use({ relayOptions: { limits: { unreadBytes: MIB, stallMs: HOUR } } });

  test('a stdio client that pauses loses no result, and its tab is made to wait', async ({ pairing, connect }) => {
    const tab = await openFakeTab(pairing, [tool('large')]);
    const client = await connect(pairing, { transport: 'stdio' });
    const calls = times(80, () => client.call('large'));
    await expect.poll(() => tab.heard('invoke').length).toBe(80);
    pipeOf(client).pause();
    for (const { call_id } of tab.heard('invoke')) tab.send({ type: 'result', call_id, result: LARGE });
    await new Promise((resolve) => setTimeout(resolve, 1000));
    expect(tab.socket.bufferedAmount).toBeGreaterThan(0);
    pipeOf(client).resume();
    expect((await Promise.all(calls)).filter(({ text }) => text === LARGE)).toHaveLength(80);
  });
});

test.describe('with little room and little patience', () => {
  test.use({ relayOptions: { limits: { unreadBytes: MIB, stallMs: 100 } } });

  for (const sdk of ['current', '1.x']) {
    test(`a ${sdk} stdio client that stops reading is cut off, and can come back`, async ({ pairing, connect }) => {
      const tab = await openFakeTab(pairing, [tool('large')]);
      const client = await connect(pairing, { sdk, transport: 'stdio' });
      const calls = times(81, () => client.call('large'));
      await expect.poll(() => tab.heard('invoke').length).toBe(81);
      pipeOf(client).pause();
      const [unanswered, ...answered] = tab.heard('invoke');
      for (const { call_id } of answered) tab.send({ type: 'result', call_id, result: LARGE });
      expect((await tab.next('cancel')).call_id).toBe(unanswered.call_id);

      pipeOf(client).resume();
      expect((await Promise.all(calls))[0].text).toContain('this client had stopped reading');
      expect((await client.call('webmcp_list_tools')).text).toContain('"name":"large"');
    });
  }

  test('HTTP responses that nobody reads are dropped, and other clients go on', async ({ relay, pairing, connect }) => {
    const output_schema = { type: 'object' };
    const answer = ({ args }) => ({ text: LARGE.repeat(args.halves) });
    await openFakeTab(pairing, [tool('large', { output_schema })], { answer });
    const client = await connect(pairing);
    const headers = {
      authorization: `Bearer ${pairing.connection_token}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-session-id': 'stalled',
    };
    const params = { name: 'large', arguments: { halves: 7 } };
    const sent = request(`${relay.url}/mcp`, { method: 'POST', headers, agent: false });
    const [response] = await once(
      sent.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })),
      'response',
    );
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect((await client.call('large', { halves: 0 })).text).toBe('{"text":""}');
    await expect(once(response.resume(), 'end')).rejects.toThrow('aborted');
  });

  test('calls to a tab that stops reading are refused, and go through once it reads', async ({ pairing, connect }) => {
    const tab = await openFakeTab(pairing, [tool('save')], { answer: () => 'saved' });
    const client = await connect(pairing);
    tab.socket.pause();
    const calls = [];
    let refusal;
    while (!refusal && calls.length < 200) {
      calls.push(client.call('save', { text: LARGE }).then((result) => (refusal ??= result)));
      await client.list();
    }
    expect(refusal?.text).toContain('this one was not sent');
    tab.socket.resume();
    await Promise.all(calls);
    expect((await client.call('save')).text).toBe('saved');
  });
});
