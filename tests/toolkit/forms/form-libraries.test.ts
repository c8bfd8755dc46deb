import { expect, onBothRuntimes, test } from '../../support/forms/react.ts';

test.use({ script: 'libraries-page.js' });
// In one worker, so that the libraries are bundled once.
test.describe.configure({ mode: 'default' });

/** Runs in the page: a profile with a date, a nested object and a list, in this version of React Hook Form. */
function renderProfile(version) {
  const { useForm, useFieldArray, Controller } = globalThis[version];
  const schema = z.object({
    name: z.string().optional(),
    born: z.date().optional(),
    news: z.boolean().default(false),
    cents: z
      .number()
      .transform((dollars) => dollars * 100)
      .optional(),
    home: z
      .object({ city: z.string(), zip: z.string(), phones: z.array(z.object({ number: z.string() })) })
      .partial()
      .optional(),
  });
  const defaultValues = { name: 'Ada', news: true, home: { city: 'Lima', zip: '1', phones: [{ number: '1' }] } };
  function Profile() {
    const form = useForm({ defaultValues });
    const { fields } = useFieldArray({ control: form.control, name: 'home.phones' });
    globalThis.form = form;
    async function onValid(values) {
      if (values.name === 'Taken') return form.setError('name', { message: 'That name is taken.' });
      form.reset(values);
      return values;
    }
    const news = ({ field }) => h(radix.Switch.Root, { checked: field.value, onCheckedChange: field.onChange });
    const setBorn = () => form.setValue('born', new Date(0));
    return h(
      Form,
      { schema, ...reactHookForm(form, onValid) },
      h('input', form.register('name', { minLength: { value: 2, message: 'Too short.' } })),
      h('input', form.register('home.city')),
      fields.map(({ id }, index) =>
        h('input', { key: id, ...form.register(`home.phones.${index}.number`, { required: true }) }),
      ),
      h(Controller, { control: form.control, name: 'news', render: news }),
      createPortal(h('button', { type: 'button', onClick: setBorn }, 'Pick a day'), document.body),
    );
  }
  return render(h(Profile));
}

onBothRuntimes(() => {
  test('a select and a radio group that are bound with defaultValue show what will be saved', async ({ page }) => {
    await page.evaluate(() => {
      function Trip() {
        const [state, setState] = React.useState({ cabin: 'tourist', back: 'first plus' });
        const bind = (name) => ({
          defaultValue: state[name],
          onChange: (value) => setState({ ...state, [name]: value }),
        });
        const options = { schema: { type: 'object' }, fields: { get: () => state, set: setState }, autoSubmit: false };
        const { Radios, Select } = CONTROLS.radix;
        return h(Form, { ...options, onSubmit: () => state }, h(Radios, bind('cabin')), h(Select, bind('back')));
      }
      return render(h(Trip));
    });
    const answer = page.evaluate(() => call({ cabin: 'first', back: 'tourist' }));
    await expect(page.locator('[data-tool-form-active] [role=combobox]')).toHaveText('tourist');
    await expect(page.getByRole('radio', { name: 'first', exact: true })).toBeChecked();
    await page.getByText('Book').click();
    expect(await answer).toEqual({ cabin: 'first', back: 'tourist' });
  });

  for (const version of ['hookForm', 'oldHookForm']) {
    test(`${version}: dates, nested values and lists are saved as sent, and errors come by field`, async ({ page }) => {
      await page.evaluate(renderProfile, version);
      const call = (values) => page.evaluate((values) => call(values), values);
      const first = await page.evaluate(() => shown());
      expect(await call({ name: 'A', home: { phones: [{ number: '2' }, { number: '' }] } })).toEqual({
        error: 'The form has invalid fields. "name": Too short. "home.phones.1.number": It breaks the rule "required".',
      });
      expect(await call({ name: 'Taken' })).toEqual({
        error: 'The form has invalid fields. "name": That name is taken.',
      });
      expect((await call({ home: { town: 'Quito' } })).error).toContain('no field "home.town"');
      expect(await page.evaluate(() => shown())).toEqual(first);

      const [born, phones] = ['1815-12-10T00:00:00.000Z', [{ number: '7' }, { number: '8' }]];
      const saved = { name: 'Ada', news: true, born, cents: 5, home: { city: 'Quito', zip: '1', phones } };
      expect(await call({ born, cents: 5, home: { city: 'Quito', phones } })).toEqual(saved);
      expect(
        await page.evaluate(() => [form.getValues('born') instanceof Date, shown()['home.phones.1.number']]),
      ).toEqual([true, '8']);
      expect(await call({ news: false }), 'after reset(values), they are the app’s').toEqual({ ...saved, news: false });
      await expect(page.getByRole('switch')).not.toBeChecked();

      await page.getByText('Pick a day').click();
      expect((await call({ name: 'Bea' })).error).toContain('has changed "born".');
    });
  }
});
