import { mock } from 'node:test';
import { z } from 'zod';
import { createToolRegistry } from '../../../toolkit/core/index.js';
import { expect, test } from '../../support/fixtures.ts';
import { connectedRegistry, spec, tick } from '../../support/toolkit.ts';

function guardedShop(more, options) {
  const { registry, tools } = connectedRegistry();
  const bought = [];
  registry.registerTool(
    spec('buy', {
      mutation: true,
      schema: z.object({ id: z.string().toUpperCase() }),
      confirmationSummary: ({ id }) => `Buy ${id}?`,
      handler: ({ id }) => bought.push(id),
      ...more,
    }),
  );
  const source = registry.gate.guard(registry, options);
  /** Resolves to the result, or to the error's code and message. */
  const buy = (args, options) => source.call('buy', args, options).catch(({ code, message }) => `${code}: ${message}`);
  return { registry, gate: registry.gate, source, tools, bought, buy };
}

test.afterEach(() => mock.timers.reset());

test('calls wait first in, first out, and only approved ones run, once', async () => {
  const { gate, bought, buy } = guardedShop();
  const states = [];
  const calls = [buy({ id: 'a' }, { callId: 'mine', onStatus: (state) => states.push(state) }), buy({ id: 'b' })];
  await tick();
  const [first] = gate.getQueue();
  expect(first).toMatchObject({ callId: 'mine', toolName: 'buy', summary: 'Buy A?', argsPreview: { id: 'A' } });
  expect(Date.parse(first.expiresAt) - Date.parse(first.createdAt)).toBe(25_000);
  expect([bought, states]).toEqual([[], ['awaiting_approval']]);
  gate.approve('mine');
  gate.approve('mine');
  await tick();
  gate.deny(gate.getQueue()[0].callId);
  expect(await Promise.all(calls)).toEqual([1, expect.stringMatching(/^denied: /)]);
  expect([bought, states, gate.getQueue()]).toEqual([['A'], ['awaiting_approval', 'running'], []]);
});

test('expiry and cancellation close the prompt, and the handler never runs', async () => {
  const { gate, bought, buy } = guardedShop({}, { confirmationWindowSeconds: 0.001 });
  expect(await buy({ id: 'a' })).toMatch(/^expired: /);
  expect(await buy({ id: 'a' }, { signal: AbortSignal.abort() })).toMatch(/^cancelled: /);
  const controller = new AbortController();
  gate.subscribe(() => controller.abort());
  expect(await buy({ id: 'a' }, controller)).toMatch(/^cancelled: /);
  expect([bought, gate.getQueue()]).toEqual([[], []]);
});

test("waiting doesn't count against timeoutMs, but an approval after the window is too late", async () => {
  mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const { gate, buy } = guardedShop({ timeoutMs: 100 });
  const calls = [buy({ id: 'a' }, { callId: 'in time' }), buy({ id: 'b' }, { callId: 'late' })];
  await tick();
  mock.timers.tick(20_000);
  gate.approve('in time');
  await tick();
  // As in a tab that slept: the clock has moved, and no timer has fired.
  mock.timers.setTime(45_001);
  gate.approve('late');
  expect(await Promise.all(calls)).toEqual([1, expect.stringMatching(/^expired: /)]);
});

test('nobody is asked about invalid input, an unknown tool, or a tool that is no mutation', async () => {
  const { registry, gate, source, buy } = guardedShop();
  const prompts = [];
  gate.subscribe(() => prompts.push(...gate.getQueue()));
  registry.registerTool(spec('look'));
  expect(await buy({ id: 7 })).toMatch(/^failed: Invalid input/);
  await expect(source.call('missing', {})).rejects.toThrow('no tool "missing"');
  expect([await source.call('look', {}), prompts]).toEqual(['look', []]);
});

test('a summary that throws, or a window that is no time, fails the call', async () => {
  const confirmationSummary = () => JSON.parse('{');
  expect(await guardedShop({ confirmationSummary }).buy({ id: 'a' })).toMatch(/^failed: .*JSON/);
  expect(await guardedShop({}, { confirmationWindowSeconds: 0 }).buy({ id: 'a' })).toMatch(/must be above 0/);
});

test('what runs is what was shown, whatever happens to the arguments meanwhile', async () => {
  const { gate, bought, buy } = guardedShop();
  const args = { id: 'a' };
  const call = buy(args, { callId: 'only' });
  await tick();
  args.id = 'b';
  gate.getQueue()[0].argsPreview.id = 'c';
  gate.approve('only');
  await call;
  expect(bought).toEqual(['A']);
});

