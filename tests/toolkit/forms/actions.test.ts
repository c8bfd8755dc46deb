import { expect, test } from '../../support/forms/react.ts';

/** Runs in the page. `Invoice` saves through `useActionState`, and each action waits until the test calls `respond`. */
function defineInvoice() {
  const pending = [];
  globalThis.whenSent = () => until(() => pending.length > 0);
  globalThis.respond = (state) => whenSent().then(() => pending.shift()(state));
  globalThis.answerTo = async (values, state) => (await Promise.all([call(values), respond(state)]))[0];
  globalThis.Invoice = function Invoice({ isControlled, startsItself, ...options }) {
    const [state, action] = React.useActionState(() => new Promise((resolve) => pending.push(resolve)), {});
    const [amount, setAmount] = React.useState('');
    const getResult = () => (state.error ? new Error(state.error) : { id: state.id });
    const onSubmit = startsItself && (({ formData }) => React.startTransition(() => action(formData)));
    const value = isControlled ? { value: amount, onChange: ({ target }) => setAmount(target.value) } : {};
    return h(
      Form,
      { onSubmit, getResult, formProps: { action }, ...options },
      input('amount', { 'aria-describedby': 'hint why', ...(isControlled ? value : { defaultValue: state.echo }) }),
      h('p', { id: 'hint' }, 'In euros.'),
      h('p', { id: 'why' }, state.why),
      h('p', { role: 'alert', hidden: !state.error }, state.error ?? 'Something went wrong.'),
      h('p', { 'aria-live': 'polite' }, state.id && `Saved ${state.id}.`),
    );
  };
}

test.beforeEach(({ page }) => page.evaluate(defineInvoice));

test("each call gets its own action's result or refusal, and a refusal is undone", async ({ page }) => {
  for (const props of [{}, { isControlled: true }, { startsItself: true }]) {
    const seen = await page.evaluate(async (props) => {
      await render(h(Invoice, { ...props, key: JSON.stringify(props) }));
      const refused = [await answerTo({ amount: '0' }, { error: 'Too low.', echo: '0' }), shown().amount];
      const again = await answerTo({ amount: '0' }, { error: 'Too low.' });
      const together = Promise.all([call({ amount: '1' }), call({ amount: '2' })]);
      await respond({ id: 1 });
      await respond({ id: 2 });
      return [refused, again, await together];
    }, props);
    const refusal = { error: 'Too low.' };
    expect(seen, JSON.stringify(props)).toEqual([[refusal, ''], refusal, [{ id: 1 }, { id: 2 }]]);
  }
});

test("a call waits for a person's action, and is answered when a person submits for it", async ({ page }) => {
  await page.evaluate(() => render(h(Invoice, { autoSubmit: false })));
  await page.getByText('Book').click();
  const answer = page.evaluate(() => call({ amount: '5' }));
  await page.evaluate(() => settle().then(() => respond({ error: 'Too low.' })));
  await expect(page.locator('[data-tool-form-active] input')).toHaveValue('5');
  await page.getByText('Book').click();
  await page.evaluate(() => respond({ id: 7 }));
  expect(await answer).toEqual({ id: 7 });
});

test('a form that has left the page gives the address, and not the refusal before', async ({ page }) => {
  const answer = await page.evaluate(async () => {
    function App() {
      const [path, setPath] = React.useState('/new');
      globalThis.go = (to) => React.startTransition(() => setPath(to));
      React.useInsertionEffect(() => history.replaceState(null, '', path), [path]);
      return path === '/new' && h(Invoice);
    }
    await render(h(WebMCPProvider, null, h(App)));
    await answerTo({ amount: '0' }, { error: 'Too low.' });
    const answer = call({ amount: '5' });
    await whenSent();
    go('/sign-in?next=1&token=t0k3n');
    await respond({ error: 'Too low.' });
    return answer;
  });
  expect(answer).toMatch(
    /^The form was submitted and has left the page, which is now at \/sign-in\?next=1&token=•+\. /,
  );
  expect(answer).not.toContain('Too low');
});

