import { expect, test } from '@playwright/test';
import { compareContracts, formatChange } from '../../../devtools/check/snapshot.ts';

const withSchema = (inputSchema) => ({ book: { description: 'Books.', inputSchema } });
const describeChanges = (before, after) => compareContracts(before, after).map(formatChange);

test('the order of keys, of required names and of choices is no change', () => {
  const before = { type: 'object', required: ['a', 'b'], properties: { a: { enum: [1, 2] }, b: {} } };
  const after = { properties: { b: {}, a: { enum: [2, 1] } }, required: ['b', 'a'], type: 'object' };
  expect(describeChanges(withSchema(before), withSchema(after))).toEqual([]);
});

test('a change is named by its path, with both values', () => {
  const before = { properties: { seat: { type: 'string' }, constructor: {} } };
  const after = { properties: { seat: { type: 'number' } }, required: ['seat'] };
  expect(describeChanges(withSchema(before), withSchema(after))).toEqual([
    '~ book: inputSchema.properties.seat.type\n    - "string"\n    + "number"',
    '~ book: inputSchema.properties.constructor\n    - {}',
    '~ book: inputSchema.required\n    + ["seat"]',
  ]);
});

test('two long texts are shown where they differ', () => {
  const [before, after] = ['aisle', 'window'].map((end) => ({ book: { description: `${'x'.repeat(400)} ${end}` } }));
  expect(describeChanges(before, after)).toEqual([expect.stringMatching(/- …x+ aisle"\n {4}\+ …x+ window"$/)]);
});

test('a snapshot that says which tools are mutations holds them to it, and an older one passes', () => {
  const tool = (mutation) => ({ book: { description: 'Books.', ...(mutation !== undefined && { mutation }) } });
  const count = ([before, after]) => compareContracts(tool(before), tool(after)).length;
  expect([[true, false], [true], [false, true]].map(count)).toEqual([1, 1, 1]);
  expect([[true, true], [false], [undefined, true], [undefined, false]].map(count)).toEqual([0, 0, 0, 0]);
});
