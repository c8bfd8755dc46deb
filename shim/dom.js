// Finds and reads forms, for the shim, the toolkit and the devtools alike.
import { extensionPoint } from '../webmcp-shim.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * A control hides the form's member of the same name, as `<input name="elements">` hides `form.elements`. This gives a
 * view of the form in which every member is the built-in one.
 * @template {Node} T
 * @param {T} form
 * @returns {T}
 */
export function builtIn(form) {
  return new Proxy(form, {
    get(_form, key) {
      const member = Reflect.get(Object.getPrototypeOf(form), key, form);
      return typeof member === 'function' ? member.bind(form) : member;
    },
  });
}

/**
 * Checks an element's tag name. `instanceof` would be false for an element from another frame.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {object | null | undefined} node
 * @param {Tag[]} tags
 * @returns {node is HTMLElementTagNameMap[Tag]}
 */
export function isTag(node, ...tags) {
  return Boolean(node && 'localName' in node && tags.some((tag) => tag === node.localName));
}

/**
 * @param {Node} node
 * @returns {node is Field}
 */
export const isField = (node) => isTag(node, 'input', 'select', 'textarea');

/**
 * @param {Node} node
 * @returns {node is Element}
 */
export const isElement = (node) => node.nodeType === node.ELEMENT_NODE;

/**
 * The elements that match the selector, among the node and its descendants.
 * @param {Node} node
 * @param {string} selector
 */
export function findIn(node, selector) {
  if (!isElement(node)) return [];
  const element = builtIn(node);
  return [...(element.matches(selector) ? [node] : []), ...element.querySelectorAll(selector)];
}

/**
 * Every form, those in open shadow trees included. It visits each element, so it is too slow to run on every mutation.
 * @param {Document | ShadowRoot} [root]
 * @returns {HTMLFormElement[]}
 */
export const findForms = (root = document) => [
  ...root.querySelectorAll('form'),
  ...[...root.querySelectorAll('*')].flatMap((element) => {
    const { shadowRoot } = isTag(element, 'form') ? builtIn(element) : element;
    return shadowRoot ? findForms(shadowRoot) : [];
  }),
];

/**
 * Finds elements in the form's document or shadow tree, since labels and buttons can stand outside the form.
 * @param {HTMLFormElement} form
 * @param {string} selector
 * @returns {Element[]}
 */
export function queryTreeOf(form, selector) {
  const root = /** @type {ParentNode} */ (builtIn(form).getRootNode());
  return [...root.querySelectorAll(selector)];
}

/**
 * The elements whose ids these attributes list.
 * @param {Element} element
 * @param {string[]} attributes
 */
export function referencedBy(element, ...attributes) {
  const root = /** @type {Partial<Document>} */ (builtIn(element.getRootNode()));
  const ids = attributes.flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []);
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
}

/**
 * The form's submit buttons in the order of the page, disabled ones included.
 * @param {HTMLFormElement} form
 */
export function submitButtonsOf(form) {
  return queryTreeOf(form, 'button, input')
    .filter((element) => isTag(element, 'button', 'input'))
    .filter((button) => button.form === form && ['submit', 'image'].includes(button.type));
}

/** @param {Element} control */
export const isBox = (control) => isTag(control, 'input') && (control.type === 'checkbox' || control.type === 'radio');

/** @param {Element} control */
export const isEnabled = (control) => !control.matches(':disabled');

/**
 * The form's controls that hold a value, which its buttons don't.
 * @param {HTMLFormElement | undefined} form
 */
export function fieldsOf(form) {
  const controls = form ? [...builtIn(form).elements] : [];
  return controls.filter(isField).filter((field) => !['submit', 'reset', 'button'].includes(field.type));
}

/**
 * The values that a field adds to its form's data: none for a box that isn't ticked, and several for some selects.
 * @param {Field} field
 * @returns {string[]}
 */
export function valuesOf(field) {
  if (isTag(field, 'select')) return [...field.selectedOptions].map(({ value }) => value);
  return isBox(field) && !Reflect.get(field, 'checked') ? [] : [field.value];
}

/**
 * The controls that would stop the form from being submitted.
 * @param {HTMLFormElement} form
 */
export const invalidFieldsOf = (form) => fieldsOf(form).filter((field) => field.willValidate && !field.validity.valid);

/**
 * Sets the attributes that stand in for `:tool-form-active` and `:tool-submit-active`, which a script can't define.
 * @param {HTMLFormElement} form
 * @param {Element | undefined} button
 * @returns {() => void} Removes them.
 */
export function markActive(form, button) {
  /** @param {boolean} isActive */
  function mark(isActive) {
    builtIn(form).toggleAttribute('data-tool-form-active', isActive);
    button?.toggleAttribute('data-tool-submit-active', isActive);
  }
  mark(true);
  return () => mark(false);
}

/**
 * The window of a node, whose classes are not the global ones in another frame or under a test runner.
 * @param {Node} node
 */
export const windowOf = (node) =>
  /** @type {Document} */ (builtIn(node).ownerDocument ?? node).defaultView ?? globalThis;

/**
 * Reports every mutation beneath the root, and returns the function that stops.
 * @param {Node} root
 * @param {MutationCallback} onMutations
 */
export function observeTree(root, onMutations) {
  const observer = new (windowOf(root).MutationObserver)(onMutations);
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  return () => observer.disconnect();
}

/**
 * Returns the function that stops listening. An abort signal can't do that job, since jsdom refuses one of Node's.
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {(event: Event) => unknown} listener
 */
export function listenTo(target, types, listener, capture = false) {
  for (const type of types) target.addEventListener(type, listener, capture);
  return () => types.forEach((type) => void target.removeEventListener(type, listener, capture));
}

/** @returns {Promise<void>} */
export const nextTask = () => new Promise((resolve) => extensionPoint.queueTask(resolve));

/**
 * `Promise.withResolvers`, which Node 20 lacks.
 * @template Value
 * @returns {PromiseWithResolvers<Value>}
 */
export function defer() {
  /** @type {any} */
  const deferred = {};
  deferred.promise = new Promise((resolve, reject) => Object.assign(deferred, { resolve, reject }));
  return deferred;
}

/**
 * `Map.groupBy`, which Node 20 lacks.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}
