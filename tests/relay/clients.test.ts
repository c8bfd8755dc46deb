import { EventEmitter, once } from 'node:events';
import { CLIENTS, errorCode, expect, FIXED_TOOLS, namesOf, openFakeTab, tagOf, test, tool } from '../support/relay.ts';

for (const clientKind of CLIENTS) {
  test.describe(`the ${clientKind.sdk} client over ${clientKind.transport}`, { tag: tagOf(clientKind) }, () => {
    test.use({ clientKind });

    test('finds and calls tools that arrive after its only listing', async ({ pairing, connect }) => {
      const client = await connect(pairing);
      expect((await client.list()).map(({ name }) => name)).toEqual(FIXED_TOOLS);
      expect((await client.call('webmcp_list_tools')).text).toContain('No page is connected');

      await openFakeTab(pairing, [tool('echo')], { answer: ({ args }) => args });
      await expect.poll(async () => (await client.call('webmcp_list_tools')).text).toContain('"name":"echo"');
      expect((await client.call('webmcp_call_tool', { name: 'echo', arguments: { n: 1 } })).text).toBe('{"n":1}');
      expect((await client.call('webmcp_call_tool', { name: 'nope' })).text).toContain('no tool named "nope"');
      expect((await client.call('webmcp_call_tool', {})).text).toContain('Invalid input. name');
      await expect(client.call('nope')).rejects.toMatchObject({ code: -32602 });
    });

    test('hears of a list only when it has really changed', async ({ pairing, connect }) => {
      const schema = { type: 'object', properties: { x: { type: 'string' } } };
      const tab = await openFakeTab(pairing, [tool('a', { input_schema: schema }), tool('b')], { answer: () => 'ok' });
      const lists = [];
      const client = await connect(pairing, { onToolsChanged: (tools) => lists.push(namesOf(tools)) });

      const reordered = { properties: schema.properties, type: 'object' };
      tab.send({ type: 'tools/changed', tools: [tool('b'), tool('a', { input_schema: reordered })] });
      await client.call('a');
      tab.send({ type: 'tools/changed', tools: [tool('c')] });
      await expect.poll(() => lists).toEqual([['c']]);
      tab.socket.close();
      await expect.poll(() => lists).toEqual([['c'], []]);
    });

    test('cancels a call in the tab, and is counted as attached until it leaves', async ({ pairing, connect }) => {
      const tab = await openFakeTab(pairing, [tool('slow')]);
      const client = await connect(pairing, { onToolsChanged() {} });
      const errors = [];
      client.client.onerror = (error) => errors.push(error);
      expect((await tab.next('harness_status')).attached).toBe(true);

      const controller = new AbortController();
      const call = client.call('slow', {}, controller.signal);
      const { call_id } = await tab.next('invoke');
      controller.abort();
      await expect(call).rejects.toThrow();
      expect(await tab.next('cancel')).toEqual({ type: 'cancel', call_id });
      await client.list();
      expect(errors).toEqual([]);

      await client.close();
      await expect.poll(() => tab.heard('harness_status').at(-1).attached).toBe(false);
    });

    test('leaves no call open that it cancels in the same tick', async ({ pairing, connect }) => {
      const tab = await openFakeTab(pairing, [tool('slow')]);
      const client = await connect(pairing);
      for (let round = 0; round < 40; round++) {
        const controller = new AbortController();
        const call = client.call('slow', {}, controller.signal);
        controller.abort();
        await expect(call).rejects.toThrow();
        await client.list();
      }
      await client.list();
      await expect.poll(() => tab.heard('invoke').length - tab.heard('cancel').length).toBe(0);
    });

    test('takes its calls with it when it goes', async ({ pairing, connect }) => {
      const tab = await openFakeTab(pairing, [tool('slow')]);
      const client = await connect(pairing);
      client.call('slow').catch(() => {});
      const { call_id } = await tab.next('invoke');
      await client.close();
      expect((await tab.next('cancel')).call_id).toBe(call_id);
    });

    test('carries on after the relay restarts', async ({ relay, pairing, connect }) => {
      const tab = await openFakeTab(pairing, [tool('slow')]);
      const client = await connect(pairing);
      const call = client.call('slow');
      await tab.next('invoke');
      await relay.stop();
      expect((await call).text).toContain('The relay stopped. The call may or may not have run');

      await relay.resume();
      const again = await openFakeTab(pairing, [tool('quick')], { answer: () => 'back' });
      await expect.poll(async () => namesOf(await client.list())).toEqual(['quick']);
      expect((await client.call('quick')).text).toBe('back');
      expect(again.heard('invoke')).toHaveLength(1);
    });

    test('gets each kind of result in a form that it accepts', async ({ pairing, connect }) => {
      const output_schema = { type: 'object', properties: { total: { type: 'number' } } };
      const tab = await openFakeTab(pairing, [tool('plain'), tool('typed', { output_schema })]);
      const client = await connect(pairing);
      await client.list();
      async function answer(name, outcome) {
        const call = client.call(name);
        tab.send({ type: 'result', call_id: (await tab.next('invoke')).call_id, ...outcome });
        return call;
      }
      const image = { content: [{ type: 'image', data: 'AAAA', mimeType: 'image/png' }] };
      const failure = { isError: true, content: [{ type: 'text', text: 'Sold out.' }] };

      expect((await answer('plain', { result: 'hi' })).text).toBe('hi');
      expect((await answer('plain', { result: null })).text).toBe('null');
      expect((await answer('plain', {})).text).toContain('returned nothing');
      expect((await answer('plain', { result: { content: ['a', 'b'] } })).text).toBe('{"content":["a","b"]}');
      expect((await answer('plain', { result: { content: [], page: 2 } })).text).toBe('{"content":[],"page":2}');
      expect(await answer('plain', { result: image })).toMatchObject(image);
      expect(await answer('typed', { result: failure })).toMatchObject(failure);
      expect((await answer('typed', { result: { total: 3 } })).structuredContent).toEqual({ total: 3 });
      expect(errorCode(await answer('plain', { error: 'No.', error_code: 'denied' }))).toBe('denied');
    });
  });
}

