// Operates a form's controls as a person would, so that React hears of every value, and tells whether each one stayed.
/** @import { Field } from '../../../forms/dom.js' */
/** @import { Change } from '../../../forms/fill.js' */
/** @import { FillContext } from './types.ts' */
import { widgetOf } from '../../../forms/custom-controls.js';
import { applyChange, fire, sanitize } from '../../../forms/fill.js';
import { keepsValue } from './values.js';

/**
 * What a custom select showed, and what its mirror held, when the two last agreed.
 * @type {WeakMap<Element, { text: string, value: string }>}
 */
const shownBefore = new WeakMap();

/**
 * Makes one field's changes.
 * @param {() => Change[]} plan Looks the controls up afresh, because any event may make React replace them.
 * @param {FillContext} context
 * @returns {Promise<boolean>} Whether the page has kept them.
 */
export async function fillField(plan, { operate, commit }) {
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
      await operate(() => make(current() ?? change));
      // A controlled field shows its old value until its state has changed, which a transition or a store can delay.
      if (!isMade(current())) await commit();
    }
    if (!isMade(current())) return false;
  }
  return true;
}

/** @param {Change} change */
const isTick = (change) => 'checked' in change && change.checked;

/**
 * Text is written even if it differs only in its format, since the page may not be one that formats it.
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
  const asked = sanitize(change.control, change.value);
  if (['number', 'range'].includes(control.type) && asked && control.value)
    return Number(asked) === Number(control.value);
  return widget ? control.value === asked : keepsValue(asked, control.value);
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
