// A call acts on the one component that it was sent to, or on none.
import { connectedRegistry, expect, onEachPlatform, spec, test, tick } from '../../support/toolkit.ts';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function rows(ids, more = {}) {
  const rig = connectedRegistry();
  const archived = [];
  const add = (id, extra) =>
    rig.registry.registerTool(spec('archive', { handler: () => archived.push(id) && id, ...more, ...extra }));
  return { ...rig, archived, add, handles: ids.map((id) => add(id)), call: () => rig.registry.call('archive') };
}

test('a name with several owners acts on none, and says what to do', async () => {
  const { registry, call, archived, errors, log } = rows([1, 2, 3]);
  await expect(call()).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringMatching(/takes an id.*override/),
  });
  expect(() => registry.getTool('archive').handler({})).toThrow('Several components');
  await tick();
  expect([archived, log, errors.map(({ code }) => code)]).toEqual([[], ['+archive'], ['conflict', 'conflict']]);
});

test('owners that share one handler are fine', async () => {
  const { call, errors } = rows([1, 2, 3], { handler: () => 'shared' });
  expect([await call(), errors]).toEqual(['shared', []]);
});

test('views that overlap for half a second are waited out', async () => {
  const { call, handles, errors } = rows(['leaving', 'entering']);
  const answer = call();
  await sleep(500);
  handles[0]();
  expect(await answer).toBe('entering');
  await sleep(300);
  expect(errors).toEqual([]);
});

test('the newest override wins, even over an owner that came later, and hands back when it leaves', async () => {
  const { add, call, errors, tools } = rows(['page']);
  const first = add('first dialog', { override: true, description: 'In the dialog.' });
  const second = add('second dialog', { override: true });
  const late = add('late row');
  expect(await call()).toBe('second dialog');
  second();
  expect([await call(), tools.get('archive').description]).toEqual(['first dialog', 'In the dialog.']);
  late();
  first();
  expect([await call(), errors]).toEqual(['page', []]);
});

test('a waiting call follows neither an override that arrives nor one that leaves', async () => {
  const { registry, add, call, archived } = rows(['page']);
  const dialogs = [];
  registry.registerTool(spec('open', { handler: () => dialogs.push(add('dialog', { override: true })) }));
  registry.registerTool(spec('close', { handler: () => dialogs.pop()() }));
  for (const name of ['open', 'close']) {
    registry.call(name);
    await expect(call()).rejects.toThrow('was replaced');
  }
  expect(archived).toEqual([]);
});

test("while a write has suspended a dialog, calls wait for it and don't fall to the page's tool", async () => {
  const { registry, call, archived } = rows(['page']);
  const component = { isMounted: true };
  const handler = () => archived.push('dialog') === 1 && hide();
  const show = () => registry.registerTool(spec('archive', { override: true, handler }), component);
  const hide = show();
  const first = call();
  await sleep(50);
  const second = call();
  show();
  await Promise.all([first, second]);
  expect(archived).toEqual(['dialog', 'dialog']);
});

onEachPlatform((test) => {
  test.beforeEach(({ page }) =>
    page.evaluate(() => {
      const written = [];
      function Order({ id, onWrite, ...more }) {
        const handler = async () => written.push(id) && ((await onWrite?.()) ?? id);
        useRegisterTool(spec('refund', { handler, ...more }));
        return null;
      }
      const { gate } = getSharedRegistry(modelContext);
      gate.subscribe(() => {});
      const approve = () => gate.approve(gate.getQueue()[0].callId);
      Object.assign(globalThis, { written, Order, approve, prompted: () => until(() => gate.getQueue()[0]) });
    }),
  );

  test("an approved call doesn't move to the component that a key swap brings", async ({ page }) => {
    const [answer, written] = await page.evaluate(async () => {
      await render(h(Order, { key: 'A', id: 'A', mutation: true }));
      const answer = call('refund');
      await prompted();
      await render(h(Order, { key: 'B', id: 'B', mutation: true }));
      approve();
      return [await answer, written];
    });
    expect([answer, written]).toEqual([expect.stringMatching(/"isError":true.*was replaced/), []]);
  });

  test('of three queued calls, those behind a key swap fail', async ({ page }) => {
    const [answers, written] = await page.evaluate(async () => {
      function Orders() {
        const [id, setId] = React.useState('A');
        return h(Order, { key: id, id, onWrite: () => sleep(100).then(() => setId('B')) });
      }
      await render(h(Orders));
      return [await Promise.all([call('refund'), call('refund'), call('refund')]), written];
    });
    const moved = expect.stringContaining('was replaced');
    expect([answers, written]).toEqual([['A', moved, moved], ['A']]);
  });

  test('a render, a turn off and on, and a spell behind a Suspense fallback are no change of owner', async ({
    page,
  }) => {
    const outcome = await page.evaluate(async () => {
      const never = new Promise(() => {});
      function Loading({ isLoading }) {
        if (isLoading) throw never;
        return null;
      }
      const show = (isLoading, enabled) =>
        render(h(React.Suspense, null, h(Order, { id: 'A', mutation: true, enabled }), h(Loading, { isLoading })));
      await show(false, true);
      const answer = call('refund');
      await prompted();
      await show(false, false);
      await show(false, true);
      await show(true, true);
      approve();
      await sleep(60);
      const whileHidden = [...written, ...(await names())];
      await show(false, true);
      return [whileHidden, await answer];
    });
    expect(outcome).toEqual([[], 'A']);
  });
});
