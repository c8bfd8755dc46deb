// Follows the navigations that will replace this document, as after `location.assign()` or a form's submission.

/**
 * Calls the listener with true and the address when each such navigation begins, and with false if it is then cancelled.
 * The browser never says that one has ended in a download instead. Does nothing in a browser without the Navigation API.
 * Returns the function that stops it.
 * @param {(isLeaving: boolean, address?: string) => void} listener
 */
export function watchLeaving(listener) {
  const { navigation } = globalThis;
  /** @type {NavigateEvent | undefined} */
  let latest;
  /** @type {NavigateEvent | undefined} */
  let reported;

  function check() {
    // There is a `transition` if a router has intercepted the navigation.
    const leaving = latest && !latest.signal.aborted && !navigation.transition ? latest : undefined;
    if (leaving !== reported) listener(Boolean(leaving), leaving?.destination.url);
    reported = leaving;
  }

  /** @param {NavigateEvent} event */
  function onNavigate(event) {
    const { destination, downloadRequest } = event;
    const loadsPage = !destination.sameDocument && downloadRequest === null && destination.url.startsWith('http');
    latest = loadsPage ? event : undefined;
    // The app's own listeners may yet cancel or intercept it.
    queueMicrotask(check);
  }

  function onEnd() {
    latest = undefined;
    queueMicrotask(check);
  }

  /** @param {'addEventListener' | 'removeEventListener'} method */
  function listen(method) {
    navigation?.[method]?.('navigate', /** @type {EventListener} */ (onNavigate));
    for (const type of ['navigateerror', 'currententrychange']) navigation?.[method]?.(type, onEnd);
  }
  listen('addEventListener');
  return () => listen('removeEventListener');
}
