// Keeps an element of ours usable while the app has a modal open, without that modal noticing.
// Modal libraries listen on the document for a click, a focus or an Escape outside their content, and then close or take
// the focus back. So input is stopped at the window, before it reaches them. It doesn't reach our element either, and
// goes to a callback.

export const KEY_EVENTS = ['keydown', 'keypress', 'keyup'];
export const FOCUS_EVENTS = ['focus', 'blur', 'focusin', 'focusout'];
export const PRESS_EVENTS = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'dblclick'];
const OTHER_EVENTS = ['auxclick', 'contextmenu', 'touchstart', 'touchmove', 'touchend', 'wheel', 'cancel', 'close'];

/** Modal libraries put these on everything but their own content. */
const HIDING_ATTRIBUTES = ['aria-hidden', 'inert'];

/**
 * @param {string[]} types
 * @param {(event: any) => void} listener
 * @param {AbortSignal} signal
 */
export function listenFirst(types, listener, signal) {
  for (const type of types) window.addEventListener(type, listener, { capture: true, signal });
}

/**
 * @param {Element} element A child of the body, so that no ancestor can hide it.
 * @param {object} options
 * @param {(event: Event) => boolean} options.claims Whether an event is to be kept from the app.
 * @param {(event: Event) => void} options.onEvent Gets the events that the app doesn't.
 * @param {AbortSignal} options.signal Takes the shield away.
 */
export function shieldFromModals(element, { claims, onEvent, signal }) {
  /** @param {Event} event */
  function intercept(event) {
    if (!claims(event)) return;
    event.stopImmediatePropagation();
    onEvent(event);
  }
  listenFirst([...KEY_EVENTS, ...FOCUS_EVENTS, ...PRESS_EVENTS, ...OTHER_EVENTS], intercept, signal);

  const observer = new MutationObserver(() => {
    for (const name of HIDING_ATTRIBUTES) element.removeAttribute(name);
  });
  observer.observe(element, { attributeFilter: HIDING_ATTRIBUTES });
  signal.addEventListener('abort', () => observer.disconnect());
}
