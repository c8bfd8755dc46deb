// Gives one control a value as a person would, so that React hears of it: plans the change, makes it and confirms it.
/** @import { Field } from '../../shim/dom.js' */
/** @import { Change } from '../../shim/fill.js' */
/** @import { Parameter } from '../../shim/parameters.js' */
/** @import { FillContext } from './types.ts' */

import { isEnabled } from '../../shim/dom.js';
import { applyChange, fire, planChanges, sanitize } from '../../shim/fill.js';
import { schemaOf } from '../../shim/schema.js';
import { Refusal } from '../core/refusal.js';
import { widgetOf } from './custom-controls.js';
import { isSameText } from './values.js';

/**
 * What a custom select showed, and what its mirror held, when the two last agreed.
 * @type {WeakMap<Element, { text: string, value: string }>}
 */
const shownBefore = new WeakMap();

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
  const { properties } = schemaOf(new Map([[name, parameter]]), { describe: () => undefined });
  const rules = JSON.stringify(properties[name], (key, rule) => (key === 'anyOf' ? undefined : rule));
  const advice = objection ?? `It must fit ${rules}.`;
  throw new Refusal(`The field "${name}" can't take the value ${JSON.stringify(value)}. ${advice}`);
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

/**
 * Makes one field's changes.
 * @param {() => Change[]} plan Finds the controls again, because any event may make React replace them.
 * @param {FillContext} context
 * @returns {Promise<boolean>} Whether the page has kept them.
 */
export async function fillField(plan, { operate, commit, waitUntil }) {
  let changes = plan();
  // Boxes are cleared before others are ticked, because a group may allow only so many.
  const order = [...changes.entries()].sort(([, a], [, b]) => Number(isTick(a)) - Number(isTick(b)));
  for (const [index] of order) {
    const current = () => {
      if (!changes[index]?.control.isConnected) changes = plan();
      return changes[index];
    };
    const change = current();
    if (!change || isNeedless(change)) continue;
    // A checkbox that is partly ticked may need two clicks.
    const clicks = widgetOf(change.control)?.getAttribute('aria-checked') === 'mixed' ? 2 : 1;
    for (let click = 0; click < clicks && (click === 0 || !isMade(current())); click++) {
      const made = current() ?? change;
      const before = stateOf(made.control);
      await operate(() => make(made));
      // A controlled field shows its old value until its state has changed, which a transition or a store can delay.
      if (isMade(current())) continue;
      await waitUntil(() => !made.control.isConnected || stateOf(made.control) !== before);
      await commit();
    }
    if (!isMade(current())) return false;
  }
  return true;
}

/**
 * What a person sees of a control, as text.
 * @param {Field} control
 */
function stateOf(control) {
  const widget = widgetOf(control);
  if (widget) return widget.getAttribute('aria-checked') ?? widget.textContent;
  if ('options' in control) return [...control.options].map(({ selected }) => selected).join();
  return `${control.value} ${Reflect.get(control, 'checked')}`;
}

/** @param {Change} change */
const isTick = (change) => 'checked' in change && change.checked;

/**
 * Text is written even if it is only another spelling of the field's value, because the form sends the text.
 * @param {Change} change
 */
const isNeedless = (change) => ('value' in change ? change.control.value === change.value : isMade(change));

/** @param {Change} change */
async function make(change) {
  const { control } = change;
  const widget = widgetOf(control);
  // A person who is to check the form has to see the value.
  for (let details = control.closest('details'); details; details = details.parentElement?.closest('details') ?? null) {
    details.open = true;
  }
  if (!('checked' in change)) {
    // A custom select listens to its mirror, because that is how a browser's autofill reaches it.
    if (widget && showsChoice(widget, control))
      shownBefore.set(widget, { text: widget.textContent, value: control.value });
    await applyChange(change);
  } else if (change.checked || control.type === 'checkbox') {
    // React learns that a box is ticked only from a click.
    (widget ?? control).click();
  } else if (!widget) {
    // No click clears a radio group. This event tells React, which ticks the button again if its state says so.
    await applyChange(change);
    await fire(control, 'click');
  }
  // Some fields hand their value over only when they lose the focus.
  await fire(control, 'focusout');
}

/**
 * Whether the page shows this change. For a custom control both the widget and its mirror must.
 * @param {Change | undefined} change
 */
export function isMade(change) {
  if (!change) return true;
  const { control } = change;
  const widget = widgetOf(control);
  if ('checked' in change) {
    const isShown = !widget || widget.getAttribute('aria-checked') === String(change.checked);
    return isShown && change.control.checked === change.checked;
  }
  if (widget && !showsChoice(widget, control)) return false;
  if ('selected' in change) {
    return [...change.control.options].every((option) => option.selected === change.selected.has(option));
  }
  return isSameText(change.control, change.value, control.value);
}

/**
 * Whether a custom select has followed its mirror. It names the option, or, if it names none, shows something new.
 * @param {HTMLElement} widget
 * @param {Field} mirror
 */
function showsChoice(widget, mirror) {
  const shown = widget.textContent.replace(/\s+/g, ' ');
  const named =
    'options' in mirror ? [...mirror.options].filter(({ text }) => text.trim() && shown.includes(text)) : [];
  const longest = Math.max(...named.map(({ text }) => text.length));
  if (named.some(({ selected, text }) => selected && text.length === longest)) return true;
  const before = shownBefore.get(widget);
  return widget.textContent !== before?.text || mirror.value === before.value;
}
