// The sequences that a hook is put through, and the search for the shortest that still goes wrong.
/** @import { CheckName, Sequence, Step, ToolKey } from '../protocol.js' */
import { CHANGES } from './contracts.js';
import { isPossible, nextState, registers, START, TOOLS } from './model.js';

const SEEDS = 20;
const STEPS_PER_SEED = 20;

/**
 * Reads steps such as `mount seats.mount change:title !unmount`. A step is the cart's unless it names the other tool,
 * and `!` means "at once".
 * @param {string} script
 */
export const stepsOf = (script) =>
  script.split(' ').map((word) => {
    const [, atOnce, tool = 'cart', type, part] = word.match(/^(!)?(?:(seats)\.)?(\w+)(?::(.*))?$/) ?? [];
    return /** @type {Step} */ ({ type, tool, part, isAtOnce: Boolean(atOnce) });
  });

/** @type {[CheckName, string, Sequence['mode']?][]} */
const SCRIPTS = [
  ['renders', `mount${' render'.repeat(12)} call`],
  ['latest', 'mount call render call render call throw call'],
  ['latest', 'mount seats.mount call seats.call seats.throw seats.render seats.call'],
  ['latest', 'mount start render finish change:description call render call start change:description finish'],
  ['unmount', 'mount unmount mount call'],
  ['unmount', 'mount seats.mount unmount seats.unmount'],
  ['unmount', 'mount change:description unmount'],
  ['inline', 'mount inline inline inline'],
  ...TOOLS.flatMap((tool) =>
    Object.keys(CHANGES[tool]).map((part) => {
      const prefix = tool === 'cart' ? '' : `${tool}.`;
      return /** @type {[CheckName, string]} */ (['contract', `${prefix}mount${` ${prefix}change:${part}`.repeat(2)}`]);
    }),
  ),
  ['contract', 'mount connect call', 'late'],
  ['signal', 'mount start cancel call start cancel'],
  ['signal', 'mount call start start cancel finish'],
  ['absent', 'mount render inline change:description seats.mount unmount', 'absent'],
  ['strict', 'mount render call', 'strict'],
  ['strict', 'mount change:description call unmount', 'strict'],
  ['strict', 'mount !unmount mount !change:description call'],
];

/** Each check's own sequences. It can pass only if one of them was played to its end. */
export const SCRIPTED = SCRIPTS.map(([check, script, mode]) => ({ check, steps: stepsOf(script), mode }));

/** The steps that can follow a mount or a change before the browser has answered. */
const HASTY = ['render', 'change', 'unmount'];

/**
 * Leaves out the steps that can't be taken, such as a call of a tool that isn't mounted.
 * @param {Step[]} steps
 */
function keepPossible(steps) {
  /** @type {Step[]} */
  const kept = [];
  let state = START;
  for (const step of steps) {
    if (!isPossible(state, step)) continue;
    const last = kept.at(-1);
    const canHurry = last?.tool === step.tool && registers(last) && HASTY.includes(step.type);
    kept.push({ ...step, isAtOnce: step.isAtOnce && canHurry });
    state = nextState(state, step);
  }
  return kept;
}

/** A type that is listed twice is drawn twice as often. */
const DRAWN = stepsOf(
  'mount mount mount render render inline change change change call call throw start finish cancel cancel unmount',
);

/**
 * Draws a sequence. The same seed gives the same one, so the same hook always gets the same report.
 * @param {number} seed
 * @returns {Sequence}
 */
function drawSequence(seed) {
  let random = seed * 7919;
  /** @type {<Item>(items: readonly Item[]) => Item} */
  function pick(items) {
    // This is Park and Miller's generator.
    random = (random * 48_271) % 2_147_483_647;
    return /** @type {any} */ (items[random % items.length]);
  }
  /** @type {Step[]} */
  let steps = [];
  while (steps.length < STEPS_PER_SEED) {
    /** @type {ToolKey} */
    const tool = pick(TOOLS);
    const { type } = pick(DRAWN);
    const part = type === 'change' ? pick(Object.keys(CHANGES[tool])) : undefined;
    steps = keepPossible([...steps, { type, tool, part, isAtOnce: pick([true, false, false]) }]);
  }
  return { steps, mode: seed % 4 === 0 ? 'strict' : undefined };
}

export const SEEDED = Array.from({ length: SEEDS }, (_, index) => drawSequence(index + 1));

/**
 * Lists the sequences that are a little simpler: without StrictMode, without one step or two, or with a wait before a
 * step that had none.
 * @param {Sequence} sequence
 * @returns {Generator<Sequence>}
 */
function* simplerThan({ steps, mode }) {
  /** @param {number[]} dropped */
  const without = (...dropped) => ({ mode, steps: keepPossible(steps.filter((_, at) => !dropped.includes(at))) });
  if (mode === 'strict') yield { steps };
  for (const at of steps.keys()) yield without(at);
  for (const at of steps.keys()) for (let later = at + 1; later < steps.length; later++) yield without(at, later);
  for (const [at, step] of steps.entries()) {
    if (step.isAtOnce) yield { mode, steps: steps.with(at, { ...step, isAtOnce: false }) };
  }
}

/**
 * Simplifies a failing sequence until nothing simpler fails.
 * @template {Sequence} Failing
 * @param {Failing} failing
 * @param {(sequence: Sequence) => Promise<Failing | undefined>} failsToo
 */
export async function shrink(failing, failsToo) {
  const tried = new Set();
  let shortest = failing;
  for (let hasShrunk = true; hasShrunk; ) {
    hasShrunk = false;
    for (const sequence of simplerThan(shortest)) {
      const key = JSON.stringify(sequence);
      const shorter = sequence.steps.length > 0 && !tried.has(key) && (await failsToo(sequence));
      tried.add(key);
      if (!shorter) continue;
      shortest = shorter;
      hasShrunk = true;
      break;
    }
  }
  return shortest;
}
