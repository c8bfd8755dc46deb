import { expect, test } from '../../support/forms/react.ts';

for (const way of ['controls', 'state']) {
  test(`${way}: other text than was sent is refused with both, and the field's own text is saved`, async ({ page }) => {
    const seen = await page.evaluate(async (way) => {
      const answers = [];
      for (const [amount, rewrite] of [
        ['1/2', (text) => text.replace(/\D/g, '')],
        ['€100', (text) => text.replace('€', '$')],
        ['Ab3X', (text) => text.toLowerCase()],
        ['one\ntwo', (text) => text],
        ['50', (text) => text && String(Math.min(text, 10))],
        ['1234.5', (text) => text.replace('1234.5', '$$1,234.50')],
      ]) {
        await render(h(Payment, { way, rewrite, key: amount }));
        const { error } = await call({ to: 'bob', amount });
        answers.push([
          ...error
            .match(/given (".*"), and held (".*")\./)
            .slice(1)
            .map((text) => JSON.parse(text)),
          shown().to,
        ]);
      }
      await call({ to: 'bob', amount: '$1,234.50' });
      return { answers, saved };
    }, way);
    expect(seen).toEqual({
      answers: [
        ['1/2', '12', ''],
        ['€100', '$100', ''],
        ['Ab3X', 'ab3x', ''],
        ['one\ntwo', 'onetwo', ''],
        ['50', '10', ''],
        ['1234.5', '$1,234.50', ''],
      ],
      saved: [{ to: 'bob', amount: '$1,234.50', bcc: '' }],
    });
  });

  test(`${way}: text that the agent can't send waits for a person, and the answer names it`, async ({ page }) => {
    const seen = await page.evaluate(async (way) => {
      const schemaWith = (amount) => ({ schema: { type: 'object', properties: { amount } } });
      const rewrite = (text) => text && Number(text).toFixed(2);
      const answers = [];
      for (const [options, amount, save] of [
        [schemaWith({ type: 'number' }), 12.5, () => 'Paid.'],
        [schemaWith({ type: 'string', maxLength: 4 }), '12.5', () => ({ id: 1 })],
        [{ autoSubmit: false }, '12.5', () => ({ content: [{ type: 'text', text: 'Paid.' }] })],
      ]) {
        await render(h(Payment, { way, rewrite, save, ...options, key: answers.length }));
        await new Promise((onWaiting) => {
          const onStatus = (status) => status === 'awaiting_submit' && onWaiting();
          answers.push(getSharedRegistry().call('book', { amount }, { onStatus }));
        });
        if (saved.length >= answers.length) throw new Error('The form has submitted itself.');
        $('[type=submit]').click();
        await answers.at(-1);
      }
      return Promise.all(answers);
    }, way);
    const note = (asked) => `The page did not keep the value of "amount": it was given ${asked}, and held "12.50".`;
    expect(seen).toEqual([
      `Paid. ${note('12.5')}`,
      { result: { id: 1 }, note: note('"12.5"') },
      { content: ['Paid.', note('"12.5"')].map((text) => ({ type: 'text', text })) },
    ]);
  });
}

test('two spellings are one value only in a control of that type', async ({ page }) => {
  const CASES = [
    ['number', '1.50', '1.5', true],
    ['number', '1e3', '1000', true],
    ['number', '9007199254740993', '9007199254740992', false],
    ['number', '-5', '5', false],
    ['text', '1.50', '1.5', false],
    ['time', '09:30:00', '09:30', true],
    ['time', '09:30:15', '09:30', false],
    ['datetime-local', '2027-01-05 09:30:00', '2027-01-05T09:30', true],
    ['date', '2027-01-05', '2027-05-01', false],
    ['color', '#AABBCC', '#aabbcc', true],
    ['textarea', 'one\r\ntwo', 'one\ntwo', true],
    ['textarea', 'one\ntwo', 'one two', false],
    ['email', ' a@b.c', 'a@b.c', false],
  ];
  const wereSaved = await page.evaluate(async (cases) => {
    const answers = [];
    for (const [type, asked, held] of cases) {
      const onInput = ({ target }) => target.value && Object.assign(target, { value: held });
      const field = h(type === 'textarea' ? type : 'input', { name: 'field', type, step: 'any', onInput });
      await render(h(Form, { key: answers.length }, field));
      answers.push(!(await call({ field: asked })).error);
    }
    return answers;
  }, CASES);
  expect(wereSaved).toEqual(CASES.map((row) => row[3]));
});

