// Notices that React has taken an app off the page, because nothing caught an error of a render or an effect.
import { nextTask } from '../../meter/settling.js';
import { listenToReact } from '../../patches/react-hook.js';

/**
 * @param {(error: unknown) => void} onCrash The error is undefined if React gave it to the app's own `onUncaughtError`.
 * @param {AbortSignal} [signal] Stops the reports.
 */
export function followCrashes(onCrash, signal) {
  /** True from a commit's first unmount to its end. */
  let isUnmounting = false;
  /**
   * Set from the first sign of a crash until it is reported.
   * @type {{ error?: unknown } | undefined}
   */
  let crash;

  async function beginCrash() {
    if (crash) return;
    crash = {};
    // React 19 reports the error within the commit, and React 18 throws it afterwards.
    await nextTask();
    onCrash(crash.error);
    crash = undefined;
  }

  /**
   * Next.js puts an error boundary of its own around the app, so its root never fails. It reports what that boundary
   * catches as uncaught, from inside the commit that removes the app.
   * @param {ErrorEvent} event
   */
  function noteError({ error }) {
    if (isUnmounting) beginCrash();
    if (crash) crash.error ??= error;
  }
  addEventListener('error', noteError, { signal });
  listenToReact(globalThis, {
    onUnmount: () => (isUnmounting = true),
    onCommit(_root, hasFailed) {
      isUnmounting = false;
      if (hasFailed) beginCrash();
    },
  });
}
