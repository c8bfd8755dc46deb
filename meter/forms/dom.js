// Finds and reads forms. A control hides the form's member of the same name, so methods are taken from the prototype.

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const attributeOf = (form, name) => Element.prototype.getAttribute.call(form, name);

/**
 * The name under which a form asks to be a tool. It is empty if the form doesn't, or has left the page.
 * @param {HTMLFormElement} form
 */
export const toolNameOf = (form) => (form.isConnected && attributeOf(form, 'toolname')) || '';

/**
 * Every form, those in open shadow trees included. It visits each element, so it is not for every mutation.
 * @param {Document | ShadowRoot} [root]
 * @returns {HTMLFormElement[]}
 */
export const findForms = (root = document) => [
  ...root.querySelectorAll('form'),
  ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
    shadowRoot instanceof ShadowRoot ? findForms(shadowRoot) : [],
  ),
];

/** @param {Element} control */
const isField = (control) =>
  control instanceof HTMLInputElement || control instanceof HTMLSelectElement || control instanceof HTMLTextAreaElement;

/**
 * What the named fields hold, without passwords. `FormData` isn't used, because it would fire an event at the app.
 * @param {HTMLFormElement} form
 * @param {string[]} names
 */
export function valuesOf(form, names) {
  const controls = [...Reflect.get(HTMLFormElement.prototype, 'elements', form)].filter(isField);
  /** @param {string} name */
  function read(name) {
    const fields = controls.filter((field) => field.name === name && field.type !== 'password');
    const values = fields.flatMap((field) => {
      if ('selectedOptions' in field) return [...field.selectedOptions].map(({ value }) => value);
      const isUnticked = 'checked' in field && ['checkbox', 'radio'].includes(field.type) && !field.checked;
      return isUnticked ? [] : field.value;
    });
    return values.length > 1 ? values : values[0];
  }
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}
