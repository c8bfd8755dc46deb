import { judgeAnswers } from '../../meter/diagnosis.js';
import { inputFrom } from '../../meter/stale/ask.js';
import { onlyCopiesToRefs } from '../../meter/stale/renewable.js';
import { expect, test } from '../support/fixtures.ts';

const toAnswers = (outputs) => outputs.map((output) => ({ output, failed: output.startsWith('Error') }));
const asContent = (value) => JSON.stringify({ content: [{ type: 'text', text: JSON.stringify(value) }] });

const CASES = [
  ['the same answers', ['a', 'a'], ['a'], [], 'fresh'],
  ['another answer from the latest render', ['a', 'a'], ['b', 'b'], ['a'], 'stale'],
  ['a list that has grown', ['[]', '[]'], ['[1]'], ['[]'], 'stale'],
  ['a counter', ['1', '2'], ['3'], ['4'], 'unsteady'],
  ['a clock that ticked once', ['10:00', '10:00'], ['10:01', '10:01'], ['10:01'], 'unsteady'],
  ['an id that each effect makes anew', ['x', 'x'], ['y', 'z'], ['x'], 'unsteady'],
  ['an old word beside a clock', ['0 at 1', '0 at 2'], ['5 at 3'], ['0 at 4'], 'stale'],
  [
    'an old field beside a clock, in text',
    [
      [0, 1],
      [0, 2],
    ].map(asContent),
    [asContent([5, 3])],
    [],
    'stale',
  ],
  ['a right field beside a clock', ['[5,1]', '[5,2]'], ['[5,3]'], [], 'unsteady'],
  ['the same error', ['Error', 'Error'], ['Error'], [], 'fails'],
  ['an error that the latest render avoids', ['Error', 'Error'], ['a'], ['Error'], 'stale'],
  ['a failure that has passed', ['Error', 'Error'], ['a'], ['a'], 'unsteady'],
];
for (const [name, before, latest, after, verdict] of CASES) {
  test(`${name}: ${verdict}`, () => {
    expect(judgeAnswers({ before: toAnswers(before), latest: toAnswers(latest), after: toAnswers(after) })).toBe(
      verdict,
    );
  });
}

test('input comes from what the schema suggests, and is never made up', () => {
  const needing = (id) => inputFrom({ required: ['id'], properties: { id, optional: {} } });
  expect([inputFrom(), inputFrom({}), inputFrom({ examples: [{ a: 1 }] })]).toEqual(['{}', '{}', '{"a":1}']);
  expect([{ examples: [0] }, { default: false }, { enum: ['a'] }, { const: '' }].map(needing)).toEqual([
    '{"id":0}',
    '{"id":false}',
    '{"id":"a"}',
    '{"id":""}',
  ]);
  expect(needing({ required: ['n'], properties: { n: { default: 1 } } })).toBe('{"id":{"n":1}}');
  expect([needing({ type: 'string' }), needing(undefined)]).toEqual([undefined, undefined]);
});

test('only an effect that does nothing but copy to refs is run by hand', () => {
  const copies = [
    '() => { a.current = b; }',
    '()=>{a.current=b.c,d.current=e}',
    'function () { a.current = b; // Why.\n}',
  ];
  const others = [
    '() => { a.current = make(); }',
    '() => { a.current = false; }',
    '() => { a.current = b; go(); }',
    '() => {}',
  ];
  expect([...copies, ...others].filter(onlyCopiesToRefs)).toEqual(copies);
});
