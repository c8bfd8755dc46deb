// A form's values as the app's own state holds them. This is the way of filling for a form with `schema` and `fields`.
/** @import { Field } from '../../shim/dom.js' */
/** @import { JsonSchema } from '../core/types.ts' */
/** @import { Fields, FillContext, FormTool, Values } from './types.ts' */
import { fieldsOf, isBox, isEnabled, isTag } from '../../shim/dom.js';
import { sanitize } from '../../shim/fill.js';
import { Refusal } from '../core/refusal.js';
import { showChoices } from './lagging-choices.js';
import { unknownField } from './problems.js';
import { stepsOf } from './secret-values.js';
import {
  copyValue,
  differences,
  holdsValue,
  isPlainObject,
  isSameText,
  isWithin,
  sameValue,
  valueAt,
} from './values.js';

/** @typedef {[path: string[], value: unknown]} Leaf */

/**
 * @param {FormTool} tool
 * @returns {Fields}
 */
export function createStateFields(tool) {
  /**
   * A key may have a dot in it, so a name can't be split back into its path.
   * @type {Map<string, string[]>}
   */
  const paths = new Map();
  const get = () => tool.options.fields?.get() ?? {};
  const controls = () => fieldsOf(tool.form);

  /** A form library leaves a disabled field out of its submit. A radio group counts only if all of it is disabled. */
  function disabledNames() {
    const names = new Set(controls().map(({ name }) => name));
    for (const { name } of controls().filter(isEnabled)) names.delete(name);
    return new Set([...names, ...(tool.options.fields?.getDisabled?.() ?? [])]);
  }

  /** @param {Leaf[]} leaves */
  function toValues(leaves) {
    for (const [path] of leaves) paths.set(path.join('.'), path);
    return new Map(leaves.map(([path, value]) => [path.join('.'), copyValue(value)]));
  }

  const read = () => toValues(leavesOf(get()));

  /**
   * @param {Values} values
   * @returns {Leaf[]}
   */
  const toLeaves = (values) => [...values].map(([name, value]) => [paths.get(name) ?? [name], copyValue(value)]);

  /**
   * @param {Leaf[]} leaves
   * @param {FillContext} context
   */
  async function set(leaves, context) {
    const [before, old] = [read(), copyValue(get())];
    /** @type {unknown} */
    let outcome;
    await context.operate(() => (outcome = tool.options.fields?.set(withLeaves(get(), leaves))));
    await outcome;
    await context.commit();
    const isNew = leaves.some(([path, value]) => !holdsValue(value, valueAt(old, path)));
    if (isNew) await context.waitUntil(() => differences(before, read()).length > 0);

    const now = read();
    if (!(await showChoices(controls(), before, now, context))) return;
    await context.commit();
    const [stray] = differences(now, read());
    if (stray) throw new Refusal(`The form was not submitted, because showing the new values changed "${stray}".`);
  }

  return {
    hasResetEvent: false,
    read,
    readDefaults: () => toValues(leavesOf(tool.options.fields?.getDefaults?.() ?? {})),
    nameOf(field) {
      // A list is one value, so the control `urls.0.value` belongs to `urls`.
      const names = stepsOf(field.name).map((_, end, steps) => steps.slice(0, end + 1).join('.'));
      return names.findLast((name) => paths.has(name));
    },

    check(input) {
      assertKnown(input, tool.listedSchema(), []);
      return toValues(leavesOf(input, get()));
    },

    toInput: (values) => withLeaves({}, toLeaves(values)),
    preview: (changes) => withLeaves(get(), toLeaves(changes)),

    async fill(values, context) {
      const before = read();
      const changed = [...values].filter(([name, value]) => !sameValue(value, before.get(name)));
      if (changed.length === 0) return;
      await set(toLeaves(values), context);
      const disabled = disabledNames();
      const locked = changed.find(([name]) => isWithin(name, disabled));
      if (locked) throw new Refusal(`The field "${locked[0]}" is disabled.`);
    },

    compare(values) {
      const state = get();
      const byName = new Map(controls().map((control) => [stepsOf(control.name).join('.'), control]));
      return toLeaves(values).flatMap(([path, asked]) => {
        // Each value in a list has a control of its own.
        const held = copyValue(valueAt(state, path), (value, steps) =>
          valueToSend(valueAt(asked, steps), value, byName.get([...path, ...steps].join('.')), !tool.options.onSubmit),
        );
        return holdsValue(asked, held) ? [] : { name: path.join('.'), asked, held };
      });
    },

    async restore(names, before, context) {
      const old = withLeaves({}, toLeaves(before));
      /** @type {Leaf[]} */
      const leaves = names.map((name) => {
        const path = paths.get(name) ?? [name];
        // Where the call made an object, the whole of it goes.
        const end = path.findIndex((_, index) => !isPlainObject(valueAt(old, path.slice(0, index + 1))));
        const start = end < 0 ? path : path.slice(0, end + 1);
        return [start, valueAt(old, start)];
      });
      // An input whose value becomes undefined goes on showing its text, so it is emptied first.
      const state = get();
      /** @type {Leaf[]} */
      const emptied = leaves.flatMap(([path, value]) =>
        value === undefined && typeof valueAt(state, path) === 'string' ? [[path, '']] : [],
      );
      if (emptied.length > 0) await set(emptied, context);
      await set(leaves, context);
    },
  };
}

