import { everywhere, expect, test } from '../../support/forms/react.ts';

const VALUES = {
  text: 'Ada',
  email: 'ada@example.com',
  number: '2.5',
  range: '7',
  date: '2027-01-05',
  time: '09:30',
  'datetime-local': '2027-01-05T09:30',
  month: '2027-01',
  week: '2027-W02',
  color: '#102030',
  note: 'One\nTwo',
  insured: true,
  news: false,
  extras: ['bag', 'wifi'],
  cabin: 'first',
  meal: 'fish',
  stops: ['LIM', 'SCL'],
};

/** Runs in the page: a form with every kind of field, which answers with React's state or with its own data. */
function renderEveryKind(isControlled) {
  const types = ['text', 'email', 'number', 'range', 'date', 'time', 'datetime-local', 'month', 'week', 'color'];
  const first = { ...Object.fromEntries(types.map((type) => [type, ''])), range: '1', color: '#000000', note: '' };
  Object.assign(first, { insured: false, news: true, extras: ['pet'], cabin: 'tourist', meal: 'meat', stops: ['BOG'] });
  const toggle = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);
  function App() {
    const [state, setState] = React.useState(first);
    // Each handler spreads the state of its own render, so a value is lost unless React commits between fields.
    const bind = (name, property, value, read) => ({
      name,
      [isControlled ? property : `default${property[0].toUpperCase()}${property.slice(1)}`]: value,
      onChange: ({ target }) => setState({ ...state, [name]: read(target) }),
    });
    const text = (name) => bind(name, 'value', state[name], ({ value }) => value);
    const box = (name, type, value, isChecked, read) =>
      h('input', { key: value, type, value, ...bind(name, 'checked', isChecked, read) });
    const selected = ({ selectedOptions }) => [...selectedOptions].map(({ value }) => value);
    return h(
      Form,
      { onSubmit: ({ formData }) => ({ state, extras: formData.getAll('extras'), text: formData.get('text') }) },
      types.map((type) => input(type, { type, step: 'any', ...text(type) })),
      h('textarea', text('note')),
      ['insured', 'news'].map((name) => box(name, 'checkbox', name, state[name], ({ checked }) => checked)),
      ['bag', 'pet', 'wifi'].map((extra) =>
        box('extras', 'checkbox', extra, state.extras.includes(extra), () => toggle(state.extras, extra)),
      ),
      ['tourist', 'first'].map((cabin) => box('cabin', 'radio', cabin, state.cabin === cabin, () => cabin)),
      h('select', text('meal'), options('meat', 'fish')),
      h('select', { multiple: true, ...bind('stops', 'value', state.stops, selected) }, options('BOG', 'LIM', 'SCL')),
    );
  }
  return render(h(App));
}

