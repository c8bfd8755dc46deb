// The compiler calls this guard in each loop and function of the pasted code, so that code can't freeze the tab.
import { FaultError } from './protocol.js';

/** The name under which the pasted code finds its guard. */
export const GUARD = '__guardLoop';

const LONGEST_SECONDS = 2;
/** A pause in the debugger also takes seconds, so the code must have gone round this often to be stopped. */
const FEWEST_ROUNDS = 1000;

/**
 * Returns a function that throws once the code has looped for too long without letting the browser run.
 * @param {(error: FaultError) => void} onHang
 */
export function createLoopGuard(onHang) {
  let rounds = 0;
  let began = 0;

  return function guardLoop() {
    if (rounds++ === 0) {
      began = performance.now();
      // The message arrives as soon as the browser can run again. Unlike a timer, it isn't delayed in a background tab.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        rounds = 0;
        port1.close();
      };
      port2.postMessage(null);
    }
    if (rounds > FEWEST_ROUNDS && performance.now() - began > LONGEST_SECONDS * 1000) {
      const error = new FaultError({ kind: 'hang', count: LONGEST_SECONDS });
      onHang(error);
      throw error;
    }
  };
}
