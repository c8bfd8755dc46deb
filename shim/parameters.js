// Which of a form's controls are the parameters of its tool.
import { builtIn, groupBy, isEnabled, isTag } from './dom.js';

/**
 * The controls that share one name. A `value` is one field that holds text, a number, a date or a colour.
 * @typedef {{ kind: 'value', controls: [HTMLInputElement | HTMLTextAreaElement] }
 *   | { kind: 'select', controls: [HTMLSelectElement] }
 *   | { kind: 'checkbox', controls: [HTMLInputElement] }
 *   | { kind: 'checkboxes' | 'radios', controls: HTMLInputElement[] }} Parameter
 */

const NOT_VALUES = ['file', 'submit', 'image', 'reset', 'button'];
const IGNORE_READONLY = ['checkbox', 'radio', 'range', 'color', 'hidden', ...NOT_VALUES];

/**
 * Groups the controls that an agent may change by name, in the order of the page. A name maps to undefined if its
 * controls make no parameter, as a button doesn't, nor two text fields of one name.
 * @param {HTMLFormElement} form
 * @param {(control: Element) => boolean} [isOffered] Leaves out more controls than Chromium does.
 * @returns {Map<string, Parameter | undefined>}
 */
export function parametersOf(form, isOffered = () => true) {
  // For historical reasons `elements` leaves out image buttons.
  const controls = [...builtIn(form).elements, ...builtIn(form).querySelectorAll('input[type=image]')];
  const offered = controls.filter((control) => !isTag(control, 'object') && !isLocked(control) && isOffered(control));
  const groups = groupBy(offered, (control) => trim(control.getAttribute('name') ?? ''));
  return new Map([...groups].map(([name, group]) => [name, toParameter(group)]));
}

/**
 * Whether a control is disabled or read-only. A disabled `<fieldset>` locks only what is inside it.
 * @param {Element} control
 */
export function isLocked(control) {
  if (!isEnabled(control)) return !isTag(control, 'fieldset');
  return isTag(control, 'input', 'textarea') && control.readOnly && !IGNORE_READONLY.includes(control.type);
}

/**
 * @param {Element[]} group
 * @returns {Parameter | undefined}
 */
export function toParameter(group) {
  const inputs = group.filter((control) => isTag(control, 'input'));
  /** @param {string} type */
  const areAll = (type) => inputs.length === group.length && inputs.every((input) => input.type === type);
  if (areAll('radio')) return { kind: 'radios', controls: inputs };
  if (group.length > 1) return areAll('checkbox') ? { kind: 'checkboxes', controls: inputs } : undefined;

  const [control] = group;
  if (isTag(control, 'select')) return { kind: 'select', controls: [control] };
  if (isTag(control, 'input') && control.type === 'checkbox') return { kind: 'checkbox', controls: [control] };
  if (!isTag(control, 'input', 'textarea') || NOT_VALUES.includes(control.type)) return;
  // A hidden field is a parameter only if the page describes it.
  if (control.type === 'hidden' && !control.getAttribute('toolparamdescription')) return;
  return { kind: 'value', controls: [control] };
}

/** What Chromium takes for white space. Unlike `trim()`, it leaves a no-break space. */
const SPACE = '\t-\r \u1680\u2000-\u200a\u2028\u205f\u3000';
const TRIMMED = new RegExp(`[^${SPACE}](.*[^${SPACE}])?`, 's');

/** @param {string} text */
export const trim = (text) => TRIMMED.exec(text)?.[0] ?? '';
