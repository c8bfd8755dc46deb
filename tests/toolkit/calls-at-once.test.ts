import { z } from 'zod';
import { connectedRegistry, expect, onEachPlatform, spec, test, tick } from '../support/toolkit.ts';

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

  test('a handler that awaits between reading and writing keeps every write only with a queue', async ({ page }) => {
    const counts = await page.evaluate(async () => {
      const counts = [];
      for (const queue of [false, true]) {
        let started = 0;
        const makeHandler = (count, setCount) => async () => {
          started++;
          await until(() => queue || started === 5);
          setCount(count + 1);
        };
        await render(h(Counter, { key: queue, makeHandler, queue }));
        await Promise.all(Array.from({ length: 5 }, () => call('add')));
        counts.push(shown());
      }
      return counts;
    });
    expect(counts).toEqual(['1', '5']);
  });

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

  test("a handler doesn't wait for a transition", async ({ page }) => {
    const order = await page.evaluate(async () => {
      const Never = React.lazy(() => new Promise(() => {}));
      function Stuck() {
        const [isOpen, setIsOpen] = React.useState(false);
        useRegisterTool(spec('open', { handler: () => React.startTransition(() => setIsOpen(true)) }));
        return h(React.Suspense, null, isOpen && h(Never));
      }
      const order = [];
      await render(h(Stuck), h(Tool, { name: 'next', handler: () => order.push('next started') }));
      await Promise.all([call('open').then(() => order.push('open answered')), call('next')]);
      return order;
    });
    expect(order).toEqual(['next started', 'open answered']);
  });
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
    free: {},
  });
  for (const [id, name] of ['a', 'b', 'a', 'cart', 'free', 'free'].entries()) call(name, id);
  await tick();
  expect(started).toEqual([0, 3, 4, 5]);
  finish[0]();
  await tick();
  expect(started).toEqual([0, 3, 4, 5, 1]);
});

test('a cancelled call leaves the queue, whether it waits or runs a handler that ignores the signal', async () => {
  const { started, call } = createQueueRig({ a: { queue: true } });
  const controllers = [0, 1, 2].map(() => new AbortController());
  const calls = controllers.map(({ signal }, id) => call('a', id, { signal }));
  await tick();
  controllers[1].abort();
  expect(await calls[1]).toBe('cancelled');
  await tick();
  expect(started).toEqual([0]);
  controllers[0].abort();
  await tick();
  expect(started).toEqual([0, 2]);
});

test('a timeout frees the queue, and waiting in it is outside timeoutMs', async () => {
  const { call } = createQueueRig({
    slow: { queue: 'q', timeoutMs: 60 },
    quick: { queue: 'q', timeoutMs: 20, handler: () => 'done' },
  });
  expect(await Promise.all([call('slow', 0), call('quick', 1)])).toEqual(['timeout', 'done']);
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

test("an asynchronous validation doesn't hold up other calls", async () => {
  const schema = z.object({}).refine(() => new Promise(() => {}));
  const { started, call } = createQueueRig({ checking: { schema }, free: {} });
  call('checking', 0);
  call('free', 1);
  await tick();
  expect(started).toEqual([1]);
});
