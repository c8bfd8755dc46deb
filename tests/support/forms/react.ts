import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import {
  test as base,
  compatUnless,
  expect,
  openBlankPage,
  RUNTIMES,
  removeNative,
  skipWithoutNative,
} from '../fixtures.ts';
import { REACT_18 } from '../react-18.ts';

export { expect };

const bundles = new Map();

/** A file of this folder as one script, with this major version of React. */
export function reactPageScript(react, file = 'react-page.js') {
  const entryPoints = [fileURLToPath(new URL(file, import.meta.url))];
  const alias = react === 18 ? REACT_18 : {};
  const key = `${react} ${file}`;
  if (!bundles.has(key)) bundles.set(key, buildSync({ entryPoints, alias, bundle: true, write: false }));
  return bundles.get(key).outputFiles[0].text;
}

/** `page` has the globals of `react-page.js`. An error in the console fails the test, unless it takes it from `noise`. */
export const test = base.extend({
  runtime: ['shim', { option: true }],
  react: [19, { option: true }],
  script: ['react-page.js', { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  noise: ({}, use) => use([]),
  async page({ page, runtime, react, script, noise }, use) {
    page.on('pageerror', (error) => noise.push(error.message));
    page.on('console', (message) => message.type() === 'error' && noise.push(message.text()));
    if (runtime === 'shim') await removeNative(page);
    await openBlankPage(page);
    if (runtime === 'native') await skipWithoutNative(page);
    await page.addScriptTag({ content: reactPageScript(react, script) });
    expect(await page.evaluate(() => Number.parseInt(React.version, 10))).toBe(react);
    await use(page);
    expect(noise).toEqual([]);
  },
});

/** Declares the tests on native and on the shim, with React 18 and 19. */
export function everywhere(declareTests) {
  for (const runtime of RUNTIMES) {
    for (const react of [18, 19]) {
      test.describe(`${runtime}, React ${react}`, { tag: compatUnless(runtime === 'shim' && react === 19) }, () => {
        test.use({ runtime, react });
        declareTests();
      });
    }
  }
}

/** Declares the tests twice, which covers both runtimes and both versions of React at half the cost. */
export function onBothRuntimes(declareTests) {
  for (const [runtime, react] of [
    ['native', 19],
    ['shim', 18],
  ]) {
    test.describe(`${runtime}, React ${react}`, { tag: compatUnless(react === 19) }, () => {
      test.use({ runtime, react });
      declareTests();
    });
  }
}
