// biome-ignore-all lint/correctness/noComponentHookFactories: what runs in the page must be defined inside `evaluate`
// biome-ignore-all lint/suspicious/noImplicitAnyLet: tests aren't typed
import { test as browserTest, expect, jsdomTest as test } from '../../support/toolkit.ts';

for (const [runtime, testOn] of [
  ['shim', test],
  ['native', browserTest],
]) {
  test.describe(runtime, () => {
    const test = testOn;
    if (runtime === 'native') test.use({ runtime });

    test('StrictMode, renders and a route swap cost five tools five events in all', async ({ page }) => {
      const counts = await page.evaluate(async () => {
        const route = (key) =>
          h(React.Fragment, { key }, ...[...'abcde'].map((name) => h(Tool, { name, schema: { type: 'object' } })));
        return [await render(route('first')), await render(route('first')), await render(route('second'))];
      });
      expect(counts).toEqual(Array(3).fill({ registrations: 5, aborts: 0, toolchange: 5 }));
    });

    test('unmounting the root aborts every registration by the next microtask', async ({ page }) => {
      const aborts = await page.evaluate(async () => {
        await render(h(Tool, { name: 'a' }), h(Tool, { name: 'b' }));
        root.unmount();
        await null;
        return counts.aborts;
      });
      expect(aborts).toBe(2);
    });

    test('a call runs the last committed render, not one that is suspended', async ({ page }) => {
      const answers = await page.evaluate(async () => {
        let setCount;
        let isSuspended = false;
        const never = new Promise(() => {});
        function Counter() {
          const [count, set] = React.useState(0);
          setCount = set;
          useRegisterTool(spec('count', { handler: () => count }), []);
          isSuspended = count === 2;
          return isSuspended ? React.use(never) : null;
        }
        await render(h(React.Suspense, null, h(Counter)));
        flushSync(() => setCount(1));
        const committed = await call('count');
        React.startTransition(() => setCount(2));
        await until(() => isSuspended);
        return [committed, await call('count')];
      });
      expect(answers).toEqual(['1', '1']);
    });

    test('a hidden Activity loses its tools, and gets them back', async ({ page }) => {
      const lists = await page.evaluate(async () => {
        const lists = [];
        for (const mode of ['hidden', 'visible', 'hidden', 'visible']) {
          await render(h(React.Activity, { mode }, h(Tool, { name: 'a' })));
          lists.push(await names());
        }
        return lists;
      });
      expect(lists).toEqual([[], ['a'], [], ['a']]);
    });

    test('a tool that unmounts its own component still answers', async ({ page }) => {
      const outcome = await page.evaluate(async () => {
        await render(h(Tool, { name: 'close', handler: () => render().then(() => 'closed') }));
        return [await call('close'), await names()];
      });
      expect(outcome).toEqual(['closed', []]);
    });

    test("the agent reads a throw's message, and its cancellation reaches the handler", async ({ page }) => {
      const outcome = await page.evaluate(async () => {
        let signal;
        const wait = (_, context) => new Promise(() => (signal = context.signal));
        const fail = () => Promise.reject(new Error('Sold out.'));
        await render(h(Tool, { name: 'wait', queue: false, handler: wait }), h(Tool, { name: 'fail', handler: fail }));
        const controller = new AbortController();
        call('wait', {}, { signal: controller.signal }).catch(() => {});
        await until(() => signal);
        controller.abort();
        await until(() => signal.aborted);
        return JSON.parse(await call('fail'));
      });
      expect(outcome).toEqual({ isError: true, content: [{ type: 'text', text: 'Sold out.' }] });
    });

    test("a mutation holds the browser's agent until a person answers", async ({ page }) => {
      const outcome = await page.evaluate(async () => {
        let queue;
        let runs = 0;
        function Dialog() {
          queue = useConfirmationQueue();
          return null;
        }
        const confirmationSummary = ({ id }) => `Buy ${id}?`;
        await render(h(Tool, { name: 'buy', mutation: true, confirmationSummary, handler: () => ++runs }), h(Dialog));
        const calls = [call('buy', { id: 'A' })];
        await until(() => queue.pendingQueueLength === 1);
        calls.push(call('buy', { id: 'B' }));
        await until(() => queue.pendingQueueLength === 2);
        const [first, runsBeforeApproval] = [queue, runs];
        first.approve();
        first.deny();
        await until(() => queue.pendingQueueLength === 1);
        const summaries = [first, queue].map(({ pendingConfirmation }) => pendingConfirmation.summary);
        queue.deny();
        return { summaries, runsBeforeApproval, results: await Promise.all(calls) };
      });
      expect(outcome).toEqual({
        summaries: ['Buy A?', 'Buy B?'],
        runsBeforeApproval: 0,
        results: ['1', expect.stringContaining('denied')],
      });
    });
  });
}