test("a state's text isn't submitted if its control drops or changes it", async ({ page }) => {
  const CASES = [
    ['date', '5 Jan 2027', 'held ""'],
    ['number', '1,5', 'held ""'],
    ['email', ' a@b.c', 'held "a@b.c"'],
    ['range', '500', 'held "100"'],
    ['range', 500, 'held "100"'],
    ['number', 1.5, 'saved 1.5'],
    ['datetime-local', '2027-01-05T09:30:00', 'saved 2027-01-05T09:30'],
    ['checkbox', 'yes', 'saved yes'],
  ];
  const answers = await page.evaluate(async (cases) => {
    function App({ type }) {
      const [state, set] = React.useState({ field: '' });
      const options = { schema: { type: 'object', properties: { field: {} } }, fields: { get: () => state, set } };
      return h(Form, options, input('field', { type, step: 'any', value: state.field, checked: true, onChange() {} }));
    }
    const answers = [];
    for (const [type, field] of cases) {
      await render(h(App, { type, key: answers.length }));
      const answer = await call({ field });
      answers.push(answer.error ?? `saved ${answer.field}`);
    }
    return answers;
  }, CASES);
  expect(answers).toEqual(CASES.map((row) => expect.stringContaining(row[2])));
});

test("an action saves what the controls hold, so that must be the state's text too", async ({ page }) => {
  const answers = await page.evaluate(async () => {
    const bound = (name, value, more) => ({ key: name, name, value, onChange() {}, ...more });
    function App() {
      const [state, set] = React.useState({ digits: '', country: 'FR', rows: [], euros: 0 });
      const schema = { type: 'object', properties: { digits: {}, country: {}, rows: {}, euros: {} } };
      const action = (formData) => void saved.push(Object.fromEntries(formData));
      const getResult = () => saved.splice(0);
      return h(
        Form,
        { schema, fields: { get: () => state, set }, onSubmit: undefined, getResult, formProps: { action } },
        h('input', bound('digits', state.digits.replace(/\D/g, ''))),
        h('select', bound('country', state.country), options('DE', 'FR')),
        state.rows.map(({ note }, index) => h('input', bound(`rows[${index}].note`, note))),
        h('input', bound('euros', state.euros * 100, { type: 'hidden' })),
      );
    }
    await render(h(App));
    const answers = [];
    for (const values of [{ digits: '1/2' }, { country: 'Spain' }, { rows: [{ note: 'one\ntwo' }] }]) {
      answers.push((await call(values)).error?.match(/held (.*?)\. /)[1]);
    }
    return [...answers, await call({ digits: '12', country: 'DE', rows: [{ note: 'one' }], euros: 2 })];
  });
  const sent = { digits: '12', country: 'DE', 'rows[0].note': 'one', euros: '200' };
  expect(answers).toEqual(['"12"', '"DE"', '[{"note":"onetwo"}]', [sent]]);
});

test("a person's draft stays theirs when the app respells it later", async ({ page }) => {
  await page.evaluate(() => render(h(Payment, { way: 'controls' })));
  await page.getByLabel('amount').fill('1234.5');
  await page.evaluate(() => settle().then(() => load({ to: '', amount: '$1,234.50', bcc: '' })));
  expect((await page.evaluate(() => call({ to: 'bob' }))).error).toContain('has changed "amount"');
});

