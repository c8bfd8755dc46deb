// Takes the steps of a sequence with the pasted hook, and compares what follows each with the model.
/** @import { WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { Failure, Sequence, Step, ToolKey, Usage } from '../protocol.js' */
/** @import { Call, Difference, Seen } from './model.js' */
/** @import { Bench, Rig } from './rig.js' */
import { describe } from '../../../devtools/meter/describe.js';
import { toFault } from '../faults.js';
import { fieldOf } from '../protocol.js';
import { contractOf, nameOf } from './contracts.js';
import { CHECK_OF, compare, editsContract, makesCall, nextState, registers, START } from './model.js';
import { withRig } from './rig.js';

/** @typedef {Call & { step: Step, caller: AbortController, finish?(): void }} OpenCall */
/** @typedef {Difference & Failure} Found */

const FARE = 742;

/** @param {number} passengers */
const cartViewOf = (passengers) => ({ flights: ['IB-6584'], passengers, subtotal: FARE * passengers });

/**
 * Plays the app and the agent.
 * @param {Rig} rig
 * @param {Usage} usage
 * @param {object} [extras] Fields to add to each tool, or to replace in it.
 */
export function createPlayer({ createApp, log, modelContext, settle, environment }, usage, extras) {
  const app = createApp(usage);
  let state = START;
  /** @type {Partial<Record<ToolKey, WebMCPTool>>} */
  const tools = {};
  /** @type {OpenCall[]} */
  let running = [];
  /** @type {OpenCall | undefined} */
  let call;
  /** @type {Awaited<ReturnType<typeof settle>>} */
  let listed = [];
  let calls = 0;
  let stepsTaken = 0;
  let stepBegan = 0;
  let eventsSeen = 0;
  let commits = 0;

  /**
   * Returns one render's `execute`. The cart's answers at once, and the seat map's with a promise.
   * @param {ToolKey} tool
   * @returns {WebMCPTool['execute']}
   */
  function createExecute(tool) {
    const { passengers } = state[tool];
    const render = commits + 1;
    /** @type {WebMCPTool['execute']} */
    function execute(input, options) {
      const current = call;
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
      const found =
        tool === 'cart' ? { items: flights.map((id) => ({ id })), ...totals } : { freeSeats: ['10A'], passengers };
      const result = { ...found, answer: `A${calls}` };
      current.result = structuredClone(result);
      if (current.step.type === 'call') return result;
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
   */
  function render(step) {
    const { type, tool, part = '' } = step;
    const contract = contractOf(tool, state[tool]);
    const [field = ''] = part.split('.');
    const next = { ...contract, ...extras, execute: createExecute(tool) };
    const last = tools[tool] ?? next;
    if (type === 'mount' || type === 'remount') tools[tool] = next;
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
    app.show(tool, tools[tool], type === 'remount');
  }

  /** @param {Step} step */
  function startCall(step) {
    const name = nameOf(step.tool, state[step.tool].changed);
    // The first call's number is 0, which a careless hook takes for no value.
    const fields = step.tool === 'cart' ? { currency: 'EUR', bags: calls++ } : { row: calls++ };
    const input = tools[step.tool]?.inputSchema?.properties ? fields : {};
    /** @type {OpenCall} */
    const started = { step, input, runs: [], caller: new AbortController() };
    const entry = listed.find((tool) => tool.name.includes(name));
    if (!entry) return started;
    /** @param {unknown} error */
    function toFailure(error) {
      // Chrome 160 fails a call that returns nothing, but Chrome 156 hands the agent the word "undefined".
      const ended = log.events.findLast((event) => event.type === 'result');
      const isEmpty = ended?.outcome === 'ok' && ended.output === 'undefined';
      return { isRejected: !isEmpty, text: isEmpty ? ended.output : describe(error) };
    }
    modelContext
      .executeTool(entry, input, { signal: started.caller.signal })
      .then((text) => ({ isRejected: false, text: describe(text) }), toFailure)
      .then((answer) => Object.assign(started, { answer }));
    if (step.type === 'start') running.push(started);
    return started;
  }

  return {
    app,
    currentState: () => state,

    /** @param {Step} step */
    take(step) {
      const endsCall = step.type === 'cancel' || step.type === 'finish';
      stepBegan = log.events.length;
      // The log holds only the step's number, and the report looks up its description.
      log.append({ type: 'action', action: `${stepsTaken++}`, during: false });
      state = nextState(state, step);
      call = undefined;
      if (makesCall(step)) call = startCall(step);
      else if (endsCall) {
        call = running.find((other) => other.step.tool === step.tool);
        running = running.filter((other) => other !== call);
        if (step.type === 'cancel') call?.caller.abort();
        else call?.finish?.();
      } else if (step.type === 'connect') app.connect();
      else if (step.type !== 'refuse') render(step);
    },

    /**
     * Waits as little as the next step allows. A call needs the list of tools, but no timer may fire. Any other step
     * waits for a hook that defers its registration, but not for the browser's answer.
     * @param {Step} next
     */
    async hurryTo(next) {
      if (environment.crashes.length > 0) await settle();
      if (makesCall(next)) {
        listed = await modelContext.getTools();
        return;
      }
      const fireTimer = environment.beginStep();
      do await Promise.resolve();
      while (!log.events.slice(stepBegan).some(({ type }) => type === 'register') && fireTimer());
    },

    /** @returns {Promise<Seen>} */
    async observe() {
      listed = await settle();
      const events = log.events.slice(eventsSeen);
      eventsSeen = log.events.length;
      const registrations = events.filter((event) => event.type === 'register');
      const last = registrations.at(-1)?.registration;
      const isRefused = events.some(
        (event) => event.type === 'rejection' && event.refused && event.registration === last,
      );
      const registered = registrations.map(({ tool }) => tool);
      return { listed, registered, isRefused, unhandled: environment.unhandled.splice(0), call, running };
    },
  };
}

/**
 * Plays a sequence, and returns each difference with the steps that led to it.
 * @param {Bench & { usage: Usage, isCompared(part: string): boolean }} trial
 * @param {Sequence} sequence
 * @returns {Promise<{ found: Found[], stepsTaken: number }>} `stepsTaken` leaves out a step that ended the sequence.
 */
export const play = (trial, { steps, mode }) =>
  withRig(trial, mode, async (rig) => {
    const player = createPlayer(rig, trial.usage);
    /** @type {Found[]} */
    const found = [];
    for (const [index, step] of steps.entries()) {
      // Until its provider has a `modelContext`, the hook may do as it likes.
      const isJudged = mode !== 'late' || step.type !== 'mount';
      /** @type {Difference[]} */
      let differences;
      try {
        player.take(step);
        const next = steps[index + 1];
        if (next?.isAtOnce) {
          await player.hurryTo(next);
          continue;
        }
        const seen = await player.observe();
        const { call, running } = seen;
        // A hook may make a call wait for an earlier one, and the model doesn't say in which order they then end.
        const isQueued = call && !call.answer && call.runs.length === 0 && running.some((other) => other !== call);
        if (isQueued) return { found, stepsTaken: index };
        differences = [...compare({ state: player.currentState(), step, seen, mode, isCompared: trial.isCompared })];
      } catch (error) {
        if (!isJudged) return { found, stepsTaken: index };
        const check = mode === 'absent' ? mode : CHECK_OF[step.type];
        differences = [{ check, fault: toFault(error), endsSequence: true }];
      }
      if (!isJudged) continue;
      const soFar = { mode, steps: steps.slice(0, index + 1), events: [...rig.log.events] };
      found.push(...differences.map((difference) => ({ ...difference, ...soFar })));
      if (differences.some(({ endsSequence }) => endsSequence)) return { found, stepsTaken: index };
    }
    return { found, stepsTaken: steps.length };
  });
