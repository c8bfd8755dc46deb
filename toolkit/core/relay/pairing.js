// A tab's HTTP requests to a relay: finding it, making a pairing and ending one.
/** @import { RelayProblem } from './types.ts' */

/** @typedef {{ session_id: string, connection_token: string }} Pairing */

const REQUEST_MS = 4000;
/** The browser holds a request back while it asks the user for access to loopback. */
const PERMISSION_MS = 60_000;

/** @type {RelayProblem} */
export const TIMED_OUT = { code: 'unreachable', detail: 'timeout' };

/** Addresses and tokens end up in commands that people paste, so they hold nothing that a shell would act on. */
const PLAIN_URL = /^https?:\/\/[\w.:/-]+$/;
const PLAIN_WORD = /^[\w.-]+$/;

/**
 * Takes what people type: `7331`, `localhost:7331`, the `/mcp` address, or a path on this origin.
 * @param {string} text
 */
export function parseRelayUrl(text) {
  const address = String(text)
    .trim()
    .replace(/^:?(?=\d+$)/, '127.0.0.1:');
  if (!address) return null;
  const url = URL.parse(/^\/|:\/\//.test(address) ? address : `http://${address}`, location.href);
  const base = url && url.origin + url.pathname.replace(/(\/mcp)?\/*$/i, '');
  return base && PLAIN_URL.test(base) ? base : null;
}

/**
 * @param {any} value Parsed JSON, from storage or from the network.
 * @returns {Pairing | undefined}
 */
export function toPairing(value) {
  const { session_id, connection_token } = value ?? {};
  const isValid = [session_id, connection_token].every((word) => typeof word === 'string' && PLAIN_WORD.test(word));
  return isValid ? { session_id, connection_token } : undefined;
}

export const isOnLoopback = () => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

/** The state of the permission to reach loopback. It has had two names, and a browser throws on an unknown one. */
async function loopbackPermission() {
  if (isOnLoopback()) return 'granted';
  /** @type {{ query(descriptor: { name: string }): Promise<PermissionStatus> }} */
  const permissions = navigator.permissions;
  const queries = ['loopback-network', 'local-network-access'].map(async (name) => permissions.query({ name }));
  return (await Promise.any(queries).catch(() => null))?.state;
}

const startDeadline = async () =>
  AbortSignal.timeout((await loopbackPermission()) === 'prompt' ? PERMISSION_MS : REQUEST_MS);

/**
 * Resolves to undefined if the request fails.
 * @param {string} url
 * @param {RequestInit} init
 */
const tryFetch = (url, init) => fetch(url, init).catch(() => undefined);

/**
 * Probes the address to find out why requests fail, because the browser never tells a page the reason.
 * Resolves to null if the address answers this page.
 * @param {string} url
 * @returns {Promise<RelayProblem | null>}
 */
export async function diagnose(url) {
  const signal = await startDeadline();
  if (await tryFetch(`${url}/`, { signal })) return null;
  if (await tryFetch(`${url}/`, { signal, mode: 'no-cors' })) {
    // The relay may have started between the two requests.
    return (await tryFetch(`${url}/`, { signal })) ? null : { code: 'origin' };
  }
  if (signal.aborted) return TIMED_OUT;
  return { code: (await loopbackPermission()) === 'denied' ? 'blocked' : 'unreachable' };
}

/**
 * @param {string} url
 * @returns {Promise<{ pairing?: Pairing, problem?: RelayProblem | null }>}
 */
export async function requestPairing(url) {
  const signal = await startDeadline();
  const response = await tryFetch(`${url}/api/sessions`, { method: 'POST', signal });
  if (!response) return { problem: signal.aborted ? TIMED_OUT : await diagnose(url) };
  const body = await response.json().catch(() => null);
  const pairing = toPairing(body);
  if (pairing) return { pairing };
  return {
    problem: typeof body?.error === 'string' ? { code: 'refused', detail: body.error } : { code: 'unreachable' },
  };
}

/**
 * Resolves to true once the relay has ended the pairing, or says that it doesn't know the token.
 * @param {string} url
 * @param {Pairing} pairing
 */
export async function endPairing(url, { session_id, connection_token }) {
  const response = await tryFetch(`${url}/api/sessions/${session_id}`, {
    method: 'DELETE',
    headers: { authorization: `Bearer ${connection_token}` },
    keepalive: true,
    signal: AbortSignal.timeout(REQUEST_MS),
  });
  return response?.status === 204 || response?.status === 401;
}
