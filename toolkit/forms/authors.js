// Remembers who last changed each of a form's values: the app, a person or a call. A change is a person's if it follows
// their key or press in the form, a call's if it comes during that call's fill, and otherwise the app's.
/** @import { Authors, Fields, Values } from './types.ts' */

import { builtIn, isBox, isTag, nextTask } from '../../shim/dom.js';
import { isMirror } from './custom-controls.js';
import { holdsValue, isBlank, isWithin, sameValue } from './values.js';

const APP = 'app';
const PERSON = 'person';
const EVENTS = 'pointerdown pointerup pointercancel click keydown input change focusout drop submit reset'.split(' ');

/**
 * @typedef {object} Entry
 * @property {unknown} value
 * @property {unknown} appValue What the app last set.
 * @property {object | typeof APP | typeof PERSON} author An object stands for a call.
 * @property {boolean} [wasDefault] True if the default came along with the value, as it does in a controlled field.
 * @property {unknown} [beforeReset] The author until the form was reset to this very value.
 */

/**
 * One key press or click by a person. It lasts until the next task, or for as long as the pointer is down.
 * @typedef {{ name: string | undefined, isOnButton: boolean, isHeld: boolean }} Gesture
 */

/**
 * @param {Fields} fields
 * @param {() => HTMLFormElement} getForm
 * @param {() => void} onLoad Called when the app has changed values of its own accord.
 * @returns {Authors}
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
      if (author === APP && last && !gesture?.name && !holdsValue(last.value, value)) hasLoaded = true;
      if (author === APP && last && isRespelling(last.value, value)) author = last.author;
      entries.set(name, { value, author, appValue: author === APP ? value : last?.appValue });
    }
    // An app may save a value and then reset the form to it, which changes only the default.
    for (const [name, value] of fields.readDefaults()) {
      const entry = entries.get(name);
      if (!entry || entry.author === APP || !sameValue(entry.value, value)) continue;
      if (filling || (fields.hasResetEvent && (gesture || name === typedIn))) entry.wasDefault = true;
      else if (wasReset && !entry.wasDefault) {
        const beforeReset = fields.hasResetEvent && entry.author;
        entries.set(name, { value, author: APP, appValue: value, beforeReset });
      }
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
    isByPerson: (name) => entries.get(name)?.author === PERSON,
    listen() {
      const root = builtIn(getForm()).getRootNode();
      for (const type of EVENTS) root.addEventListener(type, onEvent, true);
      return () => {
        for (const type of EVENTS) root.removeEventListener(type, onEvent, true);
        gesture = undefined;
      };
    },

    foreignNames(sent, call) {
      const foreign = [...scan()].filter(([name, value]) => {
        const { author, appValue } = entries.get(name) ?? { author: APP };
        if (author === APP || author === call || isWithin(name, sent)) return false;
        return appValue === undefined ? !isBlank(value) : !sameValue(value, appValue);
      });
      return foreign.map(([name]) => name);
    },

    begin(sent) {
      endGesture();
      const before = fields.read();
      const entriesBefore = new Map(entries);
      const call = {};
      // An action that refuses often makes the refused values the defaults, and those are still the call's to undo.
      const ownNames = () =>
        [...scan().keys()].filter((name) => [entries.get(name)?.author, entries.get(name)?.beforeReset].includes(call));
      return {
        call,
        before,
        ownNames,
        wasReplaced() {
          const changed = [...sent].filter(([name, value]) => !holdsValue(value, before.get(name)));
          return changed.length > 0 && changed.every(([name]) => entries.get(name)?.author === APP);
        },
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
 * Whether the app has only respelled a value, as when it adds spaces to a number after a delay. The value then keeps its
 * author, or a person's draft would count as the app's. This never decides whether a field holds what was sent.
 * @param {unknown} before
 * @param {unknown} now
 */
const isRespelling = (before, now) => sameValue(before, now, (a, b) => withoutPadding(a) === withoutPadding(b));

/** @param {unknown} value */
function withoutPadding(value) {
  const isText = typeof value === 'string' || typeof value === 'number';
  return isText ? `${value}`.toLowerCase().replace(/[^\p{L}1-9]/gu, '') : value;
}
