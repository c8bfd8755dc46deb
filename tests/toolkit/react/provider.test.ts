// biome-ignore-all lint/correctness/noComponentHookFactories: what runs in the page must be defined inside `evaluate`
import { join } from 'node:path';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { ROOT } from '../../../common/node/paths.ts';
import * as toolkit from '../../../toolkit/index.js';
import { expect, spec, test } from '../../support/toolkit.ts';

const removeNative = (page) =>
  page.evaluate(() => {
    delete Document.prototype.modelContext;
    delete Navigator.prototype.modelContext;
  });
const documentTools = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));

test('the provider installs the shim where the browser has nothing, and serves useWebMCPTool too', async ({ page }) => {
  await removeNative(page);
  await page.evaluate(() => {
    function Plain() {
      useWebMCPTool({ name: 'plain', description: 'Plain.', execute() {} });
      return null;
    }
    commit(h(WebMCPProvider, null, h(Tool, { name: 'kit' }), h(Plain)));
  });
  expect(await documentTools(page)).toEqual(['kit', 'plain']);
});

test('without WebMCP or the shim, one report says what to do', async ({ page }) => {
  await removeNative(page);
  const outcome = await page.evaluate(async () => {
    Object.assign(provider, { modelContext: undefined, initPolyfill: false });
    await render(h(Tool, { name: 'a' }));
    await render(h(Tool, { name: 'a' }), h(Tool, { name: 'b' }));
    return { errors, hasShim: 'modelContext' in document };
  });
  expect(outcome).toEqual({
    errors: [{ code: 'unsupported', message: expect.stringMatching(/no WebMCP.*installShim/) }],
    hasShim: false,
  });
});

test('an app that loads @mcp-b/global first gets its tools there', async ({ page }) => {
  await removeNative(page);
  await page.addScriptTag({ path: join(ROOT, 'node_modules/@mcp-b/global/dist/index.iife.js') });
  const outcome = await page.evaluate(async () => {
    const theirs = document.modelContext;
    Object.assign(provider, { modelContext: undefined, initPolyfill: false });
    await render(h(Tool, { name: 'echo', handler: ({ word }) => word }));
    const [tool] = await theirs.getTools();
    const answer = await theirs.executeTool(tool, JSON.stringify({ word: 'hola' }));
    await render();
    return { answer, isTheirs: document.modelContext === theirs, left: (await theirs.getTools()).length, errors };
  });
  expect(outcome).toEqual({ answer: expect.stringContaining('hola'), isTheirs: true, left: 0, errors: [] });
});

test('a second provider, nested or in another root, changes nothing', async ({ page }) => {
  const outcome = await page.evaluate(async () => {
    await render(h(Tool, { name: 'a' }), h(WebMCPProvider, null, h(Tool, { name: 'a' }), h(Tool, { name: 'b' })));
    const otherRoot = createRoot(document.createElement('div'));
    flushSync(() => otherRoot.render(h(WebMCPProvider, provider, h(Tool, { name: 'a' }))));
    await settled();
    otherRoot.unmount();
    return { counts: await settled(), names: await names(), errors };
  });
  expect(outcome).toEqual({ counts: { registrations: 2, aborts: 0, toolchange: 2 }, names: ['a', 'b'], errors: [] });
});

test('tools follow the modelContext prop, and null registers nowhere', async ({ page }) => {
  const lists = await page.evaluate(async () => {
    const other = createModelContext();
    const lists = [];
    for (const target of [null, modelContext, other, null]) {
      provider.modelContext = target;
      await render(h(Tool, { name: 'a' }));
      lists.push([(await names()).length, (await other.getTools()).length].join());
    }
    return lists;
  });
  expect(lists).toEqual(['0,0', '1,0', '0,1', '0,0']);
});

test("a registry of the caller's is shared with code outside React", async ({ page }) => {
  const outcome = await page.evaluate(async () => {
    provider.registry = createToolRegistry();
    provider.registry.registerTool(spec('outside'));
    await render(h(Tool, { name: 'inside' }));
    return [await names(), await provider.registry.call('inside', {})];
  });
  expect(outcome).toEqual([['inside', 'outside'], 'inside']);
});

test('markup from a server hydrates without a warning, and then shows the tools', async ({ page }) => {
  // Its text runs in the page too, so it may use nothing but its arguments.
  function makeApp(h, toolkit) {
    function View() {
      toolkit.useRegisterTool({ name: 'a', description: 'A.', handler() {} });
      const { tools } = toolkit.useToolRegistry();
      const state = [tools.length, toolkit.useTool('a')?.name, toolkit.useToolActivity('a').running];
      return h('output', null, [...state, toolkit.useConfirmationQueue().pendingQueueLength].join());
    }
    return h(toolkit.WebMCPProvider, null, h(View));
  }
  const markup = renderToString(makeApp(createElement, toolkit));
  expect(markup).toBe('<output>0,,false,0</output>');
  await page.evaluate(`import('react-dom/client').then(({ hydrateRoot }) => {
    document.body.innerHTML = '<main>${markup}</main>';
    hydrateRoot(document.body.firstChild, (${makeApp})(h, globalThis));
  })`);
  await expect(page.getByRole('status')).toHaveText('1,a,false,0');
});

test('each hook outside a provider says what to add', () => {
  const needsNoProvider = ['useWebMCPTool', 'useRelaySession', 'useFormTool'];
  const hooks = Object.entries(toolkit).filter(([name]) => name.startsWith('use') && !needsNoProvider.includes(name));
  expect(hooks).toHaveLength(9);
  for (const [hook, useHook] of hooks) {
    const Orphan = () => void useHook(spec('a'));
    expect(() => renderToString(createElement(Orphan))).toThrow(`${hook} needs a provider. Add <WebMCPProvider>`);
  }
});

test.describe('native', () => {
  test.use({ runtime: 'native' });

  test("in an iframe that isn't allowed tools, the app works, and one report names tool and cause", async ({
    page,
  }) => {
    await page.evaluate(async () => {
      const frame = Object.assign(document.createElement('iframe'), { allow: "tools 'none'", src: location.href });
      await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
      provider.modelContext = frame.contentDocument.modelContext;
      await render(h(Tool, { name: 'a' }), h('output', null, 'Still here'));
      await until(() => errors.length > 0);
      await render(h(Tool, { name: 'a' }), h('output', null, 'Still here'));
    });
    await expect(page.getByRole('status')).toHaveText('Still here');
    expect(await page.evaluate(() => errors)).toEqual([
      { code: 'refused', message: expect.stringMatching(/"a".*NotAllowedError/) },
    ]);
  });
});
