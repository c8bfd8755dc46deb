// Which of a form's controls `useFormTool` offers: those that a person can reach, and whose state can be confirmed.
/** @import { Field } from '../../shim/dom.js' */
/** @import { Parameter } from '../../shim/parameters.js' */
import { isSecretField } from '../../common/secret-field.js';
import { builtIn, isBox, isField } from '../../shim/dom.js';
import { parametersOf } from '../../shim/parameters.js';
import { isMirror, widgetOf } from './custom-controls.js';

/**
 * Returns a test of whether an element is shown. It remembers the ancestors, so make a new one after any change.
 * What a closed `<details>` holds counts as shown, since a person can open it.
 * @returns {(element: Element) => boolean}
 */
export function createShownTest() {
  /** @type {Map<Element, boolean>} */
  const displayed = new Map();
  /** @param {Element} element */
  const styleOf = (element) => element.ownerDocument.defaultView?.getComputedStyle(element);

  /**
   * @param {Element | undefined} element
   * @returns {boolean}
   */
  function isDisplayed(element) {
    if (!element) return true;
    let answer = displayed.get(element);
    if (answer === undefined) {
      const view = builtIn(element);
      const parent = view.assignedSlot ?? view.parentElement ?? Reflect.get(view.getRootNode(), 'host');
      answer =
        isDisplayed(parent) && !view.matches('[hidden], dialog:not([open])') && styleOf(element)?.display !== 'none';
      displayed.set(element, answer);
    }
    return answer;
  }
  return (element) => isDisplayed(element) && styleOf(element)?.visibility !== 'hidden';
}

/**
 * @param {Field} field
 * @param {HTMLFormElement} form
 * @param {(element: Element) => boolean} isShown
 */
function isReachable(field, form, isShown) {
  // The app offers a hidden input by describing it.
  if (field.type === 'hidden') return field.hasAttribute('toolparamdescription');
  const inert = field.closest('[inert]');
  if (inert && !builtIn(inert).contains(form)) return false;
  const widget = widgetOf(field);
  if (widget) return isShown(widget) && !widget.matches(':disabled, [aria-disabled=true], [aria-readonly=true]');
  // The text in a combobox only searches. Its value is the option that is then chosen, which no field confirms.
  if (isMirror(field) || field.matches('input[role=combobox]:not([list])')) return false;
  // A styled checkbox or radio button is often hidden, and operated through its label.
  return isShown(field) || (isBox(field) && [...(field.labels ?? [])].some(isShown));
}

/**
 * @param {HTMLFormElement} form
 * @param {(field: Field) => boolean} [isListed] Whether the app's own schema lists a field, which may then be secret.
 * @param {(element: Element) => boolean} [isShown]
 * @returns {Map<string, Parameter>}
 */
export function reachableParametersOf(form, isListed = () => false, isShown = createShownTest()) {
  const parameters = parametersOf(
    form,
    (control) =>
      isField(control) && (!isSecretField(control) || isListed(control)) && isReachable(control, form, isShown),
  );
  return new Map([...parameters].flatMap(([name, parameter]) => (name && parameter ? [[name, parameter]] : [])));
}
