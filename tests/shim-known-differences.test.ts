// Each difference here is listed in docs/shim.md. When one of these fails, change that page too.
import { createModelContext } from '../webmcp-shim.js';
import { expect, test } from './support/fixtures.ts';
import { chromiumRunner, expression } from './support/shim/traces.ts';

/** Evaluates `probe(document.modelContext)` on native and on the shim, in a page that Chromium gives WebMCP. */
async function onBoth(page, probe, headers = {}) {
  const inChromium = await chromiumRunner(page);
  await page.route('**/blank.html', (route) => route.fulfill({ contentType: 'text/html', body: '', headers }));
  const on = (runtime) => inChromium(`${expression('chooseRuntime', runtime)}; (${probe})(document.modelContext)`);
  return { native: await on('native'), shim: await on('shim') };
}

test("the shim's events are not trusted, and microtasks wait for their last listener", async ({ page }) => {
  const seen = await onBoth(page, async (context) => {
    const order = [];
    context.addEventListener('toolchange', () => queueMicrotask(() => order.push('microtask')));
    context.addEventListener('toolchange', ({ isTrusted }) => order.push(isTrusted ? 'trusted' : 'untrusted'));
    context.registerTool({ name: 'a', description: 'A tool', execute() {} });
    await new Promise((resolve) => context.addEventListener('toolchange', () => setTimeout(resolve)));
    return order;
  });
  expect(seen).toEqual({ native: ['microtask', 'trusted'], shim: ['untrusted', 'microtask'] });
});

test('both list a tool under an opaque origin, but only the shim calls it', async ({ page }) => {
  async function probe(context) {
    await context.registerTool({ name: 'a', description: 'A tool', execute: () => 'done' });
    const [tool] = await context.getTools();
    return [tool.origin, await context.executeTool(tool).catch(({ name }) => name)];
  }
  const seen = await onBoth(page, probe, { 'content-security-policy': 'sandbox allow-scripts' });
  expect(seen).toEqual({ native: ['null', 'NotSupportedError'], shim: ['null', 'done'] });
});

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
