// The sequences that a hook is put through, and the search for the shortest that still goes wrong.
/** @import { CheckName, Sequence, Step, ToolKey } from '../protocol.js' */
import { makesCall } from '../protocol.js';
import { CHANGES, OMISSIONS, OPTIONAL_FIELDS, OPTIONAL_KEYS } from './contracts.js';
import { editsContract, isPossible, nextState, registers, START, TOOLS } from './model.js';

const SEEDS = 16;
const STEPS_PER_SEED = 20;

/**
 * Reads steps such as `mount seats.mount change:title !unmount`. A step is the cart's unless it names the other tool,
 * and `!` means "at once".
 * @param {string} script
 */
export const stepsOf = (script) =>
  script.split(/\s+/).map((word) => {
    const [, atOnce, tool = 'cart', type, part] = word.match(/^(!)?(?:(seats)\.)?(\w+)(?::(.*))?$/) ?? [];
    return /** @type {Step} */ ({ type, tool, part, isAtOnce: Boolean(atOnce) });
  });

/**
 * Returns a script that passes through every combination of these parts, present or absent, and ends with all of them
 * back. The order is a Gray code, so each step adds or removes just one.
 * @param {string[]} parts
 */
function everyCombinationOf(parts) {
  const count = 2 ** parts.length;
  const absentAt = (/** @type {number} */ step) => (step % count) ^ ((step % count) >> 1);
  return Array.from({ length: count }, (_, step) => {
    const bit = absentAt(step) ^ absentAt(step + 1);
    return `${absentAt(step) & bit ? 'restore' : 'omit'}:${parts[Math.log2(bit)]}`;
  }).join(' ');
}

/** @type {(parts: string[], script: (part: string) => string) => string} */
const forEach = (parts, script) => parts.map(script).join(' ');

const HINTS = OPTIONAL_KEYS.filter((part) => part.startsWith('annotations.'));

/**
 * Each of these mounts the cart's tool in another shape: whole, with only what a tool must have, with empty schemas and
 * annotations, and with the opposite hints. A hook that takes a step only for some tools goes wrong in one of them.
 */
export const MOUNTS = [
  'mount',
  `mount ${forEach(OPTIONAL_FIELDS, (part) => `omit:${part}`)} remount`,
  `mount ${forEach(OPTIONAL_KEYS, (part) => `omit:${part}`)} remount`,
  `mount ${forEach(HINTS, (part) => `change:${part}`)} remount`,
];

/** What then happens to the tool, in each shape. */
const LIFE = 'inline render !call start cancel remount change:name call unmount';

/** @type {[CheckName, string, Sequence['mode']?][]} */
const SCRIPTS = [
  ['renders', `mount${' render'.repeat(12)} call`],
  ['latest', 'mount call render call render call throw call decline'],
  ['latest', 'mount render !call render !render !call'],
  ['latest', 'mount start render call'],
  ['latest', 'mount start call render finish'],
  ['latest', 'mount seats.mount call seats.call seats.throw seats.render seats.call'],
  ['latest', 'mount start render finish change:description call render call start change:description finish'],
  ['unmount', 'mount unmount mount call'],
  ['unmount', 'mount seats.mount unmount seats.unmount'],
  ['unmount', 'mount start unmount finish'],
  ['unmount', 'mount change:description unmount'],
  ['unmount', 'mount remount call remount render call unmount'],
  ['inline', 'mount inline inline inline'],
  ['contract', `mount ${forEach(Object.keys(CHANGES.cart), (part) => `change:${part} change:${part}`)}`],
  [
    'contract',
    `seats.mount ${forEach(Object.keys(CHANGES.seats), (part) => `seats.change:${part} seats.change:${part}`)}`,
  ],
  ['contract', `mount ${everyCombinationOf(OPTIONAL_FIELDS)}`],
  ['contract', `mount ${forEach(OPTIONAL_KEYS, (part) => `omit:${part} restore:${part}`)}`],
  ['contract', 'mount connect call', 'late'],
  ['signal', 'mount start cancel call start cancel'],
  ['signal', 'mount call start start cancel finish start start cancel cancel'],
  ['signal', 'mount start render change:description cancel'],
  ['signal', 'mount start !cancel'],
  ['absent', 'mount render inline change:description seats.mount unmount', 'absent'],
  ['strict', 'mount render call', 'strict'],
  ['strict', 'mount change:description call unmount', 'strict'],
  ['strict', 'mount !unmount mount !change:description call'],
  ['renders', 'mount render inline call wait call'],
  ...MOUNTS.map((mount) => /** @type {[CheckName, string]} */ (['contract', `${mount} ${LIFE}`])),
];

