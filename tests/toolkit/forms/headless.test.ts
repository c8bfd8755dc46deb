import { expect, onBothRuntimes, test } from '../../support/forms/react.ts';

/** Runs in the page. `Library` renders its own form, and `Tool` is the headless tool `book` inside it. */
function defineLibrary() {
  const schema = { type: 'object', properties: { title: { type: 'string' }, views: { type: 'number' } } };
  const base = { name: 'book', description: 'Edits the post.', headless: true, autoSubmit: true, schema };
  globalThis.Library = function Library({ children, titleOptions, ...options }) {
    const form = hookForm.useForm({ defaultValues: { title: 'A', body: 'a', password: 'hunter2' }, ...options });
    globalThis.form = form;
    const fields = [
      h('input', {
        key: 1,
        ...form.register('title', { minLength: { value: 2, message: 'Too short.' }, ...titleOptions }),
      }),
      h('input', { key: 2, 'aria-label': 'body', ...form.register('body') }),
      h('input', { key: 3, type: 'checkbox', ...form.register('pinned') }),
    ];
    return h(hookForm.FormProvider, form, h('form', null, fields, children));
  };
  globalThis.Tool = function Tool(options) {
    const form = hookForm.useFormContext();
    function save(values, event) {
      if (values.title === 'Taken') throw new Error(`Taken, said ${values.password}.`);
      saved.push(values.title);
      form.reset(values);
      return { agentInvoked: event.agentInvoked, hasFormData: 'formData' in event };
    }
    useFormTool({ ...base, ...reactHookForm(form, save), ...options });
  };
  globalThis.OwnState = function OwnState({ rewrite = (values) => values, ...options }) {
    const [state, setState] = React.useState({ title: 'A', views: 1 });
    Object.assign(globalThis, { state, setState });
    const fields = { get: () => state, set: (values) => setState(rewrite(values)) };
    useFormTool({ ...base, fields, onSubmit: () => void saved.push(state), ...options });
  };
}

test.beforeEach(({ page }) => page.evaluate(defineLibrary));

onBothRuntimes(() => {
  test("inside a library's form, a call saves, is refused and undone, and never sends a draft", async ({ page }) => {
    const call = (values) => page.evaluate((values) => call(values), values);
    await page.evaluate(() => render(h(WebMCPProvider, { onError() {} }, h(Library, null, h(Tool)))));
    expect(await call({ title: 'One' })).toEqual({ agentInvoked: true, hasFormData: false });
    expect(await call({ title: 'x' })).toEqual({ error: 'The form has invalid fields. "title": Too short.' });
    expect(await call({ title: 'Taken' })).toEqual({ error: 'Taken, said ••••••.' });
    expect(await page.evaluate(() => shown().title)).toBe('One');
    await call({ views: 2 });

    await page.getByLabel('body').fill('draft');
    expect((await call({ title: 'Two' })).error).toContain('has changed "body".');
    await page.getByLabel('body').fill('a');
    await call({ title: 'Three' });
    expect(await page.evaluate(() => saved)).toEqual(['One', 'One', 'Three']);
    expect(await page.evaluate(() => render(null).then(list))).toEqual([]);
  });
});

test('a form whose record is still loading is not saved', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const record = Promise.withResolvers();
    await render(h(Library, { defaultValues: () => record.promise }, h(Tool)));
    const early = [(await call({ title: 'One' })).error, shown().title];
    record.resolve({ title: 'A', body: 'a' });
    await until(() => shown().body === 'a');
    await call({ title: 'Two' });
    return [...early, saved];
  });
  expect(seen).toEqual([expect.stringContaining('still loading'), '', ['Two']]);
});

test("a call is refused while a person's save is running, which would overwrite it", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const server = Promise.withResolvers();
    await render(h(Library, null, h(Tool)));
    form.setValue('title', 'Mine');
    const personsSave = form.handleSubmit(() => server.promise)();
    const early = [(await call({ title: 'One' })).error, shown().title];
    server.resolve();
    await personsSave;
    await call({ title: 'Two' });
    return [...early, saved];
  });
  expect(seen).toEqual([expect.stringContaining('An earlier save'), 'Mine', ['Two']]);
});

test('a change of a disabled field, which the library leaves out of its submit, is refused', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const answers = [];
    for (const props of [{ titleOptions: { disabled: true } }, { disabled: true }]) {
      await render(h(Library, { ...props, key: answers.length }, h(Tool)));
      answers.push([(await call({ title: 'One' })).error, form.getValues().title]);
    }
    return [...answers, saved];
  });
  expect(seen).toEqual([...Array(2).fill(['The field "title" is disabled.', 'A']), []]);
});