/**
 * What the form would send for one value of its state. Another spelling of what was asked for is returned as that.
 * @param {unknown} asked
 * @param {unknown} held What the state holds.
 * @param {Field | undefined} control
 * @param {boolean} isForAction An action gets the controls' values, and not the state's.
 */
function valueToSend(asked, held, control, isForAction) {
  const areTexts = [asked, held].every((value) => typeof value === 'string' || typeof value === 'number');
  if (!areTexts || !control || control.type === 'file' || isBox(control)) return held;
  if (isTag(control, 'select')) return isForAction ? control.value : held;
  // A hidden input is the app's own way to encode the value, as when it sends cents for euros.
  if (control.type === 'hidden') return held;
  // A control drops what its type can't hold, such as a line break or a misspelt date, and the form's data lacks it too.
  const isDropped = control.value === sanitize(control, String(held));
  const sent = control.value !== String(held) && (isForAction || isDropped) ? control.value : held;
  return isSameText(control, String(asked), String(sent)) ? asked : sent;
}

/**
 * Takes nested objects apart, so that a call can change one of their fields and leave the rest. A list stays whole.
 * @param {unknown} record
 * @param {unknown} [shape] An object is taken apart only where this has one too.
 * @param {string[]} [path]
 * @returns {Leaf[]}
 */
function leavesOf(record, shape = record, path = []) {
  return Object.entries(Object(record)).flatMap(([key, value]) => {
    const inner = valueAt(shape, [key]);
    const isBranch = isPlainObject(value) && isPlainObject(inner) && Object.keys(inner).length > 0;
    return isBranch ? leavesOf(value, inner, [...path, key]) : [[[...path, key], value]];
  });
}

/**
 * A copy of the record with these leaves in it. What they don't touch keeps its identity.
 * @param {unknown} record
 * @param {Leaf[]} leaves
 * @returns {Record<string, unknown>}
 */
function withLeaves(record, leaves) {
  const entries = new Map(Object.entries(Object(record)));
  /** @type {Map<string, Leaf[]>} */
  const nested = new Map();
  for (const [[key = '', ...rest], value] of leaves) {
    if (rest.length === 0) entries.set(key, value);
    else if (!nested.get(key)?.push([rest, value])) nested.set(key, [[rest, value]]);
  }
  for (const [key, inner] of nested) entries.set(key, withLeaves(entries.get(key), inner));
  return Object.fromEntries(entries);
}

/**
 * Throws at a field that the schema doesn't list. A validator would drop it in silence, or let it into the state.
 * @param {unknown} value
 * @param {JsonSchema | undefined} schema
 * @param {string[]} path
 */
function assertKnown(value, schema, path) {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) assertKnown(item, schema?.items, [...path, String(index)]);
  }
  if (!isPlainObject(value) || !schema?.properties) return;
  const isOpen = ['additionalProperties', 'patternProperties', 'allOf', 'anyOf', 'oneOf', '$ref'].some(
    (key) => schema[key],
  );
  for (const [key, item] of Object.entries(value)) {
    if (Object.hasOwn(schema.properties, key)) assertKnown(item, schema.properties[key], [...path, key]);
    else if (!isOpen) throw unknownField([...path, key].join('.'), Object.keys(schema.properties));
  }
}
