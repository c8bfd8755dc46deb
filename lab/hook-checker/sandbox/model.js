// The model of a correct hook: the state that each step leads to, and what the browser and the agent must see then.
/** @import { CheckName, Fault, Sequence, Step, ToolKey } from '../protocol.js' */
import { describe, fromText } from '../../../devtools/meter/describe.js';
import { fieldOf, makesCall } from '../protocol.js';
import { findOutdated, holds, nameOf } from './contracts.js';

/**
 * @typedef {object} ToolState
 * @property {boolean} isMounted
 * @property {number} passengers The number that the cart shows. Each `render` or `update` adds one.
 * @property {string[]} changed The parts of the contract that have their alternative value.
 * @property {string[]} omitted The parts of the contract that are left out.
 * @property {number} running How many slow calls have neither finished nor been cancelled.
 */
/** @typedef {Record<ToolKey, ToolState>} State */

/**
 * One run of an `execute`: whose it was, which render made it, and what it was given.
 * @typedef {{ tool: ToolKey, passengers: number, input: unknown, options: unknown, wasAborted: boolean }} Run
 */

/**
 * One call of the agent's, as it was seen from both ends.
 * @typedef {object} Call
 * @property {object} input
 * @property {Run[]} runs
 * @property {unknown} [result] What `execute` returned, or will return.
 * @property {{ isRejected: boolean, text: string }} [answer] What the agent got.
 * @property {boolean} [hasOutlivedTool] Whether its tool was unmounted or changed while it ran.
 */

/**
 * What could be seen once a step was over.
 * @typedef {object} Seen
 * @property {Step} step
 * @property {ToolKey[]} touched The tools of this step, and of the steps that it followed at once.
 * @property {State} state What the app has done so far.
 * @property {Fault} [crash] What stopped the step.
 * @property {{ name: string }[]} listed
 * @property {string[]} registered The name in each call of `registerTool()` during the step.
 * @property {boolean} isRefused Whether the browser refused the last of those.
 * @property {string[]} unhandled
 * @property {Call} [call] The call that the step made, cancelled or finished.
 * @property {Call[]} running The slow calls that are still running.
 */

/**
 * `endsSequence` is set where the hook is so far from the model that later steps would say nothing more.
 * @typedef {{ check: CheckName, fault: Fault, endsSequence?: boolean }} Difference
 */

/** @type {ToolKey[]} */
export const TOOLS = ['cart', 'seats'];

/** @type {ToolState} */
const UNMOUNTED = { isMounted: false, passengers: 1, changed: [], omitted: [], running: 0 };
/** @type {State} */
export const START = { cart: UNMOUNTED, seats: UNMOUNTED };

/**
 * The check to blame for a fault that can happen at any step, such as a crash, by the type of the step.
 * @type {Record<Step['type'], CheckName>}
 */
const CHECK_OF = {
  mount: 'latest',
  render: 'renders',
  inline: 'inline',
  change: 'contract',
  update: 'contract',
  omit: 'contract',
  restore: 'contract',
  connect: 'contract',
  unmount: 'unmount',
  remount: 'unmount',
  call: 'latest',
  decline: 'latest',
  throw: 'latest',
  start: 'latest',
  finish: 'latest',
  cancel: 'signal',
  refuse: 'refusal',
  wait: 'renders',
};

/** @param {Step} step */
export const editsContract = ({ type }) => type === 'change' || type === 'omit' || type === 'restore';

/** @param {Step} step */
export const registers = (step) => editsContract(step) || ['mount', 'remount', 'update', 'connect'].includes(step.type);

/**
 * @param {State} state
 * @param {Step} step
 */
export function isPossible(state, { type, tool, part = '' }) {
  const { isMounted, omitted, running } = state[tool];
  if (type === 'finish' || type === 'cancel') return running > 0;
  if (type === 'restore') return isMounted && omitted.includes(part);
  if (omitted.some((other) => part.startsWith(other))) return false;
  return isMounted !== (type === 'mount');
}

/**
 * @param {State} state
 * @param {Step} step
 * @returns {State}
 */
