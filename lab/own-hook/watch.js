// Watches Your hook while it runs in the page, since the sandbox can't foresee all that it will do there.
/** @import { Log } from '../../meter/log.js' */
/** @import { Fault } from '../hook-checker/protocol.js' */
import { lineOf, toFault } from '../hook-checker/faults.js';

/** The Naive hook's busiest step, a mount in StrictMode, logs about a fifth as many events. */
const BUSIEST_STEP = 300;
const PAUSE_MS = 500;

/**
 * Calls back if the log keeps growing with no pause, no click and no call.
 * @param {Log} log
 * @param {(fault: Fault) => void} onLoop
 */
export function watchForLoop(log, onLoop) {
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
export function watchForErrors(log, signal, onError) {
  /** @param {unknown} error */
  function note(error) {
    // An abort or a refusal is no error in the code, and the verdict already reports it.
    if (lineOf(error) && !(error instanceof DOMException)) onError(toFault(error));
  }
  addEventListener('error', ({ error }) => note(error), { signal });
  addEventListener('unhandledrejection', ({ reason }) => note(reason), { signal });
  log.subscribe((_event, thrown) => note(thrown));
}