/** Each check's own sequences. It can pass only if one of them was played to its end. */
export const SCRIPTED = SCRIPTS.map(([check, script, mode]) => ({ check, steps: stepsOf(script), mode }));

/** The steps that can follow a mount or a change before the browser has answered. */
const HASTY = ['render', 'change', 'omit', 'remount', 'unmount'];

/**
 * Whether a step can follow those before it without a wait.
 * @param {Step[]} before
 * @param {Step} step
 */
function canHurry(before, step) {
  const last = before.at(-1);
  if (last?.tool !== step.tool) return [last, step].every((each) => each?.type === 'mount' || each?.type === 'change');
  if (registers(last)) return HASTY.includes(step.type);
  if (last.type === 'start') return step.type === 'cancel';
  // Through renders alone the tool stays registered, so it can be called.
  const hasOnlyRendered = last.type === 'render' && before.findLast(({ isAtOnce }) => !isAtOnce)?.type === 'render';
  return hasOnlyRendered && (step.type === 'render' || makesCall(step));
}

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
    kept.push({ ...step, isAtOnce: step.isAtOnce && canHurry(kept, step) });
    state = nextState(state, step);
  }
  return kept;
}

/** A type that is listed twice is drawn twice as often. */
const DRAWN = stepsOf(
  `mount mount mount render render render inline change change change omit restore restore
  call throw throw start finish cancel cancel remount unmount`,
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
  const favourite = pick(TOOLS);
  /** @type {Step[]} */
  let steps = [];
  while (steps.length < STEPS_PER_SEED) {
    // Most steps go to one tool, so that a fault which needs several steps in a row is met.
    const tool = pick([favourite, favourite, ...TOOLS]);
    const { type } = pick(DRAWN);
    const parts = type === 'change' ? Object.keys(CHANGES[tool]) : OMISSIONS[tool];
    const part = editsContract({ type, tool }) ? pick(parts) : undefined;
    // Only a call shows whether a render's `execute` was taken up, so one follows each render that is drawn.
    const drawn = type === 'render' ? /** @type {const} */ ([type, 'call']) : [type];
    // After a cancel at once, a hook may still run that call's `execute`, which a later step would take for its own.
    const isAtOnce = type !== 'cancel' && pick([true, false, false]);
    steps = keepPossible([...steps, ...drawn.map((type) => ({ type, tool, part, isAtOnce }))]);
  }
  return { steps, mode: seed % 4 === 0 ? 'strict' : undefined };
}

/**
 * These mix what several checks are about, even within one step, so they belong to no check.
 * @type {Sequence[]}
 */
export const MIXED = [
  { steps: stepsOf('mount update:description call update:inputSchema.required call') },
  { steps: stepsOf('mount !seats.mount change:description !seats.change:description call seats.call') },
  ...Array.from({ length: SEEDS }, (_, index) => drawSequence(index + 1)),
];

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
 * @returns {Promise<Failing>}
 */
export async function shrink(failing, failsToo, tried = new Set()) {
  for (const sequence of simplerThan(failing)) {
    const key = JSON.stringify(sequence);
    if (sequence.steps.length === 0 || tried.has(key)) continue;
    tried.add(key);
    const shorter = await failsToo(sequence);
    if (shorter) return shrink(shorter, failsToo, tried);
  }
  return failing;
}
