// biome-ignore-all lint/correctness/useHookAtTopLevel: the ways of writing are hooks in a table
import { expect, jsdomTest, onEachPlatform, test } from '../../support/toolkit.ts';

onEachPlatform((test) => {
  test('five calls at once each see the write of the one before', async ({ page }) => {
    const outcome = await page.evaluate(async () => {
      const makeHandler = (count, setCount) => () => {
        setCount(count + 1);
        return count;
      };
      await render(h(Counter, { makeHandler, schema: { type: 'object', properties: { by: { type: 'number' } } } }));
      const answers = await Promise.all(['add', 'add', 'add', 'add', 'add', 'get'].map((name) => call(name)));
      return [answers.join(), shown()];
    });
    expect(outcome).toEqual(['0,1,2,3,4,5', '5']);
  });

  test('a handler that awaits between reading and writing loses writes only if it leaves the queue', async ({
    page,
  }) => {
    const counts = await page.evaluate(async () => {
      const counts = [];
      for (const queue of [false, undefined]) {
        let started = 0;
        const makeHandler = (count, setCount) => async () => {
          started++;
          await until(() => queue !== false || started === 5);
          setCount(count + 1);
        };
        await render(h(Counter, { key: counts.length, makeHandler, queue }));
        await Promise.all(Array.from({ length: 5 }, () => call('add')));
        counts.push(shown());
      }
      return counts;
    });
    expect(counts).toEqual(['1', '5']);
  });

  test('five calls, at once or in a row, give 5, however the handler writes', async ({ page }) => {
    const outcomes = await page.evaluate(async () => {
      const { startTransition, useState, useActionState, useTransition, useDeferredValue } = React;
      const useWriter = (wrap) => () => {
        const [count, setCount] = useState(0);
        return [count, (next) => wrap(() => setCount(next))];
      };
      /** A store that tells React of a change later, as TanStack Query and Redux Toolkit do. */
      function lateStore(schedule) {
        let value = 0;
        let notify;
        const subscribe = (listener) => {
          notify = listener;
          return () => {};
        };
        function set(next) {
          value = next;
          schedule(() => notify());
        }
        return () => [React.useSyncExternalStore(subscribe, () => value), set];
      }
      const useAction = (dispatchWith) => () => {
        const [count, dispatch] = useActionState((_, next) => sleep(20).then(() => next), 0);
        return [count, (next) => dispatchWith(() => dispatch(next))];
      };
      const ways = {
        'in a transition': useWriter(startTransition),
        'in a transition, after an await': useWriter((write) => sleep(5).then(() => startTransition(write))),
        'in a timer': useWriter((write) => void setTimeout(write)),
        'with useTransition': () => useWriter(useTransition()[1])(),
        'behind useDeferredValue': () => {
          const [count, setCount] = useState(0);
          return [useDeferredValue(count), setCount];
        },
        'to a store that notifies in a timer': lateStore(setTimeout),
        'to a store that notifies in a frame': lateStore(requestAnimationFrame),
        ...(useActionState && {
          'with useActionState': useAction(startTransition),
          'in an async action': useWriter((write) =>
            startTransition(() => sleep(20).then(() => startTransition(write))),
          ),
        }),
      };
      function Adder({ useCount }) {
        const [count, write] = useCount();
        // This renders the component before a late store does, which must not pass for the write.
        useToolActivity('add');
        useRegisterTool(spec('add', { handler: () => write(count + 1) }));
        return h('output', null, count);
      }
      const outcomes = [];
      for (const [key, useCount] of Object.entries(ways)) {
        await render(h(Adder, { key, useCount }), h(Tool, { name: 'last' }));
        await Promise.all(Array.from({ length: 3 }, () => call('add')));
        await call('add');
        await call('add');
        // This write starts once the fifth has been committed.
        await call('last');
        await until(() => key !== 'behind useDeferredValue' || shown() === '5');
        outcomes.push([key, shown()]);
      }
      return outcomes;
    });
    expect(outcomes).toEqual(outcomes.map(([key]) => [key, '5']));
  });

  for (const where of ['beneath', 'above']) {
    test(`a write that suspends ${where} the provider keeps the calls behind it, even late ones`, async ({ page }) => {
      const outcome = await page.evaluate(async (where) => {
        const loads = new Map([[0, {}]]);
        function Loaded({ count }) {
          if (!loads.has(count)) loads.set(count, { pending: sleep(40).then(() => loads.set(count, {})) });
          const { pending } = loads.get(count);
          if (pending) throw pending;
          return h('output', null, count);
        }
        function Adder() {
          const [count, setCount] = React.useState(0);
          useRegisterTools([spec('add', { handler: () => setCount(count + 1) ?? count })]);
          return h(Loaded, { count });
        }
        const inBoundary = (child) => h(React.Suspense, { fallback: h('p', null, 'Loading') }, child);
        if (where === 'beneath') await render(inBoundary(h(Adder)));
        else await settled(commit(h(React.StrictMode, null, inBoundary(h(WebMCPProvider, provider, h(Adder))))));
        const calls = [call('add'), call('add')];
        await until(() => document.querySelector('p'));
        const answers = await Promise.all([...calls, call('add')]);
        return [answers.join(), shown(), counts.registrations];
      }, where);
      expect(outcome).toEqual(['0,1,2', '3', 1]);
    });
  }

  test('a call sees what a handler that is still running has written', async ({ page }) => {
    const answer = await page.evaluate(async () => {
      const registry = getSharedRegistry(modelContext);
      let hasAsked = false;
      const { promise, resolve } = Promise.withResolvers();
      const makeHandler = (count, setCount) => async () => {
        await sleep();
        setCount(count + 1);
        resolve(registry.call('get'));
        hasAsked = true;
        await promise;
      };
      await render(h(Counter, { makeHandler }));
      call('add');
      await until(() => hasAsked).then(() => expire(250));
      return promise;
    });
    expect(answer).toBe(1);
  });

  test('a write waits for a slow transition of the one before, and a read does not', async ({ page }) => {
    const order = await page.evaluate(async () => {
      const { promise, resolve } = Promise.withResolvers();
      let hasSuspended = false;
      const Slow = React.lazy(() => {
        hasSuspended = true;
        return promise.then(() => ({ default: () => h('output', null, 'open') }));
      });
      function Opener() {
        const [isOpen, setIsOpen] = React.useState(false);
        useRegisterTool(spec('open', { handler: () => React.startTransition(() => setIsOpen(true)) }));
        return h(React.Suspense, null, isOpen && h(Slow));
      }
      const order = [];
      const read = { name: 'read', annotations: { readOnlyHint: true }, handler: () => order.push('read') };
      await render(
        h(Opener),
        h(Tool, { name: 'next', handler: () => order.push(`next saw ${shown()}`) }),
        h(Tool, read),
      );
      const calls = [call('open').then(() => order.push('open answered')), call('next')];
      await until(() => hasSuspended);
      await Promise.all([call('read'), expire(250)]);
      resolve();
      await Promise.all(calls);
      return order;
    });
    expect([order[0], order.toSorted()]).toEqual(['read', ['next saw open', 'open answered', 'read']]);
  });
});

test.describe(() => {
  test.use({ isBundled: false });
  test("a slow download of the validator doesn't use up a read's wait for an earlier write", async ({ page }) => {
    await page.route('**/cfworker-json-schema.js', (route) => setTimeout(() => route.continue(), 400));
    const answers = await page.evaluate(async () => {
      const makeHandler = (count, setCount) => () => setCount(count + 1);
      await render(h(Counter, { makeHandler, schema: { type: 'object', properties: { by: { type: 'number' } } } }));
      return Promise.all([call('add'), call('get')]);
    });
    expect(answers[1]).toBe('1');
  });
});

jsdomTest('a nested provider that unmounts while a write is being shown frees the queue', async ({ page }) => {
  const answer = await page.evaluate(async () => {
    function App() {
      const [isOpen, setIsOpen] = React.useState(true);
      async function closeSoon() {
        for (let microtask = 0; microtask < 4; microtask++) await null;
        flushSync(() => setIsOpen(false));
      }
      useRegisterTools([spec('close', { handler: () => void closeSoon() }), spec('next')]);
      return isOpen && h(WebMCPProvider);
    }
    await render(h(App));
    await call('close');
    return call('next');
  });
  expect(answer).toBe('next');
});
