import { transformAsync } from '@babel/core';
import { compatUnless, expect } from '../../../support/fixtures.ts';
import { REACT_18 } from '../../../support/react-18.ts';
import * as parts from '../../../support/stale/components.ts';
import { allAre, appOf, EFFECT_EVENT, EXPECTED, FRESH, MOUNT, STALE } from '../../../support/stale/components.ts';
import { open, verdictsIn } from '../../../support/stale/visit.ts';
import { countTo, lineOf, test } from '../../../support/watch/app.ts';

const PRODUCTION = { define: { 'process.env.NODE_ENV': '"production"' }, minify: true };
const BUILDS = {
  'React 19 in development': {},
  'React 19 in production': PRODUCTION,
  'React 18 in development': { alias: REACT_18 },
  'React 18 in production, with no source map': { alias: REACT_18, ...PRODUCTION, sourcemap: false, format: 'iife' },
};
const NEED_A_MAP = [
  'peer',
  'other_peer',
  'zustand',
  'navigates',
  'navigates_with_its_dependency',
  'mutates',
  'refetches',
  'redux',
];

for (const [name, build] of Object.entries(BUILDS)) {
  test(`${name}: each stale tool is found, and no other is blamed`, {
    tag: compatUnless(name === 'React 19 in development'),
  }, async ({ page, serveApp, serveReactApp }) => {
    const newer = build.alias ? '' : EFFECT_EVENT;
    const components = STALE + FRESH + parts.UNJUDGED + parts.WITH_LIBRARIES + newer;
    const source = appOf(components, { imports: parts.LIBRARY_IMPORTS, wrap: 'libraries' }) + MOUNT;
    const expected = { ...EXPECTED, ...parts.LIBRARY_VERDICTS, ...allAre('fresh', newer) };
    // Without a map, what these libraries keep for themselves can't be told from the app's values.
    if (build.sourcemap === false) for (const tool of NEED_A_MAP) expected[tool] = 'unproven';
    // React's own build is bundled with the app only where the round needs another.
    const serve = build.alias || build.define ? serveApp : serveReactApp;
    const tools = await open(page, await serve(source, build), Object.keys(expected));
    await countTo(page, 2);

    let report;
    await expect(async () => {
      report = await tools.freshness();
      expect(verdictsIn(report)).toEqual(expected);
    }).toPass({ intervals: [2000], timeout: 30_000 });
    const { stale, unjudged } = report;
    const found = Object.fromEntries(stale.map((each) => [each.tool, each]));
    expect(found.missing_dependency).toMatchObject({ value: '0 entries', latestValue: '2 entries' });
    if (build.sourcemap !== false) expect(found.missing_dependency.place).toContain(lineOf(source, 'The stale read'));
    if (build.minify) return;
    expect(found.missing_dependency).toMatchObject({ variable: 'items', component: 'MissingDependency' });
    expect(found.missing_dependency.message).toContain(
      '`items` has 0 entries in the handler, and 2 in the latest render',
    );
    expect(found.through_props.message).toContain(
      '`props.user.visits` is 0 in the handler, and 2 in the latest render',
    );
    expect(unjudged.find(({ tool }) => tool === 'only_a_flag_changed')).toMatchObject({
      message: expect.stringContaining('It reads `cart`'),
      fix: expect.stringContaining('so that `cart` changes'),
      place: expect.stringContaining(lineOf(source, "'only_a_flag_changed'")),
    });
    expect(found.number_to_a_helper.variable).toBe('count');
    expect(found.as_a_method.place).toContain(lineOf(source, 'async execute()'));
    expect(found.memoized_number.place).toContain(lineOf(source, 'items.length * 10'));
  });
}

test("React Compiler's output gets the same verdicts", { tag: '@compat' }, async ({ page, serveReactApp }) => {
  const { code } = await transformAsync(appOf(STALE + FRESH + parts.UNJUDGED), {
    filename: 'app.jsx',
    configFile: false,
    parserOpts: { plugins: ['jsx'] },
    plugins: ['babel-plugin-react-compiler'],
  });
  expect(code.match(/const \$ = _c\(/g).length).toBeGreaterThan(20);
  const tools = await open(page, await serveReactApp(code + MOUNT), Object.keys(EXPECTED));
  await countTo(page, 2);
  expect(verdictsIn(await tools.freshness())).toEqual({
    ...EXPECTED,
    // The compiler drops a `useMemo` of which only a number is used, and so mends these three.
    memoized_number: 'fresh',
    memo_of_a_hook: 'fresh',
    memo_of_a_parent: 'fresh',
    // It keeps the first render's handler here, and nothing that it reads has changed, so there is no proof.
    unchanged_in_a_hook: 'unproven',
  });
});
