// Tells an agent which fields are invalid, and why.
import { builtIn, invalidFieldsOf, isTag, queryTreeOf } from '../../../forms/dom.js';
import { trim } from '../../../forms/parameters.js';

/**
 * Throws if the browser's validation would stop this button from submitting the form.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | HTMLInputElement | undefined} button
 * @param {Map<string, unknown>} [only] The fields to look at, by name. All of them by default.
 */
export function assertValid(form, button, only) {
  if (builtIn(form).noValidate || button?.formNoValidate) return;
  const fields = invalidFieldsOf(form).filter((field) => only?.has(trim(field.name)) ?? true);
  const report = reportOf(fields.map((field) => [field, field.validationMessage]));
  if (report) throw new Error(report);
}

/**
 * A form library returns nothing when its validation fails. It marks the fields with `aria-invalid`, or only moves the
 * focus to the first of them. Call this before `onSubmit`, and its result afterwards to read those signs.
 * @param {HTMLFormElement} form
 * @returns {() => string | undefined}
 */
export function watchForRejection(form) {
  const view = builtIn(form);
  const { FormData } = view.ownerDocument.defaultView ?? globalThis;
  const readValues = () => JSON.stringify([...new FormData(form)]);
  const submitted = readValues();
  const focusedField = () => [...view.querySelectorAll('input, select, textarea')].find(hasFocus);
  const focusedBefore = focusedField();

  return () => {
    // A page that has cleared or removed its form has accepted it, even if the empty fields are now marked.
    if (!view.isConnected || readValues() !== submitted) return;
    const marked = [...view.querySelectorAll('[aria-invalid=true]')];
    const focused = focusedField();
    const fields = marked.length === 0 && focused && focused !== focusedBefore ? [focused] : marked;
    return reportOf(fields.map((field) => [field, errorTextOf(form, field) || 'The page did not accept it.']));
  };
}

/**
 * Takes the focus off the form's fields, as pressing the button would, so that it shows if the page moves it to one.
 * @param {HTMLFormElement} form
 */
export function leaveFields(form) {
  for (const field of builtIn(form).elements) {
    if (isTag(field, 'input', 'select', 'textarea') && hasFocus(field)) field.blur();
  }
}

/** @param {Element} element */
const hasFocus = (element) => Reflect.get(element.getRootNode(), 'activeElement') === element;

/**
 * @param {HTMLFormElement} form
 * @param {Element} field
 */
function errorTextOf(form, field) {
  const ids = (field.getAttribute('aria-errormessage') ?? field.getAttribute('aria-describedby'))?.split(/\s+/) ?? [];
  const elements = queryTreeOf(form, '[id]').filter(({ id }) => ids.includes(id));
  return elements.map(({ textContent }) => textContent.trim()).join(' ');
}

/** @param {[field: Element, problem: string][]} problems */
function reportOf(problems) {
  const lines = problems.map(([field, problem]) => `"${nameOf(field)}": ${problem}`);
  // The buttons of a radio group each have the same problem.
  return lines.length > 0 ? `The form has invalid fields. ${[...new Set(lines)].join(' ')}` : undefined;
}

/** @param {Element} field */
const nameOf = (field) => field.getAttribute('name') || field.id || field.localName;
