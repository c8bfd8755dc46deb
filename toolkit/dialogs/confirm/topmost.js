// Shows a dialog over an app that may have a modal of its own open, without that modal noticing.
import { FOCUS_EVENTS, KEY_EVENTS, listenFirst, PRESS_EVENTS, shieldFromModals } from '../../../common/modal-shield.js';
import { focusedElement, mayBeTyping, moveFocusQuietly, rememberFocus } from './app-focus.js';

const DOUBLE_CLICK = { ms: 500, pixels: 8 };

/** Ends the guard that the last dialog left behind. */
let afterClosing = new AbortController();
/**
 * What the person was doing in the app. It is kept from one dialog to the next, if that opens straight away.
 * @type {{ wasTyping: boolean, giveFocusBack: () => void } | undefined}
 */
let interrupted;

/** Whether a dialog that opens now takes the keyboard from somebody who may be typing, or the place of another. */
export const findInterruption = () => ({
  interruptsTyping: interrupted?.wasTyping ?? mayBeTyping(),
  replacesAnother: Boolean(interrupted),
});

/** @param {Event} event */
function swallow(event) {
  event.stopImmediatePropagation();
  event.preventDefault();
}

/**
 * The gesture that closed the dialog may go on, as a held Escape or a double click. That must not reach the app.
 * @param {Set<string>} heldKeys
 * @param {MouseEvent | undefined} lastClick
 */
function ignoreRestOfGesture(heldKeys, lastClick) {
  const guard = new AbortController();
  let hasClickedAgain = false;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.type === 'keydown' && !event.repeat) guard.abort();
    else if (heldKeys.has(event.code)) swallow(event);
  }
  /** @param {MouseEvent} event */
  function onPress(event) {
    const isSecondClick =
      lastClick &&
      event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK.ms &&
      Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) < DOUBLE_CLICK.pixels;
    hasClickedAgain = Boolean(isSecondClick);
    if (isSecondClick) swallow(event);
    else if (event.isTrusted) guard.abort();
  }
  listenFirst(['keydown', 'keyup'], onKey, guard.signal);
  listenFirst(PRESS_EVENTS, onPress, guard.signal);
  // A native dialog closes on a click outside it, even on one that was swallowed.
  listenFirst(['cancel'], (event) => hasClickedAgain && swallow(event), guard.signal);
  return guard;
}

/**
 * Opens the dialog as the topmost modal, and keeps it there. Returns the function that closes it and gives the focus back.
 * @param {HTMLDialogElement} dialog A child of the body, so that no ancestor can hide it.
 * @param {object} listeners
 * @param {() => void} listeners.onShow Called at first, and each time that the dialog comes back on top.
 * @param {(event: Event) => void} listeners.onEvent Gets the events that the app doesn't.
 */
export function showTopmost(dialog, { onShow, onEvent }) {
  afterClosing.abort();
  interrupted ??= { wasTyping: mayBeTyping(), giveFocusBack: rememberFocus() };
  const whileOpen = new AbortController();
  /** @type {Set<string>} */
  const heldKeys = new Set();
  /** @type {MouseEvent | undefined} */
  let lastClick;
  let isRaising = false;

  function raise() {
    if (isRaising || whileOpen.signal.aborted) return;
    isRaising = true;
    dialog.close?.();
    focusedElement()?.blur();
    // jsdom, in which apps run their tests, has no modal dialogs.
    if (dialog.showModal) dialog.showModal();
    else dialog.open = true;
    onShow();
    isRaising = false;
  }

  /** @param {Event} event */
  function claims(event) {
    const { type, target, isTrusted } = event;
    if (!(target instanceof Node)) return false;
    // Other events outside the dialog come from the app's scripts, or end a drag that began before it opened.
    if (!dialog.contains(target) && !(isTrusted && [...KEY_EVENTS, ...FOCUS_EVENTS].includes(type))) return false;
    // If the app saw a key go down, it has to see it come up.
    return !(event instanceof KeyboardEvent) || type !== 'keyup' || heldKeys.has(event.code);
  }

  /** @param {Event} event */
  function handle(event) {
    const { type, target } = event;
    if (event instanceof KeyboardEvent && type === 'keydown') heldKeys.add(event.code);
    if (event instanceof KeyboardEvent && type === 'keyup') heldKeys.delete(event.code);
    if (event instanceof MouseEvent && type === 'click' && event.detail > 0) lastClick = event;
    // Only a newer native modal can take the focus. This finds one in a shadow root, which the observer doesn't.
    if (type === 'focusin' && !dialog.contains(/** @type {Node} */ (target)) && !isRaising) queueMicrotask(raise);
    onEvent(event);
  }

  const observer = new MutationObserver((changes) => {
    const isCovered = changes.some(
      ({ target }) => target !== dialog && target instanceof HTMLDialogElement && target.open,
    );
    if (isCovered) raise();
  });
  observer.observe(document, { subtree: true, attributeFilter: ['open'] });
  shieldFromModals(dialog, { claims, onEvent: handle, signal: whileOpen.signal });
  raise();

  return () => {
    observer.disconnect();
    whileOpen.abort();
    moveFocusQuietly(() => {
      dialog.close?.();
      if (dialog.contains(document.activeElement)) focusedElement()?.blur();
    });
    afterClosing = ignoreRestOfGesture(heldKeys, lastClick);
    const { signal } = afterClosing;
    // React drops events during a commit, and a modal that misses its own focus event takes it for one outside.
    queueMicrotask(() => {
      if (signal.aborted) return;
      interrupted?.giveFocusBack();
      interrupted = undefined;
    });
  };
}
