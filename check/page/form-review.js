// Finds what is wrong with a form tool that its contract doesn't show.
/** @import { FormTool } from '../../meter/forms/types.ts' */
/** @import { FormReview } from '../types.ts' */
import { descriptionOf, labelsOf } from '../../forms/descriptions.js';
import { builtIn, isEnabled, isTag } from '../../forms/dom.js';
import { parametersOf, trim } from '../../forms/parameters.js';
import { formSchema } from '../../forms/schema.js';
import { findForms } from '../../meter/forms/dom.js';

/** An agent can't fill these in, whatever their name. */
const NEED_NO_NAME = ['submit', 'image', 'reset', 'button', 'hidden', 'file'];

/**
 * Reviews the forms that the browser made tools of, and those of `useFormTool`.
 * @param {Iterable<FormTool>} tools
 * @returns {FormReview[]}
 */
export function reviewForms(tools) {
  const ofHook = findForms().flatMap((form) => {
    const tool = builtIn(form).getAttribute('data-form-tool');
    return tool ? [review(tool, form)] : [];
  });
  return [
    ...ofHook,
    ...[...tools].map(({ id, form, contract }) => review(id.tool, form, contract.inputSchema?.properties)),
  ];
}

/**
 * @param {string} tool
 * @param {HTMLFormElement} form
 * @param {Record<string, any>} [listed] The parameters as the browser lists them.
 * @returns {FormReview}
 */
function review(tool, form, listed = {}) {
  const labels = labelsOf(form);
  const descriptions = [...parametersOf(form)].flatMap(([name, parameter]) =>
    name && parameter ? [{ name, description: descriptionOf(parameter.controls, labels) }] : [],
  );
  const { properties } = formSchema(form);

  /** Versions of Chrome word a schema differently, so only its choices and the page's own text are compared. */
  const outdated = descriptions.filter(({ name, description }) => {
    const parameter = Object.hasOwn(listed, name) && listed[name];
    if (!parameter) return false;
    const hasOtherText = description && parameter.description?.includes(description) === false;
    return hasOtherText || choicesOf(parameter) !== choicesOf(properties[name]);
  });
  return {
    type: 'form',
    tool,
    unnamed: unnamedFieldsOf(form).map((field) => labels.get(field) || field.id || `<${field.localName}>`),
    unlabelled: descriptions.filter(({ description }) => !description).map(({ name }) => name),
    outdated: outdated.map(({ name }) => name),
  };
}

/** @param {any} parameter */
const choicesOf = (parameter) => JSON.stringify((parameter.items ?? parameter).enum);

/** @param {HTMLFormElement} form */
function unnamedFieldsOf(form) {
  return [...builtIn(form).elements]
    .filter((control) => isTag(control, 'input', 'select', 'textarea'))
    .filter((field) => isEnabled(field) && !field.hasAttribute('readonly') && !NEED_NO_NAME.includes(field.type))
    .filter((field) => !trim(field.name));
}