everywhere(() => {
  for (const isControlled of [true, false]) {
    test(`onSubmit sees every kind of ${isControlled ? '' : 'un'}controlled field filled in`, async ({ page }) => {
      await page.evaluate(renderEveryKind, isControlled);
      const answer = { state: VALUES, extras: VALUES.extras, text: VALUES.text };
      expect(await page.evaluate((values) => call(values), VALUES)).toEqual(answer);
      expect(await page.evaluate((values) => call(values), VALUES), 'the same call again').toEqual(answer);
    });
  }

  test('the schema follows the fields, and a render that changes none costs no event', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      function Meals() {
        const [meals, setMeals] = React.useState(['meat']);
        globalThis.setMeals = setMeals;
        return h('select', { name: 'meal' }, options(...meals));
      }
      const show = (label, className) => render(h(Form, null, h('label', { className }, label, h(Meals))));
      await show('Meal');
      const events = [
        await eventsOf(() => show('Meal', 'wide')),
        await eventsOf(() => flushSync(() => setMeals(['meat', 'fish']))),
        await eventsOf(() => show('Dinner')),
      ];
      const [{ inputSchema }] = await list();
      const answer = await call({ meal: 'fish' });
      return { events, meal: inputSchema.properties.meal, answer, removal: await eventsOf(() => render(null)) };
    });
    expect(seen).toMatchObject({
      events: [0, 2, 2],
      meal: { enum: ['meat', 'fish'], description: 'Dinner' },
      answer: { meal: 'fish' },
      removal: 1,
    });
  });

  test('a form that every render replaces costs no event, and keeps its values', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      function App() {
        const [isInsured, setInsured] = React.useState(false);
        const box = input('insured', { type: 'checkbox', checked: isInsured, onChange: () => setInsured(!isInsured) });
        const Inline = () => h(Form, null, input('name'), box);
        return h(Inline);
      }
      await render(h(App));
      let answer;
      const events = await eventsOf(async () => {
        await render(h(App));
        answer = await call({ name: 'Ada', insured: true });
      });
      return { events, answer };
    });
    expect(seen).toEqual({ events: 0, answer: { name: 'Ada', insured: 'on' } });
  });

  test('a throw and an invalid field are errors that name the cause', async ({ page, noise }) => {
    const answers = await page.evaluate(async () => {
      async function onSubmit() {
        throw new Error('The flight is full.');
      }
      await render(h(Form, { onSubmit }, input('email', { type: 'email', required: true })));
      return [await call({}), await call({ email: 'ada' }), await call({ mail: 'a' }), await call({ email: 'a@b.c' })];
    });
    expect(answers.map(({ error }) => error)).toEqual([
      expect.stringMatching(/"email": Please fill/),
      expect.stringMatching(/"email": Please include an '@'/),
      expect.stringContaining('no field "mail" that can be filled in now. It has ["email"]'),
      'The flight is full.',
    ]);
    expect(noise.splice(0).filter((line) => !line.includes('The flight is full.'))).toEqual([]);
  });

  test('without autoSubmit the page shows the fill, and a person submits or resets it', async ({ page }) => {
    await page.evaluate(() => {
      globalThis.submits = [];
      function onSubmit({ formData, agentInvoked }) {
        submits.push([formData.get('name'), agentInvoked]);
        return `Booked for ${formData.get('name')}`;
      }
      return render(h(Form, { autoSubmit: false, onSubmit }, input('name')));
    });
    const [form, name, book] = [page.locator('form'), page.getByRole('textbox'), page.getByText('Book')];

    const booked = page.evaluate(() => call({ name: 'Ada' }));
    await expect(form).toHaveCSS('outline-style', 'dashed');
    await expect(book).not.toBeFocused();
    await expect(book).toHaveAttribute('data-tool-submit-active');
    await expect(name).toHaveValue('Ada');
    await name.fill('Ada L.');
    await book.click();
    expect(await booked).toBe('Booked for Ada L.');
    await expect(form).toHaveCSS('outline-style', 'none');

    const declined = page.evaluate(() => call({ name: 'Bob' }));
    await expect(form).toHaveAttribute('data-tool-form-active');
    await page.getByText('Clear').click();
    expect(await declined).toEqual({ error: 'The form was reset instead of submitted.' });
    await expect(form).not.toHaveAttribute('data-tool-form-active');

    await name.fill('Eve');
    await name.press('Enter');
    expect(await page.evaluate(() => submits)).toEqual([
      ['Ada L.', true],
      ['Eve', false],
    ]);
  });

  test("a bare handleSubmit gets the values, and the errors that it marks are the agent's", async ({ page }) => {
    const answers = await page.evaluate(async () => {
      function App() {
        const { register, handleSubmit, control, formState } = hookForm.useForm({ defaultValues: { pet: false } });
        const { errors, isSubmitting } = formState;
        const marks = { 'aria-invalid': Boolean(errors.name), 'aria-describedby': 'name-error' };
        const pet = ({ field: { value, ...field } }) => h('input', { type: 'checkbox', checked: value, ...field });
        return h(
          Form,
          { onSubmit: handleSubmit(async (data) => data) },
          h('input', { ...register('name', { minLength: { value: 2, message: 'Too short.' } }), ...marks }),
          h('p', { id: 'name-error' }, errors.name?.message),
          h('input', { type: 'number', readOnly: isSubmitting, ...register('bags.count', { valueAsNumber: true }) }),
          h('input', { type: 'checkbox', ...register('insured') }),
          h('select', register('meal'), options('meat', 'fish')),
          h(hookForm.Controller, { name: 'pet', control, render: pet }),
        );
      }
      await render(h(App));
      const marked = await call({ name: 'A' });
      const valid = await call({ name: 'Ada', 'bags.count': 2, insured: true, meal: 'fish', pet: true });
      return [marked, valid];
    });
    expect(answers).toEqual([
      { error: 'The form has invalid fields. "name": Too short.' },
      { name: 'Ada', bags: { count: 2 }, insured: true, meal: 'fish', pet: true },
    ]);
  });

  test('a private context gets both kinds of form tool, and loses them again', async ({ page }) => {
    const seen = await page.evaluate(async () => {
      globalThis.modelContext = createModelContext();
      const names = async (context) => (await context?.getTools())?.map(({ name }) => name) ?? [];
      function onSubmit(event) {
        event.preventDefault();
        event.nativeEvent.respondWith(`Hello, ${event.target.elements.name.value}`);
      }
      const plain = h('form', { toolname: 'plain', tooldescription: 'P', toolautosubmit: '', onSubmit }, input('name'));
      const detach = attachFormTools(modelContext);
      await render(h(WebMCPContext.Provider, { value: { modelContext } }, h(Form, null, input('name')), plain));
      const mounted = await names(modelContext);
      const isOnDocument = (await names(document.modelContext)).includes('book');
      const answers = [await call({ name: 'Ada' }), await pageTools(modelContext).call('plain', { name: 'Bob' })];
      detach();
      const detached = await names(modelContext);
      await render(null);
      return { mounted, isOnDocument, answers, detached, unmounted: await names(modelContext) };
    });
    expect(seen).toEqual({
      mounted: ['book', 'plain'],
      isOnDocument: false,
      answers: [{ name: 'Ada' }, 'Hello, Bob'],
      detached: ['book'],
      unmounted: [],
    });
  });
});
