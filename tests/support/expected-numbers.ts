/** Each counter at mount and after the five changes, with the catch on. */
const QUIET = { commits: [1, 6], registrations: [5, 5], aborts: [0, 0], toolchange: [5, 5] };
const DOUBLED = { commits: [1, 6], registrations: [10, 10], aborts: [5, 5], toolchange: [15, 15] };

const TABLE = [
  ['contract', 0, QUIET],
  ['stale', 0, QUIET],
  ['naive', 0, { commits: [1, 6], registrations: [5, 25], aborts: [0, 20], toolchange: [5, 45] }],
  ['toolkit', 0, QUIET],
  ['contract', 1, DOUBLED],
  ['stale', 1, DOUBLED],
  ['naive', 1, { commits: [1, 6], registrations: [10, 30], aborts: [5, 25], toolchange: [15, 55] }],
  ['toolkit', 1, QUIET],
];

const countsAt = (cells, moment) => ({
  ...Object.fromEntries(Object.entries(cells).map(([counter, values]) => [counter, values[moment]])),
  rejections: 0,
});

export const EXPECTED_NUMBERS = TABLE.map(([hook, strict, cells]) => ({
  hook,
  strict,
  atMount: countsAt(cells, 0),
  afterChanges: countsAt(cells, 1),
}));
