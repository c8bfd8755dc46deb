import { buildSync } from 'esbuild';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { useWebMCPTool } from '../../use-webmcp-tool.js';
import {
  expect,
  onEachRuntime,
  openBlankPage,
  removeNative,
  skipWithoutNative,
  test,
  thrownErrorName,
} from '../support/fixtures.ts';
import { watchConsole } from '../support/lab.ts';

/** Gives the page `render(tool, contextValue)`, `list()`, `call()` and `counts()` around one component that uses the hook. */
async function setUp(page, runtime) {
  await openBlankPage(page);
  if (runtime === 'native') await skipWithoutNative(page);
  await page.evaluate(async (runtime) => {
    const { createElement: h, startTransition, use } = await import('react');
    const { flushSync } = await import('react-dom');
    const { createRoot } = await import('react-dom/client');
    const { useWebMCPTool, WebMCPContext } = await import('/use-webmcp-tool.js');
    const { createModelContext } = await import('/webmcp-shim.js');
    const { pageTools } = await import('/toolkit/core/page-tools.js');
    const { attachMeter } = await import('/devtools/meter/meter.js');
    if (runtime === 'shim') Object.defineProperty(document, 'modelContext', { value: createModelContext() });
    const { modelContext } = document;
    const meter = attachMeter(modelContext);
    const root = createRoot(document.createElement('div'));

    function Owner({ tool, onRender }) {
      useWebMCPTool({ name: 'tool', description: 'A tool.', execute() {}, ...tool });
      if (onRender) {
        onRender();
        use(new Promise(() => {}));
      }
    }
    const tree = (props, value) =>
      value === undefined ? h(Owner, props) : h(WebMCPContext, { value }, h(Owner, props));
    Object.assign(window, {
      render: (tool, value) => flushSync(() => root.render(tree({ tool }, value))),
      renderWithoutCommit: (tool) =>
        new Promise((onRender) => startTransition(() => root.render(tree({ tool, onRender })))),
      unmount: () => root.unmount(),
      list: pageTools(modelContext).list,
      call: async (input = {}) => modelContext.executeTool((await modelContext.getTools())[0], input),
      counts: () => meter.settled().then(() => meter.log.counts),
    });
  }, runtime);
}

onEachRuntime((runtime) => {
  test.describe(`${runtime}: the Contract hook`, () => {
    test.beforeEach(({ page }) => setUp(page, runtime));

    test('answers from the last committed render, with the input and the signal', async ({ page }) => {
      const answer = await page.evaluate(async () => {
        render({ execute: () => 'first' });
        render({ execute: ({ n }, { signal }) => `committed ${n} ${signal.aborted}` });
        await renderWithoutCommit({ execute: () => 'never committed' });
        return call({ n: 1 });
      });
      expect(answer).toBe('committed 1 false');
      expect(await page.evaluate(() => counts())).toMatchObject({ registrations: 1, aborts: 0 });
    });

    test('registers again for each changed part of the contract, and for nothing else', async ({ page }) => {
      const registrations = await page.evaluate(async () => {
        const tool = {};
        const seen = [];
        for (const change of [
          { inputSchema: { type: 'object', properties: { a: {}, b: {} } } },
          { inputSchema: { properties: { b: {}, a: {} }, type: 'object' } },
          { execute() {} },
          { inputSchema: {} },
          { title: 'Title' },
          { description: 'Another.' },
          { annotations: { readOnlyHint: true } },
          { annotations: { readOnlyHint: true, consequentialHint: true } },
          { name: 'renamed' },
        ]) {
          render(Object.assign({}, Object.assign(tool, change)));
          seen.push((await counts()).registrations);
        }
        return seen;
      });
      expect(registrations).toEqual([1, 1, 1, 2, 3, 4, 5, 6, 7]);
      expect(await page.evaluate(() => list())).toMatchObject([
        { name: 'renamed', title: 'Title', annotations: { readOnlyHint: true, consequentialHint: true } },
      ]);
    });

    test("depends on the context's fields, and is off under null", async ({ page }) => {
      const seen = await page.evaluate(async () => {
        const { modelContext } = document;
        const seen = [];
        for (const value of [
          null,
          { modelContext: null },
          { modelContext },
          { modelContext },
          { modelContext: null },
        ]) {
          render({}, value);
          const { registrations, aborts } = await counts();
          seen.push(`${registrations}/${aborts}`);
        }
        return seen;
      });
      expect(seen).toEqual(['0/0', '0/0', '1/0', '1/0', '1/1']);
    });

    test('is silent about its own early abort, and reports a refusal with the name', async ({ page }) => {
      const complaints = watchConsole(page);
      await page.evaluate(async () => {
        render({ name: 'early' });
        render({ name: 'add flight' });
        await counts();
      });
      await expect
        .poll(() => complaints)
        .toEqual([expect.stringMatching(/"add flight".*1 to 128 ASCII.*InvalidStateError/)]);
      expect(await page.evaluate(() => counts())).toMatchObject({ rejections: 0 });
    });

    test('works with a runtime that returns nothing, and reports one that throws at once', async ({ page }) => {
      const complaints = watchConsole(page);
      const withdrawn = await page.evaluate(() => {
        let signal;
        const registerTool = (_tool, options) => {
          signal = options.signal;
        };
        render({}, { modelContext: { registerTool } });
        render({}, { modelContext: { registerTool: () => JSON.parse('') } });
        return signal.aborted;
      });
      expect(withdrawn).toBe(true);
      await expect.poll(() => complaints).toEqual([expect.stringMatching(/"tool".*SyntaxError/)]);
    });

    test('passes a throw through, and withdraws the tool on unmount', async ({ page, browser }) => {
      const outcome = await page.evaluate(async () => {
        render({ execute: () => JSON.parse('') });
        const error = await call().catch(({ name }) => name);
        unmount();
        return [error, await document.modelContext.getTools()];
      });
      expect(outcome).toEqual([expect.stringMatching(thrownErrorName(runtime, browser)), []]);
    });
  });
});

test('the Contract hook renders on a server, where there is no document', () => {
  function Owner() {
    useWebMCPTool({ name: 'tool', description: 'A tool.', execute() {} });
    return 'rendered';
  }
  expect(renderToString(createElement(Owner))).toBe('rendered');
});

test("a handler that returns nothing succeeds on the working group's polyfill", async ({ page }) => {
  const stdin = { contents: "import '@w3c/webmcp-polyfill/auto'", resolveDir: import.meta.dirname };
  await removeNative(page);
  await page.addInitScript(buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text);
  await setUp(page, 'polyfill');
  const answers = await page.evaluate(async () => {
    const answers = [];
    for (const execute of [() => {}, async () => {}, () => 0]) {
      render({ execute });
      answers.push(await call().catch(({ name }) => name));
    }
    return answers;
  });
  expect(answers).toEqual(['null', 'null', '0']);
});
