// Remembers who last changed each of a form's values: the app, a person or a call. A change is a person's if it follows
// their key or press in the form, a call's if it comes during that call's fill, and otherwise the app's.
/** @import { Fields, Values } from './types.ts' */

import { builtIn, isBox, isTag, nextTask } from '../../shim/dom.js';
import { isMirror } from './custom-controls.js';
import { isBlank, keepsValue, sameValue } from './values.js';

const APP = 'app';
const PERSON = 'person';
const EVENTS = 'pointerdown pointerup pointercancel click keydown input change focusout drop submit reset'.split(' ');

/**
 * @typedef {object} Entry
 * @property {unknown} value
 * @property {unknown} appValue What the app last set.
 * @property {object | typeof APP | typeof PERSON} author An object stands for a call.
 * @property {boolean} [wasDefault] True if the default came along with the value, as it does in a controlled field.
 */

/**
 * One key press or click by a person. It lasts until the next task, or for as long as the pointer is down.
 * @typedef {{ name: string | undefined, isOnButton: boolean, isHeld: boolean }} Gesture
 */

/**
 * @param {Fields} fields
 * @param {() => HTMLFormElement} getForm
 * @param {() => void} onLoad Called when the app has changed values of its own accord.
 */
export function trackAuthors(fields, getForm, onLoad) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /**
   * The fields that were typed in and may yet change, as after a transition, each with the value that it had before.
   * @type {Map<string, unknown>}
   */
  const delayed = new Map();
  /** @type {Gesture | undefined} */
  let gesture;
  /** @type {{ call: object, sent: Values } | undefined} */
  let filling;
  let isOperating = false;

  /**
   * @param {string} name
   * @param {number} changes How many fields have changed together.
   * @returns {Entry['author']}
   */
  function authorOf(name, changes) {
    if (gesture?.name === name) return PERSON;
    if (filling && (!gesture || gesture.name || filling.sent.has(name))) return filling.call;
    if (!gesture) return delayed.delete(name) ? PERSON : APP;
    // The app has worked this value out from what was typed, or has loaded a record at the press of a button.
    return gesture.name || (gesture.isOnButton && changes > 1) ? APP : PERSON;
  }

  /**
   * Gives each change since the last scan its author, and returns the values.
   * @param {{ typedIn?: string, wasReset?: boolean }} [news] What an event has just reported.
   */
  function scan({ typedIn, wasReset = !fields.hasResetEvent } = {}) {
    const values = fields.read();
    const changes = [...values].filter(
      ([name, value]) => !entries.has(name) || !sameValue(entries.get(name)?.value, value),
    );
    let hasLoaded = false;
    for (const [name, value] of changes) {
      const last = entries.get(name);
      let author = name === typedIn ? PERSON : authorOf(name, changes.length);
      if (author === APP && last && keepsValue(last.value, value)) author = last.author;
      else if (author === APP && last && !gesture?.name) hasLoaded = true;
      entries.set(name, { value, author, appValue: author === APP ? value : last?.appValue });
    }
    // An app may save a value and then reset the form to it, which changes only the default.
    for (const [name, value] of fields.readDefaults()) {
      const entry = entries.get(name);
      if (!entry || entry.author === APP || !sameValue(entry.value, value)) continue;
      if (filling || (fields.hasResetEvent && (gesture || name === typedIn))) entry.wasDefault = true;
      else if (wasReset && !entry.wasDefault) entries.set(name, { value, author: APP, appValue: value });
    }
    if (hasLoaded) onLoad();
    return values;
  }

  /** @param {string} [typedIn] */
  function endGesture(typedIn) {
    const values = scan({ typedIn });
    const name = gesture?.name;
    if (name && !sameValue(values.get(name), delayed.get(name))) delayed.delete(name);
    gesture = undefined;
  }

  /** @param {Event} event An event of the form's, or of a popup that it renders. */
  async function onGesture({ type, target, isTrusted }) {
    const element = /** @type {Element} */ (target);
    // Radix fires events at a mirror whoever has changed its widget.
    if (isOperating || (!isTrusted && isMirror(element))) return;
    // A box has changed already when its click is fired.
    const isEdit = type === 'input' || type === 'change' || (type === 'click' && isBox(element));
    const name = isEdit && isTag(element, 'input', 'select', 'textarea') ? fields.nameOf(element) : undefined;
    const before = name && entries.get(name)?.value;
    const isHeld = type === 'pointerdown' || Boolean(gesture?.isHeld && (type === 'focusout' || type === 'input'));
    endGesture(name);
    if (name && type === 'input' && !isBox(element)) delayed.set(name, before);

    const isOnButton = Boolean(element.closest('button:not([role])')) && builtIn(getForm()).contains(element);
    const started = { name, isOnButton, isHeld };
    gesture = started;
    await nextTask();
    if (gesture === started && !isHeld) endGesture();
  }

  /** @param {Event} event */
  async function onEvent(event) {
    const form = getForm();
    const target = /** @type {Element} */ (event.target);
    if (event.type === 'submit' || event.type === 'reset') {
      if (target !== form) return;
      // Any change after this is the app's reaction to the event, and not the person's.
      endGesture();
      delayed.clear();
      await nextTask();
      if (event.type === 'reset' && !event.defaultPrevented) scan({ wasReset: true });
    } else if (builtIn(form).contains(target) || Reflect.get(target, 'form') === form) {
      onGesture(event);
    } else if (gesture?.isHeld && event.type === 'pointerup') {
      // A slider may be let go of anywhere.
      onGesture(event);
    } else if (gesture) {
      endGesture();
    }
  }

  return {
    scan,
    onGesture,
    isFilling: () => Boolean(filling),
    /** Starts to listen around the form's present element, and returns the function that stops. */
    listen() {
      const root = builtIn(getForm()).getRootNode();
      for (const type of EVENTS) root.addEventListener(type, onEvent, true);
      return () => {
        for (const type of EVENTS) root.removeEventListener(type, onEvent, true);
        gesture = undefined;
      };
    },

    /**
     * The fields that a person or another call has changed, and that are not among the values sent.
     * @param {Values} sent
     * @param {object} [call]
     */
    foreignNames(sent, call) {
      const foreign = [...scan()].filter(([name, value]) => {
        const { author, appValue } = entries.get(name) ?? { author: APP };
        if (author === APP || author === call || isWithin(name, sent)) return false;
        return appValue === undefined ? !isBlank(value) : !sameValue(value, appValue);
      });
      return foreign.map(([name]) => name);
    },

    /**
     * Starts to record one call's changes.
     * @param {Values} sent
     */
    begin(sent) {
      endGesture();
      const before = fields.read();
      const entriesBefore = new Map(entries);
      const call = {};
      const ownNames = () => [...scan().keys()].filter((name) => entries.get(name)?.author === call);
      return {
        call,
        before,
        ownNames,
        /** Whether the app has written over all that the call changed. */
        wasReplaced() {
          const changed = [...sent].filter(([name, value]) => !keepsValue(value, before.get(name)));
          return changed.length > 0 && changed.every(([name]) => entries.get(name)?.author === APP);
        },
        /**
         * Runs the function, and records this call as the author of what changes meanwhile.
         * @param {() => Promise<void>} fill
         */
        async during(fill) {
          scan();
          filling = { call, sent };
          try {
            await fill();
          } finally {
            scan();
            filling = undefined;
          }
        },
        /** Gives restored values back to their authors, and values that the app worked out from the fill to the app. */
        end() {
          for (const name of ownNames()) {
            const { value } = /** @type {Entry} */ (entries.get(name));
            const last = entriesBefore.get(name);
            if (last && sameValue(value, last.value)) entries.set(name, last);
            else if (!isWithin(name, sent)) entries.set(name, { value, author: APP, appValue: value });
          }
        },
      };
    },

    /**
     * Runs code that fires input events, without recording a person as their author.
     * @param {() => Promise<void>} operate
     */
    async asAgent(operate) {
      isOperating = true;
      try {
        await operate();
      } finally {
        isOperating = false;
      }
    },
  };
}

/**
 * Whether the values hold this field, or an object that it is part of.
 * @param {string} name
 * @param {Values} values
 */
export const isWithin = (name, values) =>
  name.split('.').some((_, end, path) => values.has(path.slice(0, end + 1).join('.')));
