// Where the focus is. Forms and prompts both ask, so that neither takes it from a person who is typing.

const BUTTON_TYPES = ['submit', 'reset', 'button', 'image'];

/**
 * The element that has the focus, even inside a shadow tree.
 * @param {Document | ShadowRoot} root
 * @returns {Element | null}
 */
export function focusedIn(root) {
  const focused = root.activeElement;
  return (focused?.shadowRoot && focusedIn(focused.shadowRoot)) || focused;
}

/**
 * Whether the focus is where a person types. A frame counts, because it may hold a field and can't always be inspected.
 * @param {Document} document
 */
export function isTypingIn(document) {
  const focused = /** @type {Partial<HTMLInputElement> | null} */ (focusedIn(document));
  const { localName = '', type = '', isContentEditable = false } = focused ?? {};
  if (localName === 'input') return !BUTTON_TYPES.includes(type);
  return ['textarea', 'select', 'iframe'].includes(localName) || isContentEditable;
}
