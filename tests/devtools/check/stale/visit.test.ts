import { expect } from '../../../support/fixtures.ts';
import { appOf, MOUNT } from '../../../support/stale/components.ts';
import { open, verdictsIn } from '../../../support/stale/visit.ts';
import { countTo, test } from '../../../support/watch/app.ts';

test('a tool is judged as it was when it left, and is still listed', async ({ page, serveReactApp }) => {
  const source = appOf(`
    const useFirstCount = (name, count) => useEffect(() => register(name, () => count), []);
    const route = ({ count, read }) => {
      useFirstCount('stale_on_its_route', count);
      const undo = useRef();
      useEffect(() => void (undo.current ??= register('guarded_on_its_route', () => count)), [count]);
      useEffect(() => () => { undo.current(); undo.current = undefined; }, []);
      useWebMCPTool(tool('fresh_on_its_route', () => count));
      useRegisterTool(useMemo(() => spec('stale_in_the_toolkit', () => count), []));
      useEffect(() => register('right_until_it_left', read), []);
    };
    const shortRoute = ({ count }) => useFirstCount('left_at_once', count);
    const nextRoute = ({ count }) => useRegisterTool(spec('stale_in_the_toolkit', () => count));
    function Routes({ count }) {
      const isLate = count >= 2;
      const read = useCallback(() => isLate, []);
      return [
        count === 0 && createElement(shortRoute, { key: 'short', count }),
        // The route comes back, and is then too new to be judged.
        count !== 2 && createElement(route, { key: count > 2, count, read: count > 2 ? Boolean : read }),
        count === 2 && createElement(nextRoute, { key: 'next', count }),
      ];
    }
    function TurnedOff({ count }) {
      useEffect(() => (count < 2 ? register('turned_off', () => count) : undefined), [count]);
    }
    function StaleForAWhile({ count }) {
      useEffect(() => register('stale_for_a_while', () => count), [count === 3]);
    }
    function Debounced({ count }) {
      const undo = useRef();
      useEffect(() => {
        const timer = setTimeout(() => { undo.current?.(); undo.current = register('debounced', () => count); }, 300);
        return () => clearTimeout(timer);
      }, [count]);
    }`);
  const tools = await open(page, await serveReactApp(source + MOUNT), [
    'left_at_once',
    'stale_in_the_toolkit',
    'debounced',
  ]);
  await countTo(page, 3);
  expect(verdictsIn(await tools.freshness())).toEqual({
    stale_on_its_route: 'stale',
    guarded_on_its_route: 'stale',
    fresh_on_its_route: 'one-render',
    stale_in_the_toolkit: 'stale',
    right_until_it_left: 'one-render',
    left_at_once: 'one-render',
    turned_off: 'fresh',
    stale_for_a_while: 'stale',
    debounced: 'fresh',
  });
});

test('a tool is judged before its document goes, and one in a frame is judged too', async ({ page, serveReactApp }) => {
  const source = appOf(`
    function OnEachPage({ count }) {
      const name = location.pathname.slice(1);
      useEffect(() => register(name, () => count), []);
      useWebMCPTool(tool(name + '_fresh', () => count));
      // A page that is watched must not stop here.
      debugger;
      return <><a href="/by_goto">Next</a>{name === 'last' && <iframe src="/framed" />}</>;
    }`);
  const url = await serveReactApp(source + MOUNT);
  const tools = await open(page, `${url}by_link`, ['by_link']);
  await countTo(page, 1);
  await page.evaluate(() => document.querySelector('a').click());
  await page.waitForURL('**/by_goto');
  await countTo(page, 1);
  await page.goto(`${url.replace('127.0.0.1', 'localhost')}last`);
  await expect.poll(() => page.frame({ url: '**/framed' })).toBeTruthy();
  await countTo(page.frame({ url: '**/framed' }), 1);
  expect(verdictsIn(await tools.freshness())).toEqual({
    ...{ by_link: 'stale', by_goto: 'stale', framed: 'stale', last: 'one-render' },
    ...{ by_link_fresh: 'fresh', by_goto_fresh: 'fresh', framed_fresh: 'fresh', last_fresh: 'one-render' },
  });
});

test("the latest scan counts, and a module's variable can be seen to change between two", async ({
  page,
  serveReactApp,
}) => {
  const source = appOf(`
    let mirrored;
    function Mirror({ items }) {
      useEffect(() => { mirrored = items; }, [items]);
      useWebMCPTool(tool('mirror', () => mirrored));
    }
    function Stops({ count }) {
      const latest = useRef(count);
      if (count < 2) latest.current = count;
      useWebMCPTool(tool('stops', () => latest.current));
    }`);
  const tools = await open(page, await serveReactApp(source + MOUNT), ['stops']);
  await countTo(page, 1);
  expect(verdictsIn(await tools.freshness())).toEqual({ mirror: 'unproven', stops: 'fresh' });
  await countTo(page, 2, 1);
  expect(verdictsIn(await tools.freshness())).toEqual({ mirror: 'fresh', stops: 'unproven' });
  expect(await tools.problems()).toEqual([]);
});

