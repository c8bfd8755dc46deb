import { AUTO } from '../recorder.js';

const ODD_VALUES = ['', 'x', ' a\nb ', '1', 'true', 'FALSE', 0, 1, 2, 1.5, true, false, null, [], ['1'], {}];

/** A probe that calls a form with each of these values for its parameter `a`. */
const filling =
  (controls, ...values) =>
  async ({ mountAnswering, call, attempt, noteValues }) => {
    const form = await mountAnswering(`<form ${AUTO} novalidate>${controls}</form>`);
    for (const a of [...values, ...ODD_VALUES]) {
      form.reset();
      await attempt(JSON.stringify(a), () => call('f', { a }));
      noteValues();
    }
  };

const input = (type, ...values) => filling(`<input name=a type=${type}>`, ...values);
const group = (type) => ['1', '2', 'true', '2'].map((value) => `<input name=a type=${type} value=${value}>`).join('');
const OPTIONS = '<option>1<option selected>2<option disabled>true<option>2<option value="">';

export default {
  text: input('text value=old maxlength=2', '\n'),
  email: input('email', ' ', ' a@b.c '),
  hidden: input('hidden toolparamdescription=D'),
  'hidden, with no description': input('hidden'),
  textarea: filling('<textarea name=a>old</textarea>', 'a\r\nb'),
  number: input('number value=7', '1e3', ' 1', '1,5', -1234.56),
  range: input('range step=2', 200, '7'),
  date: input('date', '2027-01-05', '2027-02-30', '2027-1-5'),
  time: input('time', '09:30', '09:30:00', '9:30'),
  'datetime-local': input('datetime-local', '2027-01-05 09:30:00', '2027-01-05T09:30Z'),
  color: input('color', '#AABBCC', 'red'),
  file: input('file'),
  checkbox: input('checkbox checked', 'on', 'True', '0', 'false'),
  checkboxes: filling(group('checkbox'), ['2', '1'], ['1', '1'], ['3'], [1, true]),
  radios: filling(group('radio'), '2'),
  select: filling(`<select name=a>${OPTIONS}</select>`, '2'),
  'select multiple': filling(`<select name=a multiple>${OPTIONS}</select>`, ['2', '1'], ['1', '1'], ['3'], [1, true]),

  async 'parameters that the form lacks'({ mountAnswering, call, attempt, noteValues }) {
    await mountAnswering(`<form ${AUTO}><input name=a><input name=b disabled><input name=c readonly>
      <input name=d><input name=d><button name=e></button><input name=" g "><input></form>`);
    for (const name of ['z', 'A', 'b', 'c', 'd', 'e', 'g', ' g ', '', 'constructor']) {
      await attempt(name, () => call('f', { a: name, [name]: 'x' }));
      noteValues();
    }
    await attempt('two mistakes', () => call('f', { z: 1, y: 1, a: null }));
    await attempt('a list', () => call('f', []));
    await attempt('text', () => call('f', { toJSON: () => 'text' }));
  },

  async 'the events of a fill, and of the same fill again'({ mountAnswering, call, attempt, noteFormEvents }) {
    await mountAnswering(`<form ${AUTO}><input name=text><textarea name=area></textarea><input name=number type=number>
      <input name=date type=date><input name=range type=range><input name=color type=color>
      <input name=hidden type=hidden toolparamdescription=D><input name=box type=checkbox>
      ${group('checkbox').replaceAll('=a', '=boxes')}${group('radio').replaceAll('=a', '=radios')}
      <select name=one>${OPTIONS}</select><select name=many multiple>${OPTIONS}</select></form>`);
    noteFormEvents();
    const values = { many: ['1'], one: '1', radios: '1', boxes: ['1', 'true'], box: true, hidden: 'h' };
    Object.assign(values, { color: '#010203', range: 3, date: '2027-01-05', number: 1, area: 'a', text: 't' });
    await attempt('first', () => call('f', values));
    await attempt('again', () => call('f', values));
    await attempt('cleared', () => call('f', { box: false, boxes: [], text: '', many: [] }));
  },

  async 'a listener sees the fields before its own, and its microtasks run before the next event'(recorder) {
    const { mountAnswering, call, attempt, noteValues, note } = recorder;
    const form = await mountAnswering(`<form ${AUTO}><input name=a><input name=b></form>`);
    form.addEventListener('input', noteValues);
    for (const type of ['input', 'change', 'submit']) {
      form.addEventListener(type, () => {
        note(type);
        queueMicrotask(() => note(`microtask after ${type}`));
      });
    }
    await attempt('call', () => call('f', { b: '1', a: '2' }));
  },

  async 'a focused field'({ $, mountAnswering, call, attempt, noteFormEvents }) {
    await mountAnswering(`<form ${AUTO}><input name=a></form>`);
    $('input').focus();
    noteFormEvents();
    await attempt('call', () => call('f', { a: '2' }));
  },
};
