import { expect, onBothRuntimes, test } from '../../support/forms/react.ts';

const EMPTY = { to: '', amount: '', bcc: '' };
const WAYS = ['controls', 'state', 'hookForm'];

/** Declares one test that goes through each way of filling, on one page. */
function testEachWay(title, run, ways = WAYS) {
  test(title, async ({ page, noise }) => {
    const call = (values) => page.evaluate((values) => call(values), values);
    for (const way of ways) {
      await page.evaluate((way) => render(null).then(() => Object.assign(globalThis, { way, saved: [] }) && 0), way);
      await test.step(way, () => run({ page, call, noise }));
    }
  });
}

onBothRuntimes(() => {
  testEachWay("autoSubmit sends neither an earlier call's values nor a person's", async ({ page, call }) => {
    await page.evaluate(() => render(h(Payment, { way })));
    expect(await call({ to: 'alice', amount: '500' })).toEqual({ ...EMPTY, to: 'alice', amount: '500' });
    expect((await call({ to: 'bob' })).error).toContain('has changed "amount".');
    expect(await call({ to: 'bob', amount: '500' })).toMatchObject({ to: 'bob' });

    await page.evaluate(() => load({ to: 'eve', amount: '1', bcc: 'boss' }));
    await page.getByLabel('amount').pressSequentially('2');
    expect((await call({})).error).toContain('has changed "amount".');
    await page.getByLabel('amount').fill('1');
    expect(await call({ to: 'joe' }), 'typed back').toEqual({ to: 'joe', amount: '1', bcc: 'boss' });
    expect(await page.evaluate(() => saved.map(({ to }) => to))).toEqual(['alice', 'bob', 'joe']);
  });

  testEachWay(
    'a refused or cancelled call undoes its fill, but not what a person has typed',
    async ({ page, call, noise }) => {
      await page.evaluate(() => render(h(Payment, { way, save: () => Promise.reject(new Error('No funds.')) })));
      await page.getByLabel('to').fill('draft');
      expect(await call({ to: 'bob', bcc: 'eve' })).toEqual({ error: 'No funds.' });
      expect(await page.evaluate(() => shown())).toEqual({ ...EMPTY, to: 'draft' });
      expect((await call({})).error).toContain('has changed "to".');
      expect(noise.splice(0).filter((line) => !line.includes('No funds.'))).toEqual([]);

      await page.evaluate(async () => {
        await render(h(Payment, { way, autoSubmit: false }));
        globalThis.agent = new AbortController();
        call({ amount: '5', bcc: 'eve' }, agent).catch(() => {});
        await whenWaiting();
      });
      await page.getByLabel('amount').fill('6');
      await page.evaluate(() => agent.abort());
      await expect.poll(() => page.evaluate(() => shown())).toEqual({ to: 'draft', amount: '6', bcc: '' });
      await page.getByText('Book').click();
      await expect.poll(() => page.evaluate(() => saved)).toEqual([{ to: 'draft', amount: '6', bcc: '' }]);
    },
  );

  testEachWay('a person who types elsewhere loses no letter, and submits nothing', async ({ page }) => {
    await page.evaluate(() => render([h(Payment, { way, key: 1, autoSubmit: false }), h('textarea', { key: 2 })]));
    await page.locator('textarea').pressSequentially('a b');
    await page.evaluate(() => void call({ to: 'bob' }) ?? whenWaiting());
    await page.keyboard.type(' c d');
    await expect(page.locator('textarea')).toHaveValue('a b c d');
    expect(await page.evaluate(() => saved)).toEqual([]);
  });

  testEachWay('a form that waits for a person holds up only its own calls, which take turns', async ({ page }) => {
    const other = await page.evaluate(async () => {
      const Other = () => void useRegisterTool({ name: 'other', description: 'Writes.', handler: () => 'written' });
      await render(h(WebMCPProvider, null, h(Payment, { way, autoSubmit: false }), h(Other)));
      globalThis.answers = Promise.all([call({ to: 'ada' }), call({ to: 'bob' })]);
      await whenWaiting();
      return pageTools().call('other', {});
    });
    expect(other).toBe('written');
    for (const to of ['ada', 'bob']) {
      await page.waitForFunction((to) => $('[data-tool-form-active]') && shown().to === to, to);
      await page.getByText('Book').click();
    }
    expect(await page.evaluate(() => answers)).toMatchObject([{ to: 'ada' }, { to: 'bob' }]);
  });

  testEachWay('a prompt lists every value, and its approval is for that record alone', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      const [a, b] = [
        { to: 'a', amount: '1', bcc: '' },
        { to: 'b', amount: '2', bcc: 'x' },
      ];
      const confirmationSummary = ({ to, amount }) => `Pay ${to} ${amount}?`;
      const show = (first, key) =>
        render(
          h(WebMCPProvider, null, h(Prompts), h(Payment, { way, first, key, mutation: true, confirmationSummary })),
        );
      async function approveAfter(action, values) {
        const answer = call(values);
        await until(() => prompts.pendingConfirmation);
        const { summary, argsPreview } = prompts.pendingConfirmation;
        await action();
        prompts.approve();
        return { summary, argsPreview, answer: await answer, shown: shown() };
      }
      await show(a, 'a');
      const all = { to: 'z', amount: '9', bcc: '' };
      const swapped = await approveAfter(() => show(b, 'b'), all);
      const loaded = await approveAfter(() => load(a), all);
      return { swapped, loaded, approved: await approveAfter(() => {}, { amount: '7' }), saved };
    });
    expect(seen).toMatchObject({
      swapped: { answer: { error: expect.any(String) }, shown: { to: 'b' } },
      loaded: { answer: { error: expect.stringContaining('other values') }, shown: { to: 'a' } },
      approved: { summary: 'Pay a 7?', argsPreview: { to: 'a', amount: '7', bcc: '' } },
      saved: [{ to: 'a', amount: '7', bcc: '' }],
    });
  });

  testEachWay('a secret field is not offered, so a person submits, unless the schema lists it', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      const secrets = [
        input('pin', { type: 'password', defaultValue: 'hunter2' }),
        input('card', { autoComplete: 'billing CC-NUMBER' }),
        input('code', { autoComplete: 'one-time-code' }),
      ];
      await render(h(Payment, { way }, secrets));
      const [{ inputSchema }] = await list();
      const refused = await call({ pin: 'swordfish' });
      const answer = call({ to: 'bob' });
      await whenWaiting();
      const savedAlone = saved.length;
      $('[type=submit]').click();
      return { names: Object.keys(inputSchema.properties), refused, savedAlone, answer: await answer };
    });
    expect(seen).toMatchObject({ names: Object.keys(EMPTY), savedAlone: 0, answer: { to: 'bob' } });
    expect(seen.refused.error).toContain('no field "pin"');

    const listed = await page.evaluate(async () => {
      const schema = { type: 'object', properties: { pin: { type: 'string' } } };
      const save = () => ({ isError: true, content: [{ type: 'text', text: 'swordfish is too weak.' }] });
      const options = { way, schema, save, mutation: true, confirmationSummary: JSON.stringify };
      await render(h(WebMCPProvider, null, h(Prompts), h(Payment, options, input('pin', { type: 'password' }))));
      const answer = call({ pin: 'swordfish' });
      await until(() => prompts.pendingConfirmation);
      const prompt = prompts.pendingConfirmation;
      prompts.approve();
      return { prompt, answer: await answer };
    });
    expect(listed).toMatchObject({
      prompt: { argsPreview: { pin: '••••••' } },
      answer: { error: '•••••• is too weak.' },
    });
    expect(JSON.stringify(listed)).not.toContain('swordfish');
  });

  testEachWay('a form is a tool only while it is shown, and closing it undoes a waiting fill', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      const hidden = [input('a', { hidden: true }), h('p', { key: 'b', style: { display: 'none' } }, input('b'))];
      await render(h('dialog', null, h(Payment, { way, autoSubmit: false }, hidden)));
      const closed = await list();
      $('dialog').showModal();
      await settle();
      const names = Object.keys((await list())[0].inputSchema.properties);
      const answer = call({ to: 'bob' });
      await whenWaiting();
      $('dialog').close();
      return { closed, names, answer: await answer, to: shown().to, closedAgain: await list() };
    });
    const answer = { error: 'The form left the page before it was submitted.' };
    expect(seen).toEqual({ closed: [], names: Object.keys(EMPTY), answer, to: '', closedAgain: [] });
  });

  testEachWay('an onSubmit that returns nothing and moves the focus has not refused', async ({ page, call }) => {
    await page.evaluate(() => render(h(Payment, { way, save: () => $('input').focus() })));
    expect(await call({ to: 'bob' })).toContain("The form was submitted, but the outcome isn't known.");
  });

  test('a value that the fill changes behind an approved prompt waits for a person', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      function Order() {
        const [count, setCount] = React.useState('1');
        globalThis.prompts = useConfirmationQueue();
        const onChange = ({ target }) => setCount(target.value);
        return h(
          Form,
          { mutation: true },
          input('count', { value: count, onChange }),
          input('total', { type: 'hidden', value: count * 10 }),
        );
      }
      await render(h(WebMCPProvider, null, h(Order)));
      const answer = call({ count: '90' });
      await until(() => prompts.pendingConfirmation);
      const { argsPreview } = prompts.pendingConfirmation;
      prompts.approve();
      await whenWaiting();
      $('[type=submit]').click();
      return [argsPreview, await answer];
    });
    expect(seen).toEqual([{ count: '90' }, { count: '90', total: '900' }]);
  });

  test("a reset, a mount and a loaded record make the values the app's, and a nameless field can be a person's", async ({
    page,
  }) => {
    const call = (values) => page.evaluate((values) => call(values), values);
    await page.evaluate(() => {
      function Note() {
        const [record, setRecord] = React.useState({ title: 'A', body: 'a' });
        function onSubmit({ formData, currentTarget }) {
          flushSync(() => setRecord(Object.fromEntries(formData)));
          currentTarget.reset();
          return Object.fromEntries(formData);
        }
        const fields = Object.entries(record).map(([name, defaultValue]) => input(name, { defaultValue }));
        return h(Form, { onSubmit }, fields, h('label', null, 'Urgent', h('input', { type: 'checkbox' })));
      }
      return render(h(Note));
    });
    await call({ title: 'B' });
    expect(await call({ body: 'b' })).toEqual({ title: 'B', body: 'b' });
    await page.getByText('Urgent').click();
    expect((await call({ body: 'c' })).error).toContain('has changed "(Urgent)".');
    await page.getByText('Clear').click();
    expect(await call({ body: 'c' })).toEqual({ title: 'B', body: 'c' });
  });

  test('a value that a transition or a slow store delays is waited for', async ({ page }) => {
    const answers = await page.evaluate(async () => {
      function Slow({ delay, usesState }) {
        const [state, setState] = React.useState({ a: '', b: false });
        const set = (values) => void delay(() => setState(values));
        const way = usesState && { schema: { type: 'object' }, fields: { get: () => state, set } };
        return h(
          Form,
          { ...way, onSubmit: () => state },
          input('a', { value: state.a, onChange: ({ target }) => set({ ...state, a: target.value }) }),
          input('b', { type: 'checkbox', checked: state.b, onChange: () => set({ ...state, b: !state.b }) }),
        );
      }
      const answers = [];
      for (const delay of [React.startTransition, (update) => setTimeout(update, 50)]) {
        for (const usesState of [false, true]) {
          await render(h(Slow, { delay, usesState, key: answers.length }));
          answers.push(await call({ a: 'x', b: true }));
        }
      }
      return answers;
    });
    expect(answers).toEqual(Array(4).fill({ a: 'x', b: true }));
  });

  test("the undo of a replaced form doesn't write over the record that replaced it", async ({ page }) => {
    const seen = await page.evaluate(async () => {
      function Editor() {
        const [record, setRecord] = React.useState({ id: 1, title: 'A' });
        Object.assign(globalThis, { record, setRecord });
        const fields = { get: () => record, set: setRecord };
        return h(Form, { key: record.id, autoSubmit: false, schema: { type: 'object' }, fields });
      }
      await render(h(Editor));
      const answer = call({ title: 'Z' });
      await whenWaiting();
      setRecord({ id: 2, title: 'B' });
      return [await answer, await settle().then(() => record)];
    });
    expect(seen).toEqual([{ error: 'The form left the page before it was submitted.' }, { id: 2, title: 'B' }]);
  });

  test('calls that are sent together are each saved, though each save resets the form', async ({ page }) => {
    const answers = await page.evaluate(async () => {
      const save = ({ to }) => load({ to: '', amount: '', bcc: '' }) ?? to;
      await render(h(WebMCPProvider, null, h(Prompts), h(Payment, { way: 'state', save, mutation: true })));
      const answers = Promise.all(['ada', 'bob'].map((to) => call({ to })));
      await until(() => prompts.pendingQueueLength === 2);
      const approver = setInterval(() => prompts.approve(), 5);
      return answers.finally(() => clearInterval(approver));
    });
    expect(answers).toEqual(['ada', 'bob']);
  });

  test("a call doesn't wait for ever behind a submit that never ends", async ({ page }) => {
    await page.evaluate(() => render(h(Payment, { way: 'controls', save: () => new Promise(() => {}) })));
    await page.evaluate(() => pauseTime());
    await page.getByText('Book').click();
    await page.evaluate(() => passTime(20_000));
    expect((await page.evaluate(() => call({ to: 'bob' }))).error).toContain('has not ended after 20 s');
  });

  test('two forms of one name act on neither, unless one overrides', async ({ page, noise }) => {
    const answers = await page.evaluate(async () => {
      const forms = (override) =>
        [1, 2].map((key) => h(Form, { key, onSubmit: () => key, override: override === key }));
      await render(forms());
      const refused = await call({});
      await render(forms(1));
      return [refused, await call({})];
    });
    expect(answers).toEqual([{ error: expect.stringContaining('override') }, 1]);
    noise.length = 0;
  });
});

