// Keeps the work on a file in proportion to its size. Generated code can be tangled enough to make any search
// quadratic, so every search draws on one budget, and the analysis stops when that is spent.

const STEPS_PER_NODE = 100;
const STEPS_FOR_ANY_FILE = 500_000;
/** Looking at an item of a list costs about this much of a step. */
const COST_OF_AN_ITEM = 1 / 16;
/** How deep a search may call itself, well within the engine's stack. */
const MAX_DEPTH = 300;

export class TooTangled extends Error {
  message = 'The code is too tangled for the lint rules to follow';
}

let stepsLeft = Infinity;
let depth = 0;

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
    depth = 0;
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

/**
 * Makes a search that runs once for each node. Where it comes back to a node or goes too deep, it gives `unsure`.
 * @template {object} Key
 * @template Answer
 * @param {Answer} unsure
 * @param {(node: Key) => Answer} search
 * @returns {(node: Key) => Answer}
 */
export function oncePerNode(unsure, search) {
  const answers = new WeakMap();
  return (node) => {
    if (!answers.has(node) && depth < MAX_DEPTH) {
      depth++;
      answers.set(node, unsure).set(node, search(node));
      depth--;
    }
    return answers.get(node) ?? unsure;
  };
}
