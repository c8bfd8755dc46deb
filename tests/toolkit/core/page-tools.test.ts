import { pageTools } from '../../../toolkit/core/index.js';
import { createModelContext } from '../../../webmcp-shim.js';
import { expect, test } from '../../support/fixtures.ts';

/** Chromium 150's ways with listing and calling, over the shim. `chromium-150.test.ts` runs the real one. */
function asChromium150(context) {
  return {
    registerTool: (tool, options) => void context.registerTool(tool, options).catch(() => {}),
    addEventListener: context.addEventListener.bind(context),
    removeEventListener: context.removeEventListener.bind(context),
    getTools: async () =>
      (await context.getTools()).map((entry) => ({ ...entry, inputSchema: JSON.stringify(entry.inputSchema) })),
    executeTool: async ({ inputSchema, ...entry }, text, options) =>
      context.executeTool(entry, JSON.parse(text), options),
  };
}

const BROWSERS = {
  150: () => asChromium150(createModelContext()),
  156: () => createModelContext(),
  160: () => createModelContext({ chrome: 160 }),
};

const schema = { type: 'object', properties: { word: { type: 'string' } } };
const tool = (name, more) => ({ name, description: `The tool ${name}.`, execute: (input) => input, ...more });

for (const [version, createContext] of Object.entries(BROWSERS)) {
  test.describe(`pageTools on the API of ${version}`, () => {
    test('lists plain contracts, without the fields that were not given', async () => {
      const context = createContext();
      await context.registerTool(tool('bare'));
      const annotations = { readOnlyHint: true };
      await context.registerTool(
        tool('full', { title: 'Full', inputSchema: schema, outputSchema: schema, annotations }),
      );
      expect(structuredClone(await pageTools(context).list())).toStrictEqual([
        { name: 'bare', description: 'The tool bare.', mutation: true },
        {
          name: 'full',
          title: 'Full',
          description: 'The tool full.',
          inputSchema: schema,
          ...(version === '160' && { outputSchema: schema }),
          annotations: expect.objectContaining(annotations),
          mutation: false,
        },
      ]);
    });

    test('runs a tool once, with its input as it was given, and gives back the value', async () => {
      const context = createContext();
      const inputs = [];
      await context.registerTool(tool('echo', { execute: (input) => inputs.push(input) && (input.word ?? input) }));
      const tools = pageTools(context);
      expect(await tools.call('echo', Object.freeze({ toString: 'a field' }))).toEqual({ toString: 'a field' });
      expect(await tools.call('echo', { word: 'not JSON' })).toBe('not JSON');
      expect(await tools.call('echo')).toEqual({});
      expect(inputs).toHaveLength(3);
    });

    test('text that would change by being parsed stays text', async () => {
      const context = createContext();
      await context.registerTool(tool('echo', { execute: ({ word }) => word }));
      const echo = (word) => pageTools(context).call('echo', { word });
      for (const text of ['1.10', '1e3', '12345678901234567890', ' 7', '-0']) expect(await echo(text)).toBe(text);
      for (const value of [1.1, true, [1], { a: 1 }]) expect(await echo(value)).toEqual(value);
    });

    test('reaches a tool that was registered again after it was listed, and hears of that', async () => {
      const context = createContext();
      const tools = pageTools(context);
      let changes = 0;
      const unsubscribe = tools.subscribe(() => changes++);
      const first = new AbortController();
      await context.registerTool(tool('a', { execute: () => 'old' }), { signal: first.signal });
      await tools.list();
      first.abort();
      await context.registerTool(tool('a', { execute: () => 'new' }));
      expect(await tools.call('a', {})).toBe('new');
      unsubscribe();
      await context.registerTool(tool('b'));
      await tools.list();
      expect(changes).toBe(3);
    });

    test('rejects with a code that says why', async () => {
      const context = createContext();
      const caller = new AbortController();
      await context.registerTool(tool('slow', { execute: () => new Promise(() => caller.abort()) }));
      const tools = pageTools(context);
      await expect(tools.call('gone', {})).rejects.toMatchObject({
        code: 'failed',
        message: expect.stringContaining('no tool "gone"'),
      });
      await expect(tools.call('slow', 'text')).rejects.toThrow('The input must be an object.');
      await expect(tools.call('slow', {}, { signal: caller.signal })).rejects.toMatchObject({ code: 'cancelled' });
    });
  });
}

test("of two tools with one name, this window's is listed and called", async () => {
  const entries = [
    { name: 'a', description: "A frame's.", source: {} },
    { name: 'a', description: 'Ours.', source: globalThis.window },
    { name: 'a', description: "Another frame's.", window: {} },
  ];
  const tools = pageTools({ getTools: async () => entries, executeTool: async (entry) => entry.description });
  expect(await tools.list()).toMatchObject([{ description: 'Ours.' }]);
  expect(await tools.call('a', {})).toBe('Ours.');
});

test('on a server there are no tools, and a context that cannot list says so', async () => {
  pageTools().subscribe(() => {})();
  expect(await pageTools().list()).toEqual([]);
  await expect(pageTools({ registerTool() {} }).list()).rejects.toMatchObject({ code: 'unsupported' });
});
