/** @import { CartView } from './cart-view.js' */
/** @import { Finding } from '../devtools/meter/types.ts' */
/** @import { PageTools } from '../toolkit/core/types.ts' */
import { create } from 'zustand';
import { cartInResult, isCartView } from './cart-view.js';

/**
 * One entry of the transcript: a request of the agent's, and its outcome.
 * @typedef {object} Turn
 * @property {number} id
 * @property {string | null} tool Null when the agent lists the tools.
 * @property {object} input
 * @property {'running' | 'ok' | 'failed' | 'missing' | 'stopped' | 'skipped'} status
 * @property {any} [result] The tool's result, or the text of its failure.
 * @property {CartView} [cart] The cart in the result.
 * @property {CartView} [contradicts] The cart on screen, if it differed from the cart in the result.
 * @property {boolean} [isAhead] True if they differed only because React had yet to show a change.
 */

/** @typedef {ReturnType<typeof createAgent>} Agent */

const WANTED_FLIGHT = 'IB-6584';

/**
 * `isDone` gets the cart in the previous answer, since an agent doesn't ask for what it has been told is there.
 * @type {{ tool: string, input?: object, isDone?: (cart: CartView) => boolean }[]}
 */
const SCRIPT = [
  { tool: 'get_trip_state' },
  {
    tool: 'add_flight_to_cart',
    input: { flightId: WANTED_FLIGHT },
    isDone: ({ flights }) => flights.includes(WANTED_FLIGHT),
  },
  { tool: 'get_cart_items' },
  { tool: 'quote_fare' },
];
/** The script pauses this long between steps, so that a person can follow them. */
const PAUSE_MS = 300;
const TURNS_KEPT = 50;

/** @param {any} result */
const failureText = (result) =>
  Array.isArray(result.content) ? result.content.map((/** @type {any} */ part) => part?.text).join(' ') : result;

/**
 * @template Value
 * @param {Promise<Value>} promise
 * @param {AbortSignal} signal
 */
async function unlessAborted(promise, signal) {
  const aborted = Promise.withResolvers();
  signal.throwIfAborted();
  signal.addEventListener('abort', aborted.resolve);
  await Promise.race([promise, aborted.promise]);
  signal.removeEventListener('abort', aborted.resolve);
  signal.throwIfAborted();
  return promise;
}

/**
 * An agent played by a fixed script. It knows the page only by listing and calling its tools.
 * @param {() => Promise<PageTools>} loadTools Called for each turn, which waits for it.
 * @param {(tool: string) => Finding | undefined} lastAnswerOf Marks stale answers in the transcript.
 * @param {(milliseconds: number) => unknown} [pause]
 */
export function createAgent(loadTools, lastAnswerOf, pause) {
  const useAgent = create(() => ({ turns: /** @type {Turn[]} */ ([]), scriptRunning: false }));
  let controller = new AbortController();
  let lastId = 0;
  /**
   * The step that the script is pausing before.
   * @type {Pick<Turn, 'tool' | 'input'> | undefined}
   */
  let upcoming;

  /** @param {Omit<Turn, 'id'>} details */
  function addTurn(details) {
    const turn = { id: ++lastId, ...details };
    useAgent.setState(({ turns }) => ({ turns: [...turns, turn].slice(-TURNS_KEPT) }));
    return turn;
  }

  /**
   * @param {Turn['tool']} tool
   * @param {object} input
   * @param {AbortSignal} signal
   * @param {(tools: PageTools) => Promise<Pick<Turn, 'status'> & Partial<Turn>>} work
   */
  async function takeTurn(tool, input, signal, work) {
    const begun = addTurn({ tool, input, status: 'running' });
    const working = unlessAborted(loadTools(), signal).then(work);
    /** @type {Turn} */
    const ended = await working.then(
      (outcome) => ({ ...begun, ...outcome }),
      (error) => ({ ...begun, status: signal.aborted ? 'stopped' : 'failed', result: String(error.cause ?? error) }),
    );
    useAgent.setState(({ turns }) => ({ turns: turns.map((turn) => (turn === begun ? ended : turn)) }));
    return ended;
  }

  /**
   * @param {string} name
   * @param {object} [input]
   * @param {AbortSignal} [cancel]
   */
  function call(name, input = {}, cancel) {
    const signal = cancel ? AbortSignal.any([cancel, controller.signal]) : controller.signal;
    return takeTurn(name, input, signal, async (tools) => {
      if (!(await tools.list()).some((tool) => tool.name === name)) return { status: 'missing' };

      const result = await tools.call(name, input, { signal });
      if (Object(result).isError === true) return { status: 'failed', result: failureText(result) };

      const finding = lastAnswerOf(name);
      const screen = finding?.kind === 'stale' || finding?.kind === 'differs' ? finding.screen : undefined;
      const contradicts = isCartView(screen) ? screen : undefined;
      return { status: 'ok', result, cart: cartInResult(result), contradicts, isAhead: finding?.kind === 'differs' };
    });
  }

  function stop() {
    if (upcoming) addTurn({ ...upcoming, status: 'stopped' });
    upcoming = undefined;
    controller.abort();
    controller = new AbortController();
    useAgent.setState({ scriptRunning: false });
  }

  function reset() {
    stop();
    useAgent.setState({ turns: [] });
  }

  async function runScript() {
    reset();
    const { signal } = controller;
    useAgent.setState({ scriptRunning: true });
    let last = await takeTurn(null, {}, signal, async (tools) => {
      return { status: 'ok', result: (await tools.list()).map(({ name }) => name) };
    });
    for (const { tool, input = {}, isDone } of SCRIPT) {
      if (signal.aborted) return;
      upcoming = { tool, input };
      await pause?.(PAUSE_MS);
      if (signal.aborted) return;
      upcoming = undefined;
      last = last.cart && isDone?.(last.cart) ? addTurn({ tool, input, status: 'skipped' }) : await call(tool, input);
    }
    if (!signal.aborted) useAgent.setState({ scriptRunning: false });
  }

  return { useState: useAgent, call, runScript, stop, reset };
}
