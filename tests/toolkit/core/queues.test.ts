// Which call runs when, without React.
import { mock } from 'node:test';
import { z } from 'zod';
import { connectedRegistry, expect, spec, test, tick } from '../../support/toolkit.ts';

test('a call has its own copy of the input from the start', async () => {
  const { registry } = connectedRegistry();
  registry.registerTool(spec('echo', { handler: ({ n }) => n }));
  for (let round = 0; round < 2; round++) {
    const calls = [];
    for (const input = { n: 0 }; input.n < 3; input.n++) calls.push(registry.call('echo', input));
    expect(await Promise.all(calls)).toEqual([0, 1, 2]);
  }
});

/** A registry whose handlers write down their start, and end when the test says so. */
function createQueueRig(specs) {
  const { registry } = connectedRegistry();
  const started = [];
  const finish = {};
  const handler = ({ id }) =>
    new Promise((resolve) => {
      started.push(id);
      finish[id] = () => resolve(id);
    });
  const handles = Object.entries(specs).map(([name, more]) => registry.registerTool(spec(name, { handler, ...more })));
  const call = (name, id, options) => registry.call(name, { id }, options).catch(({ code }) => code);
  return { registry, handles, started, finish, call };
}

test("tools that share a queue's name take turns, and hold up no other tool", async () => {
  const { started, finish, call } = createQueueRig({
    a: { queue: 'cart' },
    b: { queue: 'cart' },
    cart: { queue: true },
    free: { queue: false },
  });
  for (const [id, name] of ['a', 'b', 'a', 'cart', 'free', 'free'].entries()) call(name, id);
  await tick();
  expect(started).toEqual([0, 3, 4, 5]);
  finish[0]();
  await tick();
  expect(started).toEqual([0, 3, 4, 5, 1]);
});

test('calls that may write share the default queue, across tools', async () => {
  const { started, finish, call } = createQueueRig({ a: {}, b: { queue: true }, named: { queue: 'true' } });
  for (const [id, name] of ['a', 'b', 'a', 'named'].entries()) call(name, id);
  await tick();
  expect(started).toEqual([0, 3]);
  finish[0]();
  await tick();
  expect(started).toEqual([0, 3, 1]);
});

test('a cancelled call that waits leaves the queue, and one that runs keeps its place until it has ended', async () => {
  const { started, finish, call } = createQueueRig({ a: {} });
  const controllers = [0, 1, 2].map(() => new AbortController());
  const calls = controllers.map(({ signal }, id) => call('a', id, { signal }));
  await tick();
  controllers[1].abort();
  controllers[0].abort();
  expect([await calls[0], await calls[1]]).toEqual(['cancelled', 'cancelled']);
  await tick();
  expect(started).toEqual([0]);
  finish[0]();
  await tick();
  expect(started).toEqual([0, 2]);
});

/** The rig, with calls that go through the gate as an agent's do. */
function createGuardedRig(specs) {
  const rig = createQueueRig(specs);
  const { gate } = rig.registry;
  const source = gate.guard(rig.registry);
  const send = (name, id, options) =>
    source.call(name, { id }, options).catch((error) => `${error.code}: ${error.message}`);
  /** Answers the one open prompt, and gives its call's id. */
  async function answer(verdict) {
    await tick();
    const [prompt, ...others] = gate.getQueue();
    expect(others).toEqual([]);
    gate[verdict](prompt.callId);
    await tick();
    return prompt.argsPreview.id;
  }
  return { ...rig, gate, send, answer };
}

const READ_ONLY = { annotations: { readOnlyHint: true } };

test('a mutation keeps its place while it waits for the person, so it acts on the record that was meant', async () => {
  let open;
  const deleted = [];
  const { gate, send, answer } = createGuardedRig({
    open: { handler: ({ id }) => (open = id) },
    delete_open: { mutation: true, confirmationSummary: () => `Delete ${open}?`, handler: () => deleted.push(open) },
  });
  const calls = [send('open', 'junk'), send('delete_open'), send('open', 'keep')];
  await tick();
  expect([open, gate.getQueue()[0].summary]).toEqual(['junk', 'Delete junk?']);
  await answer('approve');
  await Promise.all(calls);
  expect([deleted, open]).toEqual([['junk'], 'keep']);
});

