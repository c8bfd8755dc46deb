// Next.js ends a Server Action that calls `redirect()` by rejecting it. That is how the action ends, not a failure.

/** The error's `digest` is `NEXT_REDIRECT;type;address;status;`, and the address may hold semicolons itself. */
const REDIRECT_DIGEST = /^NEXT_REDIRECT;(?:push|replace);(.*);\d+;$/s;

/**
 * The address that the page is sent to, if this is a redirect.
 * @param {any} thrown
 * @returns {string | undefined}
 */
export const redirectOf = (thrown) =>
  typeof thrown?.digest === 'string' ? REDIRECT_DIGEST.exec(thrown.digest)?.[1] : undefined;

/**
 * Lets the navigation happen. Next.js marks a redirect that it is already following, and learns of any other from the
 * window's `error` event, which never comes for an error that the toolkit has caught.
 * @param {any} redirect
 */
export function followRedirect(redirect) {
  if (redirect.handled) return;
  globalThis.window?.dispatchEvent(new ErrorEvent('error', { error: redirect, cancelable: true }));
}

/**
 * Lets the navigation happen, and returns a redirect that only tells of it, with the address as the agent may read it.
 * @param {unknown} redirect
 * @param {(address: string) => string} reword
 * @param {string} note A sentence to add to the answer.
 */
export function rewordRedirect(redirect, reword, note) {
  followRedirect(redirect);
  return { digest: `NEXT_REDIRECT;push;${reword(redirectOf(redirect) ?? '')};307;`, handled: true, note };
}
