// Converts an agent's value into changes of controls, and makes those changes as Chromium 156 does.
/** @import { Field } from './dom.js' */
/** @import { Parameter } from './parameters.js' */

/**
 * @typedef {{ control: HTMLInputElement | HTMLTextAreaElement, value: string }
 *   | { control: HTMLInputElement, checked: boolean }
 *   | { control: HTMLSelectElement, selected: Set<HTMLOptionElement> }} Change
 */

/**
 * A number or a boolean is accepted wherever text is.
 * @param {unknown} value
 */
export const toText = (value) => (['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined);

/**
 * The changes that give a parameter this value, or undefined if it can't take the value. This changes nothing yet.
 * @param {Parameter} parameter
 * @param {unknown} value
 * @returns {Change[] | undefined}
 */
export function planChanges({ kind, controls }, value) {
  if (kind === 'value') {
    const [control] = controls;
    const text = toText(value);
    if (text === undefined) return;
    const isAccepted = text ? sanitize(control, text) !== '' : !['number', 'range'].includes(control.type);
    return isAccepted ? [{ control, value: text }] : undefined;
  }
  if (kind === 'checkbox') {
    const checked = toBoolean(value);
    return checked === undefined ? undefined : [{ control: controls[0], checked }];
  }
  if (kind === 'select') {
    const [control] = controls;
    const chosen = choose([...control.options], value, control.multiple);
    return chosen && [{ control, selected: new Set(control.multiple ? chosen : chosen.slice(0, 1)) }];
  }
  const chosen = choose(controls, value, kind === 'checkboxes');
  if (kind === 'radios') return chosen?.map((control) => ({ control, checked: true }));
  const checked = new Set(chosen);
  return chosen && controls.map((control) => ({ control, checked: checked.has(control) }));
}

/**
 * What the field would hold if it were given this text. A date field, for one, drops what isn't a date.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 */
export function sanitize(field, text) {
  const copy = field.ownerDocument.importNode(field);
  copy.value = text;
  return copy.value;
}

/** @param {unknown} value */
function toBoolean(value) {
  if (typeof value === 'number') return Number.isInteger(value) && Math.abs(value) < 2 ** 31 ? value !== 0 : undefined;
  const text = toText(value) ?? '';
  return /^(true|1|false|0)$/i.test(text) ? /^(true|1)$/i.test(text) : undefined;
}

/**
 * The choices that a value names, or undefined if it names one that doesn't exist, or names one twice.
 * @template {{ value: string }} Choice
 * @param {Choice[]} choices
 * @param {unknown} value
 * @param {boolean} takesMany
 */
function choose(choices, value, takesMany) {
  const items = takesMany ? value : [value];
  if (!Array.isArray(items)) return;
  const wanted = new Set(items.map(toText));
  const chosen = choices.filter((choice) => wanted.has(choice.value));
  return new Set(chosen.map((choice) => choice.value)).size === items.length ? chosen : undefined;
}

/**
 * Makes one change, and fires the events that Chromium fires for it.
 * @param {Change} change
 */
export async function applyChange(change) {
  const { control } = change;
  const didChange = write(change);
  if (control.type === 'hidden') return;
  if (didChange) await fire(control, 'input');
  if (didChange || 'checked' in change) await fire(control, 'change');
}

/**
 * @param {Change} change
 * @returns {boolean} Whether the control's state is now different.
 */
function write(change) {
  if ('selected' in change) {
    const { control, selected } = change;
    const options = [...control.options];
    const differs = options.some((option) => option.selected !== selected.has(option));
    if (control.multiple) for (const option of options) option.selected = selected.has(option);
    else control.selectedIndex = options.findIndex((option) => selected.has(option));
    return differs;
  }
  const { control } = change;
  const [property, value] = 'checked' in change ? ['checked', change.checked] : ['value', change.value];
  const before = Reflect.get(control, property);
  // React watches the element's own setter, and ignores the events for a value that went through it. So this uses the
  // prototype's setter.
  Reflect.set(Object.getPrototypeOf(control), property, value, control);
  return Reflect.get(control, property) !== before;
}

/**
 * Fires a bubbling event. Await it, so that the listeners' microtasks run as they do after a browser's own event.
 * @param {Field} control
 * @param {string} type
 */
export async function fire(control, type) {
  const { Event } = control.ownerDocument.defaultView ?? globalThis;
  control.dispatchEvent(new Event(type, { bubbles: true, composed: type !== 'change' }));
}
