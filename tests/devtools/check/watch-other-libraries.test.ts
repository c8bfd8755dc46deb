import { readFileSync } from 'node:fs';
import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { expect, onEachRuntime, removeNative } from '../../support/fixtures.ts';
import { brief, counterApp, countTo, lineOf, ourHook, PLAIN, test, watchOn } from '../../support/watch/app.ts';

const USEWEBMCP = "import { useWebMCP as useTool } from 'usewebmcp';";
const STRICT_MOUNT = { registrations: 4, aborts: 2, toolchange: 6 };

onEachRuntime((runtime) => {
  async function visit(page, url) {
    const tools = await watchOn(runtime, page, url);
    await countTo(page, 3);
    return tools;
  }

  test(`${runtime}: use-webmcp-tool leaves one rejection per tool under StrictMode`, async ({
    page,
    serveReactApp,
  }) => {
    const tools = await visit(
      page,
      await serveReactApp(counterApp("import { useWebMCP as useTool } from 'use-webmcp-tool';")),
    );
    expect(await tools.counts()).toEqual({ ...STRICT_MOUNT, rejections: 2 });
    const problems = await tools.problems();
    expect(brief(problems)).toEqual(['unhandled-rejection get_count ×1', 'unhandled-rejection echo ×1']);
    const file = 'node_modules/use-webmcp-tool/useWebMCP.js';
    const library = readFileSync(new URL(`../../../${file}`, import.meta.url), 'utf8');
    expect(problems[0].place).toContain(lineOf(library, 'modelContext.registerTool(', file));
  });

  test(`${runtime}: usewebmcp has no problem under StrictMode, and churns if given state as a dependency`, async ({
    page,
    serveReactApp,
  }) => {
    const tools = await visit(page, await serveReactApp(counterApp(USEWEBMCP)));
    expect(await tools.counts()).toEqual({ ...STRICT_MOUNT, rejections: 0 });
    expect(await tools.call('get_count')).toMatchObject({ structuredContent: { count: 3 } });
    expect(await tools.problems()).toEqual([]);

    await page.goto(await serveReactApp(counterApp(USEWEBMCP, ', [count]')));
    await countTo(page, 3);
    expect(brief(await tools.problems())).toEqual(['churn get_count ×3']);
  });

  test(`${runtime}: a polyfill that wraps the context is counted once`, async ({ page, serveReactApp }) => {
    const tools = await visit(
      page,
      await serveReactApp(counterApp(`import '@mcp-b/global'; ${ourHook('useWebMCPTool')}`)),
    );
    expect(await page.evaluate(() => 'mcpServer' in document.modelContext)).toBe(true);
    expect(await tools.counts()).toMatchObject({ registrations: 4, aborts: 2, rejections: 0 });
    expect(await tools.call('echo', { a: 1 })).toEqual({ a: 1 });
    expect((await tools.history()).echo.calls).toBe(1);
  });
});

test("with {shim: false} it meters the app's own polyfill", async ({ page, serveReactApp }) => {
  await removeNative(page);
  const tools = await watchTools(page, { shim: false });
  await page.goto(await serveReactApp(counterApp(`import '@mcp-b/global'; ${ourHook('useNaiveWebMCPTool')}`)));
  await countTo(page, 2);
  expect(await page.evaluate(() => document.modelContext.native.__isWebMCPPolyfill)).toBe(true);
  expect(brief(await tools.problems())).toEqual(['churn get_count ×2', 'churn echo ×2']);
  expect(await tools.call('echo', { a: [1] })).toEqual({ a: [1] });
  expect((await tools.list()).map(({ name }) => name)).toEqual(['echo', 'get_count']);
});

const INSTALLS = [
  'document.modelContext = context',
  'navigator.modelContext = context',
  "Object.defineProperty(Document.prototype, 'modelContext', { get: () => context })",
  "Reflect.defineProperty(document, 'modelContext', { value: context })",
  'Object.defineProperties(navigator, { modelContext: { value: context } })',
];
test('with {shim: false} the page has no WebMCP, and the very first registration on a polyfill is seen', async ({
  page,
  serveApp,
}) => {
  await removeNative(page);
  const tools = await watchTools(page, { shim: false });
  await page.goto(await serveApp(PLAIN));
  expect(await page.evaluate(() => 'modelContext' in document)).toBe(false);
  expect(await tools.list()).toEqual([]);

  for (const install of INSTALLS) {
    const source = `const context = { registerTool() {} };
      if (!('modelContext' in document) && !('modelContext' in navigator)) ${install};
      context.registerTool({ name: 'first', description: 'A tool.', execute() {} });`;
    await tools.reset();
    await page.goto(await serveApp(source));
    expect(await tools.counts(), install).toMatchObject({ registrations: 1 });
    expect(await page.evaluate(() => Object.getPrototypeOf(Document.prototype) === Node.prototype), install).toBe(true);
  }
});