test.describe('the second before an automatic submit', () => {
  /** Starts a call of a form whose title reaches its state after 300 ms, and stops the clock 500 ms after the fill. */
  const startCall = (page) =>
    page.evaluate(async () => {
      function Note() {
        const [state, setState] = React.useState({ id: 1, title: 'Old', first: 'Old' });
        globalThis.setState = setState;
        const onChange = ({ target: { value } }) => setTimeout(setState, 300, (last) => ({ ...last, title: value }));
        return h(
          Form,
          { onSubmit: () => saved.push(state.title) && 'Saved.' },
          input('title', { 'aria-label': 'title', defaultValue: state.first, onChange }),
          input('body', { 'aria-label': 'body' }),
          input('id', { type: 'hidden', value: state.id }),
          input('copy', { type: 'hidden', value: state.title }),
          input('slug', { readOnly: true, value: state.title.toLowerCase() }),
        );
      }
      globalThis.keepsPause = true;
      await render([h(Note, { key: 1 }), h('textarea', { key: 2, autoFocus: true })]);
      pauseTime();
      globalThis.agent = new AbortController();
      call({ title: 'New' }, agent).then(
        (answer) => Object.assign(globalThis, { answer }),
        () => Object.assign(globalThis, { answer: 'cancelled' }),
      );
      await whenWaiting();
      await passTime(500);
    });

  const finish = (page) =>
    page.evaluate(async () => {
      await passTime(500);
      while (!globalThis.answer) await settle().then(() => passTime(100));
      return [answer.error ?? answer, saved, shown().title];
    });

  test('lets a delayed value arrive, and leaves the focus alone', async ({ page }) => {
    await startCall(page);
    expect(
      await page.evaluate(() =>
        passTime(499)
          .then(settle)
          .then(() => saved),
      ),
    ).toEqual([]);
    expect(await finish(page)).toEqual(['Saved.', ['New'], 'New']);
    await expect(page.locator('textarea')).toBeFocused();
  });

  const MEANWHILE = {
    'a person types in another field': [(page) => page.getByLabel('body').fill('Hi'), /has changed "body"/, [], 'Old'],
    'a person types in that field': [(page) => page.getByLabel('title').fill('Mine'), /changed "title"/, [], 'Mine'],
    'a person submits': [(page) => page.getByLabel('title').press('Enter'), /^Saved/, ['New'], 'New'],
    'a person resets': [(page) => page.getByText('Clear').dispatchEvent('click'), /was reset/, [], 'Old'],
    'the agent cancels': [(page) => page.evaluate(() => agent.abort()), /cancelled/, [], 'Old'],
    "the field's default changes": [
      (page) => page.evaluate(() => flushSync(() => setState((last) => ({ ...last, first: 'Other' })))),
      /other values.*"title"/,
      [],
      'Old',
    ],
    'a hidden input changes': [
      (page) => page.evaluate(() => flushSync(() => setState((last) => ({ ...last, id: 2 })))),
      /other values.*"id"/,
      [],
      'Old',
    ],
  };
  for (const [what, [act, answer, saved, title]] of Object.entries(MEANWHILE)) {
    test(`ends without a submit of its own if ${what}`, async ({ page }) => {
      await startCall(page);
      await act(page);
      expect(await finish(page)).toEqual([expect.stringMatching(answer), saved, title]);
    });
  }

  /** Renders an order whose count is held to 10 after 300 ms. With `loadsId`, its id changes at that moment too. */
  const renderOrder = (page, props) =>
    page.evaluate(async (props) => {
      function Order({ isControlled, loadsId, ...options }) {
        const [state, setState] = React.useState({ count: '1', id: '1' });
        function onChange({ target }) {
          setState({ ...state, count: target.value });
          if (target.value <= 10) return;
          setTimeout(() => {
            if (!isControlled) target.value = '10';
            flushSync(() => setState({ count: '10', id: loadsId ? '2' : '1' }));
          }, 300);
        }
        const count = input('count', {
          [isControlled ? 'value' : 'defaultValue']: isControlled ? state.count : '1',
          onChange,
        });
        return h(Form, options, count, input('note'), input('id', { readOnly: true, value: state.id }));
      }
      globalThis.keepsPause = true;
      await render(h(Order, { ...props, key: JSON.stringify(props) }));
      pauseTime();
      globalThis.answer = undefined;
      call({ count: '50', note: 'Hi' }).then((answer) => Object.assign(globalThis, { answer }));
      await whenWaiting();
      await passTime(1000);
    }, props);

  test('undoes a value that the page clamps, unless that may be another record', async ({ page }) => {
    const outcome = () => page.evaluate(() => until(() => answer).then(() => [answer.error ?? answer, shown()]));
    for (const isControlled of [true, false]) {
      await renderOrder(page, { isControlled });
      expect(await outcome()).toEqual([
        expect.stringMatching(/^The page did not keep.*given "50", and held "10".*exactly that\.$/),
        { count: '1', note: '', id: '1' },
      ]);
    }

    await renderOrder(page, { isControlled: true, loadsId: true });
    expect(await outcome()).toEqual([expect.stringContaining('held "10"'), { count: '10', note: '', id: '2' }]);
    expect((await page.evaluate(() => call({}))).error).toContain('has changed "count".');

    await renderOrder(page, { isControlled: true, autoSubmit: false });
    await page.getByText('Book').click();
    expect((await outcome())[0]).toMatchObject({ result: { count: '10' }, note: expect.stringContaining('held "10"') });
  });

  test('is skipped within `act`, and for `fields`', async ({ page }) => {
    const wereWaits = await page.evaluate(async () => {
      const { setTimeout: startTimer } = globalThis;
      let didWait;
      globalThis.setTimeout = (...args) => {
        didWait ||= Boolean($('[data-tool-form-active]')) && args[1] > 0 && args[1] <= 1000;
        return startTimer(...args);
      };
      const waits = [];
      for (const [way, isInAct] of [['controls'], ['state'], ['controls', true]]) {
        await render(h(Payment, { way, key: waits.length }));
        [didWait, globalThis.IS_REACT_ACT_ENVIRONMENT] = [false, isInAct];
        await (isInAct ? React.act(() => call({ to: 'bob' })) : call({ to: 'bob' }));
        waits.push(didWait);
      }
      return [waits, saved.length];
    });
    expect(wereWaits).toEqual([[true, false, false], 3]);
  });
});
