// Stores pairings in `localStorage`, by the relay's address, so that a token is sent only to the relay that made it.
/** @import { Pairing } from './pairing.js' */
import { isObject } from '../json.js';
import { createStored } from '../stored.js';
import { toPairing } from './pairing.js';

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
 * Stores the pairing that is in use.
 * @param {string} key
 * @param {string} url
 */
export function openPairingStore(key, url) {
  const entry = openEntry(key, url);
  const get = () => toPairing(entry.read());
  return {
    get,
    /** @param {Pairing} pairing */
    set: (pairing) => entry.write(pairing),
    /**
     * Removes this pairing, but not a newer one that another tab has stored in its place.
     * @param {Pairing} pairing
     */
    forget(pairing) {
      if (get()?.session_id === pairing.session_id) entry.write(undefined);
    },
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