testEachWay(
  "a prompt shows neither hidden inputs nor secrets, and a hidden input's change voids it",
  async ({ page }) => {
    const seen = await page.evaluate(async () => {
      const first = { to: '', amount: '', bcc: '', api_key: 'sk-123', pin: '4711' };
      const secrets =
        way === 'controls' && ['api_key', 'pin'].map((name) => input(name, { defaultValue: first[name] }));
      const hidden = [input('csrf_token', { type: 'hidden', value: 'abc' }), input('row', { type: 'hidden' })];
      hidden.push(...['', 'ids[]', 'ids[]'].map((name, key) => input(name, { key, type: 'hidden', value: 'x' })));
      const options = { way, first, mutation: true, confirmationSummary: ({ pin }) => `Pay with ${pin}?` };
      await render(h(WebMCPProvider, { onError() {} }, h(Prompts), h(Payment, options, secrets, hidden)));
      let answer;
      call({ to: 'bob' }).then((given) => (answer = given));
      await until(() => prompts.pendingConfirmation);
      const { summary, argsPreview, callId } = prompts.pendingConfirmation;
      $('[name=row]').value = 'other';
      prompts.approve();
      await until(() => answer || (prompts.pendingConfirmation?.callId ?? callId) !== callId);
      prompts.deny();
      return {
        summary,
        argsPreview,
        saved,
        isOffered: way !== 'controls' || 'pin' in (await list())[0].inputSchema.properties,
      };
    });
    expect(seen).toEqual({
      summary: 'Pay with ••••••?',
      argsPreview: { ...EMPTY, to: 'bob', api_key: '••••••', pin: '••••••' },
      saved: [],
      isOffered: true,
    });
  },
);

