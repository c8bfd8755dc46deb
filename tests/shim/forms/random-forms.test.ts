import fc from 'fast-check';
import { expect, test } from '../../support/fixtures.ts';
import { expression } from '../../support/forms/traces.ts';
import { chromiumRunner } from '../../support/shim/traces.ts';

const SEED = Number(process.env.SEED ?? 1);
const FORMS = 150;

const { constantFrom: oneOf } = fc;
const NAMES = ['a', 'b', 'c', 'd', 'e'];
const NUMBERS = ['0', '1', '2', '-3', '0.1', '0.25', '60', '1e2', 'any', 'x', ''];
const TEXTS = ['', '1', '2', 'Text', ' two  words ', 'ñ'];
const TYPES = 'text email url hidden date month week time datetime-local number range color file submit'.split(' ');

const ATTRIBUTES = {
  name: oneOf(...NAMES, ' a', ''),
  id: oneOf('x', 'y', 'z'),
  value: oneOf(...NUMBERS),
  min: oneOf(...NUMBERS),
  max: oneOf(...NUMBERS),
  step: oneOf(...NUMBERS),
  pattern: oneOf('\\d+', '(', ''),
  toolparamdescription: oneOf(...TEXTS),
  'aria-description': oneOf(...TEXTS),
  form: oneOf('f', 'f', 'other'),
  ...Object.fromEntries(['required', 'disabled', 'readonly', 'multiple', 'checked'].map((name) => [name, oneOf('')])),
};

const attribute = fc.oneof(...Object.entries(ATTRIBUTES).map(([name, value]) => fc.tuple(oneOf(name), value)));
const attributes = fc
  .array(attribute, { maxLength: 3 })
  .map((pairs) => pairs.map(([name, value]) => `${name}="${value}"`).join(' '));
const text = oneOf(...TEXTS);
const name = oneOf(...NAMES);

/** An arbitrary text, made as a template literal is. */
const html = (strings, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
const some = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 4 }).map((items) => items.join(''));
const labelled = (control) =>
  fc.oneof(
    control,
    html`<label>${text}${control}</label>`,
    html`<label for=${ATTRIBUTES.id}>${text}</label>${control}`,
  );

const option = fc.oneof(html`<option>${text}</option>`, html`<option value="${text}">${text}</option>`);
const field = fc.oneof(
  {
    weight: 4,
    arbitrary: labelled(html`<input ${attributes} name=${name} type=${oneOf(...TYPES)} ${oneOf('', 'required')}>`),
  },
  labelled(html`<textarea ${attributes} name=${name}>${text}</textarea>`),
  labelled(html`<select ${attributes} name=${name}>${some(option)}</select>`),
  html`name=${name} type=${oneOf('radio', 'checkbox')}`.chain((shared) =>
    some(labelled(html`<input ${attributes} ${oneOf(shared)} value="${text}">`), 1),
  ),
);
const part = fc.oneof(field, field, html`<fieldset ${attributes}>${field}</fieldset>`);

// Empty text is left out, because Chromium fires an `input` event for it even in a field that was empty.
const scalar = oneOf(...TEXTS.filter(Boolean), 0, 1, 2.5, true, false, '2027-01-05', '2027-01', '09:30', '#102030');
const formCase = fc.record({
  html: html`<form id=f toolname=f tooldescription=F toolautosubmit ${oneOf('', '', 'novalidate')}>${some(part, 1)}</form>${fc.oneof(oneOf(''), field)}`,
  inputs: fc.tuple(
    ...NAMES.map((key) =>
      fc.oneof(scalar, scalar, fc.array(text, { maxLength: 2 })).map((value) => ({ [key]: value })),
    ),
  ),
  edits: fc.array(
    fc
      .tuple(fc.nat(9), fc.option(attribute))
      .map(([index, pair]) => ({ index, attribute: pair?.[0], value: pair?.[1] })),
    { maxLength: 2 },
  ),
});

test.slow();

test('random forms have the same schemas, fills, errors and changes on native and on the shim', async ({ page }) => {
  const run = await chromiumRunner(page);
  const cases = fc.sample(formCase, { seed: SEED, numRuns: FORMS, unbiased: true });
  const native = await run(expression('runForms', { cases, runtime: 'native' }));
  const shim = await run(expression('runForms', { cases, runtime: 'shim' }));

  for (const outcome of ['gave "done"', 'Invalid value', 'Form validation failed', ': 2 events']) {
    expect(native.flat().filter((note) => note.includes(outcome)).length, outcome).toBeGreaterThan(10);
  }
  for (const [index, formCase] of cases.entries()) {
    expect.soft(shim[index], JSON.stringify(formCase)).toEqual(native[index]);
  }
});
