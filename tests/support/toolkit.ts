import { test as playwrightTest } from '@playwright/test';
import { createToolRegistry } from '../../toolkit/core/index.js';
import { loadCalls } from '../../toolkit/core/load-calls.js';
import { BUNDLED } from './bundled.ts';
import { test as base, expect, openBlankPage, skipWithoutNative } from './fixtures.ts';
import { routeToReact18 } from './react-18.ts';
import { installPolyfill } from './shim/polyfill.ts';
import { openJsdomPage } from './toolkit-jsdom.ts';

export { expect };

// The first call downloads the code for calls. With that done, `tick` is enough for a call to get going.
await loadCalls('any');

/** `page` has the globals of `toolkit-page.js`. Any uncaught error or console error fails the test, unless it allows noise. */
export const test = base.extend({
  runtime: ['shim', { option: true }],
  react: [19, { option: true }],
  allowsNoise: [false, { option: true }],
  /** False loads the toolkit's files as they stand, for a test that holds back one of them. */
  isBundled: [true, { option: true }],
  async page({ page, runtime, react, allowsNoise, isBundled }, use) {
    const noise = [];
    page.on('pageerror', (error) => noise.push(error.message));
    page.on('console', (message) => message.type() === 'error' && noise.push(message.text()));
    if (react === 18) await routeToReact18(page);
    if (runtime === 'polyfill') await installPolyfill(page);
    await openBlankPage(page);
    if (runtime === 'native') await skipWithoutNative(page);
    const folder = isBundled ? BUNDLED : '/tests/support/';
    await page.evaluate(`import('${folder}toolkit-page.js').then(({ setUp }) => setUp('${runtime}'))`);
    expect(await page.evaluate(() => Number.parseInt(React.version, 10))).toBe(react);
    await use(page);
    if (!allowsNoise) expect(noise).toEqual([]);
  },
});

/** The same `page`, with only `evaluate`, in jsdom and on the shim. */
export const jsdomTest = playwrightTest.extend({
  react: [19, { option: true }],
  allowsNoise: [false, { option: true }],
  async page({ react, allowsNoise }, use) {
    const noise = [];
    const page = await openJsdomPage(react, (text) => noise.push(text));
    expect(await page.evaluate(() => Number.parseInt(React.version, 10))).toBe(react);
    await use(page);
    page.close();
    if (!allowsNoise) expect(noise).toEqual([]);
  },
});

/**
 * Declares the tests once for each runtime and version of React that they must pass on, with the `test` to use.
 * The toolkit's time limits run out only when a test says so, with `expire`.
 */
export function onEachPlatform(declareTests) {
  for (const [runtime, react, platformTest, tag] of [
    ['shim', 19, jsdomTest, []],
    ['shim', 18, jsdomTest, []],
    ['native', 19, test, ['@compat']],
    ['polyfill', 19, test, ['@compat']],
  ]) {
    test.describe(`${runtime}, React ${react}`, { tag }, () => {
      platformTest.use(platformTest === test ? { runtime, react } : { react });
      platformTest.beforeEach(({ page }) => page.evaluate(() => holdTimers()));
      declareTests(platformTest, { runtime, react });
    });
  }
}

export const spec = (name, more = {}) => ({ name, description: `The tool ${name}.`, handler: () => name, ...more });

/** Lets every pending microtask run. */
export const tick = () => new Promise((resolve) => setImmediate(resolve));

/** A registry on a `modelContext` that writes down what it is told, in Node. */
export function connectedRegistry(options = {}) {
  const log = [];
  const tools = new Map();
  const errors = [];
  const modelContext = {
    async registerTool(tool, { signal }) {
      if (tools.has(tool.name)) throw new DOMException('Duplicate tool name', 'InvalidStateError');
      log.push(`+${tool.name}`);
      tools.set(tool.name, tool);
      signal.addEventListener('abort', () => {
        log.push(`-${tool.name}`);
        tools.delete(tool.name);
      });
    },
  };
  const registry = createToolRegistry();
  // The tests answer the prompts themselves.
  registry.gate.subscribe(() => {});
  const disconnect = registry.connect({ modelContext, onError: (error) => errors.push(error), ...options });
  return { registry, modelContext, disconnect, log, tools, errors };
}
