// biome-ignore-all lint/correctness/noComponentHookFactories: what runs in the page must be defined inside `evaluate`
// `@w3c/webmcp-polyfill` is the working group's own implementation of the draft that Chrome 160 follows.
// The toolkit's tests under `onEachPlatform` run on it too.
import { watchTools } from '../../devtools/check/watch-tools.ts';
import { SCENARIOS } from '../../lab/scenarios.js';
import { openLab, readCounters, restartLab } from '../../scripts/lab-page.ts';
import { EXPECTED_NUMBERS } from '../support/expected-numbers.ts';
import { expect } from '../support/fixtures.ts';
import { installPolyfill } from '../support/shim/polyfill.ts';
import { test as toolkitTest } from '../support/toolkit.ts';
import { brief, counterApp, ourHook, test } from '../support/watch/app.ts';

/** The lab's own player presses the same buttons as Playwright would, at a fraction of the cost. */
const playInPage = (page, steps) =>
  page.evaluate(async (steps) => {
    for (const step of steps) await demo.lab.playStep(step);
  }, steps);

test('polyfill: each hook gives its row, with StrictMode off and on', async ({ page }) => {
  test.slow();
  await installPolyfill(page);
  await openLab(page, { catch: 0 });
  expect(await page.evaluate(() => demo.modelContext === document.modelContext)).toBe(true);
  for (const { hook, strict, atMount, afterChanges } of EXPECTED_NUMBERS) {
    await restartLab(page, { hook, strict: Boolean(strict) });
    // StrictMode aborts five registrations at once. The polyfill hasn't added them by then, so each saves two events.
    const rejections = strict && hook !== 'toolkit' ? 5 : 0;
    const onPolyfill = (counts) => ({ ...counts, rejections, toolchange: counts.toolchange - 2 * rejections });
    expect(await readCounters(page), `${hook}, StrictMode ${strict}`).toEqual(onPolyfill(atMount));
    await playInPage(page, SCENARIOS.fiveChanges);
    expect(await readCounters(page), `${hook}, StrictMode ${strict}`).toEqual(onPolyfill(afterChanges));
  }
});

for (const [hook, { problems = [], stale = [] }] of Object.entries({
  useWebMCPTool: {},
  useNaiveWebMCPTool: { problems: [expect.stringMatching(/^churn echo/), expect.stringMatching(/^churn get_count/)] },
  useStaleWebMCPTool: { problems: ['stale get_count ×1'], stale: [{ tool: 'get_count', variable: 'count' }] },
})) {
  test(`polyfill: watchTools lists, calls and judges ${hook}`, async ({ page, serveApp }) => {
    await installPolyfill(page);
    const tools = await watchTools(page);
    await page.goto(await serveApp(counterApp(ourHook(hook))));
    for (let clicks = 0; clicks < 5; clicks++) await page.locator('button').click();
    expect((await tools.list()).map(({ name }) => name)).toEqual(['echo', 'get_count']);
    expect(await tools.call('echo', { text: '1.10' })).toEqual({ text: '1.10' });
    expect(brief(await tools.problems()).sort()).toEqual(problems);
    expect(await tools.findStale()).toMatchObject(stale);
  });
}

toolkitTest.describe('polyfill', () => {
  toolkitTest.use({ runtime: 'polyfill' });

  toolkitTest('no result is a success, and text stays text, from the toolkit and the short hook', async ({ page }) => {
    const results = await page.evaluate(async () => {
      function Plain() {
        useWebMCPTool({ name: 'plain', description: 'Returns nothing.', execute() {} });
        return null;
      }
      const texts = ['1.10', '1', 'true', '', '{"a":1}'];
      const say = h(Tool, { name: 'say', annotations: { readOnlyHint: true }, handler: ({ text }) => text });
      commit(h(WebMCPProvider, provider, h(Tool, { name: 'kit', handler() {} }), say, h(Plain)));
      await settled();
      const tools = pageTools();
      const said = await Promise.all(texts.map((text) => tools.call('say', { text })));
      return [await tools.call('kit'), await tools.call('plain'), ...said];
    });
    expect(results).toEqual([null, null, '1.10', '1', 'true', '', '{"a":1}']);
  });

  toolkitTest('in a frame that is not allowed tools, the app still shows, and is told why', async ({ page }) => {
    const headers = { 'permissions-policy': 'tools=()' };
    const body = `<!doctype html>${await page.evaluate(() => document.head.innerHTML)}<body></body>`;
    await page.route('**/blocked.html', (route) => route.fulfill({ contentType: 'text/html', headers, body }));
    await page.goto('/blocked.html');
    const outcome = await page.evaluate(async () => {
      (await import('/tests/support/toolkit-page.js')).setUp('polyfill');
      const thrown = await (async () => modelContext.waitForToolsUntil(null))().catch(({ name }) => name);
      function Loading() {
        useToolsPending();
        return h('output', null, 'Loading');
      }
      commit(h(WebMCPProvider, provider, h(Tool, { name: 'kit' }), h(Loading)));
      await until(() => errors.length > 0);
      return [thrown, shown(), errors.map(({ code }) => code)];
    });
    expect(outcome).toEqual(['NotAllowedError', 'Loading', ['refused']]);
  });
});
