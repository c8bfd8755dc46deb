// A custom select or radio group that is bound with `defaultValue`, as shadcn/ui's examples are, doesn't follow the
// form's state. A person would then see one choice and save another, so such a control is given the choice too.
/** @import { Field } from '../../shim/dom.js' */
/** @import { Parameter } from '../../shim/parameters.js' */
/** @import { FillContext, Values } from './types.ts' */

import { groupBy, isTag } from '../../shim/dom.js';
import { planChanges } from '../../shim/fill.js';
import { toParameter } from '../../shim/parameters.js';
import { widgetOf } from './custom-controls.js';
import { fillField } from './fill.js';

/**
 * @param {Field[]} fields
 * @param {Values} before
 * @param {Values} now
 * @param {FillContext} context
 * @returns {Promise<boolean>} Whether any control lagged.
 */
export async function showChoices(fields, before, now, context) {
  const choices = customChoicesOf(fields);
  let hasLagged = false;
  for (const [name, value] of now) {
    const old = before.get(name) ?? '';
    if (typeof value !== 'string' || value === old) continue;
    // Most of these controls have no name, so one is known by showing the old value and offering the new.
    const fitting = choices.filter(
      (choice) => [name, ''].includes(choice.controls[0]?.name ?? '') && planChanges(choice, value),
    );
    const [lagging, ...others] = fitting.filter((choice) => shownBy(choice) === old);
    if (!lagging || others.length > 0 || fitting.some((choice) => shownBy(choice) === value)) continue;
    hasLagged = true;
    await fillField(() => planChanges(lagging, value) ?? [], context);
  }
  return hasLagged;
}

/** @param {Field[]} fields */
function customChoicesOf(fields) {
  const mirrors = fields.filter((field) => widgetOf(field) && (field.type === 'radio' || isTag(field, 'select')));
  const groups = groupBy(mirrors, (mirror) => (mirror.type === 'radio' ? mirror.closest('[role=radiogroup]') : mirror));
  return [...groups.values()].flatMap((group) => toParameter(group) ?? []);
}

/** @param {Parameter} choice */
const shownBy = ({ kind, controls }) =>
  (kind === 'radios' ? controls.find(({ checked }) => checked) : controls[0])?.value ?? '';
