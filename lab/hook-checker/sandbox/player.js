// Plays the app and the agent with the pasted hook, and says what could be seen after each step.
/** @import { LogEvent } from '../../../devtools/meter/types.ts' */
/** @import { WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { Refusal, Sequence, Step, ToolKey, Usage } from '../protocol.js' */
/** @import { Message } from './environment.js' */
/** @import { Call, Seen } from './model.js' */
/** @import { Bench, Rig } from './rig.js' */
import { describe } from '../../../devtools/meter/describe.js';
import { adapt } from '../adapt.js';
import { toFault } from '../faults.js';
import { fieldOf, makesCall, shareCommit } from '../protocol.js';
import { beginStep } from './clock.js';
import { CONTRACTS, contractOf, nameOf } from './contracts.js';
import { crashes, messages, unhandled } from './environment.js';
import { editsContract, nextState, registers, START } from './model.js';
import { openRig } from './rig.js';

/**
 * A hook to play with. `extras` are more fields for each tool, and `listedName` is what it registers the cart's tool as.
 * @typedef {Bench & { usage: Usage, extras?: object, listedName?: string }} Trial
 */
/** @typedef {Seen & { index: number, events: LogEvent[], messages: Message[], returned: unknown }} Moment */
/** @typedef {Call & { step: Step, caller: AbortController, finish?(): void }} OpenCall */

/**
 * Each reason for a browser to refuse a tool, with what brings it about: a taken name, a faulty field, or a ban.
 * @type {Record<Refusal, { fields?: object, ban?: string }>}
 */
export const REFUSALS = {
  takenName: {},
  illegalName: { fields: { name: 'get cart items?' } },
  emptyDescription: { fields: { description: '' } },
  noDescription: { fields: { description: undefined } },
  illegalSchema: { fields: { inputSchema: 'object' } },
  policy: { ban: 'NotAllowedError' },
  insecure: { ban: 'SecurityError' },
};

const FARE = 742;
const WAIT_MS = 60_000;
/** No event marks the end of a task, so a call waits this many microtasks, which is longer than a hook's `await`s. */
const MICROTASKS = 100;

/** @param {number} passengers */
const cartViewOf = (passengers) => ({ flights: ['IB-6584'], passengers, subtotal: FARE * passengers });

/**
 * @param {Rig} rig
 * @param {Trial} trial
 * @param {Sequence['mode']} mode
 */
