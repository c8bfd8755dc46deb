/** @import { Pairing } from './pairing.js' */
import { createBackoff } from './backoff.js';
import { endPairing } from './pairing.js';
import { openEndedStore } from './pairing-store.js';

/**
 * Asks a relay to revoke ended pairings. If the relay is unreachable, they are stored and the request is retried.
 * @param {string} storageKey
 * @param {string} url
 * @param {(isPending: boolean) => void} onAttempt Called after each attempt, with true if a token still works.
 */
export function createRevoker(storageKey, url, onAttempt) {
  const ended = openEndedStore(storageKey, url);
  const backoff = createBackoff();
  /**
   * Aborts the current attempt and its retry timer. Undefined while there is nothing to revoke.
   * @type {AbortController | undefined}
   */
  let attempt;
  let isStopped = false;

  async function tryNow() {
    attempt?.abort();
    attempt = new AbortController();
    const { signal } = attempt;
    await Promise.all(ended.list().map(async (pairing) => (await endPairing(url, pairing)) && ended.remove(pairing)));
    if (signal.aborted || isStopped) return;
    const isPending = ended.list().length > 0;
    if (isPending) backoff.schedule(tryNow, signal);
    else attempt = undefined;
    onAttempt(isPending);
  }

  return {
    /** @param {Pairing} pairing */
    revoke(pairing) {
      ended.add(pairing);
      backoff.reset();
      tryNow();
    },
    /** Revokes the pairings that an earlier page or another tab ended but couldn't revoke. */
    resume() {
      if (!attempt && ended.list().length > 0) tryNow();
    },
    stop() {
      isStopped = true;
      attempt?.abort();
    },
  };
}
