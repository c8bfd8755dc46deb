// A small app of two components, which offer a tool each. It uses real React and the shim, and the meter records it.
/** @import { ReactNode } from 'react' */
/** @import { WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { ModelContextTool } from '../../../webmcp-shim.js' */
/** @import { Subject } from '../adapt.js' */
/** @import { Sequence, ToolKey } from '../protocol.js' */
import { createElement, Fragment, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { attachMeter } from '../../../devtools/meter/meter.js';
import { createModelContext, installShim } from '../../../webmcp-shim.js';
import { loadCode } from '../load.js';
import { FaultError } from '../protocol.js';
import { beginStep } from './clock.js';
import { crashes, nextTask, reset } from './environment.js';

/** @typedef {{ code: string, onHang(error: FaultError): void, onProgress(): void }} Bench */
/** @typedef {Awaited<ReturnType<typeof openRig>>} Rig */

/** If one step causes more renders and events than this, the hook is taken to be in a loop. */
const BUSIEST_STEP = 200;
const QUIET_ROUNDS = 2;

/** Every rig uses this one, because React takes long to add its listeners to a new element. */
const container = document.createElement('div');

/** A module may await a timer at its top level. */
async function fireTimers() {
  const fireTimer = beginStep();
  do await nextTask();
  while (fireTimer());
}

/** @param {{ tool: WebMCPTool, useTool(tool: WebMCPTool): void }} props */
const ToolComponent = ({ tool, useTool }) => void useTool({ ...tool });

/**
 * Evaluates the pasted code afresh, on a new `modelContext`. Close the rig before the next is opened.
 * @param {Bench} bench
 * @param {Sequence['mode']} [mode]
 */
export async function openRig({ code, onHang, onProgress }, mode) {
  onProgress();
  reset();
  // Only Chrome 160 lists an `outputSchema`.
  const modelContext = (mode === 'absent' ? createModelContext : installShim)({ chrome: 160 });
  const onFault = (/** @type {FaultError} */ error) =>
    error.fault.kind === 'hang' ? onHang(error) : crashes.unshift(error);
  const [pasted] = await Promise.all([loadCode(code, { onFault }), fireTimers()]);
  /** @type {{ tool: ModelContextTool, signal?: AbortSignal }[]} */
  const offers = [];
  const liveTools = () => offers.flatMap(({ tool, signal }) => (signal?.aborted ? [] : tool));
  const registerTool = modelContext.registerTool.bind(modelContext);
  modelContext.registerTool = (tool, options) => {
    offers.push({ tool, signal: options?.signal });
    // The shim is never forbidden to take a tool, as a page's policy can forbid a browser, so the rig plays that.
    return rig.ban
      ? Promise.reject(new DOMException('This page may not offer tools.', rig.ban))
      : registerTool(tool, options);
  };
  const { log, detach } = attachMeter(modelContext);
  const root = createRoot(container, { onUncaughtError: (error) => crashes.push(error) });

  let renders = 0;
  let stepBegan = 0;
  const activity = () => renders + log.total;
  function stopLoop() {
    if (activity() - stepBegan > BUSIEST_STEP) throw new FaultError({ kind: 'loop' });
  }

  /**
   * Waits until renders, events and timers stop, and lists the tools. If anything crashed, it throws that.
   * @param {number} [duration] How far the hook's clock may move, if not by a usual step.
   */
  async function settle(duration) {
    const fireTimer = beginStep(duration);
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
    if (crashes.length > 0) throw crashes.splice(0)[0];
    return listed;
  }

  /**
   * Each component's element is kept, so that a step renders only the component that it is about.
   * @type {Partial<Record<ToolKey, ReactNode>>}
   */
  const elements = {};
  const mounts = { cart: 0, seats: 0 };

  /** @param {Subject} subject */
  function render({ wrap }) {
    const page = wrap(createElement(Fragment, null, elements.cart, elements.seats));
    flushSync(() => root.render(mode === 'strict' ? createElement(StrictMode, null, page) : page));
  }

  /**
   * Gives a component this tool in the next render, or leaves it out of that.
   * @param {Subject} subject
   * @param {ToolKey} key
   * @param {WebMCPTool} [tool]
   * @param {boolean} [isNew] Whether a new component takes the old one's place, in the same commit.
   */
  function place(subject, key, tool, isNew) {
    /** @param {WebMCPTool} given */
    // biome-ignore lint/correctness/noComponentHookFactories: each calls the same hook, so React can't tell them apart
    function useTool(given) {
      renders++;
      stopLoop();
      rig.returned = subject.useTool(given);
    }
    if (isNew) mounts[key]++;
    elements[key] = tool && createElement(ToolComponent, { tool, useTool, key: `${key} ${mounts[key]}` });
  }

  async function close() {
    detach();
    root.unmount();
    // What the clean-up sets off must be over before the next sequence begins, or it would be blamed on that one.
    await settle().catch(() => {});
  }

  /**
   * `ban` names the error with which every tool is refused, and `returned` is what the hook returned last.
   * @type {{ ban?: string, returned?: unknown }}
   */
  const rig = {};
  return Object.assign(rig, { pasted, modelContext, log, liveTools, settle, render, place, close });
}