export function nextState(state, { type, tool, part = '' }) {
  const next = { ...state[tool] };
  if (type === 'mount' || type === 'unmount') next.isMounted = type === 'mount';
  if (type === 'render' || type === 'update') next.passengers++;
  if (type === 'start') next.running++;
  if (type === 'finish' || type === 'cancel') next.running--;
  if (type === 'omit') next.omitted = [...next.omitted, part];
  if (type === 'restore') next.omitted = next.omitted.filter((other) => other !== part);
  if (type === 'change' || type === 'update') {
    const others = next.changed.filter((other) => other !== part);
    next.changed = next.changed.includes(part) ? others : [...others, part];
  }
  return { ...state, [tool]: next };
}

/**
 * Whether a registered name is a tool's first name or its changed one. A hook may have added a prefix to it.
 * @param {string} name
 * @param {ToolKey} tool
 */
const isNameOf = (name, tool) => name.includes(nameOf(tool, [])) || name.includes(nameOf(tool, ['name']));

/**
 * A correct hook has one listed tool for each mounted component, under its present name, and no other.
 * @param {Seen} seen
 * @returns {Difference | undefined}
 */
function compareNames({ state, step, listed, isRefused }) {
  /**
   * @param {CheckName} check
   * @param {Fault['kind']} kind
   * @param {string} [detail]
   */
  const differs = (check, kind, detail) => ({ check, fault: { kind, detail }, endsSequence: true });
  if (step.type === 'remount' && isRefused) {
    // The old component's tool held the name, either for good or for a moment too long.
    return differs('unmount', listed.some(({ name }) => isNameOf(name, step.tool)) ? 'stillListed' : 'lostInRemount');
  }
  const isSecondMount = step.type === 'mount' && TOOLS.every((tool) => state[tool].isMounted);

  // The other tool is checked first, because a fault there often causes what then goes wrong with this one.
  for (const tool of step.tool === 'cart' ? TOOLS.toReversed() : TOOLS) {
    const { isMounted, changed } = state[tool];
    const names = listed.map(({ name }) => name).filter((name) => isNameOf(name, tool));
    if (!isMounted) {
      if (names.length > 0) return differs('unmount', 'stillListed');
    } else if (names.length === 0) {
      if (isSecondMount) return differs('latest', 'onlyOne');
      if (tool !== step.tool) return differs('unmount', 'tookNeighbour');
      return differs(step.type === 'mount' ? 'unmount' : CHECK_OF[step.type], 'unlisted');
    } else if (!names.some((name) => name.includes(nameOf(tool, changed)))) {
      return differs('contract', 'unannounced', 'name');
    } else if (names.length > 1) return differs('contract', 'oldName');
  }
}

/**
 * A correct hook shows the present value of each part, and registers only on a mount or a change of that very tool.
 * @param {Seen} seen
 * @param {(part: string) => boolean} isCompared
 * @returns {Generator<Difference>}
 */
function* compareContracts({ state, step, touched, listed, registered }, isCompared) {
  for (const tool of TOOLS) {
    const entry = listed.find(({ name }) => isNameOf(name, tool));
    const detail = entry && findOutdated(entry, tool, state[tool]).find(isCompared);
    if (detail) yield { check: 'contract', fault: { kind: 'unannounced', detail } };
  }
  const mayRegister = registers(step) || step.isAtOnce ? touched : [];
  const count = registered.filter((name) => !mayRegister.some((tool) => isNameOf(name, tool))).length;
  const check = step.type === 'inline' || step.type === 'cancel' ? CHECK_OF[step.type] : 'renders';
  if (count > 0) yield { check, fault: { kind: 'registeredAgain', count } };
}

/** @param {Call} call */
function signalOf({ runs: [run] }) {
  const signal = fieldOf(run?.options, 'signal');
  return signal instanceof AbortSignal ? signal : undefined;
}

/**
 * A correct hook runs the latest render's `execute` once, with the agent's input and a signal that hasn't aborted.
 * @param {Seen} seen
 * @param {Call} call
 * @returns {Generator<Difference>}
 */
