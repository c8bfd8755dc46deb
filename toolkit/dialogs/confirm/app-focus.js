// Takes the focus from the app for a prompt, and gives it back.
// A native dialog would give it back by itself, but Chromium then loses the caret, and typing does nothing.
import { focusedIn, isTypingIn } from '../../../common/focus.js';
import { FOCUS_EVENTS, listenFirst } from '../../../common/modal-shield.js';

const DIALOGS = 'dialog[open], [role=dialog], [role=alertdialog]';

const visibleDialogs = () => [...document.querySelectorAll(DIALOGS)].filter((dialog) => dialog.checkVisibility?.());

export function focusedElement() {
  const focused = focusedIn(document);
  return focused instanceof HTMLElement && focused !== document.body ? focused : null;
}

/**
 * Whether the person's next keys may be meant for the app. Besides a field, that is so anywhere in a form, and in a
 * widget of the app's own, such as a grid or an editor.
 */
export const mayBeTyping = () =>
  isTypingIn(document) || Boolean(focusedElement()?.matches('form *, :not(a, button, input, summary)'));

/**
 * Moves the focus without the app hearing of it. A field that saves, validates or closes on blur stays as it is.
 * @param {() => void} move
 */
export function moveFocusQuietly(move) {
  const moving = new AbortController();
  listenFirst(FOCUS_EVENTS, (event) => event.stopImmediatePropagation(), moving.signal);
  move();
  moving.abort();
}

/** @param {Element} modal */
function focusInside(modal) {
  for (const candidate of [modal, ...modal.querySelectorAll('input, textarea, select, button, [tabindex]')]) {
    if (modal.contains(document.activeElement)) return;
    if (candidate instanceof HTMLElement) candidate.focus();
  }
}

/** Notes where the focus is. Returns the function that puts it back there, or in a modal that has opened since. */
export function rememberFocus() {
  const element = focusedElement();
  const earlierDialogs = visibleDialogs();
  // If the person was in another window, the app has seen the focus leave, so it has to see it come back.
  const wasInThisWindow = document.hasFocus();
  const selection = getSelection();
  // A text field keeps its own caret, but a rich text editor doesn't.
  const caret = element?.isContentEditable && selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : null;

  function focusAgain() {
    element?.focus({ preventScroll: true });
    if (!caret) return;
    selection?.removeAllRanges();
    selection?.addRange(caret);
  }

  return () => {
    const newerDialog = visibleDialogs().findLast((dialog) => !earlierDialogs.includes(dialog));
    if (newerDialog) focusInside(newerDialog);
    else if (focusedElement()) return;
    else if (wasInThisWindow) moveFocusQuietly(focusAgain);
    else focusAgain();
  };
}
