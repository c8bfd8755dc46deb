// A form's values as its controls hold them. This is the way of filling for a form that has no `fields`.
/** @import { Field } from '../../shim/dom.js' */
/** @import { Change } from '../../shim/fill.js' */
/** @import { Parameter } from '../../shim/parameters.js' */
/** @import { Fields, FormTool, Values } from './types.ts' */

import { SECRET_MASK } from '../../common/secret-field.js';
import { fieldsOf, groupBy, isBox, isEnabled, isTag, valuesOf } from '../../shim/dom.js';
import { toText } from '../../shim/fill.js';
import { isLocked, trim } from '../../shim/parameters.js';
import { Refusal } from '../core/refusal.js';
import { createLabelReader, isMirror, widgetOf } from './custom-controls.js';
import { changesFor, fillField, isMade } from './fill.js';
import { FIELD_DELAY_MS } from './fill-context.js';
import { describeDifferences, unknownField } from './problems.js';
import { reachableParametersOf } from './reachable.js';
import { createListedTest, holdsSecret, isHiddenField } from './secret-values.js';
import { isSameText } from './values.js';

/**
 * @param {FormTool & { form: HTMLFormElement }} tool
 * @returns {Fields}
 */
export function createControlFields(tool) {
  /** @type {Map<string, Parameter>} */
  let parameters = new Map();
  /** @type {WeakMap<Field, string>} */
  const standInNames = new WeakMap();
  /** @type {ReturnType<typeof createLabelReader> | undefined} */
  let labelOf;
  let typedAt = -Infinity;

  /** @param {(element: Element) => boolean} [isShown] */
  function readParameters(isShown) {
    parameters = reachableParametersOf(tool.form, createListedTest(tool.listedSchema()), isShown);
  }

  /**
   * Reading the whole form again for each field would take quadratic time, so that is done only if the field changed.
   * @param {string} name
   */
  function parameterOf(name) {
    const isCurrent = parameters.get(name)?.controls.every((control) => control.isConnected && !isLocked(control));
    if (!isCurrent) readParameters();
    const parameter = parameters.get(name);
    if (!parameter) throw unknownField(name, [...parameters.keys()]);
    return parameter;
  }

  /**
   * A control without a name goes by its label, because `onSubmit` may still send its value from the app's state.
   * @param {Field} field
   */
  function nameOf(field) {
    const name = field.name && trim(field.name);
    if (name) return name;
    if (!standInNames.has(field)) {
      labelOf ??= createLabelReader(tool.form);
      const label = labelOf(field.closest('[role=radiogroup]') ?? widgetOf(field) ?? field);
      standInNames.set(field, `(${label ?? (field.getAttribute('placeholder') || `unnamed ${field.localName}`)})`);
    }
    return /** @type {string} */ (standInNames.get(field));
  }

  /** @param {(field: Field) => boolean} [isWanted] */
  function groupFields(isWanted = () => true) {
    labelOf = undefined;
    // React has hidden inputs of its own, and MUI measures a textarea with a copy.
    const fields = fieldsOf(tool.form).filter((field) =>
      field.name ? !field.name.startsWith('$ACTION') : !isMirror(field) || widgetOf(field),
    );
    return [...groupBy(fields.filter(isWanted), nameOf)];
  }

  const read = () => new Map(groupFields().map(([name, group]) => [name, valueIn(group)]));

  /**
   * @param {string} name
   * @param {unknown} value
   */
  const planner = (name, value) => () => changesFor(name, parameterOf(name), value);

  /**
   * The control of a field that takes text, a number or a date, and not a choice.
   * @param {string} name
   */
  function textControlOf(name) {
    const parameter = parameters.get(name);
    return parameter?.kind === 'value' && !widgetOf(parameter.controls[0]) ? parameter.controls[0] : undefined;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  function notKeptError(name, value) {
    const { controls } = parameterOf(name);
    const widget = widgetOf(controls[0]);
    const shown = widget?.getAttribute('aria-checked') ? undefined : widget?.textContent;
    const difference = { name, asked: value, held: shown ?? valueIn(controls) };
    return new Refusal(`${describeDifferences([difference])} The form was not submitted.`);
  }

  return {
    read,
    nameOf,
    hasResetEvent: true,
    toInput: Object.fromEntries,
    msUntilSettled: () => (tool.renderer.isPaused() ? 0 : typedAt + FIELD_DELAY_MS - performance.now()),
    readDefaults: () =>
      new Map(
        fieldsOf(tool.form).flatMap((field) =>
          'defaultValue' in field && !isBox(field) ? [[field.name, field.defaultValue]] : [],
        ),
      ),

    check(input) {
      readParameters();
      const values = new Map(Object.entries(input));
      for (const [name, value] of values) planner(name, value)();
      // A field may depend on those before it, so they are filled in the order of the form.
      return new Map([...parameters.keys()].filter((name) => values.has(name)).map((name) => [name, values.get(name)]));
    },

    preview(changes) {
      // The caller leaves hidden inputs out by their names, which these lack.
      const isListed = (/** @type {Field} */ field) => isEnabled(field) && Boolean(field.name || !isHiddenField(field));
      const held = groupFields(isListed).map(([name, group]) => {
        const value = valueIn(group);
        return [name, value && group.some(holdsSecret) ? SECRET_MASK : value];
      });
      return Object.fromEntries([...held, ...changes]);
    },

    async fill(values, context) {
      /** @type {Values} */
      const kept = new Map();
      for (const [name, value] of values) {
        const isKept = await fillField(planner(name, value), context);
        if (isKept) kept.set(name, value);
        else if (!textControlOf(name)) throw notKeptError(name, value);
      }
      await context.commit();
      // One field's change can clear another, as it does when it remounts an uncontrolled one.
      const lost = [...kept].filter(([name, value]) => !planner(name, value)().every(isMade));
      for (const [name, value] of lost) await fillField(planner(name, value), context);
      if (lost.length > 0) await context.commit();
      if ([...values.keys()].some(textControlOf)) typedAt = performance.now();
    },

    confirm(values) {
      readParameters();
      for (const [name, value] of values) {
        if (!textControlOf(name) && !planner(name, value)().every(isMade)) throw notKeptError(name, value);
      }
    },

    compare(values) {
      readParameters();
      return [...values].flatMap(([name, asked]) => {
        const control = textControlOf(name);
        if (!control || isSameText(control, toText(asked) ?? '', control.value)) return [];
        return { name, asked, held: control.value, breaksPattern: control.validity.patternMismatch };
      });
    },

    async restore(names, before, context) {
      // The form's dialog may have closed, and must not open again with the call's values.
      const evenIfHidden = () => true;
      readParameters(evenIfHidden);
      for (const name of names.filter((name) => before.has(name) && parameters.has(name))) {
        await fillField(() => {
          if (!parameters.get(name)?.controls.every((control) => control.isConnected)) readParameters(evenIfHidden);
          const parameter = parameters.get(name);
          return parameter ? changesBackTo(parameter, before.get(name)) : [];
        }, context);
      }
      if (names.some(textControlOf)) typedAt = performance.now();
    },
  };
}

/**
 * What the controls of one name hold, in the shape that an agent would send it.
 * @param {Field[]} group
 * @returns {unknown}
 */
function valueIn(group) {
  // Some frameworks put a hidden input before a checkbox, to send a value when the box isn't ticked.
  const fields = group.some(isBox) ? group.filter(isBox) : group;
  const values = fields.flatMap((field) => {
    if (isTag(field, 'input') && field.files) return [...field.files].map(({ name }) => name);
    const widgetState = isBox(field) && widgetOf(field)?.getAttribute('aria-checked');
    if (!widgetState) return valuesOf(field);
    return widgetState === 'true' ? field.value : [];
  });
  const [{ type }] = /** @type {[Field]} */ (fields);
  if (type === 'checkbox' && fields.length === 1) return values.length > 0;
  const holdsOne = type === 'radio' || (fields.length === 1 && !['select-multiple', 'file'].includes(type));
  return holdsOne ? (values[0] ?? null) : values;
}

/**
 * Unlike an agent's value, an earlier one may be empty or break the field's rules.
 * @param {Parameter} parameter
 * @param {unknown} value What `valueIn` gave.
 * @returns {Change[]}
 */
function changesBackTo({ kind, controls }, value) {
  const chosen = new Set([value].flat());
  if (kind === 'value') return typeof value === 'string' ? [{ control: controls[0], value }] : [];
  if (kind === 'select') {
    const selected = new Set([...controls[0].options].filter((option) => chosen.has(option.value)));
    return [{ control: controls[0], selected }];
  }
  const changes = controls.map((control) => ({ control, checked: value === true || chosen.has(control.value) }));
  return kind === 'radios' && value !== null ? changes.filter(({ checked }) => checked) : changes;
}
