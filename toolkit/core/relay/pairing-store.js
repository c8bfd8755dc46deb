// Stores pairings in `localStorage`, by the relay's address, so that a token is sent only to the relay that made it.
/** @import { Pairing } from './pairing.js' */
import { isObject } from '../json.js';
import { createStored } from '../stored.js';
import { createBackoff } from './backoff.js';
import { endPairing, toPairing } from './pairing.js';

const VERSION = 1;
/** A relay forgets a pairing this long after a tab last used it. */
const PAIRING_LIFE_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * Reads and writes the value that is stored for one address under a `localStorage` key.
 * @param {string} key
 * @param {string} url
 */
function openEntry(key, url) {
  /** @type {Record<string, unknown>} */
  const empty = {};
  const pairings = createStored({ key, version: VERSION, field: 'pairings', empty, isValid: isObject, isSecret: true });
  return {
    read: () => pairings.read()[url],
    /** @param {unknown} value */
    write: (value) => void pairings.write({ ...pairings.read(), [url]: value }),
  };
}

/**
 * Stores the pairings that the user has ended, and that the relay has yet to revoke.
 * @param {string} key
 * @param {string} url
 */
export function openEndedStore(key, url) {
  const entry = openEntry(`${key}:ended`, url);

  /** @returns {(Pairing & { ended_at: number })[]} */
  function list() {
    const stored = entry.read();
    if (!Array.isArray(stored)) return [];
    return stored.filter((ended) => toPairing(ended) && Date.now() - ended.ended_at < PAIRING_LIFE_MS);
  }

  return {
    list,
    /** @param {Pairing} pairing */
    add: (pairing) => entry.write([...list(), { ...pairing, ended_at: Date.now() }]),
    /** @param {Pairing} pairing */
    remove(pairing) {
      const others = list().filter(({ session_id }) => session_id !== pairing.session_id);
      entry.write(others.length > 0 ? others : undefined);
    },
  };
}

/**
 * Stores the pairing that is in use, and keeps asking the relay to revoke those that have been ended.
 * @param {string} key
 * @param {string} url
 * @param {AbortSignal} lifetime Stops the asking.
 * @param {(isPending: boolean) => void} onRevoking Called after each attempt, with true if a token still works.
 */
export function openPairingStore(key, url, lifetime, onRevoking) {
  const entry = openEntry(key, url);
  const ended = openEndedStore(key, url);
  const backoff = createBackoff();
  /** @type {AbortController | undefined} Aborts the attempt to revoke. Undefined while there is nothing to revoke. */
  let attempt;
  lifetime.addEventListener('abort', () => attempt?.abort());

  const get = () => toPairing(entry.read());

  /**
   * Removes this pairing, but not a newer one that another tab has stored in its place.
   * @param {Pairing} pairing
   */
  function forget(pairing) {
    if (get()?.session_id === pairing.session_id) entry.write(undefined);
  }

  async function revokeEnded() {
    attempt?.abort();
    attempt = new AbortController();
    const { signal } = attempt;
    await Promise.all(ended.list().map(async (pairing) => (await endPairing(url, pairing)) && ended.remove(pairing)));
    if (signal.aborted || lifetime.aborted) return;
    const isPending = ended.list().length > 0;
    if (isPending) backoff.schedule(revokeEnded, signal);
    else attempt = undefined;
    onRevoking(isPending);
  }

  return {
    get,
    set: entry.write,
    forget,
    /** @param {Pairing} pairing */
    revoke(pairing) {
      ended.add(pairing);
      forget(pairing);
      backoff.reset();
      revokeEnded();
    },
    /** Revokes the pairings that an earlier page or another tab ended but couldn't revoke. */
    resumeRevoking() {
      if (!attempt && ended.list().length > 0) revokeEnded();
    },
  };
}