function* compareArrival({ state, step: { tool } }, call) {
  const [run] = call.runs;
  const detail = call.answer?.text;
  if (!run) return yield { check: 'latest', fault: { kind: 'uncalled', detail }, endsSequence: true };
  if (run.tool !== tool) return yield { check: 'latest', fault: { kind: 'mixedUp', detail }, endsSequence: true };
  const count = state[tool].passengers;
  if (run.passengers !== count) yield { check: 'latest', fault: { kind: 'stale', count, detail } };
  if (call.runs.length > 1) yield { check: 'latest', fault: { kind: 'ranAgain', count: call.runs.length } };

  if (!holds(run.input, call.input)) yield { check: 'signal', fault: { kind: 'noInput', detail: describe(run.input) } };
  if (run.options instanceof AbortSignal) yield { check: 'signal', fault: { kind: 'bareSignal' } };
  else if (!signalOf(call)) yield { check: 'signal', fault: { kind: 'noSignal' } };
  else if (run.wasAborted) yield { check: 'signal', fault: { kind: 'cancelledEarly' } };
}

/**
 * The words of a text, which may be JSON inside JSON.
 * @param {string} text
 */
const wordsIn = (text) => [...(text.replace(/\\[nrt]/g, ' ').match(/\w+/g) ?? [])];

/**
 * A correct hook hands back the result, wrapped or not, and a throw as a throw or an `isError` result. A cancel aborts
 * that call's signal. It may end a call whose tool was unmounted or changed, but not pass it off as a success.
 * @param {Step} step
 * @param {Call} call
 * @returns {Difference | undefined}
 */
function compareEnd({ type }, call) {
  if (type === 'cancel') {
    return signalOf(call)?.aborted === false ? { check: 'signal', fault: { kind: 'otherSignal' } } : undefined;
  }
  if (!call.answer) return type === 'start' ? undefined : { check: 'latest', fault: { kind: 'neverAnswered' } };
  const { isRejected, text: detail } = call.answer;
  const hasFailed = isRejected || fieldOf(fromText(detail), 'isError') === true;
  if (type === 'throw') return hasFailed ? undefined : { check: 'latest', fault: { kind: 'hidThrow', detail } };
  if (hasFailed && call.hasOutlivedTool) return undefined;

  const told = wordsIn(detail);
  const isWhole =
    type !== 'start' && !hasFailed && wordsIn(JSON.stringify(call.result)).every((word) => told.includes(word));
  return isWhole ? undefined : { check: 'latest', fault: { kind: 'noAnswer', detail } };
}

/**
 * @param {Seen} seen
 * @param {Call} call
 * @returns {Generator<Difference>}
 */
export function* compareCall(seen, call) {
  const arrival = makesCall(seen.step) ? [...compareArrival(seen, call)] : [];
  yield* arrival;
  const end = !arrival.some(({ endsSequence }) => endsSequence) && compareEnd(seen.step, call);
  if (end) yield end;
}

/**
 * Lists the ways in which what was seen after a step differs from what a correct hook would have shown.
 * @param {Seen} seen
 * @param {Sequence['mode']} mode
 * @param {(part: string) => boolean} isCompared
 * @returns {Generator<Difference>}
 */
export function* compare(seen, mode, isCompared) {
  const { step, crash, call, running, unhandled } = seen;
  // Until its provider has a `modelContext`, the hook may do as it likes.
  if (mode === 'late' && step.type === 'mount') return;
  if (crash) return yield { check: mode === 'absent' ? mode : CHECK_OF[step.type], fault: crash, endsSequence: true };
  if (unhandled.length > 0) {
    const check = mode === 'absent' ? mode : call ? CHECK_OF[step.type] : 'strict';
    yield { check, fault: { kind: 'unhandled', count: unhandled.length, detail: unhandled[0] } };
  }
  if (mode === 'absent') return;

  const wrongNames = compareNames(seen);
  if (wrongNames) return yield wrongNames;
  yield* compareContracts(seen, isCompared);

  if (call) yield* compareCall(seen, call);
  if (running.some((other) => !other.hasOutlivedTool && signalOf(other)?.aborted)) {
    yield { check: 'signal', fault: { kind: 'cancelledEarly' }, endsSequence: true };
  }
}