test('a prompt holds up no read and no other queue, and tells the writes behind it why they wait', async () => {
  const { started, send, answer, finish } = createGuardedRig({
    asks: { mutation: true },
    write: {},
    read: READ_ONLY,
    free: { queue: false },
    other: { queue: 'other' },
  });
  const states = [];
  const onStatus = (state) => states.push(state);
  for (const [id, name] of ['asks', 'write', 'read', 'free', 'other'].entries())
    send(name, id, id === 1 && { onStatus });
  await tick();
  expect(started.toSorted()).toEqual([2, 3, 4]);
  send('write', 5, { onStatus });
  expect(states).toEqual(['behind_prompt', 'behind_prompt']);
  await answer('approve');
  finish[0]();
  await tick();
  expect([started.slice(3), states.at(-1)]).toEqual([[0, 1], 'running']);
});

test('a denial fails the writes that wait behind it and names the call, but no read and no later write', async () => {
  const { gate, started, send } = createGuardedRig({
    asks: { mutation: true },
    write: {},
    read: { ...READ_ONLY, queue: true, handler: () => 'read' },
  });
  const calls = [send('asks', 0), send('write', 1), send('asks', 2), send('read', 3)];
  await tick();
  gate.deny(gate.getQueue()[0].callId);
  send('write', 4);
  const named = expect.stringMatching(/^failed: .* did not run, because the call of "asks" .* was denied/);
  expect(await Promise.all(calls)).toEqual([expect.stringMatching(/^denied/), named, named, 'read']);
  await tick();
  expect([started, gate.getQueue(), gate.count()]).toEqual([[4], [], 0]);
});

test('a prompt that its caller cancels lets the writes behind it go on', async () => {
  const { started, send } = createGuardedRig({ asks: { mutation: true }, write: {} });
  const controller = new AbortController();
  send('asks', 0, controller);
  send('write', 1);
  await tick();
  controller.abort();
  await tick();
  expect(started).toEqual([1]);
});

test.describe('on a fake clock', () => {
  test.beforeEach(() => mock.timers.enable({ apis: ['setTimeout'] }));
  test.afterEach(() => mock.timers.reset());
  // Playwright's own timer may be set on this clock too.
  test.setTimeout(200_000);

  async function pass(ms) {
    await tick();
    mock.timers.tick(ms);
    await tick();
  }

  test('a call that timed out keeps its place, and waiting is outside timeoutMs', async () => {
    const { started, finish, call } = createQueueRig({ slow: { timeoutMs: 60 }, quick: { timeoutMs: 20 } });
    const calls = [call('slow', 0), call('quick', 1)];
    await pass(1000);
    expect([await calls[0], started]).toEqual(['timeout', [0]]);
    finish[0]();
    await tick();
    finish[1]();
    expect(await calls[1]).toBe(1);
  });

  test('a read waits 250 ms at most for earlier writes, unless it joins their queue', async () => {
    const annotations = { readOnlyHint: true };
    const { started, finish, call } = createQueueRig({
      a: {},
      read: { annotations },
      joins: { annotations, queue: true },
    });
    for (const [id, name] of ['a', 'read', 'joins'].entries()) call(name, id);
    await pass(249);
    expect(started).toEqual([0]);
    await pass(1);
    expect(started).toEqual([0, 1]);
    call('read', 3);
    finish[0]();
    await tick();
    expect(started.toSorted()).toEqual([0, 1, 2, 3]);
  });

  test('after 20 s the calls behind a handler fail and name it, and after 60 s the queue is free', async () => {
    const { registry, started, finish, call } = createQueueRig({ stuck: {}, a: {} });
    const callA = (id) => registry.call('a', { id }).catch(String);
    const named = expect.stringMatching(/"a" did not run.*"stuck" has been running for 20 s.*queue: false/);
    call('stuck', 0);
    const behind = callA(1);
    await pass(19_999);
    expect(await Promise.race([behind, 'waiting'])).toBe('waiting');
    await pass(1);
    expect([await behind, await callA(2)]).toEqual([named, named]);
    await pass(39_999);
    expect(await callA(3)).toEqual(named);
    await pass(1);
    callA(4);
    callA(5);
    await tick();
    finish[0]();
    await tick();
    expect(started).toEqual([0, 4]);
  });

  test('the error for a stuck queue suggests a queue of its own for a long job', async () => {
    const { send } = createGuardedRig({ import: {}, sign_out: {} });
    send('import', 0);
    const behind = send('sign_out', 1);
    await pass(20_000);
    expect(await behind).toContain('give a long job its own queue');
  });

  for (const queue of [true, false]) {
    test(`a handler that never settles leaves no trace after 60 s, with queue: ${queue}`, async () => {
      const { started, call } = createQueueRig({ stuck: { queue }, read: READ_ONLY });
      call('stuck', 0);
      await pass(20_000);
      await pass(40_000);
      call('read', 1);
      await tick();
      expect(started).toEqual([0, 1]);
    });
  }

  for (const queue of [true, false]) {
    test(`each of eight prompts gets its whole time, with queue: ${queue}`, async () => {
      const { gate, send } = createGuardedRig({
        asks: { mutation: true, queue, handler: ({ id }) => id },
        write: { handler: () => 'ran' },
      });
      const ids = [0, 1, 2, 3, 4, 5, 6, 7];
      const calls = [...ids.map((id) => send('asks', id)), send('write')];
      for (const id of ids) {
        await pass(24_000);
        const [{ callId, argsPreview }] = gate.getQueue();
        expect([argsPreview.id, gate.count()]).toEqual([id, 8 - id]);
        gate.approve(callId);
      }
      expect(await Promise.all(calls)).toEqual([...ids, 'ran']);
    });
  }

  test('an expiry fails the writes behind it too', async () => {
    const { started, send } = createGuardedRig({ asks: { mutation: true }, write: {} });
    const calls = [send('asks', 0), send('write', 1)];
    await pass(25_000);
    expect([await Promise.all(calls), started]).toEqual([
      [expect.stringMatching(/^expired/), expect.stringMatching(/"write" did not run.*"asks".*expired/)],
      [],
    ]);
  });

  test('a check of the input that never ends fails its call after 20 s, and the next goes on', async () => {
    const schema = z.object({}).refine(() => new Promise(() => {}));
    const { started, send } = createGuardedRig({ checking: { schema }, write: {} });
    const checking = send('checking', 0);
    send('write', 1);
    await pass(20_000);
    expect([await checking, started]).toEqual([expect.stringContaining('more than 20 s'), [1]]);
  });
});

