// Remembers who last changed each of a form's values: the app, a person or a call. A change is a person's if it follows
// their key or press in the form, a call's if it comes during that call's fill, and otherwise the app's.
// A headless tool sees no key or press, so there a value is somebody else's unless it is the form's default.
/** @import { Fields, FormTool, Values } from './types.ts' */

import { builtIn, isBox, isField, listenTo, nextTask } from '../../shim/dom.js';
import { isMirror } from './custom-controls.js';
import { differences, holdsValue, isBlank, isDefault, isWithin, sameValue } from './values.js';

const APP = 'app';
const PERSON = 'person';
/** Such a value is not undone, since it may be another record's. Nor is it sent, since it may be a call's. */
const UNKNOWN = 'unknown';
const EVENTS = 'pointerdown pointerup pointercancel click keydown input change focusout drop submit reset'.split(' ');

/** @typedef {ReturnType<typeof trackAuthors>} Authors */

/**
 * @typedef {object} Entry
 * @property {unknown} value
 * @property {unknown} appValue What the app last set.
 * @property {Values | typeof APP | typeof PERSON | typeof UNKNOWN} author The values that a call sent stand for it.
 * @property {boolean} [wasDefault] True if the default came along with the value, as it does in a controlled field.
 * @property {unknown} [beforeReset] The author until the form was reset to this very value.
 */

/**
 * @param {FormTool} tool
 * @param {Fields} fields
 * @param {() => void} onLoad Called when the app has changed values of its own accord.
 */