test('a call that its cancellation has overtaken never reaches the tab', async ({ pairing, connect }) => {
  const tab = await openFakeTab(pairing, [tool('pay')], { answer: () => 'paid' });
  const steps = new EventEmitter();
  async function holdFirstCall(url, init) {
    const { method, params } = JSON.parse(init.body ?? '{}');
    if (params?.arguments?.held) await once(steps, 'cancelled');
    const response = await fetch(url, init);
    if (method === 'notifications/cancelled') steps.emit('cancelled');
    if (params?.arguments?.held) steps.emit('ended');
    return response;
  }
  const client = await connect(pairing, { fetch: holdFirstCall });
  const controller = new AbortController();
  client.call('pay', { held: true }, controller.signal).catch(() => {});
  controller.abort();
  await once(steps, 'ended');
  expect((await client.call('pay')).text).toBe('paid');
  expect(tab.heard('invoke').map(({ args }) => args)).toEqual([{}]);
});

test('a 1.x client hears of changes again after a restart', async ({ relay, pairing, connect }) => {
  const lists = [];
  await connect(pairing, { onToolsChanged: (tools) => lists.push(namesOf(tools)) });
  await openFakeTab(pairing, [tool('before')]);
  await expect.poll(() => lists).toEqual([['before']]);
  await relay.stop();
  await relay.resume();
  await openFakeTab(pairing, [tool('after')]);
  await expect.poll(() => lists.at(-1)).toEqual(['after']);
});

test('a stdio client can start before the relay', async ({ relay, pairing, connect }) => {
  await relay.stop();
  const lists = [];
  const client = await connect(pairing, { transport: 'stdio', onToolsChanged: (tools) => lists.push(namesOf(tools)) });
  expect((await client.call('webmcp_list_tools')).text).toContain(`No relay answers on port ${relay.port}`);
  await relay.resume();
  await openFakeTab(pairing, [tool('late')]);
  await expect.poll(() => lists).toEqual([['late']]);
});
