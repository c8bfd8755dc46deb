// Calls that wait for a person: the relay's clock, the client's progress, and what is known after a disconnection.
import { mock } from 'node:test';
import { LIMITS } from '../../relay/limits.ts';
import { HOUR } from '../support/long-clock.ts';
import { CLIENTS, errorCode, expect, openFakeTab, test, tool } from '../support/relay.ts';

const DID_NOT_RUN = 'The call was never approved, so it did not run.';
const UNKNOWN = 'may or may not have run';

/** Starts a call and takes it through the states. Resolves once the relay has read them all. */
async function callInStates(client, tab, states) {
  const result = client.call('pay');
  const { call_id } = await tab.next('invoke');
  for (const state of states) tab.send({ type: 'call_status', call_id, state });
  await tab.roundTrip();
  return { result, call_id };
}

test('when a tab closes, only a call that still waited for approval is said not to have run', async ({
  pairing,
  connect,
}) => {
  const client = await connect(pairing);
  for (const [states, expected] of [
    [[], UNKNOWN],
    [['awaiting_approval'], DID_NOT_RUN],
    [['awaiting_approval', 'approved'], UNKNOWN],
    [['awaiting_approval', 'running'], UNKNOWN],
    [['awaiting_approval', 'running', 'awaiting_approval'], DID_NOT_RUN],
    [['awaiting_approval', 'running', 'awaiting_submit'], UNKNOWN],
  ]) {
    const tab = await openFakeTab(pairing, [tool('pay')]);
    const { result } = await callInStates(client, tab, states);
    tab.socket.terminate();
    expect((await result).text, states.join()).toContain(expected);
  }
});

test('a call behind a prompt is said not to have run only if its page said that it unloads', async ({
  pairing,
  connect,
}) => {
  const client = await connect(pairing);
  for (const unloads of [false, true]) {
    const tab = await openFakeTab(pairing, [tool('pay')]);
    const { result } = await callInStates(client, tab, ['behind_prompt']);
    if (unloads) tab.send({ type: 'navigation', state: 'unloading' });
    tab.socket.close();
    expect((await result).text).toContain(unloads ? 'still waiting for its turn, so it did not run' : UNKNOWN);
  }
});

test('when the relay hangs up, it says so only of a tab that waits to proceed', async ({ pairing, connect }) => {
  const client = await connect(pairing);
  for (const waits_to_proceed of [true, false]) {
    const tab = await openFakeTab(pairing, [tool('pay')], { waits_to_proceed });
    const { result } = await callInStates(client, tab, ['awaiting_approval']);
    tab.socket.send('not JSON');
    expect((await result).text).toContain(waits_to_proceed ? DID_NOT_RUN : UNKNOWN);
  }
});

test.describe('with a time limit for calls', () => {
  test.use({ relayOptions: { limits: { callMs: HOUR } } });

  test("a form's wait doesn't count, and a call that times out in the queue isn't blamed on its tool", async ({
    skipTime,
    pairing,
    connect,
  }) => {
    const tab = await openFakeTab(pairing, [tool('pay')]);
    const client = await connect(pairing);
    const form = await callInStates(client, tab, ['awaiting_submit']);
    const queued = await callInStates(client, tab, ['awaiting_approval', 'approved']);
    expect((await tab.next('proceed')).call_id).toBe(queued.call_id);
    skipTime(HOUR);
    expect((await queued.result).text).toContain('still waiting for its turn after 3600 s');
    expect(errorCode(await queued.result)).toBe('timeout');

    tab.send({ type: 'result', call_id: form.call_id, result: 'sent' });
    expect((await form.result).text).toBe('sent');
  });
});

for (const clientKind of CLIENTS) {
  test(`a ${clientKind.sdk} client over ${clientKind.transport} gets progress while a form waits, and can give up`, async ({
    pairing,
    connect,
  }) => {
    const tab = await openFakeTab(pairing, [tool('form')]);
    const client = await connect(pairing, clientKind);
    async function fillForm(signal) {
      const messages = [];
      const result = client.call('form', {}, signal, ({ message }) => messages.push(message));
      const { call_id } = await tab.next('invoke');
      tab.send({ type: 'call_status', call_id, state: 'awaiting_submit' });
      await expect.poll(() => messages).toContainEqual(expect.stringContaining('Waiting for the user to submit'));
      return { result, call_id };
    }

    const submitted = await fillForm();
    tab.send({ type: 'result', call_id: submitted.call_id, result: 'sent' });
    expect((await submitted.result).text).toBe('sent');

    const patience = new AbortController();
    const abandoned = await fillForm(patience.signal);
    patience.abort();
    await expect(abandoned.result).rejects.toThrow();
    expect((await tab.next('cancel')).call_id).toBe(abandoned.call_id);
  });
}

test('progress goes on for as long as the wait does', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, [tool('form')]);
  const client = await connect(pairing);
  mock.timers.enable({ apis: ['setInterval'] });
  try {
    const steps = [];
    const result = client.call('form', {}, undefined, ({ progress }) => steps.push(progress));
    const { call_id } = await tab.next('invoke');
    mock.timers.tick(3 * LIMITS.progressMs);
    await expect.poll(() => steps).toEqual([1, 2, 3]);
    tab.send({ type: 'result', call_id, result: 'sent' });
    await result;
  } finally {
    mock.timers.reset();
  }
});
