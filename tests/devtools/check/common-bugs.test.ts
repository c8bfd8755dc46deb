import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { expect, onEachRuntime, removeNative } from '../../support/fixtures.ts';
import { appWith, brief, countTo, lineOf, PLAIN, test, watchOn } from '../../support/watch/app.ts';

onEachRuntime((runtime) => {
  test(`${runtime}: a tool that outlives its component is a leak`, async ({ page, serveReactApp }) => {
    const source = appWith(`
      offer('of_module');
      function View() {
        useEffect(() => {
          const controller = new AbortController();
          const tool = { name: 'leaks', description: 'A tool.', execute() {}, signal: controller.signal };
          document.modelContext.registerTool(tool).catch(() => {});
          return () => controller.abort();
        }, []);
        useEffect(() => offer('sound'), []);
      }
      const Tools = ({ count }) => count === 0 && <View />;`);
    const tools = await watchOn(runtime, page, await serveReactApp(source));
    await tools.call('sound');
    expect(brief(await tools.problems())).toEqual(['refused leaks ×1']);
    await countTo(page, 1);
    const problems = await tools.problems();
    expect(brief(problems)).toEqual(['refused leaks ×1', 'leak leaks ×1']);
    expect(problems[1].place).toContain(lineOf(source, 'document.modelContext.registerTool(tool).catch'));
  });

  test(`${runtime}: a hint that isn't a boolean is a problem`, async ({ page, serveApp }) => {
    const source = `${PLAIN}
      offer('text', { annotations: { readOnlyHint: 'false' } });
      offer('number', { annotations: { untrustedContentHint: 0 } });
      offer('sound', { annotations: { title: 'Sound', readOnlyHint: false, destructiveHint: undefined } });`;
    const problems = await (await watchOn(runtime, page, await serveApp(source))).problems();
    expect(brief(problems)).toEqual(['bad-hint text ×1', 'bad-hint number ×1']);
    expect(problems[0].message).toContain('readOnlyHint is "false", which counts as true');
  });

  test(`${runtime}: an app that knows only navigator.modelContext is told the new name`, async ({ page, serveApp }) => {
    const register = "registerTool({ name: 'echo', description: 'A tool.', execute() {} })";
    const apps = {
      [`if ('modelContext' in navigator) navigator.modelContext.${register};`]: true,
      [`window.navigator.modelContext?.${register};`]: true,
      'navigator.modelContext.provideContext({ tools: [] });': true,
      [`navigator.modelContext = { registerTool() {} }; navigator.modelContext.${register};`]: true,
      'window.context = navigator.modelContext ?? document.modelContext;': false,
      [`window.isOld = 'modelContext' in navigator; window.pad = '${'.'.repeat(400)}';
        window.later = () => document.modelContext.${register};`]: 'at first',
    };
    const tools = await watchOn(runtime, page, await serveApp(''));
    expect(await page.evaluate(() => 'modelContext' in navigator)).toBe(false);
    for (const [source, isOld] of Object.entries(apps)) {
      await tools.reset();
      await page.goto(await serveApp(source));
      const problem = { kind: 'old-api', place: expect.stringMatching(/^src\/app.jsx:1:/) };
      expect(await tools.problems(), source).toMatchObject(isOld ? [problem] : []);
    }
    await page.evaluate(() => window.later());
    expect(await tools.problems()).toEqual([]);
  });
});

test('a polyfill that has only the old name is the old API too', async ({ page, serveApp }) => {
  await removeNative(page);
  const tools = await watchTools(page, { shim: false });
  await page.goto(await serveApp("(navigator.modelContext = { registerTool() {} }).registerTool({ name: 'echo' });"));
  expect(await tools.problems()).toMatchObject([
    { kind: 'old-api', message: expect.stringContaining('document.modelContext') },
  ]);
});

test('churn is found behind a timer, and a tool that is switched off for a while is none', async ({
  page,
  serveReactApp,
}) => {
  const source = appWith(`
    function useLateTool(name, schedule) {
      useEffect(() => {
        let withdraw, isOver;
        schedule(() => isOver || (withdraw = offer(name)));
        return () => { isOver = true; withdraw?.(); };
      });
    }
    function Loading({ count }) {
      const [loaded, setLoaded] = useState(0);
      useEffect(() => void setTimeout(setLoaded, 10, count), [count]);
      useEffect(() => (loaded === count ? offer('paused') : undefined), [loaded === count]);
    }
    function Tools({ count }) {
      useLateTool('timeout', (register) => setTimeout(register, 20));
      useLateTool('awaited', (register) => nextTask().then(register));
      useLateTool('frames', (register) => requestAnimationFrame(() => requestAnimationFrame(register)));
      return <Loading count={count} />;
    }
    window.hasOwnTimers = ((original) => () => setTimeout === original)(setTimeout);`);
  const tools = await watchOn('shim', page, await serveReactApp(source));
  const names = ['awaited', 'frames', 'paused', 'timeout'];
  for (let count = 0; count <= 3; count++) {
    if (count > 0) await countTo(page, count, count - 1);
    await expect
      .poll(() => tools.history().then((history) => names.map((name) => history[name]?.registrations)))
      .toEqual(names.map((name) => count + (name === 'paused' ? 2 : 1)));
  }
  expect(brief(await tools.problems()).sort()).toEqual(['churn awaited ×2', 'churn frames ×2', 'churn timeout ×2']);
  expect(await page.evaluate(() => window.hasOwnTimers())).toBe(true);
});

test('churn is found behind a URL that follows the state, and a change of route is none', async ({
  page,
  serveReactApp,
}) => {
  const source = appWith(`
    const [method, prefix, view] = JSON.parse(decodeURIComponent(location.hash.slice(1)));
    function View() { useEffect(() => offer('tool')); }
    function Tools({ count }) {
      useEffect(() => history[method](null, '', prefix + count));
      return <>{view === 'list' && <i key={count} />}<View key={view === 'route' ? count : 'same'} /></>;
    }`);
  const tools = await watchOn('shim', page, 'about:blank');
  const url = await serveReactApp(source);
  for (const [setup, expected] of [
    [['replaceState', '?n=', 'list'], ['churn tool ×2']],
    [['pushState', '?n='], ['churn tool ×2']],
    [['replaceState', '/items/'], ['churn tool ×2']],
    [['pushState', '/route/', 'route'], []],
  ]) {
    await page.goto(`${url}start#${JSON.stringify(setup)}`);
    await countTo(page, 2);
    expect(brief(await tools.problems()), `${setup}`).toEqual(expected);
    await tools.reset();
  }
});
