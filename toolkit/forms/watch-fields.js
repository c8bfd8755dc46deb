// Notices the changes that can change a form's schema, or show or hide the form.
import { builtIn, findIn, isElement, isTag, listenTo, observeTree, windowOf } from '../../shim/dom.js';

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
    if (!view.isConnected || (attributeName && builtIn(target).contains(form))) return true;
    if (attributeName === 'disabled' && isTag(target, 'fieldset')) return true;
    const element = isElement(target) ? target : target.parentElement;
    const around = element && builtIn(element).closest(OUTSIDER);
    if (around && belongsToForm(around)) return true;
    return [...addedNodes, ...removedNodes].some((node) => findIn(node, OUTSIDER).some(belongsToForm));
  }

  const root = view.getRootNode();
  const stopObserving = observeTree(root, (records) => records.some(matters) && onChange());
  const { ResizeObserver } = windowOf(form);
  // A style sheet can show or hide a form with no mutation. jsdom has no `ResizeObserver`.
  const sizeObserver = ResizeObserver && new ResizeObserver(onChange);
  sizeObserver?.observe(form);
  /** @param {Event} event */
  const onTransitionEnd = (event) => Reflect.get(event, 'propertyName') === 'visibility' && onChange();
  const stopListening = listenTo(root, ['transitionend'], onTransitionEnd);
  return () => {
    stopObserving();
    sizeObserver?.disconnect();
    stopListening();
  };
}
