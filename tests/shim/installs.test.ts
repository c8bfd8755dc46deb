import { expect, openBlankPage, skipWithoutNative, test } from '../support/fixtures.ts';

test.beforeEach(({ page }) => openBlankPage(page));

const removeNative = (page) => page.evaluate(() => delete Document.prototype.modelContext);

test('installShim() leaves a native context and its classes alone', async ({ page }) => {
  await skipWithoutNative(page);
  const unchanged = await page.evaluate(async () => {
    const before = [document.modelContext, ModelContext];
    const { installShim } = await import('/webmcp-shim.js');
    return [installShim() === before[0], document.modelContext === before[0], ModelContext === before[1]];
  });
  expect(unchanged).toEqual([true, true, true]);
});

test("installShim() leaves another polyfill's context alone", async ({ page }) => {
  await removeNative(page);
  const inUse = await page.evaluate(async () => {
    document.modelContext = { from: 'another polyfill' };
    return [(await import('/webmcp-shim.js')).installShim(), document.modelContext];
  });
  expect(inUse).toEqual([{ from: 'another polyfill' }, { from: 'another polyfill' }]);
});

test('importing installs nothing, and a second install, even by another copy, changes nothing', async ({ page }) => {
  await removeNative(page);
  const seen = await page.evaluate(async () => {
    const [shim, copy] = [await import('/webmcp-shim.js'), await import('/webmcp-shim.js?copy')];
    const afterImport = 'modelContext' in document;
    document.modelContext = undefined;
    const context = shim.installShim();
    await context.registerTool({ name: 'a', description: 'A tool', execute() {} });
    const contexts = new Set([context, shim.installShim(), copy.installShim(), document.modelContext]);
    return { afterImport, contexts: contexts.size, tools: (await document.modelContext.getTools()).length };
  });
  expect(seen).toEqual({ afterImport: false, contexts: 1, tools: 1 });
});

test('a private context shares neither tools nor events', async ({ page }) => {
  await removeNative(page);
  const seen = await page.evaluate(async () => {
    const { installShim, createModelContext } = await import('/webmcp-shim.js');
    const contexts = [createModelContext(), createModelContext(), installShim()];
    const events = contexts.map(() => 0);
    for (const [index, context] of contexts.entries()) context.ontoolchange = () => events[index]++;
    await contexts[0].registerTool({ name: 'a', description: 'A tool', execute() {} });
    return { events, tools: await Promise.all(contexts.map(async (context) => (await context.getTools()).length)) };
  });
  expect(seen).toEqual({ events: [1, 0, 0], tools: [1, 0, 0] });
});

test('reading modelContext from anything but a document throws a TypeError', async ({ page }) => {
  await removeNative(page);
  await page.evaluate(async () => void (await import('/webmcp-shim.js')).installShim());
  for (const receiver of ['Document.prototype', 'HTMLDocument.prototype', 'Object.create(document)']) {
    await expect(page.evaluate(`${receiver}.modelContext`)).rejects.toThrow('TypeError: Illegal invocation');
  }
});