test('a form that has left the page says so if the address is the same', async ({ page }) => {
  const answer = await page.evaluate(async () => {
    function App() {
      const [isShown, setIsShown] = React.useState(true);
      globalThis.hide = () => React.startTransition(() => setIsShown(false));
      return isShown && h(Invoice);
    }
    await render(h(WebMCPProvider, null, h(App)));
    const answer = call({ amount: '5' });
    await whenSent();
    hide();
    await respond({ id: 7 });
    return answer;
  });
  expect(answer).toMatch(/has left the page, which is still at \/.*The outcome isn't known/);
});

test('after 10 s the action is still running, and nothing is undone', async ({ page }) => {
  await page.evaluate(() => render(h(Invoice, { isControlled: true })).then(pauseTime));
  const answer = page.evaluate(() => call({ amount: '5' }));
  await page.evaluate(() => whenSent().then(settle));
  await page.evaluate(() => passTime(10_500));
  expect((await answer).error).toContain('still running after 10 s. Do not repeat');
  await expect(page.getByRole('textbox')).toHaveValue('5');
  expect(await page.evaluate(() => respond({ id: 1 }).then(() => answerTo({ amount: '6' }, { id: 2 })))).toEqual({
    id: 2,
  });
});

test('without a result, the answer quotes only what has newly appeared', async ({ page }) => {
  const answers = await page.evaluate(async () => {
    await render(h(Invoice, { getResult: undefined }));
    const answers = [];
    for (const state of [{ error: 'Not saved.', why: 'Too low.' }, { id: 3 }, { id: 3 }]) {
      answers.push(await answerTo({ amount: '1' }, state));
    }
    return answers;
  });
  const unknown = (news) =>
    `The form was submitted, but the outcome isn't known. ${news}Check the page before repeating the call.`;
  expect(answers).toEqual([
    unknown('The form now says: "Not saved.", "Too low.". '),
    unknown('The form now says: "Saved 3.". '),
    unknown(''),
  ]);
});

test("an action that was prevented, or that `act` holds back, doesn't give the result before", async ({ page }) => {
  const answers = await page.evaluate(async () => {
    const onSubmit = (event) => globalThis.prevents && event.preventDefault();
    await render(h('div', { onSubmit }, h(Invoice)));
    await answerTo({ amount: '1' }, { id: 1 });
    globalThis.prevents = true;
    const prevented = await call({ amount: '2' });
    Object.assign(globalThis, { prevents: false, IS_REACT_ACT_ENVIRONMENT: true });
    return [prevented, await React.act(() => call({ amount: '3' }))];
  });
  expect(answers).toEqual(Array(2).fill(expect.stringContaining("the outcome isn't known")));
});

test("onSubmit's redirect is neither an error nor undone, and describeError words only the app's errors", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const describeError = (error) => `Described: ${error.detail}`;
    const save = () => Promise.reject(globalThis.thrown);
    const show = (children) =>
      render(h(WebMCPProvider, { describeError, onError() {} }, h(Payment, { way: 'hookForm', save }, children)));
    const failWith = async (thrown, values = { to: 'bob' }) => {
      globalThis.thrown = Object.assign(new Error('Status 404'), thrown);
      return [await call(values), shown().to];
    };
    await show();
    const answers = [await failWith({ detail: 'No payee.' }), await failWith({}, { too: 'bob' })];
    await show(input('password', { type: 'hidden', value: 'hunter2' }));
    answers.push(await failWith({ detail: 'hunter2 is wrong.' }));
    const digest = 'NEXT_REDIRECT;push;/paid?by=hunter2&token=t0k3n&page=2;307;';
    return [...answers, await failWith({ digest, handled: true })];
  });
  expect(seen).toEqual([
    [{ error: 'Described: No payee.' }, ''],
    [{ error: expect.stringMatching(/^The form has no field "too"/) }, ''],
    [{ error: 'Described: •••••• is wrong.' }, ''],
    [expect.stringContaining('sending the page to /paid?by=••••••&token=••••••&page=2.'), 'bob'],
  ]);
});

