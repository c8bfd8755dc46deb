// A small app of two components, which offer a tool each. It uses real React and the shim, and the meter records it.
/** @import { ReactNode } from 'react' */
/** @import { WebMCPContextValue, WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { Sequence, ToolKey, Usage } from '../protocol.js' */
/** @import { Environment } from './environment.js' */
import { createElement, Fragment, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { attachMeter } from '../../../devtools/meter/meter.js';
import { createModelContext, installShim } from '../../../webmcp-shim.js';
import { adapt } from '../adapt.js';
import { loadCode } from '../load.js';
import { FaultError } from '../protocol.js';

/** @typedef {{ code: string, environment: Environment, onHang(error: FaultError): void }} Bench */
/** @typedef {Awaited<ReturnType<typeof openRig>>} Rig */

/** If one step causes more renders and events than this, the hook is taken to be in a loop. */
const BUSIEST_STEP = 200;
const QUIET_ROUNDS = 2;

/** Every rig uses this one, because React takes long to add its listeners to a new element. */
const container = document.createElement('div');

/**
 * Evaluates the pasted code afresh, on a new `modelContext`.
 * @param {Bench} bench
 * @param {Sequence['mode']} mode
 */
async function openRig({ code, environment, onHang }, mode) {
  const { crashes, nextTask } = environment;
  environment.reset();
  // Only Chrome 160 lists an `outputSchema`.
  const modelContext = (mode === 'absent' ? createModelContext : installShim)({ chrome: 160 });
  const pasted = await loadCode(code, {
    onFault: (error) => (error.fault.kind === 'hang' ? onHang(error) : crashes.unshift(error)),
  });
  environment.holdTimers();
  /**
   * The shim is never forbidden to take a tool, as a page's policy can forbid a browser, so the rig plays that.
   * @type {{ error?: DOMException }}
   */
  const ban = {};
  const registerTool = modelContext.registerTool.bind(modelContext);
  modelContext.registerTool = (...args) => (ban.error ? Promise.reject(ban.error) : registerTool(...args));
  const meter = attachMeter(modelContext);
  const { log } = meter;
  const root = createRoot(container, { onUncaughtError: (error) => crashes.push(error) });

  let renders = 0;
  let stepBegan = 0;
  const activity = () => renders + log.total;
  function stopLoop() {
    if (activity() - stepBegan > BUSIEST_STEP) throw new FaultError({ kind: 'loop' });
  }

  /** Waits until renders, events and short timers stop, and lists the tools. If anything crashed, it throws that. */
  async function settle() {
    const fireTimer = environment.beginStep();
    /** @type {Awaited<ReturnType<typeof modelContext.getTools>>} */
    let listed = [];
    for (let quietRounds = 0; quietRounds < QUIET_ROUNDS; ) {
      const before = activity();
      await nextTask();
      // The list comes through the shim's own queue, so all that was queued before it has happened by then.
      listed = await modelContext.getTools();
      stopLoop();
      quietRounds = activity() === before && !fireTimer() ? quietRounds + 1 : 0;
    }
    stepBegan = activity();
    environment.onProgress();
    if (crashes.length > 0) throw crashes.splice(0)[0];
    return listed;
  }

  /** @param {Usage} usage */
  function createApp(usage) {
    /** @type {WebMCPContextValue} */
    const value = { modelContext: mode === 'absent' ? undefined : mode === 'late' ? null : modelContext };
    let subject = adapt(pasted, usage, value);
    /**
     * Each component's element is kept, so that a step renders only the component that it is about.
     * @type {Partial<Record<ToolKey, ReactNode>>}
     */
    const elements = {};
    const mounts = { cart: 0, seats: 0 };

    /** @param {{ tool: WebMCPTool }} props */
    // biome-ignore lint/correctness/noComponentHookFactories: made once for each root, never in a render
    function ToolComponent({ tool }) {
      renders++;
      stopLoop();
      app.returned = subject.useTool({ ...tool });
      return null;
    }
    function render() {
      const page = subject.wrap(createElement(Fragment, null, elements.cart, elements.seats));
      flushSync(() => root.render(mode === 'strict' ? createElement(StrictMode, null, page) : page));
    }

    const app = {
      /**
       * What the hook returned last.
       * @type {unknown}
       */
      returned: undefined,
      /**
       * Renders a component with this tool, or unmounts it.
       * @param {ToolKey} key
       * @param {WebMCPTool} [tool]
       * @param {boolean} [isNew] Whether a new component takes the old one's place, in the same commit.
       */
      show(key, tool, isNew) {
        if (isNew) mounts[key]++;
        elements[key] = tool && createElement(ToolComponent, { tool, key: `${key} ${mounts[key]}` });
        render();
      },
      /** Gives the provider its `modelContext`. */
      connect() {
        subject = adapt(pasted, usage, { modelContext });
        render();
      },
    };
    return app;
  }

  async function close() {
    meter.detach();
    root.unmount();
    // What the clean-up sets off must be over before the next sequence begins, or it would be blamed on that one.
    await settle().catch(() => {});
  }

  return { pasted, modelContext, ban, log, environment, settle, createApp, close };
}

/**
 * Runs a task on a rig of its own.
 * @template Outcome
 * @param {Bench} bench
 * @param {Sequence['mode']} mode
 * @param {(rig: Rig) => Promise<Outcome>} task
 */
export async function withRig(bench, mode, task) {
  const rig = await openRig(bench, mode);
  try {
    return await task(rig);
  } finally {
    await rig.close();
  }
}