export function trackAuthors(tool, fields, onLoad) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /**
   * The fields that were typed in and may yet change, as after a transition, each with the value that it had before.
   * @type {Map<string, unknown>}
   */
  const delayed = new Map();
  /**
   * One key press or click by a person. It lasts until the next task, or for as long as the pointer is down.
   * @type {{ name: string | undefined, isOnButton: boolean, isHeld: boolean } | undefined}
   */
  let gesture;
  /** @type {Values | undefined} The call that is changing fields. */
  let filling;
  /** @type {Values | undefined} The call whose text the page may yet rewrite, as a mask or a limit does. */
  let settling;
  /** @type {Values | undefined} */
  let atMount;

  /**
   * @param {string} name
   * @param {Values} changes The fields that have changed together.
   * @returns {Entry['author']}
   */
  function authorOf(name, changes) {
    if (gesture?.name === name) return PERSON;
    if (filling && (!gesture || gesture.name || filling.has(name))) return filling;
    // The app has worked this value out from what was typed, or has loaded a record at the press of a button.
    if (gesture) return gesture.name || (gesture.isOnButton && changes.size > 1) ? APP : PERSON;
    if (delayed.delete(name)) return PERSON;
    if (!settling?.has(name)) return APP;
    // A rewrite changes only the call's own fields, and copies of them.
    const rewritten = new Set([...settling.keys()].map((sent) => changes.get(sent)));
    return [...changes.values()].every((value) => rewritten.has(value)) ? settling : UNKNOWN;
  }

  /**
   * Gives each change since the last scan its author, and returns the values.
   * @param {{ typedIn?: string, wasReset?: boolean }} [news] What an event has just reported.
   */
  function scan({ typedIn, wasReset = !fields.hasResetEvent } = {}) {
    const values = fields.read();
    atMount ??= values;
    const changes = new Map(
      [...values].filter(([name, value]) => !entries.has(name) || !sameValue(entries.get(name)?.value, value)),
    );
    let hasLoaded = false;
    for (const [name, value] of changes) {
      const last = entries.get(name);
      let author = name === typedIn ? PERSON : authorOf(name, changes);
      const isByPage = author === APP || author === UNKNOWN;
      if (isByPage && last && !gesture?.name && !holdsValue(last.value, value)) hasLoaded = true;
      if (isByPage && last && isRespelling(last.value, value)) author = last.author;
      entries.set(name, { value, author, appValue: author === APP ? value : last?.appValue });
    }
    // An app may save a value and then reset the form to it, which changes only the default.
    for (const [name, value] of fields.readDefaults()) {
      const entry = entries.get(name);
      if (!entry || entry.author === APP || !sameValue(entry.value, value)) continue;
      if (filling || settling || (fields.hasResetEvent && (gesture || name === typedIn))) entry.wasDefault = true;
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

  /**
   * @param {Event} event An event of the form's, or of a popup that it renders.
   * @param {HTMLFormElement} form
   */
  async function onGesture({ type, target, isTrusted }, form) {
    const element = /** @type {Element} */ (target);
    // Radix fires events at a mirror whoever has changed its widget.
    if (tool.isOperating || (!isTrusted && isMirror(element))) return;
    // A box has changed already when its click is fired.
    const isEdit = type === 'input' || type === 'change' || (type === 'click' && isBox(element));
    const name = isEdit && isField(element) ? fields.nameOf(element) : undefined;
    const before = name && entries.get(name)?.value;
    const isHeld = type === 'pointerdown' || Boolean(gesture?.isHeld && (type === 'focusout' || type === 'input'));
    endGesture(name);
    if (name && type === 'input' && !isBox(element)) delayed.set(name, before);

    const isOnButton = Boolean(element.closest('button:not([role])')) && builtIn(form).contains(element);
    const started = { name, isOnButton, isHeld };
    gesture = started;
    await nextTask();
    if (gesture === started && !isHeld) endGesture();
  }

  /**
   * @param {Event} event
   * @param {HTMLFormElement} form
   */
  async function onEvent(event, form) {
    const target = /** @type {Element} */ (event.target);
    if (event.type === 'submit' || event.type === 'reset') {
      if (target !== form) return;
      // Any change after this is the app's reaction to the event, and not the person's or the call's.
      endGesture();
      delayed.clear();
      settling = undefined;
      await nextTask();
      if (event.type === 'reset' && !event.defaultPrevented) scan({ wasReset: true });
      return;
    }
    // A slider may be let go of anywhere.
    const endsDrag = gesture?.isHeld && event.type === 'pointerup';
    if (endsDrag || builtIn(form).contains(target) || Reflect.get(target, 'form') === form)
      return onGesture(event, form);
    if (gesture) endGesture();
    // A click elsewhere may open another record.
    if (event.type === 'click') settling = undefined;
  }

  const readDefaults = () => (tool.options.fields?.getDefaults?.() ? fields.readDefaults() : (atMount ?? scan()));

  /**
   * The fields that a person or another call has changed, and that are not among the values sent.
   * @param {Values} sent
   */
  function foreignNames(sent) {
    const values = scan();
    const defaults = tool.form ? undefined : readDefaults();
    const omitted = (defaults ? differences(defaults, values) : [...values.keys()]).filter(
      (name) => !isWithin(name, sent),
    );
    return omitted.filter((name) => {
      if (defaults) return !isDefault(values.get(name), defaults.get(name));
      const { author, value, appValue } = /** @type {Entry} */ (entries.get(name));
      if (author === APP || author === sent) return false;
      return appValue === undefined ? !isBlank(value) : !sameValue(value, appValue);
    });
  }

  /**
   * Starts to record what one call changes.
   * @param {Values} sent
   */
  function begin(sent) {
    endGesture();
    const [before, entriesBefore] = [fields.read(), new Map(entries)];
    const defaults = tool.form ? undefined : readDefaults();
    // An input that the fill reveals may add a default of its own, which doesn't make it another record.
    const hasNewDefaults = () =>
      defaults && differences(defaults, readDefaults()).some((name) => defaults.get(name) !== undefined);

    /** The fields that still hold the call's values. An action that refuses often makes those the defaults. */
    function ownNames() {
      const names = hasNewDefaults() ? [] : [...scan().keys()];
      return names.filter((name) => [entries.get(name)?.author, entries.get(name)?.beforeReset].includes(sent));
    }

    return {
      before,
      ownNames,
      /** Whether the app has loaded other values over the call's. */
      wasReplaced() {
        const changed = [...sent].filter(([name, value]) => !holdsValue(value, before.get(name)));
        const authors = changed.map(([name]) => entries.get(name)?.author);
        return hasNewDefaults() ?? (changed.length > 0 && authors.every((by) => by === APP || by === UNKNOWN));
      },
      /** @param {() => Promise<void>} fill The call is the author of all that changes while this runs. */
      async during(fill) {
        scan();
        filling = sent;
        await fill().finally(() => {
          scan();
          filling = undefined;
        });
      },
      /** @param {Promise<unknown>} wait Until this ends, the call stays the author of text that the page rewrites. */
      async whileSettling(wait) {
        settling = sent;
        await wait;
        scan();
        if (settling === sent) settling = undefined;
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
  }

  return {
    scan,
    onGesture,
    foreignNames,
    begin,
    isFilling: () => Boolean(filling),
    isByPerson: (/** @type {string} */ name) => entries.get(name)?.author === PERSON,
    /** @param {HTMLFormElement} form */
    listen(form) {
      gesture = undefined;
      return listenTo(builtIn(form).getRootNode(), EVENTS, (event) => onEvent(event, form), true);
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
