// Finds what is wrong with a form tool that its contract doesn't show.
/** @import { FormTool } from '../../meter/forms/follow.js' */
/** @import { FormReview } from './messages.ts' */

import { isSecretField } from '../../../common/secret-field.js';
import { descriptionOf, labelsOf } from '../../../shim/descriptions.js';
import { builtIn, fieldsOf, findForms, isBox, isTag } from '../../../shim/dom.js';
import { isLocked, parametersOf, trim } from '../../../shim/parameters.js';
import { formSchema } from '../../../shim/schema.js';
import { createLabelReader, isMirror, widgetOf, wordingOf } from '../../../toolkit/forms/custom-controls.js';
import { createShownTest, reachableParametersOf } from '../../../toolkit/forms/reachable.js';

const ROLES = ['switch', 'checkbox', 'radio', 'combobox', 'listbox', 'slider', 'spinbutton', 'textbox'];
const CUSTOM = [
  ...ROLES.map((role) => `[role=${role}]`),
  'button[aria-haspopup=listbox], button[aria-haspopup=dialog], [contenteditable=true], [contenteditable=""]',
].join(', ');

/**
 * Reviews the forms that the browser made tools of, and those of `useFormTool`.
 * @param {Iterable<FormTool>} tools
 * @returns {FormReview[]}
 */
export function reviewForms(tools) {
  const ofHook = findForms().flatMap((form) => {
    const view = builtIn(form);
    const tool = view.getAttribute('data-form-tool');
    // A form that is filled through its own state has a schema of the app's, and none of its controls matter.
    const isReviewed = tool && view.getAttribute('data-form-tool-fills') !== 'state' && createShownTest()(form);
    return isReviewed ? [review(tool, form, true)] : [];
  });
  const ofBrowser = [...tools].map(({ id, form, contract }) => ({
    ...review(id.tool, form, false),
    outdated: outdatedNamesOf(form, contract.inputSchema?.properties),
  }));
  return [...ofHook, ...ofBrowser];
}

/**
 * @param {string} tool
 * @param {HTMLFormElement} form
 * @param {boolean} isOfHook Only `useFormTool` operates a custom control. A browser changes its mirror, to no effect.
 * @returns {FormReview}
 */
function review(tool, form, isOfHook) {
  const parameters = [...(isOfHook ? reachableParametersOf(form) : parametersOf(form))].flatMap(([name, parameter]) =>
    name && parameter ? [{ name, controls: parameter.controls }] : [],
  );
  const { describe } = wordingOf(form);
  const labelOf = createLabelReader(form);
  const isShown = createShownTest();
  /** @param {Element} control */
  const nameOf = (control) =>
    labelOf(control) ||
    control.getAttribute('name') ||
    control.id ||
    `<${control.getAttribute('role') ?? control.localName}>`;

  const fields = fieldsOf(form).filter(
    (field) => !['hidden', 'file'].includes(field.type) && !isLocked(field) && !isMirror(field) && isShown(field),
  );
  const unnamed = fields.filter((field) => !trim(field.name));
  /** @type {Set<Element | undefined>} */
  const reached = new Set(
    parameters.flatMap(({ controls }) =>
      controls.flatMap((field) => [field, isOfHook || !isBox(field) ? widgetOf(field) : undefined]),
    ),
  );
  const unreachable = [...new Set([...fields, ...builtIn(form).querySelectorAll(CUSTOM)])]
    .filter((control) => !reached.has(control) && !isSecretField(control) && isShown(control))
    .filter((control) => !control.matches(':disabled, [readonly], [aria-disabled=true], [aria-readonly=true]'))
    .filter((control) => !isTag(control, 'input', 'select', 'textarea') || trim(control.name))
    // The buttons of a radio group, like the parts of a date, are one control to a person.
    .map(
      (control) =>
        (control.matches('[role=radio], [role=spinbutton]') && control.closest('[role=radiogroup], [role=group]')) ||
        control,
    );

  return {
    type: 'form',
    tool,
    unnamed: unnamed.map(nameOf),
    unreachable: [...new Set(unreachable)].map(nameOf),
    unlabelled: parameters.filter(({ controls }) => !describe(controls)).map(({ name }) => name),
    outdated: [],
  };
}

/**
 * Versions of Chrome word a schema differently, so only its choices and the page's own text are compared.
 * @param {HTMLFormElement} form
 * @param {Record<string, any>} [listed] The parameters as the browser lists them.
 */
function outdatedNamesOf(form, listed = {}) {
  const labels = labelsOf(form);
  const { properties } = formSchema(form);
  return [...parametersOf(form)].flatMap(([name, parameter]) => {
    if (!name || !parameter || !Object.hasOwn(listed, name)) return [];
    const description = descriptionOf(parameter.controls, labels);
    const hasOtherText = description && listed[name].description?.includes(description) === false;
    return hasOtherText || choicesOf(listed[name]) !== choicesOf(properties[name]) ? name : [];
  });
}

/** @param {any} parameter */
const choicesOf = (parameter) => JSON.stringify((parameter.items ?? parameter).enum);
