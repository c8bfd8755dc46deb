// Runs Your hook in the page. If it crashes or loops there, the cart goes on without it.
/** @import { ComponentType, PropsWithChildren, ReactNode } from 'react' */
/** @import { ToolHook } from '../../cart-tools.js' */
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { Subject } from '../hook-checker/adapt.js' */
/** @import { Fault } from '../hook-checker/protocol.js' */
/** @import { Lab } from '../lab.js' */
/** @import { Run } from '../run.js' */
import { Component, createContext, Fragment, use } from 'react';
import { html } from '../../common/ui/html.js';
import { adapt } from '../hook-checker/adapt.js';
import { explain, lineOf, toFault } from '../hook-checker/faults.js';
import { loadCode } from '../hook-checker/load.js';
import { CHECK_NAMES } from '../hook-checker/protocol.js';
import { globalsWith, lendContext } from './globals.js';
import { traceLines } from './lights.js';

/** @type {ToolHook} */
const useNoTool = () => {};

/** Holds the hook while it is running. The cart is remounted when this changes, so its hooks may differ. */
const RunningHook = createContext(useNoTool);

/** @type {ToolHook} */
const useOwnTool = (tool) => use(RunningHook)(tool);

/** @type {typeof Component<PropsWithChildren<{ fallback: ReactNode, onCrash(error: unknown): void }>>} */
const BoundaryBase = Component;

class CrashBoundary extends BoundaryBase {
  /** @override */
  state = { hasCrashed: false };

  static getDerivedStateFromError = () => ({ hasCrashed: true });

  /**
   * @override
   * @param {unknown} error
   */
  componentDidCatch(error) {
    this.props.onCrash(error);
  }

  /** @override */
  render() {
    return this.state.hasCrashed ? this.props.fallback : this.props.children;
  }
}

/** @param {PropsWithChildren<{ lab: Lab, subject: Subject, onCrash(error: unknown): void }>} props */
function OwnHookProvider({ lab, subject, onCrash, children }) {
  const isStopped = lab.useState((state) => state.ownFault?.isFatal);
  const running = html`<${RunningHook} value=${subject.useTool}>${subject.wrap(children)}<//>`;
  return html`<${CrashBoundary} fallback=${children} onCrash=${onCrash}>${isStopped ? children : running}<//>`;
}

/** The Naive hook's busiest step, a mount in StrictMode, logs about a fifth as many events. */
const BUSIEST_STEP = 300;
const PAUSE_MS = 500;

/**
 * Calls back if the log keeps growing with no pause, no click and no call.
 * @param {Log} log
 * @param {(fault: Fault) => void} onLoop
 */
function watchForLoop(log, onLoop) {
  let events = 0;
  let lastTime = 0;
  log.subscribe(({ type, time }) => {
    if (type === 'action' || type === 'call' || time - lastTime > PAUSE_MS) events = 0;
    lastTime = time;
    if (++events === BUSIEST_STEP) onLoop({ kind: 'loop' });
  });
}

/**
 * Calls back with each error of the hook that React doesn't see: one in a call, a timer or a promise.
 * @param {Log} log
 * @param {AbortSignal} signal
 * @param {(fault: Fault) => void} onError
 */
function watchForErrors(log, signal, onError) {
  /** @param {unknown} error */
  function note(error) {
    // An abort or a refusal is no error in the code, and the verdict already reports it.
    if (lineOf(error) && !(error instanceof DOMException)) onError(toFault(error));
  }
  addEventListener('error', ({ error }) => note(error), { signal });
  addEventListener('unhandledrejection', ({ reason }) => note(reason), { signal });
  log.subscribe((_event, thrown) => note(thrown));
}

/**
 * Evaluates the last draft that was run, afresh for this run. Returns it with the provider that goes around the cart.
 * @param {Lab} lab
 * @param {Run} run
 * @returns {Promise<{ CartProvider: ComponentType<PropsWithChildren>, useOfferTool: ToolHook }>}
 */
export async function startOwnHook(lab, { log, ending }) {
  const { ownHook } = lab.useState.getState();
  if (!ownHook) throw new Error('No draft has been run.');
  const { code, usage } = ownHook;
  ownHook.checks.then(({ results, fault }) => {
    const failed = CHECK_NAMES.filter((name) => results[name]?.length);
    log.append({ type: 'checked', failed, isComplete: !fault && CHECK_NAMES.every((name) => results[name]) });
  });

  const stopping = new AbortController();
  const signal = AbortSignal.any([ending.signal, stopping.signal]);

  /**
   * @param {Fault} fault
   * @param {boolean} isFatal
   */
  function report(fault, isFatal) {
    // This waits for a microtask, because React may be in the middle of a render.
    queueMicrotask(() => {
      if (signal.aborted) return;
      lab.useState.setState({ ownFault: { fault: explain(fault, code), isFatal } });
      if (isFatal) stopping.abort();
      log.append({ type: 'fault', kind: isFatal ? 'crashed' : 'threw' });
    });
  }
  /** @param {unknown} error */
  const crash = (error) => report(toFault(error), true);

  traceLines(log, ownHook.source);
  watchForLoop(log, (fault) => report(fault, true));
  watchForErrors(log, signal, (fault) => report(fault, false));

  const modelContext = lendContext(lab.runtime.modelContext, signal);
  try {
    const pasted = await loadCode(code, { onFault: crash, globals: globalsWith(modelContext) });
    const subject = adapt(pasted, usage, { modelContext });
    return {
      CartProvider: (props) => html`<${OwnHookProvider} lab=${lab} subject=${subject} onCrash=${crash} ...${props} />`,
      useOfferTool: useOwnTool,
    };
  } catch (error) {
    crash(error);
    return { CartProvider: Fragment, useOfferTool: useNoTool };
  }
}
