import { resolve } from 'node:path';
import { openSources } from '../../../devtools/check/source-maps.ts';
import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { expect } from '../../support/fixtures.ts';
import { lineOf, test } from '../../support/watch/app.ts';

// The library registers at once, so the app's frame is on the stack beneath its own.
const SOURCE = `import { register } from 'library';

  register({ name: 'not a name', description: 'A tool.', execute() {} });`;

const library = {
  name: 'library',
  setup(bundler) {
    bundler.onResolve({ filter: /^library$/ }, () => ({ path: resolve('node_modules/library/index.js') }));
    bundler.onLoad({ filter: /library.index\.js$/ }, () => ({
      contents: 'export const register = (tool) => document.modelContext.registerTool(tool).catch(() => {});',
    }));
  },
};

const IN_SOURCE = `${lineOf(SOURCE, 'register({')}3`;
const BUILDS = [
  ['a linked source map', {}, IN_SOURCE],
  ['an inline source map', { sourcemap: 'inline' }, IN_SOURCE],
  ['a source root', { sourceRoot: 'webpack://app/web' }, `web/${IN_SOURCE}`],
  ['minified code', { minify: true }, IN_SOURCE],
  ['no source map', { sourcemap: false }, expect.stringMatching(/^bundle\.js:2:\d+$/)],
  ['a broken source map', { edit: (files) => files.delete('/bundle.js.map') }, expect.stringMatching(/^bundle\.js:2:/)],
];

test("the place is the app's frame as far as known, with each kind of source map", async ({ page, serveApp }) => {
  const tools = await watchTools(page);
  for (const [name, options, place] of BUILDS) {
    await page.goto(await serveApp(SOURCE, { plugins: [library], ...options }));
    expect(await tools.problems(), name).toMatchObject([{ place }]);
    await tools.reset();
  }
});

/** Answers from `files`, and notes what was asked. */
function mockRequests(files) {
  const asked = [];
  const get = async (url) => asked.push(url) && { text: async () => files[url], headers: () => ({}) };
  return { asked, ...openSources({ get }) };
}

test("it reads a map in sections, its ignore list, and Firefox's stacks", async () => {
  const section = (line, source, more) => ({
    offset: { line, column: 0 },
    map: { version: 3, sources: [`turbopack:///[project]/${source}`], names: [], mappings: 'AAIE', ...more },
  });
  const { locateStack } = mockRequests({
    'http://app.test/a.js': '//# sourceMappingURL=a.map',
    'http://app.test/a.map': JSON.stringify({
      version: 3,
      sections: [section(0, 'framework.js', { ignoreList: [0] }), section(1, 'app/(shop)/cárt page.tsx')],
    }),
  });
  expect(await locateStack('a@http://app.test/a.js:1:1\nb@http://app.test/a.js:2:1')).toBe(
    'app/(shop)/cárt page.tsx:5:3',
  );
  expect(await locateStack('Error: see http://app.test/a.js:1:1\n    at <anonymous>:1:1')).toBe('unknown');
});

test("it asks no server but the script's own for a source map", async () => {
  const { asked, locateStack } = mockRequests({
    'http://app.test/a.js': '//# sourceMappingURL=http://other.test/a.map',
  });
  expect(await locateStack('Error\n    at a (http://app.test/a.js:3:4)')).toBe('a.js:3:4');
  expect(asked).toEqual(['http://app.test/a.js']);
});

test("webpack's eval builds give the file, and no line of compiled code", async () => {
  const stack = 'Error\n    at eval (webpack-internal:///(app-pages-browser)/./app/(shop)/page.tsx:13:35)';
  expect(await mockRequests({}).locateStack(stack)).toBe('app/(shop)/page.tsx');
});
