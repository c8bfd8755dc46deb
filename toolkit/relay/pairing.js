// Finding a relay, pairing with it and remembering that.
/** @import { RelayProblem } from './types.ts' */

/** @typedef {{ session_id: string, connection_token: string }} Pairing */

const VERSION = 1;
const REQUEST_MS = 60_000; // The browser may be asking the user for access to loopback.

/** Addresses and tokens end up in commands that people paste, so they hold nothing that a shell would act on. */
const PLAIN_URL = /^https?:\/\/[\w.:/-]+$/;
const PLAIN_WORD = /^[\w.-]+$/;

/** Takes what people type: `7331`, `localhost:7331`, the `/mcp` address, or a path on this origin. @param {string} text */
export function parseRelayUrl(text) {
  const address = String(text)
    .trim()
    .replace(/^:?(?=\d+$)/, '127.0.0.1:');
  if (!address) return null;
  const url = URL.parse(/^\/|:\/\//.test(address) ? address : `http://${address}`, location.href);
  const base = url && url.origin + url.pathname.replace(/(\/mcp)?\/*$/i, '');
  return base && PLAIN_URL.test(base) ? base : null;
}

/** @param {any} value @returns {Pairing | undefined} */
function toPairing(value) {
  const { session_id, connection_token } = Object(value);
  const isValid = [session_id, connection_token].every((word) => typeof word === 'string' && PLAIN_WORD.test(word));
  return isValid ? { session_id, connection_token } : undefined;
}

/** Pairings are kept by address, so a token goes only to the relay that made it. @param {string} key @param {string} url */
export function openPairingStore(key, url) {
  /** Stands in where storage is blocked or full. @type {Pairing | undefined} */
  let unsaved;

  function readAll() {
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? '');
      return stored.version === VERSION ? stored.pairings : {};
    } catch {
      return {};
    }
  }

  /** @param {Pairing | undefined} pairing */
  function set(pairing) {
    try {
      localStorage.setItem(key, JSON.stringify({ version: VERSION, pairings: { ...readAll(), [url]: pairing } }));
      unsaved = undefined;
    } catch {
      unsaved = pairing;
    }
  }

  const get = () => unsaved ?? toPairing(readAll()?.[url]);
  return {
    get,
    set,
    /** Leaves alone a newer pairing that another tab has stored. @param {Pairing} pairing */
    forget: (pairing) => void (get()?.session_id === pairing.session_id && set(undefined)),
  };
}

/** @param {string} url @param {RequestInit} [init] */
const ask = (url, init) => fetch(url, { signal: AbortSignal.timeout(REQUEST_MS), ...init }).catch(() => undefined);

export const isOnLoopback = () => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

/** The permission has had two names, and a browser throws on one that it doesn't know. */
async function isLoopbackBlocked() {
  if (isOnLoopback()) return false;
  const names = /** @type {PermissionName[]} */ (/** @type {unknown} */ (['loopback-network', 'local-network-access']));
  const permission = await Promise.any(names.map((name) => navigator.permissions.query({ name }))).catch(() => null);
  return permission?.state === 'denied';
}

/** A page is never told why a request failed, so this finds out. @param {string} url @returns {Promise<RelayProblem | null>} */
export async function diagnose(url) {
  if (await ask(`${url}/`, { mode: 'no-cors' })) return (await ask(`${url}/`)) ? null : { code: 'origin' };
  return { code: (await isLoopbackBlocked()) ? 'blocked' : 'unreachable' };
}

/** @param {string} url @returns {Promise<{ pairing?: Pairing, problem?: RelayProblem | null }>} */
export async function requestPairing(url) {
  const response = await ask(`${url}/api/sessions`, { method: 'POST' });
  if (!response) return { problem: await diagnose(url) };
  const body = await response.json().catch(() => null);
  const pairing = toPairing(body);
  if (pairing) return { pairing };
  return {
    problem: typeof body?.error === 'string' ? { code: 'refused', detail: body.error } : { code: 'unreachable' },
  };
}

/** @param {string} url @param {Pairing} pairing */
export function endPairing(url, { session_id, connection_token }) {
  const headers = { authorization: `Bearer ${connection_token}` };
  ask(`${url}/api/sessions/${session_id}`, { method: 'DELETE', headers, keepalive: true });
}
