// Fills a form in as a person would, so that React hears of every value, and makes sure that each value stays.
/** @import { Change } from '../../../forms/fill.js' */
import { nextTask } from '../../../forms/dom.js';
import { applyChange, fire, sanitize } from '../../../forms/fill.js';
import { changesFor } from './check-input.js';

/** A controlled field shows its old value until its state has changed, which a transition or a store can delay. */
const MAX_WAIT_MS = 1000;
const POLL_MS = 10;

/** React commits an update in a task of its own, which it may queue after the first of these. */
export async function letReactCommit() {
  await nextTask();
  await nextTask();
}

/**
 * Resolves when React has committed every value. Rejects if the page doesn't keep one.
 * @param {() => HTMLFormElement} getForm Any event may make React replace the form and its controls.
 * @param {Map<string, unknown>} values
 * @param {AbortSignal} signal
 */
export async function fillIn(getForm, values, signal) {
  const fields = [...values].map(([name, value]) => createField(name, () => changesFor(getForm(), name, value)));
  for (const field of fields) await field.fill(signal);
  await letReactCommit();
  // One field's change can clear another, as it does when it remounts an uncontrolled one.
  for (const field of fields) if (!field.isFilled()) await field.fill(signal);
  await letReactCommit();
  signal.throwIfAborted();
  const lost = fields.find((field) => !field.isFilled());
  if (lost) throw notKept(lost.name);
}

/** @param {string} name */
const notKept = (name) => new Error(`The page did not keep the value of "${name}", so the form was not submitted.`);

/**
 * @param {string} name
 * @param {() => Change[]} plan Looks the field's controls up afresh.
 */
function createField(name, plan) {
  const textBefore = plan()[0]?.control.value;

  /** @param {Change | undefined} change */
  function isMade(change) {
    if (!change) return true;
    if ('checked' in change) return change.control.checked === change.checked;
    if ('selected' in change) {
      return [...change.control.options].every((option) => option.selected === change.selected.has(option));
    }
    // The page may rewrite text, as a mask does. It has refused the text only if the field is empty or as it was.
    const text = change.control.value;
    return (text !== '' && text !== textBefore) || unmask(text) === unmask(sanitize(change.control, change.value));
  }

  /**
   * @param {number} index
   * @param {AbortSignal} signal
   */
  async function make(index, signal) {
    signal.throwIfAborted();
    const change = plan()[index];
    if (!change) return;
    // React learns that a box is ticked only from a click.
    if (!('checked' in change)) await applyChange(change);
    else if (!isMade(change)) change.control.click();
    // Some fields hand their value over only when they lose the focus.
    await fire(change.control, 'focusout');

    const giveUpAt = performance.now() + MAX_WAIT_MS;
    while (!isMade(plan()[index])) {
      if (performance.now() > giveUpAt) throw notKept(name);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  return {
    name,
    isFilled: () => plan().every(isMade),
    /** @param {AbortSignal} signal */
    async fill(signal) {
      const steps = [...plan().entries()].filter(([, change]) => !('checked' in change && isMade(change)));
      // Boxes are cleared before others are ticked, because a group may allow only so many.
      steps.sort(([, a], [, b]) => Number(isTick(a)) - Number(isTick(b)));
      for (const [index] of steps) await make(index, signal);
    },
  };
}

/** @param {Change} change */
const isTick = (change) => 'checked' in change && change.checked;

/**
 * Removes what a mask adds: capitals, spaces, brackets, slashes, and dashes other than a minus sign.
 * @param {string} text
 */
const unmask = (text) => text.toLowerCase().replace(/[\s()/]|(?!^)-/g, '');
