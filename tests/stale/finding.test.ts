import { mock } from 'node:test';
import { expect, RUNTIMES } from '../support/fixtures.ts';
import { collectComplaints } from '../support/inspector.ts';
import { REACT_18 } from '../support/react-18.ts';
import { CORRECT_COMPONENTS, countUp, STALE_COMPONENTS, staleApp, toolOf } from '../support/stale-app.ts';
import { lineOf, PLAIN, test, watchOn } from '../support/watch/app.ts';

const toolsOf = (remarks) => remarks.map(({ tool }) => tool).sort();
const reasonsOf = ({ unjudged }) => Object.fromEntries(unjudged.map(({ tool, reason }) => [tool, reason]));

let warn;
test.beforeEach(() => {
  warn = mock.method(console, 'warn', () => {});
});
test.afterEach(() => mock.restoreAll());

const SETUPS = [
  { react: 19, strict: true, runtime: 'native' },
  { react: 19, strict: false, runtime: 'shim' },
  { react: 18, strict: true, runtime: 'shim' },
  { react: 18, strict: false, runtime: 'native' },
];
for (const { react, strict, runtime } of SETUPS) {
  const setup = `${runtime}, React ${react}${strict ? ', StrictMode' : ''}`;
  const bundling = react === 18 ? { alias: REACT_18 } : {};

  test(`${setup}: it names every stale tool and no correct one, twice, and leaves no trace`, async ({
    page,
    serveApp,
  }) => {
    const source = staleApp([...STALE_COMPONENTS, ...CORRECT_COMPONENTS], { strict });
    const tools = await watchOn(runtime, page, await serveApp(source, bundling));
    await countUp(page);
    await countUp(page);
    await page.getByLabel('Note').fill('Window seat');
    const observe = async () => [await tools.counts(), await tools.history(), await page.locator('#root').innerText()];
    const before = await observe();
    const complaints = collectComplaints(page);

    const { stale, fresh, unjudged } = await tools.freshness();
    expect(toolsOf(unjudged)).toEqual(['first_in_line']);
    expect(fresh.sort()).toEqual(CORRECT_COMPONENTS.map(toolOf).sort());
    expect(stale.map(({ component }) => component).sort()).toEqual([...STALE_COMPONENTS].sort());
    for (const { tool, component, place } of stale) {
      expect(tool).toBe(toolOf(component));
      // The place is within the component's first few lines.
      const [, start] = lineOf(source, `function ${component}(`).split(':');
      expect(place).toMatch(/^src\/app\.jsx:\d+:\d+$/);
      expect([1, 2, 3], component).toContain(place.split(':')[1] - start);
    }
    expect(stale.find(({ tool }) => tool === 'stale_hook')).toEqual({
      kind: 'stale',
      tool: 'stale_hook',
      count: 1,
      place: expect.stringContaining(lineOf(source, "useStaleWebMCPTool(reader('stale_hook'")),
      component: 'StaleHook',
      answer: '{"count":0}',
      latestAnswer: '{"count":2}',
      message: 'It answers from an old render of <StaleHook>: {"count":0}. The latest render would answer {"count":2}.',
      fix: expect.stringContaining('dependency list'),
    });

    expect(toolsOf(await tools.findStale())).toEqual(toolsOf(stale));
    expect(await observe()).toEqual(before);
    await expect(page.getByLabel('Note')).toHaveValue('Window seat');
    expect(complaints).toEqual([]);

    await countUp(page);
    for (const name of fresh) expect(JSON.stringify(await tools.call(name)), name).toMatch(/count\\?":3/);
    expect(await tools.call('callback')).toEqual({ count: 0 });
  });

  test(`${setup}: it says why it can't judge a tool`, async ({ page, serveApp }) => {
    const components = [
      'Writes',
      'NeedsInput',
      'Counts',
      'SlowClock',
      'ChangesMeanwhile',
      'Fails',
      'Guarded',
      'AfterAnAwait',
    ];
    const tools = await watchOn(runtime, page, await serveApp(staleApp(components, { strict }), bundling));
    await countUp(page);
    const report = await tools.freshness();
    expect(reasonsOf(report)).toEqual({
      writes: 'writes',
      needs_input: 'needs-input',
      counts: 'unsteady',
      slow_clock: 'unsteady',
      changes_meanwhile: 'unsteady',
      fails: 'fails',
      guarded: 'not-repeated',
      after_an_await: 'no-owner',
    });
    expect(report).toMatchObject({ stale: [], fresh: [] });
    expect(await page.evaluate(() => window.wasWritten)).toBeUndefined();

    await tools.call('needs_input', { id: 'b' });
    expect(await tools.findStale()).toMatchObject([{ tool: 'needs_input', latestAnswer: '{"id":"b","count":1}' }]);
  });
}

test('findStale() warns once of each tool that it leaves unjudged', async ({ page, serveApp }) => {
  const tools = await watchOn('shim', page, await serveApp(staleApp(['NeedsInput', 'ContractHook'])));
  await countUp(page);
  expect([await tools.findStale(), await tools.findStale()]).toEqual([[], []]);
  expect(warn.mock.calls.map((call) => call.arguments)).toEqual([[expect.stringMatching(/needs_input .*needs input/)]]);
});

test('a tool that never answers is given up on, and the others are judged', async ({ page, serveApp }) => {
  const tools = await watchOn('shim', page, await serveApp(staleApp(['Hangs', 'StaleHook'])));
  await countUp(page);
  const report = await tools.freshness();
  expect([reasonsOf(report), toolsOf(report.stale)]).toEqual([{ hangs: 'no-answer' }, ['stale_hook']]);
});

test('looks that overlap agree, and a tool is still withdrawn afterwards', async ({ page, serveApp }) => {
  const source = staleApp(['StaleHook']).replace('<StaleHook count={count} />', '{count < 2 && $&}');
  const tools = await watchOn('shim', page, await serveApp(source));
  await countUp(page);
  const looks = await Promise.all([tools.findStale(), tools.findStale()]);
  expect(looks.map(toolsOf)).toEqual([['stale_hook'], ['stale_hook']]);
  await countUp(page);
  expect([await tools.list(), await tools.findStale()]).toEqual([[], []]);
});

test('a component that the app remounts during a look is counted, and judged by the next', async ({
  page,
  serveApp,
}) => {
  const source = staleApp(['Remounts']).replace(
    'export default',
    `
    function Remounts({ count }) {
      const [key, setKey] = useState(0);
      return <Reader key={key} count={count} onRead={() => setKey(1)} />;
    }
    function Reader({ count, onRead }) {
      useStaleWebMCPTool(reader('remounts', () => onRead() ?? { count }));
    }
    $&`,
  );
  const tools = await watchOn('shim', page, await serveApp(source));
  await countUp(page);
  await tools.findStale();
  expect(await tools.counts()).toMatchObject({ registrations: 4 });
  await countUp(page);
  expect(await tools.findStale()).toMatchObject([{ answer: '{"count":1}', latestAnswer: '{"count":2}' }]);
});

test("a production build isn't passed", async ({ page, serveApp }) => {
  const define = { 'process.env.NODE_ENV': '"production"' };
  const tools = await watchOn('shim', page, await serveApp(staleApp(['StaleHook']), { define }));
  await countUp(page);
  expect(await tools.findStale()).toMatchObject([{ kind: 'unjudged', tool: 'stale_hook', reason: 'production' }]);
});

for (const runtime of RUNTIMES) {
  test(`${runtime}: a page without React isn't passed`, async ({ page, serveApp }) => {
    const tools = await watchOn(runtime, page, await serveApp(`${PLAIN} offer('plain');`));
    expect(await tools.findStale()).toMatchObject([{ kind: 'unjudged', tool: 'plain', reason: 'no-react' }]);
  });
}