test('a call takes the latest handler and schema at its turn, and fails if its tool has gone', async () => {
  const { handles, finish, call } = createQueueRig({ a: { queue: 'q' }, b: { queue: 'q' }, c: { queue: 'q' } });
  const calls = [call('a', 0), call('b', 'x'), call('b', 2), call('c', 3)];
  await tick();
  handles[1].update(spec('b', { queue: 'q', schema: z.object({ id: z.string() }), handler: () => 'latest' }));
  handles[2]();
  finish[0]();
  expect(await Promise.all(calls)).toEqual([0, 'latest', 'failed', 'failed']);
});

test('an approval covers only the contract that was shown', async () => {
  const { handles, started, send, answer } = createGuardedRig({ a: { mutation: true } });
  const call = send('a', 0);
  await tick();
  handles[0].update(spec('a', { mutation: true, description: 'Does something else.' }));
  await answer('approve');
  expect([await call, started]).toEqual([expect.stringContaining('changed while it waited'), []]);
});

test('a tool that becomes a mutation while its call waits does not run unasked', async () => {
  const { handles, finish, call } = createQueueRig({ a: { queue: true } });
  const calls = [call('a', 0), call('a', 1)];
  await tick();
  handles[0].update(spec('a', { queue: true, mutation: true }));
  finish[0]();
  expect(await Promise.all(calls)).toEqual([0, 'failed']);
});

test("a handler calls another of its queue through that tool's handler", async () => {
  const { registry } = createQueueRig({ inner: { queue: 'q', handler: () => 'inner' } });
  const handler = (args, context) => registry.getTool('inner').handler(args, context);
  registry.registerTool(spec('outer', { queue: 'q', handler }));
  expect(await registry.call('outer')).toBe('inner');
});

test("an asynchronous validation doesn't hold up calls outside its queue", async () => {
  const schema = z.object({}).refine(() => new Promise(() => {}));
  const { started, call } = createQueueRig({ checking: { schema }, free: { queue: false } });
  call('checking', 0);
  call('free', 1);
  await tick();
  expect(started).toEqual([1]);
});
