import assert from 'node:assert/strict';
import fc from 'fast-check';
import { catalogOf } from '../../relay/mcp-tools.ts';
import { expect, FIXED_TOOLS, namesOf, openFakeTab, test, tool } from '../support/relay.ts';

const STRICT = /^[a-zA-Z0-9_-]{1,64}$/;
const listedNames = (names) => namesOf(catalogOf(names.map((name) => tool(name))).listed);

test('cart.add and cart_add are both callable from a strict client', async ({ pairing, connect }) => {
  const names = ['cart.add', 'cart_add', 'webmcp_call_tool', 'x'.repeat(128)];
  await openFakeTab(
    pairing,
    names.map((name) => tool(name)),
    { answer: ({ tool_name }) => tool_name },
  );
  const client = await connect(pairing);
  const listed = namesOf(await client.list());
  for (const name of listed) expect(name).toMatch(STRICT);
  expect(await Promise.all(listed.map(async (name) => (await client.call(name)).text))).toEqual(names);
  expect((await client.call('webmcp_call_tool', { name: 'cart.add' })).text).toBe('cart.add');
});

test('an alias stays put when a tool with a similar name arrives, and gives way to one with the same', () => {
  const [alias] = listedNames(['cart.add']);
  expect(listedNames(['cart.add', 'cart_add'])).toEqual([alias, 'cart_add']);
  const [moved, kept] = listedNames(['cart.add', alias]);
  expect([moved === alias, kept]).toEqual([false, alias]);
});

test('any names become strict and distinct, and lead back to their tools', () => {
  const name = fc.oneof(
    fc.stringMatching(/^[a._]{1,3}$/),
    fc.stringMatching(/^a{63}[a._]{0,3}$/),
    fc.string({ minLength: 1, unit: 'grapheme' }),
    fc.constantFrom(...FIXED_TOOLS, '__proto__'),
  );
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const { listed, byName } = catalogOf(names.map((name) => tool(name)));
    assert.equal(new Set(listed.map(({ name }) => name).filter((name) => STRICT.test(name))).size, names.length + 2);
    const ledBackTo = namesOf(listed).map((name) => byName.get(name).name);
    assert.deepEqual(ledBackTo, names);
  });
  fc.assert(property, { seed: 5 });
});

test("a schema that clients would refuse doesn't spoil the list, and its tool is still callable", async ({
  pairing,
  connect,
}) => {
  const odd = [
    tool('loose', { input_schema: { type: 'object', properties: { anything: true } } }),
    tool('text', { input_schema: { type: 'string' } }),
  ];
  await openFakeTab(pairing, [tool('fine', { annotations: { readOnlyHint: true } }), ...odd], { answer: () => 'ran' });
  const client = await connect(pairing);
  const listed = await client.list();
  expect(namesOf(listed)).toEqual(['fine']);
  expect(listed[0]).toMatchObject({ inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } });
  expect(JSON.parse((await client.call('webmcp_list_tools')).text).tools).toHaveLength(3);
  expect((await client.call('webmcp_call_tool', { name: 'loose' })).text).toBe('ran');
});
