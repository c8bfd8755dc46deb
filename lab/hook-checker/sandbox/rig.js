// The checks drive this small cart. It uses real React, registers on the shim, and is recorded by the meter.
/** @import { WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { Subject } from '../adapt.js' */
import { createElement, Fragment, Profiler, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { describe } from '../../../meter/describe.js';
import { attachMeter } from '../../../meter/meter.js';
import { createModelContext, installShim } from '../../../webmcp-shim.js';
import { FaultError } from '../protocol.js';
import { supplyStorage, watchConsole, watchTimers } from './surroundings.js';

/** @typedef {ReturnType<typeof createRig>} Rig */

export const CONTRACT = {
  name: 'get_cart_items',
  title: 'Cart',
  description: 'Lists what is in the cart.',
  inputSchema: { type: 'object', properties: { currency: { type: 'string' } } },
  annotations: { readOnlyHint: true, untrustedContentHint: true, consequentialHint: true },
};

/** A second tool, in a component of its own. It answers with a promise, as a tool that does real work would. */
export const NEIGHBOUR = {
  name: 'get_free_seats',
  description: 'Lists the seats that are still free.',
  inputSchema: { type: 'object', properties: {} },
  execute: async () => ({ freeSeats: ['10A'] }),
};

const FARE = 742;
/** If one step causes more renders and events than this, the hook is taken to be in a loop. */
const BUSIEST_STEP = 200;

/** @param {{ hasWebMCP: boolean, onProgress(): void }} options */
export function createRig({ hasWebMCP, onProgress }) {
  // Native WebMCP refuses tools in a sandbox.
  for (const { prototype } of [Document, Navigator]) Reflect.deleteProperty(prototype, 'modelContext');
  const modelContext = hasWebMCP ? installShim() : createModelContext();
  const meter = attachMeter(modelContext);
  const { log } = meter;
  const timersFired = watchTimers();
  const messages = watchConsole();
  supplyStorage();

  /** @type {unknown[]} */
  const crashes = [];
  addEventListener('error', ({ error }) => crashes.push(error));

  let renders = 0;
  let stepBegan = 0;
  const activity = () => renders + log.total;
  function stopLoop() {
    if (activity() - stepBegan > BUSIEST_STEP) throw new FaultError({ kind: 'loop' });
  }

  /**
   * Calls `act` and waits until renders and events stop. If anything crashed meanwhile, it throws that error.
   * @param {() => void} act
   */
  async function step(act) {
    stepBegan = activity();
    flushSync(act);
    for (let quietRounds = 0; quietRounds < 3; ) {
      const before = activity();
      await timersFired();
      await meter.settled();
      onProgress();
      stopLoop();
      quietRounds = activity() === before ? quietRounds + 1 : 0;
    }
    if (crashes.length > 0) throw crashes.splice(0)[0];
  }

  /**
   * @param {Subject} subject
   * @param {object} [options]
   * @param {boolean} [options.strict]
   * @param {boolean} [options.hasNeighbour] Whether the second tool is mounted too. It stays when the cart unmounts.
   * @param {() => Partial<WebMCPTool> & { onError?: Function }} [options.fields] It is called in each render, and its
   *   result overrides the tool's own fields.
   */
  function createCart({ useOfferTool, wrap }, { strict = false, hasNeighbour = false, fields } = {}) {
    const root = createRoot(document.createElement('div'), { onUncaughtError: (error) => crashes.push(error) });
    const screen = () => ({ flights: ['IB-6584'], passengers: cart.passengers, subtotal: FARE * cart.passengers });
    let commits = 0;
    function noteCommit() {
      commits++;
      log.append({ type: 'commit', screen: screen() });
    }

    /** @param {{ shown: ReturnType<typeof screen> }} props */
    // biome-ignore lint/correctness/noComponentHookFactories: made once for each root, never in a render
    function TripCart({ shown: { flights, ...totals } }) {
      renders++;
      stopLoop();
      const render = commits + 1;
      function execute() {
        log.append({ type: 'closure', tool: CONTRACT.name, render, latestRender: commits, screen: screen() });
        return { items: flights.map((id) => ({ id })), ...totals };
      }
      cart.returned = useOfferTool({ ...CONTRACT, execute, ...fields?.() });
      return null;
    }

    // biome-ignore lint/correctness/noComponentHookFactories: made once for each root, never in a render
    function SeatMap() {
      renders++;
      stopLoop();
      useOfferTool(NEIGHBOUR);
      return null;
    }

    /**
     * @param {string} action
     * @param {boolean} isShown
     */
    function show(action, isShown) {
      log.append({ type: 'action', action, during: false });
      const tripCart = createElement(TripCart, { shown: screen() });
      const profiled = isShown && createElement(Profiler, { id: 'cart', onRender: noteCommit }, tripCart);
      const app = wrap(createElement(Fragment, null, profiled, hasNeighbour && createElement(SeatMap)));
      return step(() => root.render(strict ? createElement(StrictMode, null, app) : app));
    }

    const cart = {
      passengers: 1,
      /**
       * The hook's return value in the latest render.
       * @type {unknown}
       */
      returned: undefined,
      /** @param {string} action What the timeline calls this step. */
      render: (action) => show(action, true),
      mount: () => show('mount', true),
      unmount: () => show('unmount', false),
      addPassenger() {
        cart.passengers++;
        return show('add-passenger', true);
      },
    };
    return cart;
  }

  /** Finds a listed tool by part of its name, because a hook may add a prefix. */
  const find = async (name = CONTRACT.name) => (await modelContext.getTools()).find((tool) => tool.name.includes(name));

  /**
   * Calls the tool as an agent would, without waiting for an answer that may never come.
   * @param {{ name?: string, input?: object, signal?: AbortSignal }} [options]
   */
  async function call({ name, input = {}, signal } = {}) {
    const tool = await find(name);
    if (!tool) throw new FaultError({ kind: 'unlisted' });
    let answer = '';
    await step(async () => {
      answer = await modelContext.executeTool(tool, input, { signal }).catch(describe);
    });
    return answer;
  }

  const contextValue = { modelContext: hasWebMCP ? modelContext : undefined };
  return { modelContext, contextValue, log, messages, step, createCart, find, call };
}
