import { contractOf } from '../../../lab/hook-checker/sandbox/contracts.js';
import { compare, nextState, START, TOOLS } from '../../../lab/hook-checker/sandbox/model.js';
import { stepsOf } from '../../../lab/hook-checker/sandbox/sequences.js';
import { expect, test } from '../../support/fixtures.ts';

test('steps that follow each other at once may register their own tools again, and no other', () => {
  const steps = stepsOf('mount seats.mount change:description !render');
  const state = steps.reduce(nextState, START);
  const listed = TOOLS.map((tool) => contractOf(tool, state[tool]));
  const seen = { step: steps.at(-1), touched: ['cart'], state, listed, unhandled: [], running: [] };
  const faultsAfter = (...registered) =>
    [...compare({ ...seen, registered }, undefined, () => true)].map(({ fault }) => fault);

  expect(faultsAfter('get_cart_items')).toEqual([]);
  expect(faultsAfter('get_cart_items', 'get_free_seats')).toEqual([{ kind: 'registeredAgain', count: 1 }]);
});
