// Decides whether an app has changed its route. Two routes may offer the same tool, and that isn't churn.
import { listenToReact } from '../../patches/react-hook.js';

/** `path` includes a hash router's. `replaceState` keeps the history `entry`, and `pushState` doesn't. */
const readAddress = () => ({
  url: location.href,
  path: location.pathname + (location.hash.match(/^#!?\/[^?]*/) ?? ''),
  entry: globalThis.navigation?.currentEntry?.key,
});

/** @param {ReturnType<typeof readAddress>} before */
function hasMovedFrom(before) {
  if (location.href === before.url) return false;
  const { path, entry } = readAddress();
  return entry === undefined || entry !== before.entry || path !== before.path;
}

/**
 * Many apps keep state in the URL, so a new URL isn't always a new route. It counts as one if a component has unmounted,
 * and if more than the query was rewritten.
 */
export function followRoutes() {
  let unmounts = 0;
  /** @type {ReturnType<typeof readAddress> | undefined} */
  let addressAtCommit;
  listenToReact(globalThis, { onCommit: () => (addressAtCommit = readAddress()), onUnmount: () => unmounts++ });

  /** Notes the current route, and returns a function that says whether the app has left it since. */
  return function noteRoute() {
    // Some routers change the URL in an effect, between the new route's commit and its registrations.
    const addresses = [readAddress(), addressAtCommit ?? []].flat();
    const unmountsBefore = unmounts;
    // Without React, the address is all that is known.
    return () => addresses.some(hasMovedFrom) && (!addressAtCommit || unmounts > unmountsBefore);
  };
}
