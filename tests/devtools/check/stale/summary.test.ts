import { summarize } from '../../../../devtools/check/stale/summary.ts';
import { expect, test } from '../../../support/fixtures.ts';

const READS = {
  '() => items.length + user?.address.city': ['items.length', 'user.address.city'],
  '(items) => ({ count: "count", [key]: items.count }) // count': ['key'],
  '() => { const { a, b: { c } } = props; const d = c.d; return [a, d.e]; }': ['props.a', 'props.b.c.d.e'],
  '() => { const { a, ...rest } = props; return rest; }': ['props'],
  '() => table[name].run() + table["b"] + table[a + b].c': ['table.[name].run', 'name', 'table.b', 'table', 'a', 'b'],
  '() => { calls++; ref.current = next; }': ['next'],
  'async execute({ id }) { return super.run(this.#items, import.meta.url, total); }': ['total', 'this'],
  'get total() { return this.items.length; }': ['this.items.length'],
  'function walk(node) { for (const item of items) walk(item); }': ['items'],
  '() => (0, _cart.add)(item)': ['_cart.add', 'item'],
  'class Cart { items = items }': [],
};

test('a summary lists the outer variables that a function reads, down to their properties', () => {
  const spell = ({ name, keys }) => [name, ...keys.map((key) => (key.variable ? `[${key.variable}]` : key))].join('.');
  const readsOf = (source) =>
    summarize(source)
      .reads.map(spell)
      .filter((path) => !path.startsWith('#'));
  expect(Object.fromEntries(Object.keys(READS).map((source) => [source, readsOf(source)]))).toEqual(READS);
});

test("a source that can't be parsed has no summary", () => {
  expect(summarize('function () { [native code] }')).toBeUndefined();
});
