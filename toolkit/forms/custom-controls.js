// Libraries such as Radix, MUI and React Aria draw a control of their own, the widget, and keep its value in a field
// that nobody sees, the mirror. Changing a mirror may not change its widget, so only the widget says what is true.
/** @import { Field } from '../../shim/dom.js' */
import { descriptionOf, labelsOf, textAroundControls } from '../../shim/descriptions.js';
import { fieldsOf, isBox, isTag, queryTreeOf, referencedBy } from '../../shim/dom.js';

/** @type {Record<string, string>} */
const WIDGETS = {
  checkbox: '[role=switch]:not(input), [role=checkbox]:not(input)',
  radio: '[role=radio]:not(input)',
};
const SELECT = '[role=combobox]:not(input, select), button[aria-haspopup=listbox]';

/**
 * A modal sets `aria-hidden` on the rest of the page and marks it with `data-aria-hidden`. Those fields aren't mirrors.
 * @param {Element} field
 */
export const isMirror = (field) =>
  field.matches(
    '[aria-hidden=true]:not([data-aria-hidden]), [aria-hidden=true][tabindex="-1"], [aria-hidden=true] select[tabindex="-1"]',
  );

/**
 * The switch, checkbox, radio button or select that a person operates in place of this field, if there is one.
 * @param {Field} field
 * @returns {HTMLElement | undefined}
 */
export function widgetOf(field) {
  if (!isMirror(field) && !(isBox(field) && field.matches('[hidden], [tabindex="-1"], [style*=none]'))) return;
  const selector = WIDGETS[field.type] ?? SELECT;
  const wrapper = field.parentElement?.closest('[aria-hidden=true]');
  const mirror = wrapper && !wrapper.querySelector(selector) && !field.hasAttribute('aria-hidden') ? wrapper : field;
  const neighbours = [mirror.previousElementSibling, mirror.nextElementSibling, mirror.parentElement];
  return /** @type {HTMLElement | undefined} */ (neighbours.find((element) => element?.matches(selector)));
}

/**
 * Returns a function that gives the text by which a person knows a control, or a group of radio buttons.
 * @param {HTMLFormElement} form
 * @returns {(control: Element) => string | undefined}
 */
export function createLabelReader(form) {
  const labels = labelsOf(form);
  // `for` can name an element that isn't labelable, as shadcn/ui's label of a radio group does.
  const byFor = new Map(queryTreeOf(form, 'label[for]').map((label) => [label.getAttribute('for'), label]));
  /** @param {Element | null | undefined} label */
  const textOf = (label) => (label ? textAroundControls(label).trim() : '');

  return (control) => {
    // A select names its own value too, which would change the description with each choice.
    const named = referencedBy(control, 'aria-labelledby').filter(
      (label) => !control.matches(SELECT) || !control.contains(label),
    );
    const ariaLabel = named.map(textOf).join(' ').trim() || control.getAttribute('aria-label');
    return ariaLabel || labels.get(control) || textOf(byFor.get(control.id)) || undefined;
  };
}

/**
 * The labels and descriptions of a form's fields, where a mirror takes those of its widget.
 * @param {HTMLFormElement} form
 */
export function wordingOf(form) {
  const labels = labelsOf(form);
  const labelOf = createLabelReader(form);
  /** @param {Element | null | undefined} element */
  const describeCustom = (element) => element && (element.getAttribute('toolparamdescription') || labelOf(element));
  for (const field of fieldsOf(form)) {
    const label = describeCustom(widgetOf(field));
    if (label) labels.set(field, label);
  }
  return {
    labels,
    /** @param {Field[]} controls */
    describe: (controls) =>
      descriptionOf(controls, labels) ||
      (isTag(controls[0], 'input') ? describeCustom(controls[0].closest('[role=radiogroup]')) : undefined),
  };
}
