// What a prompt shows is what the handler gets.
import { mock } from 'node:test';
import { z } from 'zod';
import { connectedRegistry, expect, spec, test, tick } from '../../support/toolkit.ts';

/** Calls a mutation as an agent does, and approves every prompt. `onPrompt` runs before each approval. */
async function callAndApprove(more, input = {}, onPrompt = () => {}) {
  const { registry } = connectedRegistry();
  const { gate } = registry;
  const [prompts, runs] = [[], []];
  const toSpec = (changes) => spec('act', { mutation: true, handler: (args) => runs.push(args), ...more, ...changes });
  const handle = registry.registerTool(toSpec());
  gate.watch(() => {
    const [prompt] = gate.getQueue();
    if (!prompt || prompts.includes(prompt)) return;
    prompts.push(prompt);
    onPrompt((changes) => handle.update(toSpec(changes)));
    gate.approve(prompt.callId);
  });
  const answer = await gate.guard(registry).call('act', input).catch(String);
  return {
    answer,
    runs,
    shown: prompts.map(({ argsPreview }) => argsPreview),
    said: prompts.map(({ summary }) => summary),
  };
}

test.afterEach(() => mock.timers.reset());

test('a default is shown, and a field that the schema strips is not', async () => {
  const schema = z.object({ permanent: z.boolean().default(true) });
  const { shown, runs } = await callAndApprove({ schema }, { dryRun: true });
  expect([shown, runs]).toEqual([[{ permanent: true }], [{ permanent: true }]]);
});

test('a generated default is made once, so one prompt names the one that runs', async () => {
  let count = 0;
  const schema = z.object({ id: z.number().default(() => ++count) });
  const { said, runs } = await callAndApprove({ schema, confirmationSummary: ({ id }) => `Create ${id}?` });
  expect([said, runs.length]).toEqual([[`Create ${runs[0].id}?`], 1]);
});

test('what a transform gives is shown, even where JSON would lose it', async () => {
  const turn = (transform) => z.string().transform(transform);
  const schema = z.object({
    on: turn((text) => new Date(text)),
    cents: turn(BigInt),
    ids: turn((text) => new Set(text)),
    limit: turn(Number),
  });
  const { shown } = await callAndApprove({ schema }, { on: '2027-01-02', cents: '12', ids: 'ab', limit: 'Infinity' });
  expect(shown).toEqual([{ on: '2027-01-02T00:00:00.000Z', cents: '12', ids: ['a', 'b'], limit: 'Infinity' }]);
  const whole = z.object({ id: z.string() }).transform(({ id }) => id);
  expect((await callAndApprove({ schema: whole }, { id: 'a' })).shown).toEqual([{ value: 'a' }]);
});

test('a value that keeps its contents to itself is shown by its class, with what it was made from', async () => {
  const schema = z.object({
    files: z.array(z.string().transform((text) => new Blob([text]))),
    headers: z.record(z.string(), z.string()).transform((entries) => new Headers(entries)),
    body: z.any().default(() => new Blob()),
  });
  const { shown } = await callAndApprove({ schema }, { files: ['a'], headers: { authorization: 'Bearer 1' } });
  expect(shown).toEqual([
    { files: [{ Blob: 'a' }], headers: { Headers: { authorization: '••••••' } }, body: { Blob: null } },
  ]);
});

test('secrets are masked in the prompt, and reach the handler whole', async () => {
  const input = { to: 'ada', password: 'hunter2', card: { cardNumber: '4111', cvv: 123 }, api_key: 'sk-1' };
  const { shown, runs } = await callAndApprove({}, input);
  expect(JSON.stringify(shown)).not.toMatch(/hunter2|4111|123|sk-1/);
  expect([shown[0].to, runs]).toEqual(['ada', [input]]);
});

test('a masked value that changes is asked about again, and hidden state that changes fails the call', async () => {
  let pin = '1';
  const change = () => (pin = '2');
  expect((await callAndApprove({ preview: () => ({ pin }) }, {}, change)).shown).toHaveLength(2);
  pin = '1';
  expect(await callAndApprove({ hiddenState: () => pin }, {}, change)).toMatchObject({
    answer: expect.stringContaining('changed after it was approved'),
    runs: [],
  });
});

