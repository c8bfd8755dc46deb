// biome-ignore-all lint/correctness/useHookAtTopLevel: the ways of writing are hooks in a table
import { mock } from 'node:test';
import { z } from 'zod';
import { connectedRegistry, expect, onEachPlatform, spec, test, tick } from '../../support/toolkit.ts';

onEachPlatform(() => {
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

  test('a handler that awaits between reading and writing loses writes only if it leaves the line', async ({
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
        await render(h(Adder, { key, useCount }));
        const giveUpAt = performance.now() + 3000;
        await Promise.all(Array.from({ length: 3 }, () => call('add')));
        await call('add');
        await call('add');
        await until(() => shown() === '5' || performance.now() > giveUpAt);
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
      const { promise, resolve } = Promise.withResolvers();
      const makeHandler = (count, setCount) => async () => {
        await sleep();
        setCount(count + 1);
        resolve(registry.call('get'));
        await promise;
      };
      await render(h(Counter, { makeHandler }));
      call('add');
      return promise;
    });
    expect(answer).toBe(1);
  });

  test('a write waits for a slow transition of the one before, which has answered long since', async ({ page }) => {
    const order = await page.evaluate(async () => {
      const { promise, resolve } = Promise.withResolvers();
      const Slow = React.lazy(() => promise.then(() => ({ default: () => h('output', null, 'open') })));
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
      const opened = call('open').then(() => order.push('open answered'));
      await Promise.all([opened.then(() => sleep(100)).then(resolve), call('next'), call('read')]);
      return order;
    });
    expect(order).toEqual(['read', 'open answered', 'next saw open']);
  });

  test("somebody else's endless transition delays writes, but doesn't stop them", async ({ page }) => {
    const outcome = await page.evaluate(async () => {
      const Never = React.lazy(() => new Promise(() => {}));
      function Stuck() {
        const [isOpen, setIsOpen] = React.useState(false);
        React.useEffect(() => React.startTransition(() => setIsOpen(true)), []);
        return isOpen && h(Never);
      }
      await render(
        h(React.Suspense, null, h(Stuck)),
        h(Counter, { makeHandler: (count, setCount) => () => setCount(count + 1) }),
      );
      call('add');
      call('add');
      await until(() => shown() === '2');
      return errors;
    });
    expect(outcome).toEqual([]);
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

test('a nested provider that unmounts while a write is being shown frees the line', async ({ page }) => {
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

test('a call has its own copy of the input from the start', async () => {
  const { registry } = connectedRegistry();
  registry.registerTool(spec('echo', { handler: ({ n }) => n }));
  for (let round = 0; round < 2; round++) {
    const calls = [];
    for (const input = { n: 0 }; input.n < 3; input.n++) calls.push(registry.call('echo', input));
    expect(await Promise.all(calls)).toEqual([0, 1, 2]);
  }
});

/** A registry whose handlers write down their start, and end when the test says so. */
function createQueueRig(specs) {
  const { registry } = connectedRegistry();
  const started = [];
  const finish = {};
  const handler = ({ id }) =>
    new Promise((resolve) => {
      started.push(id);
      finish[id] = () => resolve(id);
    });
  const handles = Object.entries(specs).map(([name, more]) => registry.registerTool(spec(name, { handler, ...more })));
  const call = (name, id, options) => registry.call(name, { id }, options).catch(({ code }) => code);
  return { registry, handles, started, finish, call };
}

test("tools that share a queue's name take turns, and hold up no other tool", async () => {
  const { started, finish, call } = createQueueRig({
    a: { queue: 'cart' },
    b: { queue: 'cart' },
    cart: { queue: true },
    free: { queue: false },
  });
  for (const [id, name] of ['a', 'b', 'a', 'cart', 'free', 'free'].entries()) call(name, id);
  await tick();
  expect(started).toEqual([0, 3, 4, 5]);
  finish[0]();
  await tick();
  expect(started).toEqual([0, 3, 4, 5, 1]);
});

test('calls that may write share the default line, across tools', async () => {
  const { started, finish, call } = createQueueRig({ a: {}, b: { queue: true }, named: { queue: 'true' } });
  for (const [id, name] of ['a', 'b', 'a', 'named'].entries()) call(name, id);
  await tick();
  expect(started).toEqual([0, 3]);
  finish[0]();
  await tick();
  expect(started).toEqual([0, 3, 1]);
});

test('a cancelled call that waits leaves the line, and one that runs keeps its place until it has ended', async () => {
  const { started, finish, call } = createQueueRig({ a: {} });
  const controllers = [0, 1, 2].map(() => new AbortController());
  const calls = controllers.map(({ signal }, id) => call('a', id, { signal }));
  await tick();
  controllers[1].abort();
  controllers[0].abort();
  expect([await calls[0], await calls[1]]).toEqual(['cancelled', 'cancelled']);
  await tick();
  expect(started).toEqual([0]);
  finish[0]();
  await tick();
  expect(started).toEqual([0, 2]);
});

test('a call that waits for a person holds nobody up', async () => {
  const { registry, started, call } = createQueueRig({ asks: { mutation: true }, a: {} });
  const asking = registry.gate.guard(registry).call('asks', { id: 0 }, { callId: 'only' }).catch(String);
  call('a', 1);
  await tick();
  expect(started).toEqual([1]);
  registry.gate.deny('only');
  await asking;
});

test.describe('on a fake clock', () => {
  test.beforeEach(() => mock.timers.enable({ apis: ['setTimeout'] }));
  test.afterEach(() => mock.timers.reset());
  // Playwright's own timer may be set on this clock too.
  test.setTimeout(200_000);

  async function pass(ms) {
    await tick();
    mock.timers.tick(ms);
    await tick();
  }

  test('a call that timed out keeps its place, and waiting is outside timeoutMs', async () => {
    const { started, finish, call } = createQueueRig({ slow: { timeoutMs: 60 }, quick: { timeoutMs: 20 } });
    const calls = [call('slow', 0), call('quick', 1)];
    await pass(1000);
    expect([await calls[0], started]).toEqual(['timeout', [0]]);
    finish[0]();
    await tick();
    finish[1]();
    expect(await calls[1]).toBe(1);
  });

  test('a read waits 250 ms at most for earlier writes, unless it joins their line', async () => {
    const annotations = { readOnlyHint: true };
    const { started, finish, call } = createQueueRig({
      a: {},
      read: { annotations },
      joins: { annotations, queue: true },
    });
    for (const [id, name] of ['a', 'read', 'joins'].entries()) call(name, id);
    await pass(249);
    expect(started).toEqual([0]);
    await pass(1);
    expect(started).toEqual([0, 1]);
    call('read', 3);
    finish[0]();
    await tick();
    expect(started.toSorted()).toEqual([0, 1, 2, 3]);
  });

  test('after 20 s the calls behind a handler fail and name it, and after 60 s the line is free', async () => {
    const { registry, started, finish, call } = createQueueRig({ stuck: {}, a: {} });
    const callA = (id) => registry.call('a', { id }).catch(String);
    const named = expect.stringMatching(/"a" did not run.*"stuck" has been running for 20 s.*queue: false/);
    call('stuck', 0);
    const behind = callA(1);
    await pass(19_999);
    expect(await Promise.race([behind, 'waiting'])).toBe('waiting');
    await pass(1);
    expect([await behind, await callA(2)]).toEqual([named, named]);
    await pass(39_999);
    expect(await callA(3)).toEqual(named);
    await pass(1);
    callA(4);
    callA(5);
    await tick();
    finish[0]();
    await tick();
    expect(started).toEqual([0, 4]);
  });
});

test('a call takes the latest handler and schema at its turn, and fails if its tool has gone', async () => {
  const { handles, finish, call } = createQueueRig({ a: { queue: 'q' }, b: { queue: 'q' }, c: { queue: 'q' } });
  const calls = [call('a', 0), call('b', 'x'), call('b', 2), call('c', 3)];
  await tick();
  handles[1].update(spec('b', { queue: 'q', schema: z.object({ id: z.string() }), handler: () => 'latest' }));
  handles[2]();
  finish[0]();
  expect(await Promise.all(calls)).toEqual([0, 'latest', 'failed', 'failed']);
});

test('a call joins its queue after approval, which covers only the contract that was shown', async () => {
  const { registry, handles, started, finish } = createQueueRig({ a: { queue: true, mutation: true } });
  const { gate } = registry;
  const [, second, third] = [0, 1, 2].map((id) => gate.guard(registry).call('a', { id }).catch(String));
  await tick();
  const prompts = gate.getQueue();
  gate.approve(prompts[1].callId);
  gate.approve(prompts[2].callId);
  await tick();
  expect(started).toEqual([1]);
  handles[0].update(spec('a', { queue: true, mutation: true, description: 'Does something else.' }));
  finish[1]();
  expect([await second, await third]).toEqual([1, expect.stringContaining('changed while it waited')]);
  gate.deny(prompts[0].callId);
});

test('a tool that becomes a mutation while its call waits does not run unasked', async () => {
  const { handles, finish, call } = createQueueRig({ a: { queue: true } });
  const calls = [call('a', 0), call('a', 1)];
  await tick();
  handles[0].update(spec('a', { queue: true, mutation: true }));
  finish[0]();
  expect(await Promise.all(calls)).toEqual([0, 'failed']);
});

test("a handler calls another of its queue through that tool's handler", async () => {
  const { registry } = createQueueRig({ inner: { queue: 'q', handler: () => 'inner' } });
  const handler = (args, context) => registry.getTool('inner').handler(args, context);
  registry.registerTool(spec('outer', { queue: 'q', handler }));
  expect(await registry.call('outer')).toBe('inner');
});

test("an asynchronous validation doesn't hold up calls outside its line", async () => {
  const schema = z.object({}).refine(() => new Promise(() => {}));
  const { started, call } = createQueueRig({ checking: { schema }, free: { queue: false } });
  call('checking', 0);
  call('free', 1);
  await tick();
  expect(started).toEqual([1]);
});