test("a call isn't answered with the result of a submit that came after its own", async ({ page }) => {
  await page.evaluate(() => render(h(Invoice)));
  const answer = page.evaluate(() => call({ amount: '0' }));
  await page.evaluate(() => whenSent());
  await page.getByRole('textbox').fill('5');
  await page.getByText('Book').click();
  await page.evaluate(() => respond({ error: 'Too low.' }).then(() => respond({ id: 1 })));
  expect(await answer).toMatch(/submitted again.*outcome isn't known/);
});

test("a secret's control is masked in errors, though the form's state doesn't hold it", async ({ page }) => {
  const answer = await page.evaluate(async () => {
    const save = () => Promise.reject(new Error('Bad t0k3n at /pay?key=a%2Bb%3D for bob.'));
    const controls = [
      input('csrf_token', { type: 'hidden', value: 't0k3n' }),
      input('api_key', { defaultValue: 'a+b=' }),
    ];
    await render(h(WebMCPProvider, { onError() {} }, h(Payment, { way: 'state', save }, controls)));
    return call({ to: 'bob' });
  });
  expect(answer).toEqual({ error: 'Bad •••••• at /pay?key=•••••• for bob.' });
});

test("a call presses the form's own submit button, and no other in its place", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const button = (value, props) => h('button', { key: value, name: 'intent', value, ...props });
    const remove = h('button', { key: 'remove', formAction: () => void saved.push('removed') });
    const action = (formData) => void saved.push(formData.get('intent'));
    const answers = [];
    for (const buttons of [
      [button('save', { disabled: true }), remove],
      [button('save', { disabled: true }), button('remove')],
      [remove, button('save')],
      [button('stops Enter', { disabled: true, hidden: true }), button('save')],
    ]) {
      const options = { onSubmit: undefined, getResult: () => saved.splice(0), formProps: { action } };
      await render(h(Form, { ...options, key: answers.length }, buttons));
      answers.push(await call({}));
    }
    return answers;
  });
  const disabled = { error: "The form's submit button is disabled." };
  expect(seen).toEqual([disabled, disabled, ['save'], ['save']]);
});

test('an action that loads another document is answered before the page is gone', async ({ page }) => {
  await page.route('**/pay?*', () => {});
  const answer = await page.evaluate(async () => {
    await render(h(Invoice));
    const answer = call({ amount: '5' });
    await whenSent();
    // As under Next.js, the action stays pending until the other page has replaced this one.
    location.assign('/pay?token=t0k3n');
    return answer.finally(stop);
  });
  expect(answer).toMatch(
    /^The form was submitted, and sent the page to http:.*\/pay\?token=••••••\. The outcome isn't/,
  );
});

test("a redirect after a person's submit still names what the page had changed", async ({ page }) => {
  await page.evaluate(() => {
    const save = () => Promise.reject({ digest: 'NEXT_REDIRECT;push;/paid;307;', handled: true });
    return render(h(Payment, { way: 'state', autoSubmit: false, save, rewrite: (text) => text.replace('/', '') }));
  });
  const answer = page.evaluate(() => call({ amount: '1/2' }));
  await page.locator('[data-tool-submit-active]').click();
  expect(await answer).toMatch(/sending the page to \/paid\..*given "1\/2", and held "12"\.$/);
});

test('a secret is masked if only its id names it, and however its lines are joined', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const controls = [
      h('input', { key: 1, id: 'api_key', 'aria-label': 'Key', defaultValue: 'sk-live' }),
      h('textarea', { key: 2, name: 'private_key', defaultValue: 'BEGIN\nEND\n' }),
    ];
    const onSubmit = () => new Error('Bad: sk-live, BEGIN END, BEGIN\r\nEND\r\n.');
    await render(h(WebMCPProvider, { onError() {} }, h(Prompts), h(Form, { mutation: true, onSubmit }, controls)));
    const answer = call({});
    await until(() => prompts.pendingConfirmation);
    const { argsPreview } = prompts.pendingConfirmation;
    prompts.approve();
    return [argsPreview, await answer];
  });
  expect(seen).toEqual([{ '(Key)': '••••••', private_key: '••••••' }, { error: 'Bad: ••••••, ••••••, ••••••.' }]);
});
