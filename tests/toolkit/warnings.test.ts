import { mock } from 'node:test';
import { test as base, connectedRegistry, expect, spec, tick } from '../support/toolkit.ts';

const test = base.extend({
  /** The arguments of each call of `console.warn` and `console.error`. The timers are fake. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async printed({}, use) {
    const printed = [];
    const { NODE_ENV = '' } = process.env;
    mock.timers.enable({ apis: ['setTimeout'] });
    // Node first prints that its fake timers are experimental.
    await tick();
    for (const level of ['warn', 'error']) mock.method(console, level, (...parts) => printed.push(parts));
    await use(printed);
    mock.reset();
    process.env.NODE_ENV = NODE_ENV;
  },
});

async function wait(ms) {
  await tick();
  mock.timers.tick(ms);
}

const addRows = (registry, ids) => ids.map((id) => registry.registerTool(spec('archive_row', { handler: () => id })));

test('rows that share a name still run, with one warning that says what to do', async ({ printed }) => {
  const { registry } = connectedRegistry();
  addRows(registry, [1, 2]);
  await wait(1000);
  addRows(registry, [3]);
  await wait(1000);
  expect(await registry.call('archive_row')).toBe(3);
  expect(printed).toEqual([[expect.stringMatching(/"archive_row".*one tool that takes an id/)]]);
});

test('owners that overlap only briefly get no warning', async ({ printed }) => {
  const [leave] = addRows(connectedRegistry().registry, [1, 2]);
  await wait(300);
  leave();
  await wait(1000);
  expect(printed).toEqual([]);
});

test("a mutation warns once that the browser's agent isn't asked, unless the app has chosen", async ({ printed }) => {
  for (const options of [{ confirmBrowserCalls: true }, { confirmBrowserCalls: false }, { modelContext: null }, {}]) {
    expect(printed).toEqual([]);
    const { registry } = connectedRegistry(options);
    for (const name of ['buy', 'sell']) registry.registerTool(spec(name, { mutation: true }));
    await tick();
  }
  expect(printed).toEqual([[expect.stringMatching(/"buy".*confirmBrowserCalls/)]]);
});

test('a throw shows in the console with its stack, unless there is an onError', async ({ printed }) => {
  const error = new Error('no stock');
  for (const options of [{}, { onError: undefined }]) {
    const { registry } = connectedRegistry(options);
    registry.registerTool(spec('buy', { handler: () => Promise.reject(error) }));
    await expect(registry.call('buy')).rejects.toThrow('no stock');
  }
  expect(printed).toEqual([[expect.stringContaining('"buy"'), error]]);
});

test('production prints none of these', async ({ printed }) => {
  process.env.NODE_ENV = 'production';
  const { registry } = connectedRegistry({ onError: undefined });
  addRows(registry, [1, 2]);
  registry.registerTool(spec('buy', { mutation: true, handler: () => Promise.reject(new Error('no stock')) }));
  await expect(registry.call('buy')).rejects.toThrow('no stock');
  await wait(1000);
  expect(printed).toEqual([]);
});