function createPlayer(rig, { usage, extras, listedName = '' }, mode) {
  const { pasted, log, modelContext, settle } = rig;
  const provided = mode === 'absent' ? undefined : mode === 'late' ? null : modelContext;
  let subject = adapt(pasted, usage, { modelContext: provided });
  let state = START;
  /** @type {Partial<Record<ToolKey, WebMCPTool>>} */
  const tools = {};
  /** @type {OpenCall[]} */
  let running = [];
  /** @type {OpenCall | undefined} */
  let call;
  /** @type {OpenCall | undefined} */
  let lastStarted;
  /** @type {Awaited<ReturnType<typeof settle>>} */
  let listed = [];
  let calls = 0;
  let commits = 0;
  let eventsSeen = 0;
  /** @type {ToolKey[]} */
  const touched = [];

  /**
   * Returns one render's `execute`. The cart's answers at once with an object, and the seat map's with a promise of text.
   * @param {ToolKey} tool
   * @returns {WebMCPTool['execute']}
   */
  function createExecute(tool) {
    const { passengers } = state[tool];
    const render = commits + 1;
    /** @type {WebMCPTool['execute']} */
    function execute(input, options) {
      // A hook that queues calls runs one in a later step than its own.
      const current = lastStarted?.runs.length === 0 && !lastStarted.answer ? lastStarted : call;
      if (!current) throw new Error('The hook called execute, and no agent had asked for it.');
      const signal = fieldOf(options, 'signal');
      current.runs.push({ tool, passengers, input, options, wasAborted: fieldOf(signal, 'aborted') === true });
      if (tool === 'cart') {
        const screen = cartViewOf(state.cart.passengers);
        const latestRender = passengers === screen.passengers ? render : commits;
        log.append({ type: 'closure', tool: nameOf(tool, state.cart.changed), render, latestRender, screen });
      }
      if (current.step.type === 'throw') throw new Error('The flight is sold out.');
      const { flights, ...totals } = cartViewOf(passengers);
      const cart = { items: flights.map((id) => ({ id })), ...totals, answer: `A${calls}` };
      const seats = `Seat 10A is free, for ${passengers} passengers. Answer A${calls}.`;
      const result = current.step.type !== 'decline' && (tool === 'cart' ? cart : seats);
      current.result = structuredClone(result);
      if (current.step.type !== 'start') return result;
      return new Promise((resolve, reject) => {
        current.finish = () => resolve(result);
        if (signal instanceof AbortSignal) signal.addEventListener('abort', () => reject(signal.reason));
      });
    }
    return tool === 'cart' ? execute : async (input, options) => execute(input, options);
  }

  /**
   * Renders a component. Only the values that the step changes are new objects, so that one fault fails one check.
   * @param {Step} step
   * @param {Step} [nextStep]
   */
  function render(step, nextStep) {
    const { type, tool, part = '' } = step;
    const contract = contractOf(tool, state[tool]);
    const [field = ''] = part.split('.');
    const next = { ...contract, ...extras, execute: createExecute(tool) };
    const last = tools[tool] ?? next;
    if (type === 'mount' || type === 'remount' || type === 'update') tools[tool] = next;
    if (type === 'render') tools[tool] = { ...last, execute: next.execute };
    // The keys keep their order, since a correct hook needn't sort them.
    if (type === 'inline') tools[tool] = { ...last, ...contract };
    if (editsContract(step)) {
      const fields = Object.keys(next).map((key) => [key, fieldOf(key === field ? next : last, key)]);
      tools[tool] = Object.fromEntries(fields);
    }
    if (type === 'unmount') tools[tool] = undefined;
    if (type === 'unmount' || registers(step)) {
      for (const other of running) other.hasOutlivedTool ||= other.step.tool === tool;
    }
    if (tool === 'cart' && type !== 'unmount') {
      commits++;
      log.append({ type: 'commit', screen: cartViewOf(state.cart.passengers) });
    }
    rig.place(subject, tool, tools[tool], type === 'remount');
    if (!shareCommit(step, nextStep)) rig.render(subject);
  }

  /** @param {Step} step */
  function startCall(step) {
    const name = nameOf(step.tool, state[step.tool].changed);
    // The number starts at 0, which a careless hook takes for no value. Each comes twice, which fools a cache.
    const number = Math.floor(calls++ / 2);
    const fields = step.tool === 'cart' ? { currency: 'EUR', bags: number } : { row: number };
    const input = tools[step.tool]?.inputSchema?.properties ? fields : {};
    /** @type {OpenCall} */
    const started = { step, input, runs: [], caller: new AbortController() };
    call = started;
    lastStarted = started;
    // The shim would take a task to deliver the call, whereas a browser's may already be waiting when a commit ends.
    const tool = rig.liveTools().find((tool) => tool.name.includes(name));
    if (!tool) return;
    const answer = (/** @type {boolean} */ isRejected) => (/** @type {unknown} */ value) => {
      started.answer = { isRejected, text: describe(value) };
    };
    Promise.resolve(tool.execute({ ...input }, { signal: started.caller.signal })).then(answer(false), answer(true));
    if (step.type === 'start') running.push(started);
  }

  /** @param {Refusal} refusal */
  function refuse(refusal) {
    rig.ban = REFUSALS[refusal].ban;
    extras = { ...extras, ...REFUSALS[refusal].fields };
    if (refusal === 'takenName') modelContext.registerTool({ ...CONTRACTS.cart, name: listedName, execute() {} });
  }

  /**
   * @param {Step} step
   * @param {Step} [next]
   */
  function take(step, next) {
    state = nextState(state, step);
    touched.push(step.tool);
    call = undefined;
    if (makesCall(step)) startCall(step);
    else if (step.type === 'cancel' || step.type === 'finish') {
      call = running.find((other) => other.step.tool === step.tool);
      running = running.filter((other) => other !== call);
      if (step.type === 'cancel') call?.caller.abort();
      else call?.finish?.();
    } else if (step.type === 'connect') {
      subject = adapt(pasted, usage, { modelContext });
      rig.render(subject);
    } else if (step.type === 'refuse') refuse(/** @type {Refusal} */ (step.part));
    else if (step.type !== 'wait') render(step, next);
  }

  /**
   * Waits as little as a step allows. One that registers waits for a hook that defers its registration, but not for the
   * browser's answer. After any other, the next step comes before any other task.
   * @param {Step} step
   */
  async function hurryPast(step) {
    if (crashes.length > 0) await settle();
    if (!registers(step)) {
      for (let waited = 0; waited < MICROTASKS; waited++) await undefined;
      return;
    }
    const fireTimer = beginStep();
    const isRegistered = () =>
      log.events.findLast(({ type }) => type === 'register' || type === 'action')?.type === 'register';
    do await Promise.resolve();
    while (!isRegistered() && fireTimer());
  }

  /**
   * A cancel gets no time on the hook's clock, because a running `execute` must hear of it at once.
   * @param {Step} step
   */
  const durationOf = ({ type }) => (type === 'wait' ? WAIT_MS : type === 'cancel' && call?.runs[0] ? 0 : undefined);

  /**
   * Takes a step, and returns what could be seen after it, unless the next step follows at once.
   * @param {Step} step
   * @param {number} index
   * @param {Step} [next]
   * @returns {Promise<Moment | undefined>}
   */
  return async function playStep(step, index, next) {
    let crash;
    try {
      // The log holds only the step's number, and the report looks up its description.
      log.append({ type: 'action', action: `${index}`, during: false });
      take(step, next);
      if (shareCommit(step, next)) return;
      if (next?.isAtOnce) return void (await hurryPast(step));
      listed = await settle(durationOf(step));
    } catch (error) {
      crash = toFault(error);
      console.error(error);
    }
    const events = [...log.events];
    const registrations = events.slice(eventsSeen).filter((event) => event.type === 'register');
    eventsSeen = events.length;
    const last = registrations.at(-1)?.registration;
    const isRefused = events.some(
      (event) => event.type === 'rejection' && event.refused && event.registration === last,
    );
    const registered = registrations.map(({ tool }) => tool);
    const seen = { step, state, crash, listed, registered, isRefused, unhandled: unhandled.splice(0), call, running };
    return { ...seen, touched: touched.splice(0), index, events, messages: messages.splice(0), returned: rig.returned };
  };
}

/**
 * Takes the steps of a sequence on a rig of its own, and yields each moment. A crash ends it.
 * @param {Trial} trial
 * @param {Sequence} sequence
 */
export async function* play(trial, { steps, mode }) {
  const rig = await openRig(trial, mode);
  try {
    const playStep = createPlayer(rig, trial, mode);
    for (const [index, step] of steps.entries()) {
      const moment = await playStep(step, index, steps[index + 1]);
      if (moment) yield moment;
      if (moment?.crash) return;
    }
  } finally {
    await rig.close();
  }
}

/**
 * Plays a sequence, and returns its last moment.
 * @param {Trial} trial
 * @param {Sequence} sequence
 */
export async function playToEnd(trial, sequence) {
  let last;
  for await (const moment of play(trial, sequence)) last = moment;
  return /** @type {Moment} */ (last);
}
