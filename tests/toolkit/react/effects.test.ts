// When a call answers, the page and the tool list show its effect.
import { mock } from 'node:test';
import { connectedRegistry, expect, onEachPlatform, spec, test, tick } from '../../support/toolkit.ts';

/** Gives the page `Router`, whose tool `go` opens `next` by way of `navigate(open)`, and `goAndLook()`. */
const addRouter = (page) =>
  page.evaluate(() => {
    const Seats = () => h(React.Fragment, null, h('output', null, 'seats'), h(Tool, { name: 'pick_seat' }));
    const lazySeats = (ms) => React.lazy(() => sleep(ms).then(() => ({ default: Seats })));
    function Router({ navigate = (open) => open(), next = h(Seats), fallback, ...more }) {
      const [isOpen, setIsOpen] = React.useState(false);
      const handler = async () => (await navigate(() => setIsOpen(true))) ?? 'opened';
      const home = h('p', null, h('output', null, 'home'), h(Tool, { name: 'go', handler, ...more }));
      return h(React.Suspense, { fallback }, isOpen ? next : home);
    }
    const goAndLook = async () => [await call('go'), shown(), ...(await names())];
    Object.assign(globalThis, { Seats, lazySeats, Router, goAndLook });
  });

const ARRIVED = ['opened', 'seats', 'pick_seat'];

onEachPlatform((test) => {
  test.beforeEach(({ page }) => addRouter(page));

  test("a call that navigates answers once the new route's tools are listed", async ({ page }) => {
    const outcomes = await page.evaluate(async () => {
      const { startTransition } = React;
      function Redirect({ to = Seats }) {
        const [hasLeft, setHasLeft] = React.useState(false);
        React.useEffect(() => startTransition(() => setHasLeft(true)), []);
        return hasLeft && h(to);
      }
      function PlainSeats() {
        useWebMCPTool({ name: 'pick_seat', description: 'Picks a seat.', execute() {} });
        return h('output', null, 'seats');
      }
      const cases = {
        'at once': {},
        'after an await': { navigate: (open) => sleep(5).then(open) },
        'in a transition': { navigate: startTransition },
        'to a lazy route': { navigate: startTransition, next: h(lazySeats(80)) },
        'to a lazy route, after an await': {
          navigate: (open) => sleep(5).then(() => startTransition(open)),
          next: h(lazySeats(80)),
        },
        'to a lazy route, between awaits': {
          navigate: (open) => sleep(5).then(() => startTransition(open) ?? sleep(30)),
          next: h(lazySeats(150)),
        },
        'to a lazy route, for longer than timeoutMs': {
          navigate: startTransition,
          next: h(lazySeats(120)),
          timeoutMs: 60,
        },
        'through a redirect': { next: h(Redirect) },
        'through a redirect to a lazy route': { navigate: startTransition, next: h(Redirect, { to: lazySeats(80) }) },
        'to a route on the plain hook': { next: h(PlainSeats) },
      };
      const outcomes = [];
      for (const [key, props] of Object.entries(cases)) {
        await render(h(Router, { key, ...props }));
        outcomes.push([key, await goAndLook()]);
        await render();
      }
      return outcomes;
    });
    expect(outcomes).toEqual(outcomes.map(([key]) => [key, ARRIVED]));
  });

  test('useToolsPending holds the answer, in a fallback and while data loads', async ({ page }) => {
    const outcomes = await page.evaluate(async () => {
      const Fallback = () => useToolsPending() ?? null;
      function Loader() {
        const [isLoading, setIsLoading] = React.useState(true);
        React.useEffect(() => void sleep(80).then(() => setIsLoading(false)), []);
        useToolsPending(isLoading);
        return !isLoading && h(Seats);
      }
      const outcomes = [];
      for (const props of [{ next: h(lazySeats(80)), fallback: h(Fallback) }, { next: h(Loader) }]) {
        await render(h(Router, { key: outcomes.length, ...props }));
        outcomes.push(await goAndLook());
      }
      return outcomes;
    });
    expect(outcomes).toEqual([ARRIVED, ARRIVED]);
  });

  test('a route that never loads gives an error with the result after 10 s, and a cancellation ends that wait', async ({
    page,
  }) => {
    const outcome = await page.evaluate(async () => {
      const controller = new AbortController();
      const next = h(React.lazy(() => new Promise(() => {})));
      await render(h(Router, { key: 1, navigate: React.startTransition, next }));
      const [late] = await Promise.all([goAndLook(), expire(10_000)]);

      function navigate(open) {
        React.startTransition(open);
        setTimeout(() => controller.abort());
      }
      await render(h(Router, { key: 2, navigate, next }));
      return [...late, await getSharedRegistry(modelContext).call('go', {}, controller)];
    });
    const stillLoading = expect.stringMatching(/isError.*ran, but the page is still loading.*Do not repeat.*opened/);
    expect(outcome).toEqual([stillLoading, 'home', 'go', 'opened']);
  });

  test('behind a fallback the page is still loading too, unless only useToolsPending runs out', async ({ page }) => {
    const answers = await page.evaluate(async () => {
      const Fallback = () => useToolsPending() ?? h('output', null, 'loading');
      const never = h(React.lazy(() => new Promise(() => {})));
      const answers = [];
      for (const props of [
        { next: never, fallback: h('output', null, 'loading') },
        { next: never, fallback: h(Fallback) },
        { next: h(Fallback) },
      ]) {
        await render(h(Router, { key: answers.length, ...props }));
        const answer = call('go');
        await until(() => document.body.textContent.includes('loading'));
        // A call in the queue starts only when the write before it has been committed.
        const registry = getSharedRegistry(modelContext);
        const unregister = registry.registerTool(spec('next', { annotations: { readOnlyHint: true }, queue: true }));
        await registry.call('next', {}, { onStatus: () => expire(10_000) });
        unregister();
        answers.push(await answer);
      }
      return answers;
    });
    expect(answers).toEqual([expect.stringContaining('still loading'), 'opened', 'opened']);
  });

  test('inside act, on a clock that stands still, calls answer and keep their writes', async ({ page }) => {
    const outcome = await page.evaluate(async () => {
      const makeHandler = (count, setCount) => () => setCount(count + 1);
      const Fallback = () => useToolsPending() ?? null;
      await render(h(Counter, { makeHandler }), h(Router, { next: h(lazySeats(1e6)), fallback: h(Fallback) }));
      Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true, setTimeout() {} });
      const calls = () => Promise.all(['add', 'add', 'add', 'go'].map((name) => call(name))).then(shown);
      let count;
      await (React.act ?? React.unstable_act)(async () => {
        count = await calls();
      });
      return count;
    });
    expect(outcome).toBe('3');
  });

  test('a call answers in a tab that fires no timers and paints no frames', async ({ page }) => {
    const outcome = await page.evaluate(async () => {
      await render(h(Router, { navigate: React.startTransition }));
      Object.assign(globalThis, { setTimeout() {}, requestAnimationFrame() {} });
      return goAndLook();
    });
    expect(outcome).toEqual(ARRIVED);
  });
});

