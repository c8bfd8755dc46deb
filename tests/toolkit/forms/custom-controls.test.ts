import { compatUnless } from '../../support/fixtures.ts';
import { expect, onBothRuntimes, test } from '../../support/forms/react.ts';

test.use({ script: 'libraries-page.js' });
// In one worker, so that the libraries are bundled once.
test.describe.configure({ mode: 'default' });

const FIRST = { emails: true, terms: false, cabin: 'tourist', back: 'first plus' };
const ASKED = { emails: false, terms: true, cabin: 'first', back: 'first' };

onBothRuntimes(() => {
  for (const library of ['radix', 'mui', 'aria']) {
    test(`${library}: its controls are described, saved as asked, refused if they don't change, and a person's`, {
      tag: compatUnless(library === 'radix'),
    }, async ({ page }) => {
      const seen = await page.evaluate(
        async ([library, asked]) => {
          await render(h(Settings, { library }));
          const [{ inputSchema }] = await list();
          const answer = await call(asked);
          const refusals = [];
          for (const frozen of Object.keys(asked)) {
            await render(h(Settings, { library, frozen, key: frozen }));
            refusals.push([(await call(asked)).error, state]);
          }
          await render(h(Settings, { library }));
          return {
            descriptions: Object.values(inputSchema.properties).map(({ description }) => description),
            answer,
            refusals,
          };
        },
        [library, ASKED],
      );
      expect(seen.descriptions).toEqual(['Emails', 'Terms', 'Cabin', 'Way back']);
      expect(seen.answer).toEqual({ state: ASKED, data: { terms: 'on', cabin: 'first', back: 'first' } });
      expect(seen.refusals).toEqual(
        Object.keys(ASKED).map((name) => [
          expect.stringMatching(`^The page did not keep the value of "${name}".*submitted\\.$`),
          FIRST,
        ]),
      );

      await page.getByText('Emails').click();
      await page.locator('[role=combobox], [aria-haspopup=listbox]').click();
      await page.getByRole('option', { name: 'tourist' }).click();
      await expect(page.getByRole('listbox')).toBeHidden();
      const { error } = await page.evaluate(() => call({ terms: true }));
      expect(error).toContain('has changed "emails", "back".');
    });
  }

  test('a control that nothing can confirm is not offered', async ({ page }) => {
    const names = await page.evaluate(async () => {
      const slider = h(radix.Slider.Root, { name: 'volume' }, h(radix.Slider.Thumb));
      const renderInput = (props) => h(mui.TextField, { ...props, name: 'city' });
      const date = h(
        aria.DateField,
        { name: 'day', 'aria-label': 'Day' },
        h(aria.DateInput, null, (segment) => h(aria.DateSegment, { segment })),
      );
      const orphan = input('orphan', { type: 'checkbox', 'aria-hidden': true });
      await render(
        h(Form, null, slider, h(mui.Autocomplete, { options: ['Lima'], renderInput }), date, orphan, input('note')),
      );
      return Object.keys((await list())[0].inputSchema.properties);
    });
    expect(names).toEqual(['note']);
  });

  test('an empty radio group is named once, and a choice that no click can clear is named too', async ({ page }) => {
    const errors = await page.evaluate(async () => {
      const radios = (props) => h(CONTROLS.radix.Radios, { label: 'Cabin', ...props });
      await render(h(Form, null, radios({ name: 'cabin', required: true })));
      const errors = [(await call({})).error];
      const marked = h(
        radix.RadioGroup.Root,
        { id: ':r1:', 'aria-invalid': true, 'aria-describedby': 'why' },
        ['a', 'b'].map((value) =>
          h(radix.RadioGroup.Item, { key: value, value, id: `:r${value}:`, 'aria-invalid': true }),
        ),
      );
      await render(
        h(
          Form,
          { key: 'marked', onSubmit() {} },
          h('label', { htmlFor: ':r1:' }, 'Cabin'),
          marked,
          h('p', { id: 'why' }, 'Choose.'),
        ),
      );
      errors.push((await call({})).error);
      await render(h(Form, { key: 'undone' }, radios({ name: 'cabin' }), input('to', { required: true })));
      return [...errors, (await call({ cabin: 'first' })).error, (await call({ to: 'Bob' })).error];
    });
    expect(errors).toEqual([
      'The form has invalid fields. "cabin": Please select one of these options.',
      'The form has invalid fields. "Cabin": Choose.',
      expect.stringMatching(/"to": Please fill.* change of "cabin" could not be undone/),
      expect.stringContaining('has changed "cabin".'),
    ]);
  });
});
