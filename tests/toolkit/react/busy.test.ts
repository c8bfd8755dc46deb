// A write never starts on state that may be old, whatever else the page is doing.
import { expect, jsdomTest, onEachPlatform } from '../../support/toolkit.ts';

/** Gives the page `List`, whose tool appends in a transition, and `Loading`, whose transition ends with `finish()`. */
const addApp = (page) =>
  page.evaluate(() => {
    // The page is busy in these tests, so it is the short waits that run out by themselves.
    holdTimers(2000);
    const { promise, resolve } = Promise.withResolvers();
    const ran = [];
    function List({ queue }) {
      const [list, setList] = React.useState([]);
      const [, start] = React.useTransition();
      const handler = ({ n }) => ran.push(n) && (start(() => setList([...list, n])) ?? 'added');
      useRegisterTools([
        spec('add', { handler, queue }),
        spec('stop', { queue: false }),
        spec('get', { annotations: { readOnlyHint: true }, handler: () => list }),
      ]);
      return h('output', null, list.join());
    }
    const Late = React.lazy(() => promise.then(() => ({ default: () => null })));
    function Loading() {
      const [isOpen, setIsOpen] = React.useState(false);
      const open = () => React.startTransition(() => setIsOpen(true));
      return h(React.Suspense, null, h('button', { type: 'button', onClick: open }), isOpen && h(Late));
    }
    const Upload = () => h('form', { action: () => promise }, h('button', { type: 'submit' }));
    async function showBusy(kind) {
      await render(h(List), h({ Loading, Upload }[kind]));
      // A call just before the person's click must not make the toolkit believe that React is idle.
      await call('stop');
      document.querySelector('button').click();
    }
    Object.assign(globalThis, { ran, showBusy, finish: resolve });
  });

onEachPlatform((test, { react }) => {
  test.beforeEach(({ page }) => addApp(page));

  for (const kind of react === 18 ? ['Loading'] : ['Loading', 'Upload']) {
    test(`three writes in a row are kept while the person's ${kind} is pending`, async ({ page }) => {
      const outcome = await page.evaluate(async (kind) => {
        await showBusy(kind);
        const answers = [await call('add', { n: 1 })];
        const second = call('add', { n: 2 });
        const meanwhile = [await call('stop'), await call('get'), [...ran]];
        finish();
        answers.push(await second, await call('add', { n: 3 }));
        await until(() => shown().endsWith('3'));
        return { answers, meanwhile, shown: shown() };
      }, kind);
      expect(outcome).toEqual({ answers: Array(3).fill('added'), meanwhile: ['stop', '[]', [1]], shown: '1,2,3' });
    });
  }

  test('after 20 s the waiting writes fail without running, and writes resume once React commits', async ({ page }) => {
    const outcome = await page.evaluate(async () => {
      await showBusy('Loading');
      await call('add', { n: 1 });
      const registry = getSharedRegistry(modelContext);
      const behind = [2, 3].map((n) => registry.call('add', { n }).catch(({ message }) => message));
      await expire(20_000);
      const failures = await Promise.all(behind);
      const later = call('add', { n: 4 });
      finish();
      await later;
      await until(() => shown().endsWith('4'));
      return { failures, ran, shown: shown() };
    });
    const busy = expect.stringMatching(/did not run, because the page is busy/);
    expect(outcome).toEqual({ failures: [busy, busy], ran: [1, 4], shown: '1,4' });
  });
});

for (const react of [18, 19]) {
  jsdomTest.describe(`React ${react}, without frames`, () => {
    jsdomTest.use({ react });

    for (const hasAskedBefore of [false, true]) {
      const title = `five increments are kept, of a store that ${hasAskedBefore ? 'was already waiting' : 'waits'} for a frame`;
      jsdomTest(title, async ({ page }) => {
        const outcome = await page.evaluate(async (hasAskedBefore) => {
          holdTimers(2000);
          let lastFrame = 0;
          globalThis.requestAnimationFrame = () => ++lastFrame;
          if (hasAskedBefore) Object.defineProperty(document, 'visibilityState', { value: 'hidden' });
          // Like Redux Toolkit's, it asks for one frame, however many changes come before that.
          let [value, hasAsked, notify] = [0, hasAskedBefore];
          function set(next) {
            value = next;
            if (!hasAsked) requestAnimationFrame(notify);
            hasAsked = true;
          }
          const subscribe = (listener) => {
            notify = listener;
            return () => {};
          };
          function Adder() {
            const count = React.useSyncExternalStore(subscribe, () => value);
            useRegisterTools([
              spec('add', { handler: () => set(count + 1) ?? count }),
              spec('get', { annotations: { readOnlyHint: true }, handler: () => count }),
            ]);
            return null;
          }
          await render(h(Adder));
          const answers = await Promise.all([call('add'), call('add'), call('add')]);
          return [...answers, await call('add'), await call('add'), await call('get'), value];
        }, hasAskedBefore);
        expect(outcome).toEqual(['0', '1', '2', '3', '4', '5', 5]);
      });
    }
  });
}

jsdomTest('no write is lost to a store whose frame an effect has asked for before the handler', async ({ page }) => {
  const answers = await page.evaluate(async () => {
    holdTimers();
    const frames = [];
    let [value, lastFrame, hasAsked, notify] = [0, 0, false];
    globalThis.requestAnimationFrame = (run) => frames.push(run) && ++lastFrame;
    function set(next) {
      value = next;
      if (!hasAsked) requestAnimationFrame(flush);
      hasAsked = true;
    }
    function flush() {
      hasAsked = false;
      notify();
    }
    const subscribe = (listener) => {
      notify = listener;
      return () => {};
    };
    function Adder() {
      const count = React.useSyncExternalStore(subscribe, () => value);
      // Like RTK Query's actions, this asks for a frame after each change.
      React.useEffect(() => set(count), [count]);
      useRegisterTool(spec('add', { handler: () => set(count + 1) ?? count }));
      return null;
    }
    await render(h(Adder));
    const painter = setInterval(() => frames.splice(0).map((run) => run()), 50);
    return Promise.all(Array.from({ length: 5 }, () => call('add'))).finally(() => clearInterval(painter));
  });
  expect(answers).toEqual(['0', '1', '2', '3', '4']);
});
