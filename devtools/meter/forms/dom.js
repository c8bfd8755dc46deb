// Finds and reads forms. A control hides the form's member of the same name, so methods are taken from the prototype.
import { SECRET_MASK, secretNamesOf } from '../../../common/secret-field.js';
import { NO_RESPONSE } from '../problem-text.js';
import { nextTask } from '../settling.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {SubmitEvent & { agentInvoked: true, respondWith(...args: unknown[]): void }} AgentSubmit */

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const attributeOf = (form, name) => Element.prototype.getAttribute.call(form, name);

/**
 * The name under which a form asks to be a tool. It is empty if the form doesn't, or has left the page.
 * @param {HTMLFormElement} form
 */
export const toolNameOf = (form) => (form.isConnected && attributeOf(form, 'toolname')) || '';

/**
 * Every form, those in open shadow trees included. It visits each element, so it is not for every mutation.
 * @param {Document | ShadowRoot} [root]
 * @returns {HTMLFormElement[]}
 */
export const findForms = (root = document) => [
  ...root.querySelectorAll('form'),
  ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
    shadowRoot instanceof ShadowRoot ? findForms(shadowRoot) : [],
  ),
];

/** @param {Element} control */
const isField = (control) =>
  control instanceof HTMLInputElement || control instanceof HTMLSelectElement || control instanceof HTMLTextAreaElement;

/** @param {Field} field */
function valuesOf(field) {
  if ('selectedOptions' in field) return [...field.selectedOptions].map(({ value }) => value);
  const isUnticked = 'checked' in field && ['checkbox', 'radio'].includes(field.type) && !field.checked;
  return isUnticked ? [] : [field.value];
}

/**
 * Gives a parameter's values the type that its schema asks for. It is undefined if an agent couldn't have sent them.
 * @param {string[]} values
 * @param {Record<string, any>} schema
 */
function toArgument(values, schema) {
  const [value] = values;
  if (schema.type === 'array') return values;
  if (schema.type === 'boolean') return value !== undefined;
  if (schema.type === 'number' || schema.type === 'integer') return value ? Number(value) : undefined;
  if (schema.enum) return schema.enum.includes(value) ? value : undefined;
  return value === '' && (schema.format || schema.pattern) ? undefined : value;
}

/**
 * The input that would fill the form in as it is now, but for its secrets. `FormData` isn't used, because it would fire
 * an event at the app.
 * @param {HTMLFormElement} form
 * @param {Record<string, Record<string, any>>} parameters
 */
export function inputOf(form, parameters) {
  /** @type {Field[]} */
  const fields = [...Reflect.get(HTMLFormElement.prototype, 'elements', form)].filter(isField);
  const secretNames = secretNamesOf(form);
  const entries = Object.entries(parameters).map(([name, schema]) => {
    const values = fields
      .filter((field) => field.name.trim() === name && !field.matches(':disabled'))
      .flatMap(valuesOf);
    return [name, secretNames.has(name) && values.some(Boolean) ? SECRET_MASK : toArgument(values, schema)];
  });
  return Object.fromEntries(entries);
}

/**
 * A form has no `execute` to wrap, so an agent's call is seen when it submits the form.
 * @param {Event} event
 * @returns {event is AgentSubmit}
 */
export const isAgentSubmit = (event) => 'agentInvoked' in event && event.agentInvoked === true;

/**
 * Settles as the agent's call does. Call it before the app's listeners get the event.
 * @param {AgentSubmit} event
 */
export async function answerTo(event) {
  /** @type {unknown[]} */
  const answers = [];
  const { respondWith } = event;
  event.respondWith = (...args) => {
    respondWith.apply(event, args);
    answers.push(args[0]);
  };
  await nextTask();
  if (answers.length > 0) return answers.at(-1);
  if (event.defaultPrevented) throw NO_RESPONSE;
  return null;
}
