// Stands in for authors.js where a tool has no element, and so can't see who typed. A value counts as the app's only if
// it equals the form's default.
/** @import { Authors, Fields, FormTool, Values } from './types.ts' */
import { differences, holdsValue, isBlank, isWithin, sameValue } from './values.js';

/**
 * @param {Fields} fields
 * @param {FormTool} tool
 * @param {() => void} onLoad Called when values have changed outside a fill, which may mean another record.
 * @returns {Authors}
 */
export function trackDefaults(fields, tool, onLoad) {
  /** @type {Values | undefined} */
  let atMount;
  /** @type {Values | undefined} */
  let last;
  let isFilling = false;

  function scan() {
    const values = fields.read();
    atMount ??= values;
    if (last && !isFilling && differences(last, values).length > 0) onLoad();
    last = values;
    return values;
  }

  const readDefaults = () => (tool.options().fields?.getDefaults?.() ? fields.readDefaults() : (atMount ?? scan()));

  return {
    scan,
    isFilling: () => isFilling,
    isByPerson: () => false,
    asAgent: (operate) => operate(),

    foreignNames(sent) {
      const [values, defaults] = [scan(), readDefaults()];
      return differences(defaults, values).filter(
        (name) => !isWithin(name, sent) && !isDefault(values.get(name), defaults.get(name)),
      );
    },

    begin(sent) {
      const [before, defaults] = [scan(), readDefaults()];
      let filled = before;
      // An input that the fill reveals may add a default of its own, which doesn't make it another record.
      const wasReplaced = () => differences(defaults, readDefaults()).some((name) => defaults.get(name) !== undefined);
      return {
        call: {},
        before,
        wasReplaced,
        ownNames() {
          const changedSince = new Set(differences(filled, scan()));
          const names = wasReplaced() ? [] : differences(before, filled);
          return names.filter((name) => isWithin(name, sent) && !changedSince.has(name));
        },
        async during(fill) {
          isFilling = true;
          try {
            await fill();
          } finally {
            filled = scan();
            isFilling = false;
          }
        },
      };
    },
  };
}

/**
 * A form library gives a field that has no default an empty value of its type, such as `false` for a checkbox.
 * @param {unknown} value
 * @param {unknown} defaultValue
 */
const isDefault = (value, defaultValue) =>
  sameValue(value, defaultValue, (a, b) => holdsValue(a, b) || (b === undefined && isBlank(a)));