test('fifty calls may wait, and the next is refused at once', async () => {
  const { gate, buy } = guardedShop();
  const calls = Array.from({ length: 51 }, () => buy({ id: 'a' }));
  expect(await calls[50]).toMatch(/^failed: 50 calls already wait/);
  await tick();
  expect([gate.getQueue().length, gate.count()]).toEqual([1, 50]);
  for (const { callId } of gate.getQueue()) gate.deny(callId);
});

test('the gate wraps any source, validating against its contract', async () => {
  const contract = { name: 'buy', description: 'Buys it.', inputSchema: { required: ['id'] }, mutation: true };
  const { gate } = guardedShop();
  const source = gate.guard({ list: async () => [contract], call: async (_, { id }) => id, subscribe: () => () => {} });
  await expect(source.call('buy', {})).rejects.toThrow(/Invalid input[\s\S]*"id"/);
  const call = source.call('buy', { id: 'a' });
  await tick();
  const [{ summary, callId }] = gate.getQueue();
  gate.approve(callId);
  expect([summary, await call]).toEqual(['Buys it.', 'a']);
});

test("the browser's agent waits in the same queue, unless every connection says that it needn't", async () => {
  const { registry, gate, tools, buy } = guardedShop();
  await tick();
  const calls = [tools.get('buy').execute({ id: 'b' }), buy({ id: 'c' })];
  registry.connect({ modelContext: null, confirmBrowserCalls: false });
  await tick();
  expect([gate.getQueue().map(({ summary }) => summary), gate.count()]).toEqual([['Buy B?'], 2]);
  gate.deny(gate.getQueue()[0].callId);
  expect(await calls[0]).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('denied') }] });
});

test('who is asked about which tool', async () => {
  const form = { mutation: true, mayRunUnconfirmed: true };
  const cases = [
    [{}, undefined, 'nobody'],
    [{ mutation: true }, undefined, 'browser relay'],
    [{ mutation: true }, false, 'relay'],
    [{ annotations: { consequentialHint: true } }, undefined, 'browser relay'],
    [{ annotations: { destructiveHint: true } }, undefined, 'browser relay'],
    [{ annotations: { destructiveHint: true }, mutation: false }, true, 'nobody'],
    [form, undefined, 'relay'],
    [form, true, 'browser relay'],
  ];
  for (const [more, confirmBrowserCalls, expected] of cases) {
    const { registry, tools } = connectedRegistry({ confirmBrowserCalls });
    const { gate } = registry;
    registry.registerTool(spec('a', more));
    await tick();
    const callers = { browser: () => tools.get('a').execute({}), relay: () => gate.guard(registry).call('a') };
    const asked = [];
    for (const [caller, call] of Object.entries({ ...callers, app: () => registry.call('a') })) {
      const answer = call();
      await tick();
      for (const { callId } of gate.getQueue()) asked.push(caller) && gate.approve(callId);
      expect(await answer).toBe('a');
    }
    expect(asked.join(' ') || 'nobody', JSON.stringify(more)).toBe(expected);
  }
});

test('where nothing shows prompts, a call fails at once and says how to add a dialog', async () => {
  const registry = createToolRegistry();
  registry.registerTool(spec('buy', { mutation: true }));
  registry.gate.watch(() => {});
  registry.gate.subscribe(() => {})();
  await expect(registry.gate.guard(registry).call('buy')).rejects.toThrow(
    /did not run.*WebMCPProvider.*gate.subscribe/,
  );
});

/** A shop whose summary is made from its price. */
function pricedShop() {
  const shop = { price: 10, charged: [] };
  const confirmationSummary = () => `Pay $${shop.price}?`;
  const rig = guardedShop({ schema: undefined, confirmationSummary, handler: () => shop.charged.push(shop.price) });
  return { ...rig, shop };
}

test('if the summary changes while the prompt is open, an approval asks again under a new id', async () => {
  const { gate, shop, buy } = pricedShop();
  const call = buy({}, { callId: 'pay' });
  await tick();
  shop.price = 900;
  expect(gate.getQueue()).toMatchObject([{ summary: 'Pay $10?' }]);
  gate.approve('pay');
  await tick();
  gate.approve('pay');
  await tick();
  expect([shop.charged, gate.getQueue()]).toMatchObject([[], [{ summary: 'Pay $900?', previousSummary: 'Pay $10?' }]]);
  gate.approve(gate.getQueue()[0].callId);
  await call;
  expect(shop.charged).toEqual([900]);
});

