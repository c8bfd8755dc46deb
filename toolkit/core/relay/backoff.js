const FIRST_MS = 1000;
const LONGEST_MS = 30_000;
/** Somebody who looks at the page expects it to find a restarted relay within a few seconds. */
const LONGEST_WHILE_VISIBLE_MS = 3000;

/** The waits between attempts to reach a relay. Each is twice as long as the last, up to a limit. */
export function createBackoff() {
  let delayMs = FIRST_MS;
  return {
    reset() {
      delayMs = FIRST_MS;
    },

    /**
     * Calls `retry` after the next wait, or sooner if the user comes back to the page. `retry` must abort the signal.
     * @param {() => void} retry
     * @param {AbortSignal} signal
     * @param {boolean} [wasRefused] After a refusal the wait may be long, as another is likely.
     */
    schedule(retry, signal, wasRefused = false) {
      const limitMs = document.hidden || wasRefused ? LONGEST_MS : LONGEST_WHILE_VISIBLE_MS;
      const timer = setTimeout(retry, Math.min(delayMs, limitMs));
      delayMs = Math.min(delayMs * 2, LONGEST_MS);
      signal.addEventListener('abort', () => clearTimeout(timer));
      // Somebody who comes back from a terminal has often just started the relay.
      window.addEventListener('focus', retry, { signal });
      document.addEventListener('visibilitychange', () => document.hidden || retry(), { signal });
    },
  };
}
