import { mock } from 'node:test';
import { test as base, connectedRegistry, expect, spec, tick } from '../../support/toolkit.ts';

const test = base.extend({
  /** The arguments of each call of `console.warn` and `console.error`. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async printed({}, use) {
    const printed = [];
    const { NODE_ENV = '' } = process.env;
    for (const level of ['warn', 'error']) mock.method(console, level, (...parts) => printed.push(parts));
    await use(printed);
    mock.reset();
    process.env.NODE_ENV = NODE_ENV;
  },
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

test('production prints no throw', async ({ printed }) => {
  process.env.NODE_ENV = 'production';
  const { registry } = connectedRegistry({ onError: undefined });
  registry.registerTool(spec('buy', { handler: () => Promise.reject(new Error('no stock')) }));
  await expect(registry.call('buy')).rejects.toThrow('no stock');
  await tick();
  expect(printed).toEqual([]);
});