test.describe('without React', () => {
  test.beforeEach(() => mock.timers.enable({ apis: ['setTimeout', 'Date'] }));
  test.afterEach(() => mock.timers.reset());

  /** Starts a call of each tool. The list gains a tool's name when its call answers. */
  function callAll(registry, ...names) {
    const answered = [];
    for (const name of names) registry.call(name).then(() => answered.push(name));
    return async (ms = 0) => {
      await tick();
      mock.timers.tick(ms);
      await tick();
      return answered;
    };
  }

  test('waitFor holds only calls that may write, until its promise settles either way', async () => {
    const { registry } = connectedRegistry();
    registry.registerTool(spec('write'));
    registry.registerTool(spec('read', { annotations: { readOnlyHint: true } }));
    let fail;
    registry.waitFor(new Promise((_, reject) => (fail = reject)));
    const answeredAfter = callAll(registry, 'write', 'read');
    expect(await answeredAfter(9999)).toEqual(['read']);
    fail(new Error('The route did not load.'));
    expect(await answeredAfter()).toEqual(['read', 'write']);
  });

  test('a hold ends after 10 seconds, and holds no later call', async () => {
    const { registry } = connectedRegistry();
    registry.registerTool(spec('write'));
    registry.waitFor(new Promise(() => {}));
    expect(await callAll(registry, 'write')(10_000)).toEqual(['write']);
    expect(await callAll(registry, 'write')()).toEqual(['write']);
  });

  test('a call waits 2 seconds at most for the browser to accept a tool that it added', async () => {
    const { registry, modelContext } = connectedRegistry();
    registry.registerTool(spec('write', { handler: () => void registry.registerTool(spec('new')) }));
    await tick();
    modelContext.registerTool = () => new Promise(() => {});
    const answeredAfter = callAll(registry, 'write');
    expect(await answeredAfter(1999)).toEqual([]);
    expect(await answeredAfter(1)).toEqual(['write']);
  });

  test("a host whose waitForToolsUntil throws or rejects doesn't disturb the app", async () => {
    const refusal = new DOMException('Tools are not allowed here.', 'NotAllowedError');
    const throwAtOnce = () => {
      throw refusal;
    };
    for (const waitForToolsUntil of [throwAtOnce, () => Promise.reject(refusal)]) {
      const { registry, modelContext, log } = connectedRegistry();
      modelContext.waitForToolsUntil = waitForToolsUntil;
      registry.waitFor(tick());
      registry.registerTool(spec('a'));
      await tick();
      registry.waitFor(tick());
      expect(log).toEqual(['+a']);
    }
  });

  test('a hold reaches waitForToolsUntil, even one from before the registry had connected', async () => {
    const { registry, modelContext } = connectedRegistry();
    const ended = [];
    modelContext.waitForToolsUntil = (promise) => promise.then(() => ended.push('ended'));
    let finish;
    const loading = new Promise((resolve) => (finish = resolve));
    registry.waitFor(loading);
    await tick();
    registry.waitFor(loading);
    await tick();
    expect(ended).toEqual([]);
    finish();
    await tick();
    expect(ended).toEqual(['ended', 'ended']);
  });
});
