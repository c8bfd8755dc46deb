// Notices that React has taken an app off the page, because nothing caught an error of a render or an effect.
import { nextTask } from '../../meter/settling.js';
import { listenToReact } from '../../patches/react-hook.js';

/**
 * @param {(error: unknown) => void} onCrash The error is undefined if React gave it to the app's own `onUncaughtError`.
 * @param {AbortSignal} [signal] Stops the reports.
 */
export function followCrashes(onCrash, signal) {
  /**
   * Set from a commit's first unmount to its end.
   * @type {{ error?: unknown, hasRemovedBody?: boolean } | undefined}
   */
  let commit;
  /**
   * Set from the commit that removed the app until the crash is reported.
   * @type {{ error?: unknown } | undefined}
   */
  let crash;

  async function beginCrash() {
    if (crash) return;
    crash = { error: commit?.error };
    // React 19 reports the error within the commit, and React 18 throws it afterwards.
    await nextTask();
    onCrash(crash.error);
    crash = undefined;
  }

  /** @param {ErrorEvent} event */
  function noteError({ error }) {
    // A custom element may throw as it is removed. React reports its own error after that, so the last one counts.
    if (commit) commit.error = error;
    if (crash) crash.error ??= error;
  }
  addEventListener('error', noteError, { signal });
  listenToReact(globalThis, {
    onUnmount(fiber) {
      commit ??= {};
      commit.hasRemovedBody ||= fiber.type === 'body';
    },
    onCommit(_root, hasFailed) {
      // Next.js puts an error boundary of its own around the whole document, so its root never fails. It reports what
      // that boundary catches as uncaught, from inside the commit that removes the app's `<body>`.
      if (hasFailed || (commit?.hasRemovedBody && 'error' in commit)) beginCrash();
      commit = undefined;
    },
  });
}
