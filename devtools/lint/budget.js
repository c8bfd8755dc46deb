// Keeps the work on a file in proportion to its size. Generated code can be tangled enough to make any search
// quadratic, so every search draws on one budget, and the analysis stops when that is spent.

const STEPS_PER_NODE = 100;
const STEPS_FOR_ANY_FILE = 500_000;
/** Looking at an item of a list costs about this much of a step. */
const COST_OF_AN_ITEM = 1 / 16;

export class TooTangled extends Error {
  message = 'The code is too tangled for the lint rules to follow';
}

let stepsLeft = Infinity;

/**
 * @template Result
 * @param {number} nodeCount The size of the file.
 * @param {() => Result} analyse
 * @throws {TooTangled}
 */
export function withinBudget(nodeCount, analyse) {
  stepsLeft = STEPS_FOR_ANY_FILE + STEPS_PER_NODE * nodeCount;
  try {
    return analyse();
  } finally {
    stepsLeft = Infinity;
  }
}

export function spend(steps = 1) {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new TooTangled();
}

/**
 * Pays for going through a list that may be as long as the file, and returns it.
 * @template Item
 * @param {Item[]} list
 */
export function scanned(list) {
  spend(list.length * COST_OF_AN_ITEM);
  return list;
}
