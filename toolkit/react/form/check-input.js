// Checks an agent's input against the form as it is now. It changes nothing.
/** @import { Change } from '../../../forms/fill.js' */
import { isEnabled } from '../../../forms/dom.js';
import { planChanges, sanitize } from '../../../forms/fill.js';
import { parametersOf } from '../../../forms/parameters.js';
import { formSchema } from '../../../forms/schema.js';

/** The parts of a field's schema that an error leaves out, because they only describe the field. */
const WORDING = new Set(['description', 'anyOf']);

/**
 * Throws at the input's first mistake.
 * @param {HTMLFormElement} form
 * @param {object} input
 * @returns {Map<string, unknown>} The input, in the order of the form's fields.
 */
export function checkInput(form, input) {
  const values = new Map(Object.entries(input));
  const parameters = parametersOf(form);
  for (const [name, value] of values) changesFor(form, name, value, parameters);
  return new Map([...parameters.keys()].filter((name) => values.has(name)).map((name) => [name, values.get(name)]));
}

/**
 * The changes that give a field this value. Throws if there is no such field, or if it can't take the value.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {unknown} value
 */
export function changesFor(form, name, value, parameters = parametersOf(form)) {
  const parameter = parameters.get(name);
  if (!parameter) {
    const names = Object.keys(formSchema(form).properties);
    throw new Error(`The form has no field "${name}" that can be filled in now. It has ${JSON.stringify(names)}.`);
  }
  const changes = planChanges(parameter, value);
  const objection = changes?.map(objectionTo).find(Boolean);
  if (changes && !objection) return changes;
  const rules = JSON.stringify(formSchema(form).properties[name], (key, rule) => (WORDING.has(key) ? undefined : rule));
  const advice = objection ?? `It must fit ${rules}.`;
  throw new Error(`The field "${name}" can't take the value ${JSON.stringify(value)}. ${advice}`);
}

/**
 * Says why a person couldn't make this change. The browser lets a script make it, or quietly makes another instead.
 * @param {Change} change
 */
function objectionTo(change) {
  if ('selected' in change) {
    const isLocked = [...change.selected].some((option) => !option.selected && !isEnabled(option));
    return isLocked ? 'That option is disabled.' : undefined;
  }
  if ('checked' in change) return;
  const { control, value } = change;
  if (control.type === 'color' && !/^#[\da-f]{6}$/i.test(value)) return 'It must be a colour such as #1a2b3c.';
  if (control.type === 'range') {
    const nearest = sanitize(control, value);
    return Number(nearest) === Number(value) ? undefined : `The slider would stop at ${nearest}.`;
  }
  const { minLength, maxLength } = control;
  if (!value || !['text', 'search', 'url', 'tel', 'email', 'password', 'textarea'].includes(control.type)) return;
  if (maxLength >= 0 && value.length > maxLength) return `It must have at most ${maxLength} characters.`;
  if (value.length < minLength) return `It must have at least ${minLength} characters.`;
}