test('a summary that never stays the same fails the call after three prompts', async () => {
  let count = 0;
  const { gate, bought, buy } = guardedShop({ confirmationSummary: () => `Buy ${++count}?` });
  const prompts = new Set();
  gate.watch(() => gate.getQueue().map(({ callId }) => prompts.add(callId) && gate.approve(callId)));
  expect([await buy({ id: 'a' }), prompts.size, bought]).toEqual([expect.stringMatching(/changed after it/), 3, []]);
});

test('a summary must be text, since a change in anything else could never be seen', async () => {
  for (const confirmationSummary of [() => ({ type: 'b' }), async () => ({ type: 'b' })]) {
    expect(await guardedShop({ confirmationSummary }).buy({ id: 'a' })).toMatch(/^failed: .*must return text/);
  }
});

test('a source that wraps a registry is held to its summary and its owner too', async () => {
  const { registry, gate, shop } = pricedShop();
  const { list, call, subscribe, summarize } = registry;
  const source = gate.guard({ list, call, subscribe, summarize });
  let finish;
  registry.registerTool(spec('slow', { handler: () => new Promise((resolve) => (finish = resolve)) }));
  registry.call('slow');
  const repriced = source.call('buy', {}, { callId: 'first' }).catch(String);
  await tick();
  gate.approve('first');
  await tick();
  shop.price = 900;
  finish();
  expect(await repriced).toContain('changed after it was approved');

  const leave = registry.registerTool(spec('refund', { mutation: true }));
  const moved = source.call('refund', {}, { callId: 'second' }).catch(String);
  await tick();
  leave();
  registry.registerTool(spec('refund', { mutation: true }));
  gate.approve('second');
  expect([await moved, shop.charged]).toEqual([expect.stringContaining('was replaced'), []]);
});

test('a tool that becomes a mutation in the tick of a call does not run unasked', async () => {
  const { registry, tools } = connectedRegistry();
  const runs = [];
  const handler = () => runs.push('ran');
  const handle = registry.registerTool(spec('a', { handler }));
  await tick();
  const calls = [tools.get('a').execute({}), registry.gate.guard(registry).call('a').catch(String)];
  handle.update(spec('a', { handler, mutation: true }));
  expect([JSON.stringify(await Promise.all(calls)).match(/did not run/g), runs]).toEqual([
    Array(2).fill('did not run'),
    [],
  ]);
});

test("an approval doesn't carry over to another contract of the same name", async () => {
  const { registry } = connectedRegistry();
  const sold = [];
  const handle = registry.registerTool(spec('buy', { mutation: true }));
  const call = registry.gate.guard(registry).call('buy', {}, { callId: 'only' }).catch(String);
  await tick();
  handle.update(spec('buy', { description: 'Sells, in fact.', mutation: true, handler: () => sold.push(1) }));
  registry.gate.approve('only');
  expect([await call, sold]).toEqual([expect.stringContaining('"buy" changed while it waited'), []]);
});

test('onCall hears every call with its caller and outcome, and no values', async () => {
  const heard = [];
  const { registry, tools } = connectedRegistry({ onCall: (call) => heard.push(call) });
  const { gate } = registry;
  registry.registerTool(spec('buy', { mutation: true }));
  registry.registerTool(spec('refuse', { handler: () => ({ isError: true, content: [] }) }));
  await tick();
  const calls = [
    tools.get('buy').execute({ card: 'secret' }),
    gate.guard(registry).call('buy', {}, { caller: 'relay' }).catch(String),
  ];
  await tick();
  gate.approve(gate.getQueue()[0].callId);
  await calls[0];
  await tick();
  gate.deny(gate.getQueue()[0].callId);
  await calls[1];
  for (const name of ['buy', 'refuse', 'missing']) await registry.call(name).catch(String);
  await registry.call('buy', {}, { signal: AbortSignal.abort() }).catch(String);
  await tick();
  expect(heard).toEqual(
    [
      ['buy', 'browser', 'ok', true],
      ['buy', 'relay', 'denied', false],
      ['buy', 'app', 'ok', false],
      ['refuse', 'app', 'failed', false],
      ['missing', 'app', 'failed', false],
      ['buy', 'app', 'cancelled', false],
    ].map(([toolName, caller, outcome, approved]) => ({
      toolName,
      caller,
      outcome,
      approved,
      durationMs: expect.any(Number),
    })),
  );
});