test('registering, calling and contributing render only those who watch', async ({ page }) => {
  const renders = await page.evaluate(async () => {
    const renders = {};
    const probe = (label, useProbe) =>
      h(function Probe() {
        useProbe();
        renders[label] = (renders[label] ?? 0) + 1;
        return null;
      });
    const probes = [
      probe('owner', () => useRegisterTool(spec('a'))),
      probe('ref', useToolRegistryRef),
      probe('registry', useToolRegistry),
      probe('tool a', () => useTool('a')),
      probe('tool b', () => useTool('b')),
      probe('activity a', () => useToolActivity('a')),
      probe('activity b', () => useToolActivity('b')),
    ];
    function Slice({ step }) {
      useContributeViewState({ step });
      return null;
    }
    async function rendersOf(action) {
      for (const label in renders) delete renders[label];
      await action();
      await settled();
      return Object.keys(renders).sort();
    }
    await render(...probes);
    return {
      register: await rendersOf(() => render(...probes, h(Tool, { name: 'b' }))),
      swap: await rendersOf(() => render(...probes, h(Tool, { name: 'b', key: 'new' }))),
      call: await rendersOf(() => call('a')),
      contribute: await rendersOf(() => render(...probes, h(Tool, { name: 'b', key: 'new' }), h(Slice, { step: 1 }))),
    };
  });
  expect(renders).toEqual({ register: ['registry', 'tool b'], swap: [], call: ['activity a'], contribute: [] });
});

test('a component may watch the registry and own an inline tool, whose listed handler is the latest', async ({
  page,
}) => {
  const outcome = await page.evaluate(async () => {
    const seen = [];
    function Both({ version }) {
      useRegisterTool(spec('a', { schema: { type: 'object' }, handler: (_, { signal }) => [version, signal.aborted] }));
      seen.push({ tool: useTool('a'), ...useToolRegistry(), ref: useToolRegistryRef() });
      return null;
    }
    await render(h(Both, { version: 1 }));
    const before = seen.at(-1);
    await render(h(Both, { version: 2 }));
    const after = seen.at(-1);
    return {
      first: seen[0].tool,
      answer: before.tool.handler({}),
      stable: ['tool', 'tools', 'ref'].every((key) => before[key] === after[key]),
      listed: listTools(after.ref).map(({ name }) => name),
    };
  });
  expect(outcome).toEqual({ first: null, answer: [2, false], stable: true, listed: ['a'] });
});

test('only undefined means that a tool is enabled by default', async ({ page }) => {
  const counts = await page.evaluate(async () => {
    const counts = [];
    for (const enabled of [null, undefined, 0, 3, '', 'admin', Number.NaN]) {
      await render(h(Tool, { name: 'a', enabled }));
      counts.push((await names()).length);
    }
    return counts;
  });
  expect(counts).toEqual([0, 1, 0, 1, 0, 1, 0]);
});

test('enabled: false withdraws a tool, and a new name replaces the old', async ({ page }) => {
  const lists = await page.evaluate(async () => {
    const lists = [];
    for (const props of [{ name: 'a' }, { name: 'a', enabled: false }, { name: 'a', enabled: true }, { name: 'b' }]) {
      await render(h(Tool, props));
      lists.push(await names());
    }
    return lists;
  });
  expect(lists).toEqual([['a'], [], ['a'], ['b']]);
});

test('view state stays current whatever the deps, and the newest contributor wins a key', async ({ page }) => {
  const states = await page.evaluate(async () => {
    let ref;
    function Slice(partial) {
      ref = useToolRegistryRef();
      useContributeViewState(partial, []);
      return null;
    }
    const states = [];
    for (const slices of [[{ a: 1, b: 1 }], [{ a: 1, b: 1 }, { b: 2 }], [{ a: 3, b: 3 }, { b: 2 }], [{ b: 3 }], []]) {
      await render(...slices.map((slice, key) => h(Slice, { ...slice, key })));
      states.push(getViewState(ref));
    }
    return states;
  });
  expect(states).toEqual([{ a: 1, b: 1 }, { a: 1, b: 2 }, { a: 3, b: 2 }, { b: 3 }, {}]);
});

browserTest('useToolActivity shows a call that runs, and then its result', async ({ page }) => {
  await page.evaluate(async () => {
    function Spinner() {
      const { running, lastResult } = useToolActivity('slow');
      return h('output', null, running ? 'running' : (lastResult ?? 'idle'));
    }
    const handler = () => new Promise((finish) => Object.assign(globalThis, { finish }));
    await render(h(Tool, { name: 'slow', handler }), h(Spinner));
  });
  await expect(page.getByRole('status')).toHaveText('idle');
  await page.evaluate(() => void call('slow'));
  await expect(page.getByRole('status')).toHaveText('running');
  await page.evaluate(() => finish('done'));
  await expect(page.getByRole('status')).toHaveText('done');
});

test('an unusable spec is reported once, however often it renders', async ({ page }) => {
  const outcome = await page.evaluate(async () => {
    for (let round = 0; round < 3; round++) await render(h(Tool, { name: 'add flight' }), h(Tool, { name: 'fine' }));
    return { errors, names: await names() };
  });
  expect(outcome).toEqual({
    errors: [{ code: 'invalid-spec', message: expect.stringMatching(/"add flight".*1 to 128 ASCII letters/) }],
    names: ['fine'],
  });
});

test('a view behind a Suspense fallback loses its tools, and gets them back', async ({ page }) => {
  const lists = await page.evaluate(async () => {
    const never = new Promise(() => {});
    const Loader = ({ isLoading }) => (isLoading ? React.use(never) : null);
    const lists = [];
    for (const isLoading of [false, true, false]) {
      await render(h(React.Suspense, { fallback: 'Loading' }, h(Tool, { name: 'a' }), h(Loader, { isLoading })));
      lists.push(await names());
    }
    return lists;
  });
  expect(lists).toEqual([['a'], [], ['a']]);
});