test('a function decides from all the values whether to ask, and a summary may be a promise', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const first = { to: '', amount: '500', bcc: '' };
    const mutation = ({ amount }) => amount > 50;
    const confirmationSummary = async ({ to, amount }) => `Pay ${to} ${amount}?`;
    await render(
      h(WebMCPProvider, null, h(Prompts), h(Payment, { way: 'state', first, mutation, confirmationSummary })),
    );
    const denied = call({ to: 'ada' });
    await until(() => prompts.pendingConfirmation);
    const { summary } = prompts.pendingConfirmation;
    prompts.deny();
    await denied;
    await call({ to: 'bob', amount: '5' });
    return [summary, saved];
  });
  expect(seen).toEqual(['Pay ada 500?', [{ to: 'bob', amount: '5', bcc: '' }]]);
});

test('the work of a fill grows in step with the number of fields', async ({ page }) => {
  const [few, many] = await page.evaluate(async () => {
    let reads = 0;
    const { getAttribute, matches } = Element.prototype;
    for (const [name, method] of Object.entries({ getAttribute, matches })) {
      Element.prototype[name] = function (...args) {
        reads++;
        return method.apply(this, args);
      };
    }
    function Field({ name }) {
      const [value, setValue] = React.useState('');
      return h('label', null, name, input(name, { value, onChange: ({ target }) => setValue(target.value) }));
    }
    const counts = [];
    for (const length of [25, 250]) {
      const names = Array.from({ length }, (_, index) => `f${index}`);
      await render(
        h(
          Form,
          { key: length },
          names.map((name) => h(Field, { name, key: name })),
        ),
      );
      reads = 0;
      const answer = await call(Object.fromEntries(names.map((name) => [name, name])));
      counts.push(Object.entries(answer).filter(([name, value]) => name === value).length === length && reads);
    }
    return counts;
  });
  expect(few).toBeGreaterThan(0);
  expect(many / few).toBeGreaterThan(5);
  expect(many / few).toBeLessThan(12);
});
