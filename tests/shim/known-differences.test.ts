// Each difference here is listed in docs/shim.md. When one of these fails, change that page too.
import { createModelContext } from '../../webmcp-shim.js';
import { expect, test } from '../support/fixtures.ts';
import { chromiumRunner, expression, pageRunner } from '../support/shim/traces.ts';

/** Evaluates `probe(document.modelContext)`. The shim runs in any browser, and native only in Chromium 156. */
async function probeOn(runtime, page, probe, headers = {}) {
  const run = await (runtime === 'native' ? chromiumRunner(page) : pageRunner(page));
  await page.route('**/blank.html', (route) => route.fulfill({ contentType: 'text/html', body: '', headers }));
  return run(`${expression('chooseRuntime', runtime)}; (${probe})(document.modelContext)`);
}

for (const [runtime, expected] of Object.entries({
  native: ['microtask', 'trusted'],
  shim: ['untrusted', 'microtask'],
})) {
  test(`${runtime}: a microtask and a later listener's event come as ${expected.join(', ')}`, async ({ page }) => {
    const seen = await probeOn(runtime, page, async (context) => {
      const order = [];
      context.addEventListener('toolchange', () => queueMicrotask(() => order.push('microtask')));
      context.addEventListener('toolchange', ({ isTrusted }) => order.push(isTrusted ? 'trusted' : 'untrusted'));
      context.registerTool({ name: 'a', description: 'A tool', execute() {} });
      await new Promise((resolve) => context.addEventListener('toolchange', () => setTimeout(resolve)));
      return order;
    });
    expect(seen).toEqual(expected);
  });
}

for (const [runtime, outcome] of Object.entries({ native: 'NotSupportedError', shim: 'done' })) {
  test(`${runtime}: under an opaque origin a tool is listed, and its call gives ${outcome}`, async ({ page }) => {
    async function probe(context) {
      await context.registerTool({ name: 'a', description: 'A tool', execute: () => 'done' });
      const [tool] = await context.getTools();
      return [tool.origin, await context.executeTool(tool).catch(({ name }) => name)];
    }
    const seen = await probeOn(runtime, page, probe, { 'content-security-policy': 'sandbox allow-scripts' });
    expect(seen).toEqual(['null', outcome]);
  });
}

test('only the shim is there outside a secure context', async ({ page }) => {
  await page.goto('data:text/html,');
  const hasContext = () => page.evaluate(() => 'modelContext' in document);
  expect([await page.evaluate('isSecureContext'), await hasContext()]).toEqual([false, false]);
  await page.evaluate(expression('chooseRuntime', 'shim'));
  expect(await hasContext()).toBe(true);
});

test.describe('where Chromium 156 crashes the tab', () => {
  const tool = { name: 'a', description: 'Outer', execute: () => Symbol() };

  test('a symbol as a result fails the call', async () => {
    const context = createModelContext();
    await context.registerTool(tool);
    const [listed] = await context.getTools();
    const { error } = console;
    console.error = () => {};
    const failure = await context.executeTool(listed).catch(({ name }) => name);
    console.error = error;
    expect(failure).toBe('UnknownError');
  });

  test("a name that the schema's toJSON takes is a duplicate", async () => {
    const context = createModelContext();
    const toJSON = () => context.registerTool({ ...tool, description: 'Inner' });
    await expect(context.registerTool({ ...tool, inputSchema: { toJSON } })).rejects.toThrow('Duplicate tool name');
    expect(await context.getTools()).toMatchObject([{ description: 'Inner' }]);
  });
});
