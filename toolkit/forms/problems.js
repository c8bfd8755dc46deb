// Tells an agent which fields are at fault, and why.
/** @import { Difference, Values } from './types.ts' */

import { builtIn, fieldsOf, invalidFieldsOf, isField, referencedBy } from '../../shim/dom.js';
import { trim } from '../../shim/parameters.js';
import { Refusal } from '../core/refusal.js';
import { createLabelReader, widgetOf } from './custom-controls.js';

/** What `useId` gives, in any version of React. Libraries use it for a control that the app hasn't named. */
const GENERATED = /:r[0-9a-z]+:|«r[0-9a-z]+»|(?:^|[-_])_r_[0-9a-z]+_|^react-aria/i;

/**
 * A form that refuses a call is no fault of the app's, so this is a result and not a throw, which `onError` would get.
 * @param {string} text
 */
export const refusal = (text) => ({ isError: true, content: [{ type: 'text', text }] });

/** Ends a call with an error, but leaves its values in the form, because they are being saved or wait for a person. */
export class RefusalWithoutUndo extends Refusal {}

/** @param {string[]} names */
export const quoteAll = (names) => names.map((name) => `"${name}"`).join(', ');

/**
 * @param {string} name
 * @param {string[]} names
 */
export const unknownField = (name, names) =>
  new Refusal(`The form has no field "${name}" that can be filled in now. It has ${JSON.stringify(names)}.`);

/** @param {Difference[]} changed */
export const describeDifferences = (changed) =>
  changed
    .map(
      ({ name, asked, held }) =>
        `The page did not keep the value of "${name}": it was given ${JSON.stringify(asked)}, and held ` +
        `${JSON.stringify(held) ?? 'nothing'}.`,
    )
    .join(' ');

/**
 * Throws if there are fields that hold somebody else's values.
 * @param {string[]} names
 */
export function assertNoneForeign(names) {
  if (names.length === 0) return;
  throw new Refusal(
    `The form was not submitted, because a person or an earlier call has changed ${quoteAll(names)}. ` +
      'Send a value for each of these fields too, or leave the form to the person.',
  );
}

/** @param {[name: string, problem: string][]} problems */
export const describeInvalid = (problems) =>
  `The form has invalid fields. ${problems.map(([name, problem]) => `"${name}": ${problem}`).join(' ')}`;

/**
 * Throws if the browser's validation would stop this button from submitting the form.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | HTMLInputElement | undefined} button
 * @param {Values} [only] The fields to check, by name. All of them by default.
 */
export function assertValid(form, button, only) {
  if (builtIn(form).noValidate || button?.formNoValidate) return;
  const fields = invalidFieldsOf(form).filter((field) => only?.has(trim(field.name)) ?? true);
  const report = reportOf(form, fields, (field) => field.validationMessage);
  if (report) throw new Refusal(report);
}

/**
 * A form library returns nothing when its validation fails, and marks the fields with `aria-invalid`. This reads
 * those marks.
 * @param {HTMLFormElement} form
 */
export function findRejection(form) {
  return reportOf(form, [...builtIn(form).querySelectorAll('[aria-invalid=true]')], (field) => {
    const texts = referencedBy(
      field,
      field.hasAttribute('aria-errormessage') ? 'aria-errormessage' : 'aria-describedby',
    );
    return texts.flatMap(({ textContent }) => textContent.trim() || []).join(' ');
  });
}

/**
 * Names each control as the agent knows it, or else as a person does, and gives its problem.
 * @template {Element} Control
 * @param {HTMLFormElement} form
 * @param {Control[]} controls
 * @param {(control: Control) => string} problemOf
 */
function reportOf(form, controls, problemOf) {
  if (controls.length === 0) return;
  const labelOf = createLabelReader(form);
  const mirrors = new Map(fieldsOf(form).map((field) => [/** @type {Element | undefined} */ (widgetOf(field)), field]));
  /** @type {Map<string, string>} */
  const problems = new Map();
  for (const control of controls) {
    const group = control.closest('[role=radiogroup]');
    const shown = group ?? (isField(control) ? widgetOf(control) : undefined) ?? control;
    const ownName = (group?.querySelector('input[type=radio]') ?? mirrors.get(control) ?? control).getAttribute('name');
    const legend = control.closest('fieldset')?.querySelector('legend')?.textContent.trim();
    const readable = [ownName, labelOf(shown), shown.id, legend].find((text) => text && !GENERATED.test(text));
    const name = readable || ownName || shown.getAttribute('role') || shown.localName;
    // The buttons of a radio group all have the group's problem.
    problems.set(name, problems.get(name) || problemOf(control));
  }
  return describeInvalid([...problems].map(([name, problem]) => [name, problem || 'The page marks it as invalid.']));
}

/**
 * Rewrites the text of a failure.
 * @param {any} result A result that says `isError`.
 * @param {(text: string) => string} rewrite
 */
export function withText(result, rewrite) {
  if (!Array.isArray(result.content)) return result;
  /** @param {any} block */
  const rewriteBlock = (block) => (typeof block?.text === 'string' ? { ...block, text: rewrite(block.text) } : block);
  return { ...result, content: result.content.map(rewriteBlock) };
}

/**
 * Adds a sentence to a result of any shape.
 * @param {any} result
 * @param {string} note
 */
export function withNote(result, note) {
  if (!note) return result;
  if (typeof result === 'string') return `${result} ${note}`;
  const isMcpResult = Array.isArray(result?.content) && result.content.every((/** @type {any} */ block) => block?.type);
  return isMcpResult ? { ...result, content: [...result.content, { type: 'text', text: note }] } : { result, note };
}
