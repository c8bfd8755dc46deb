// Checks an agent's value against a form's control as it is now. It changes nothing.
/** @import { Change } from '../../../forms/fill.js' */
/** @import { Parameter } from '../../../forms/parameters.js' */
import { isEnabled } from '../../../forms/dom.js';
import { planChanges, sanitize } from '../../../forms/fill.js';
import { schemaOf } from '../../../forms/schema.js';

/**
 * The changes that give a field this value. Throws if it can't take the value.
 * @param {string} name
 * @param {Parameter} parameter
 * @param {unknown} value
 */
export function changesFor(name, parameter, value) {
  const changes = planChanges(parameter, value);
  const objection = changes?.map(objectionTo).find(Boolean);
  if (changes && !objection) return changes;
  const { properties } = schemaOf(new Map([[name, parameter]]), {
    labels: new Map(),
    describe: () => undefined,
    defaultValueOf: (field) => field.getAttribute('value'),
  });
  const rules = JSON.stringify(properties[name], (key, rule) => (key === 'anyOf' ? undefined : rule));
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