test('mutation as a function gets the parsed arguments, and only false skips the prompt', async () => {
  const schema = z.object({ sum: z.coerce.number() });
  const countPrompts = async (mutation, sum) => (await callAndApprove({ schema, mutation }, { sum })).said.length;
  const aboveFifty = ({ sum }) => sum !== 50;
  expect([await countPrompts(aboveFifty, '50'), await countPrompts(aboveFifty, '51')]).toEqual([0, 1]);
  for (const value of [undefined, null, 0, '', Promise.resolve(false)])
    expect(await countPrompts(() => value, 1)).toBe(1);
  const mutation = () => JSON.parse('{');
  expect(await callAndApprove({ mutation })).toMatchObject({ answer: expect.stringContaining('JSON'), runs: [] });
});

test("calls that turn out to need no prompt aren't held to the limit of fifty", async () => {
  const { registry } = connectedRegistry();
  registry.registerTool(spec('refund', { mutation: () => false }));
  const calls = Array.from({ length: 60 }, () => registry.gate.guard(registry).call('refund'));
  expect(await Promise.all(calls)).toEqual(Array(60).fill('refund'));
});

test('an inline mutation function is listed as a mutation, and changes no contract', async () => {
  const { registry } = connectedRegistry();
  const handle = registry.registerTool(spec('pay', { mutation: () => false }));
  const listed = registry.list();
  handle.update(spec('pay', { mutation: () => false }));
  expect(registry.list()).toBe(listed);
  expect(listed[0].mutation).toBe(true);
});

test('a summary may be looked up, and is looked up again just before the handler', async () => {
  let title = 'Junk';
  const confirmationSummary = async () => `Delete ${await tick().then(() => title)}?`;
  const { said, runs } = await callAndApprove({ confirmationSummary }, {}, () => (title = 'Keep'));
  expect([said, runs.length]).toEqual([['Delete Junk?', 'Delete Keep?'], 1]);
});

test('a render during the last lookup never makes the call act on something that was not shown', async () => {
  const deleted = [];
  let renderWith;
  const specFor = (record) => ({
    async confirmationSummary() {
      renderWith?.(specFor('Keep'));
      return `Delete ${record}?`;
    },
    handler: () => deleted.push(record),
  });
  const { said } = await callAndApprove(specFor('Junk'), {}, (render) => (renderWith = render));
  expect([said, deleted]).toEqual([['Delete Junk?', 'Delete Keep?'], ['Keep']]);
});

test('a lookup that fails, or takes over 10 s, fails the call', async () => {
  const failed = await callAndApprove({ confirmationSummary: () => Promise.reject(new Error('No such record.')) });
  expect(failed).toMatchObject({ answer: expect.stringContaining('No such record.'), said: [], runs: [] });

  mock.timers.enable({ apis: ['setTimeout'] });
  const slow = callAndApprove({ confirmationSummary: () => new Promise(() => {}) });
  await tick();
  mock.timers.tick(9999);
  expect(await Promise.race([slow, tick().then(() => 'waiting')])).toBe('waiting');
  mock.timers.tick(1);
  expect(await slow).toMatchObject({ answer: expect.stringContaining('more than 10 s'), said: [], runs: [] });
});

test("other code's tools get masked prompts too, each with its whole time", async () => {
  mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const { gate } = connectedRegistry().registry;
  const list = () => [{ name: 'sign_in', description: 'Signs in.', mutation: true }];
  const source = gate.guard({ list, call: async (_, { password }) => password, subscribe: () => () => {} });
  const calls = ['first', 'second'].map((password) => source.call('sign_in', { password }));
  for (const _ of calls) {
    await tick();
    const [{ callId, argsPreview, expiresAt }] = gate.getQueue();
    expect([/first|second/.test(argsPreview.password), Date.parse(expiresAt) - Date.now()]).toEqual([false, 25_000]);
    mock.timers.tick(24_000);
    gate.approve(callId);
  }
  expect(await Promise.all(calls)).toEqual(['first', 'second']);
});