test('a scan runs no handler, effect, render, getter or trap of the app', async ({ page, serveApp }) => {
  const source = appOf(
    `
    window.ran = [];
    const note = (what) => void window.ran.push(what);
    const traps = Object.fromEntries(Object.getOwnPropertyNames(Reflect).map((name) => [
      name, (...args) => (note(name), Reflect[name](...args)),
    ]));
    const wired = (count) => ({
      count,
      get total() { return note('getter'); },
      get [Symbol.toStringTag]() { return note('tag'); },
      get splice() { return note('splice'); },
      toString: () => note('toString'),
      toJSON: () => note('toJSON'),
      valueOf: () => note('valueOf'),
    });
    class Wired extends Map {
      get size() { return note('size'); }
      [Symbol.iterator]() { return note('iterator'); }
    }
    function Trapped({ count }) {
      note('render');
      const values = {
        getters: wired(count),
        proxy: new Proxy({ count }, traps),
        revocable: Proxy.revocable([count], traps).proxy,
        heir: Object.create(new Proxy({ count }, traps)),
        subclass: new Wired(),
        callable: new Proxy(() => count, traps),
        bound: function (held) { return held; }.bind(wired(count), new Proxy({ count }, traps)),
        named: Object.defineProperty(() => count, 'name', { get: () => note('name') }),
      };
      useMemo(() => note('memo'), []);
      useDeferredValue(values.proxy);
      for (const [name, value] of Object.entries(values)) {
        useEffect(() => (note('effect'), register(name, () => [note('handler'), value, value.total, value.count])), []);
      }
    }`,
    { imports: "import { useDeferredValue } from 'react';" },
  );
  const production = { define: { 'process.env.NODE_ENV': '"production"' } };
  const tools = await open(page, await serveApp(source + MOUNT, production), ['named']);
  await countTo(page, 1);
  await expect.poll(() => page.evaluate('ran.filter((each) => each === "render").length')).toBe(3);
  expect(await page.evaluate('[...new Set(ran.splice(0))]')).toEqual(['render', 'memo', 'effect']);
  expect(verdictsIn(await tools.freshness())).toMatchObject({ getters: 'stale', proxy: 'stale', callable: 'stale' });
  expect(await page.evaluate('ran')).toEqual([]);
});

for (const recordValues of [false, true]) {
  test(`captured text is shown ${recordValues ? 'on request' : 'as a shape'}, and a secret never`, async ({
    page,
    serveReactApp,
  }) => {
    const source = appOf(`
      function Fields() {
        const [draft, setDraft] = useState('Dear');
        const [typed, setTyped] = useState('');
        const password = 'from ' + draft;
        const code = draft.length * 111111;
        const header = 'Basic ' + typed;
        useEffect(() => register('draft', () => draft), []);
        useEffect(() => register('code', () => code), []);
        useEffect(() => register('by_name', () => password), []);
        useEffect(() => register('by_field', () => typed), []);
        useEffect(() => register('within', () => header), []);
        return <>
          <input aria-label="Draft" value={draft} onChange={(event) => setDraft(event.target.value)} />
          <input aria-label="Word" type="password" value={typed} onChange={(event) => setTyped(event.target.value)} />
        </>;
      }`);
    const tools = await open(page, await serveReactApp(source + MOUNT), ['within'], { recordValues });
    await page.getByLabel('Draft').fill('Dear Ada');
    await page.getByLabel('Word').fill('hunter2');
    const { stale } = await tools.freshness();
    expect(Object.fromEntries(stale.map(({ tool, value, latestValue }) => [tool, [value, latestValue]]))).toEqual({
      draft: recordValues ? ['"Dear"', '"Dear Ada"'] : ['a text of 4 characters', 'a text of 8 characters'],
      code: recordValues ? ['444444', '888888'] : ['a long number', 'a long number'],
      by_name: ['a secret', 'a secret'],
      by_field: ['a secret', 'a secret'],
      within: ['a secret', 'a secret'],
    });
    expect(JSON.stringify(stale)).not.toMatch(recordValues ? /hunter2/ : /hunter2|Dear/);
  });
}

test('a page that renders in every frame gets its verdicts', async ({ page, serveReactApp }) => {
  const source = appOf(`
    function Ticking() {
      const [ticks, setTicks] = useState(0);
      useEffect(() => {
        const frame = requestAnimationFrame(() => setTicks(ticks + 1));
        return () => cancelAnimationFrame(frame);
      });
      useStaleWebMCPTool(tool('stale', () => ticks));
      useNaiveWebMCPTool(tool('naive', () => ticks));
      usePeer(tool('peer', () => ticks));
      return ticks > 5 && <p>Running</p>;
    }`);
  const tools = await open(page, await serveReactApp(source + MOUNT));
  await page.getByText('Running').waitFor();
  // On a busy machine, each read of one scan may fall between a commit and its effects.
  await expect
    .poll(async () => verdictsIn(await tools.freshness()))
    .toEqual({ stale: 'stale', naive: 'fresh', peer: 'fresh' });
});

test('a tool that a polyfill has unregistered by name is not blamed for later renders', async ({
  page,
  serveReactApp,
}) => {
  const source = appOf(`
    document.modelContext.unregisterTool = () => {};
    function Unregisters({ count }) {
      useEffect(() => {
        if (count > 1) return;
        document.modelContext.registerTool(tool('by_name_' + count, () => count)).catch(() => {});
        return () => document.modelContext.unregisterTool('by_name_' + count);
      }, [count]);
    }`);
  // This polyfill only pretends to unregister, so StrictMode's second registration would be refused.
  const mount = MOUNT.replaceAll('React.StrictMode', 'React.Fragment');
  const tools = await open(page, await serveReactApp(source + mount), ['by_name_0']);
  await countTo(page, 3);
  expect(verdictsIn(await tools.freshness())).toEqual({ by_name_0: 'one-render', by_name_1: 'one-render' });
});
