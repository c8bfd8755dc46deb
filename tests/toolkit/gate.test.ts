import { mock } from 'node:test';
import { z } from 'zod';
import { expect, test } from '../support/fixtures.ts';
import { connectedRegistry, spec, tick } from '../support/toolkit.ts';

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
  const [first, second] = gate.getQueue();
  expect(first).toMatchObject({ callId: 'mine', toolName: 'buy', summary: 'Buy A?', argsPreview: { id: 'a' } });
  expect(Date.parse(first.expiresAt) - Date.parse(first.createdAt)).toBe(25_000);
  expect([bought, states]).toEqual([[], ['awaiting_approval']]);
  gate.approve('mine');
  gate.approve('mine');
  gate.deny(second.callId);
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
  // As in a tab that slept: the clock has moved, and no timer has fired.
  mock.timers.setTime(30_000);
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
  expect(gate.getQueue()).toHaveLength(50);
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

test("the browser's agent passes freely, until any connection asks for the gate", async () => {
  const { registry, gate, tools, buy } = guardedShop();
  await tick();
  expect(await tools.get('buy').execute({ id: 'a' })).toBe(1);
  registry.connect({ modelContext: null, confirmBrowserCalls: true });
  const calls = [tools.get('buy').execute({ id: 'b' }), buy({ id: 'c' })];
  await tick();
  expect(gate.getQueue().map(({ summary }) => summary)).toEqual(['Buy B?', 'Buy C?']);
  for (const { callId } of gate.getQueue()) gate.deny(callId);
  expect(await calls[0]).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('denied') }] });
});

test("an approval doesn't carry over to another contract of the same name", async () => {
  const { registry, gate, buy } = guardedShop();
  const call = buy({ id: 'a' });
  await tick();
  const sold = [];
  registry.registerTool(spec('buy', { description: 'Sells, in fact.', mutation: true, handler: () => sold.push(1) }));
  gate.approve(gate.getQueue()[0].callId);
  expect([await call, sold]).toEqual([expect.stringMatching(/^failed: "buy" changed while it waited/), []]);
});