test('without getDefaults, an omitted field must be as it was at the mount, before and after the fill', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    await render(h(OwnState, { enabled: false }));
    flushSync(() => setState({ title: 'A', views: 9 }));
    await render(h(OwnState));
    const answers = [(await call({ title: 'B' })).error, await call({ title: 'B', views: 1 })];
    await render(h(OwnState, { key: 2, rewrite: ({ title }) => ({ title, views: title.length }) }));
    return [...answers, (await call({ title: 'Long' })).error, state, saved];
  });
  expect(seen).toEqual([
    expect.stringContaining('has changed "views".'),
    expect.stringContaining("the outcome isn't known"),
    expect.stringContaining('has changed "views".'),
    { title: 'A', views: 1 },
    [{ title: 'B', views: 1 }],
  ]);
});

test("other text is refused, and is left for a person if the agent can't send it", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const rewrite = ({ title, views }) => ({ title: title.toUpperCase(), views: views > 999 ? '1k' : views });
    await render(h(OwnState, { rewrite }));
    return [(await call({ title: 'b' })).error, state.title, (await call({ views: 1000 })).error, state.views, saved];
  });
  expect(seen).toEqual([
    expect.stringMatching(/given "b", and held "B".*call again/),
    'A',
    expect.stringMatching(/given 1000, and held "1k".*Ask the person/),
    '1k',
    [],
  ]);
});

test('a prompt masks secrets by name, and its approval is for that record alone', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    await render(h(WebMCPProvider, { onError() {} }, h(Prompts), h(Library, null, h(Tool, { mutation: true }))));
    const answer = call({ title: 'One' });
    await until(() => prompts.pendingConfirmation);
    const { argsPreview } = prompts.pendingConfirmation;
    flushSync(() => form.reset({ title: 'B', body: 'b' }));
    prompts.approve();
    return [argsPreview, (await answer).error, saved];
  });
  expect(seen).toMatchObject([
    { title: 'One', body: 'a', password: '••••••' },
    expect.stringContaining('other values'),
    [],
  ]);
});

test('`enabled` withdraws either kind of tool, and fails a call that waits', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const counts = [];
    for (const Component of [OwnState, Form]) {
      for (const enabled of [undefined, false, true, null, 0]) {
        await render(h(Component, { enabled }));
        counts.push((await list()).length);
      }
    }
    const show = (enabled) => render(h(Payment, { way: 'state', autoSubmit: false, enabled }));
    await show(true);
    const answer = call({ to: 'bob' });
    await whenWaiting();
    await show(false);
    const refused = [(await answer).error, shown().to];
    $('[type=submit]').click();
    await until(() => saved.length === 1);
    return [counts.join(''), ...refused];
  });
  expect(seen).toEqual(['1010010100', expect.stringContaining('turned off'), '']);
});

test('a developer is told what is missing, but not about a form that only comes later', async ({ page, noise }) => {
  const warnings = await page.evaluate(async () => {
    const warnings = [];
    console.warn = (text) => warnings.push(text);
    const Wrapper = () => h('div', useFormTool({ name: 'on_div', description: 'D' }));
    await render(h(OwnState, { name: 'later', headless: false }));
    await render(h(Library, null, h(Tool, { name: 'off', headless: false, enabled: false })));
    await render(h(Library, { key: 2 }, h(Tool, { name: 'inside', headless: false })));
    await render(h(Wrapper));
    await render(h(OwnState, { schema: undefined, autoSubmit: false }));
    return [...new Set(warnings)];
  });
  expect(warnings.slice(0, 2)).toEqual([
    expect.stringMatching(/^"inside" is not a tool.*headless: true/),
    expect.stringMatching(/^"on_div" is not a tool/),
  ]);
  expect(noise.splice(0).join()).toContain('The headless form "book" needs schema and autoSubmit.');
});

test('defaults that a reset empties while it keeps the values still count, and those of another record do not', async ({
  page,
}) => {
  const call = (values) => page.evaluate((values) => call(values).then(({ error }) => error ?? 'saved'), values);
  // react-admin does this to a form with a list that the record lacks.
  const emptyDefaults = () => page.evaluate(() => flushSync(() => form.reset({}, { keepValues: true })));
  await page.evaluate(() => render(h(Library, null, h(Tool))));
  await emptyDefaults();
  expect(await call({ title: 'One' })).toBe('saved');

  await emptyDefaults();
  await page.getByLabel('body').clear();
  expect(await call({ title: 'Two' })).toContain('has changed "body".');

  await page.evaluate(() => flushSync(() => form.reset({ title: 'B' })));
  expect(await call({ title: 'Three' })).toBe('saved');
  expect(await page.evaluate(() => saved)).toEqual(['One', 'Three']);
});

test('an undo leaves no error on a field that has no default', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const props = { defaultValues: undefined, titleOptions: { required: true } };
    await render(h(WebMCPProvider, { onError() {} }, h(Library, props, h(Tool))));
    return [(await call({ title: 'Taken' })).error, shown().title, form.getFieldState('title').invalid];
  });
  expect(seen).toEqual([expect.stringContaining('Taken'), '', false]);
});
