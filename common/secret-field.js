// The one test of which fields are secret. Schemas don't offer them, and prompts, errors and logs don't show them.

/** What stands in a prompt or a log where a secret value would be. */
export const SECRET_MASK = '••••••';

const SECRET_AUTOCOMPLETE = /(?:^|\s)(?:current-password|new-password|one-time-code|cc-[a-z-]+)(?:\s|$)/i;
const SECRET_WORDS = 'pass ?word|passwd|pwd|passphrase|passcode|otp|one time code|cvc|cvv|card number|cc number';
const REPEAT_WORDS = 'confirm|confirmation|again|repeat|new|old|current|field|input';
const SECRET_NAME = new RegExp(`(?:^| )(?:${SECRET_WORDS})(?: (?:${REPEAT_WORDS}))?$`);
const TEXT_TYPES = ['text', 'tel', 'number', 'hidden'];

/**
 * A "show password" button turns the field into a text field, so a field that was seen as a password stays secret.
 * @type {WeakSet<Element>}
 */
const seenAsPassword = new WeakSet();

/**
 * Whether a field's name alone says that it holds a secret: `confirmPassword` and `user[password_confirmation]` do,
 * and `passwordHint` doesn't. It serves where a value has no control, as in a tool's arguments.
 * @param {string} name
 */
export function isSecretName(name) {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z]+/g);
  return SECRET_NAME.test(words?.slice(-4).join(' ') ?? '');
}

/**
 * Whether a control holds a password, a payment card's details or a one-time code. It works across frames.
 * @param {Element} control
 */
export function isSecretField(control) {
  const { type = '', name = '' } = /** @type {Partial<HTMLInputElement>} */ (control);
  if (type === 'password') seenAsPassword.add(control);
  if (seenAsPassword.has(control) || SECRET_AUTOCOMPLETE.test(control.getAttribute('autocomplete') ?? '')) return true;
  // The name gives away a password that was already visible when it was first seen.
  return control.localName === 'input' && TEXT_TYPES.includes(type) && isSecretName(name || control.id);
}

/**
 * The names of a form's secret fields.
 * @param {HTMLFormElement} form
 * @returns {Set<string>}
 */
export function secretNamesOf(form) {
  // A field named "elements" hides the form's own property, so it is read through the prototype.
  const controls = /** @type {HTMLInputElement[]} */ ([...Reflect.get(HTMLFormElement.prototype, 'elements', form)]);
  return new Set(controls.filter((control) => isSecretField(control) && control.name).map(({ name }) => name));
}
