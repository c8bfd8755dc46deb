import { z } from 'zod';
import { logOf, openShop, sessionOf } from '../support/connect.ts';
import { compatUnless } from '../support/fixtures.ts';
import { CLIENTS, errorCode, expect, namesOf, test } from '../support/relay.ts';

const read = async (client) => JSON.parse((await client.call('webmcp_call_tool', { name: 'cart.read' })).text);

async function answerEveryWay({ page, relay, client }) {
  const prompt = page.locator('[role=alertdialog]');
  await expect(page.locator('.webmcp-status')).toHaveText('Agent connected');
  expect(namesOf(await client.list())).toEqual(['big', 'buy', expect.stringMatching(/^cart_read_/), 'wait']);
  expect(await read(client)).toEqual({ log: [] });

  const approved = client.call('buy', { item: 'tea' });
  await expect(prompt).toContainText('Buy tea');
  expect(await logOf(page)).toEqual([]);
  await prompt.getByRole('button', { name: 'Approve' }).click();
  expect((await approved).text).toBe('order 1');

  const denied = client.call('buy', { item: 'jam' });
  await prompt.getByRole('button', { name: 'Deny' }).click();
  expect([errorCode(await denied), (await denied).text]).toEqual(['denied', expect.stringContaining('denied')]);

  const waiting = new AbortController();
  const cancelled = client.call('buy', { item: 'oil' }, waiting.signal).catch(() => 'cancelled');
  await expect(prompt).toContainText('Buy oil');
  waiting.abort();
  await expect(prompt).toBeHidden();
  expect(await cancelled).toBe('cancelled');

  const running = new AbortController();
  client.call('wait', {}, running.signal).catch(() => {});
  await expect.poll(() => logOf(page)).toContain('started');
  running.abort();
  await expect.poll(() => logOf(page)).toContain('aborted');

  await page.evaluate((relayBaseUrl) => render({ relayBaseUrl, confirmationWindowSeconds: 0.05 }), relay.url);
  const expired = await client.call('buy', { item: 'rice' });
  expect([errorCode(expired), expired.text]).toEqual(['expired', expect.stringContaining('expired')]);
  await expect(prompt).toBeHidden();

  expect(await logOf(page)).toEqual(['tea', 'started', 'aborted']);
  await expect
    .poll(async () => (await sessionOf(page)).activity.map(({ status }) => status))
    .toEqual(['ok', 'ok', 'denied', 'error', 'error', 'error']);
}

async function reloadAndRestart({ context, page, relay, client, token }) {
  const prompt = page.locator('[role=alertdialog]');

  const beforeReload = client.call('buy', { item: 'tea' });
  await expect(prompt).toBeVisible();
  expect(await openShop(page, relay)).toBe(token);
  expect((await beforeReload).text).toContain('The tab closed or reloaded.');
  await expect(async () => expect(await read(client)).toEqual({ log: [] })).toPass();

  const second = await context.newPage();
  expect(await openShop(second, relay)).toBe(token);
  await page.evaluate(`tabName = 'first'`);
  await second.evaluate(`tabName = 'second'`);
  await expect(page.locator('.webmcp-status')).toHaveText('A newer tab takes the calls');

  const beforeRestart = client.call('buy', { item: 'jam' });
  await expect(second.locator('[role=alertdialog]')).toBeVisible();
  await relay.stop();
  await relay.resume();
  expect((await beforeRestart).text).toContain('The relay stopped.');
  await expect(second.locator('[role=alertdialog]')).toBeHidden();
  await expect(async () => expect(await read(client)).toEqual({ log: [], tab: 'second' })).toPass();
  await expect(page.locator('.webmcp-status')).toHaveText('A newer tab takes the calls');

  await second.close();
  await expect(async () => expect(await read(client)).toEqual({ log: [], tab: 'first' })).toPass();
}

for (const clientKind of CLIENTS) {
  const tag = compatUnless(clientKind === CLIENTS[0]);
  test(`the ${clientKind.sdk} client over ${clientKind.transport}, and a real page`, { tag }, async ({
    context,
    page,
    relay,
    connect,
  }) => {
    const token = await openShop(page, relay);
    const client = await connect(token, clientKind);
    await test.step('list, read, approve, deny, cancel and expire', () => answerEveryWay({ page, relay, client }));
    await page.evaluate((relayBaseUrl) => render({ relayBaseUrl }), relay.url);
    await test.step('reload, restart and two tabs', () => reloadAndRestart({ context, page, relay, client, token }));
  });
}

test('a 1.x client that cancels as it calls leaves no prompt in a real page', async ({ page, relay, connect }) => {
  const client = await connect(await openShop(page, relay));
  for (let round = 0; round < 40; round++) {
    const controller = new AbortController();
    const call = client.call('buy', { item: 'tea' }, controller.signal);
    controller.abort();
    await expect(call).rejects.toThrow();
    await client.list();
  }
  await read(client);
  await expect.poll(async () => (await sessionOf(page)).pendingQueueLength).toBe(0);
  expect(await read(client)).toEqual({ log: [] });
});

test("awkward schemas and results get from a real page's toolkit to every client", async ({ page, relay, connect }) => {
  const token = await openShop(page, relay);
  const holding = (value) => ({ type: 'object', properties: { value }, required: ['value'] });
  const pair = { value: ['a', 1] };
  const cases = {
    dangling: [holding({ $ref: '#/$defs/gone' }), pair],
    pattern: [holding({ items: { pattern: '[\\w-.]' } }), pair],
    required: [{ type: 'object', required: true }, pair],
    tuple: [z.toJSONSchema(z.object({ value: z.tuple([z.string(), z.number()]) })), pair],
    structured: [holding({}), { structuredContent: pair }],
    content: [holding({}), { content: [{ type: 'text', text: JSON.stringify(pair) }] }],
  };
  await page.evaluate(
    ([cases, relayBaseUrl]) => {
      const source = createToolRegistry();
      for (const [name, [outputSchema, result]] of Object.entries(cases)) {
        source.registerTool({ name, description: name, outputSchema, handler: () => result });
      }
      render({ relayBaseUrl, source });
    },
    [cases, relay.url],
  );
  for (const client of await Promise.all(CLIENTS.map((kind) => connect(token, kind)))) {
    await expect.poll(async () => namesOf(await client.list())).toEqual(Object.keys(cases).sort());
    for (const name of Object.keys(cases)) {
      expect(await client.call(name), name).toMatchObject({ isError: false, structuredContent: pair });
    }
  }
});
