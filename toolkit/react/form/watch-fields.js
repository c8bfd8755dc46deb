// Notices the changes of a form that can change its schema.
import { builtIn, findIn, isElement, isTag } from '../../../forms/dom.js';

/** These can belong to a form from outside it. */
const OUTSIDER = '[form], label';

/**
 * Calls back when something has changed that the form's schema may depend on, whichever component changed it.
 * @param {HTMLFormElement} form
 * @param {() => void} onChange
 * @returns {() => void} Stops watching.
 */
export function watchFields(form, onChange) {
  const view = builtIn(form);

  /**
   * It goes by attributes, because an element that has been removed no longer knows its form or its control.
   * @param {Element} element
   * @returns {boolean}
   */
  function belongsToForm(element) {
    if (!isTag(element, 'label')) return element.getAttribute('form') === view.id;
    return Boolean(view.elements.namedItem(element.htmlFor)) || findIn(element, '[form]').some(belongsToForm);
  }

  /** @param {MutationRecord} record */
  function matters({ target, attributeName, addedNodes, removedNodes }) {
    if (view.contains(target) || attributeName === 'form' || attributeName === 'for') return true;
    if (attributeName === 'disabled' && isTag(target, 'fieldset')) return true;
    const element = isElement(target) ? target : target.parentElement;
    const around = element && builtIn(element).closest(OUTSIDER);
    if (around && belongsToForm(around)) return true;
    return [...addedNodes, ...removedNodes].some((node) => findIn(node, OUTSIDER).some(belongsToForm));
  }

  const { MutationObserver } = view.ownerDocument.defaultView ?? globalThis;
  const observer = new MutationObserver((records) => records.some(matters) && onChange());
  observer.observe(view.getRootNode(), { subtree: true, childList: true, characterData: true, attributes: true });
  return () => observer.disconnect();
}

/** @type {WeakMap<Element, string | null>} */
const firstDefaultValues = new WeakMap();

/**
 * A number's schema depends on its `value` attribute, into which React copies whatever is typed. Keeping to the first
 * value means that typing never changes the schema.
 * @param {Element} field
 */
export function firstDefaultValue(field) {
  if (!firstDefaultValues.has(field)) firstDefaultValues.set(field, field.getAttribute('value'));
  return firstDefaultValues.get(field);
}
