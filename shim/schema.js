// The JSON Schema that Chromium 156 makes from a form, down to the order of its keys.
/** @import { Field } from './dom.js' */
/** @import { Parameter } from './parameters.js' */
import { descriptionOf, labelsOf } from './descriptions.js';
import { parametersOf } from './parameters.js';

/** @typedef {{ type: string, description?: string, [keyword: string]: unknown }} ParameterSchema */
/** @typedef {{ type: 'object', properties: Record<string, ParameterSchema>, required: string[] }} FormSchema */

const DATE_HINT = "Dates MUST be provided in 'YYYY-MM-DD' format.";
const MONTH = '[0-9]{4}-(0[1-9]|1[0-2])';

/** @param {Element} field */
const valueAttribute = (field) => field.getAttribute('value');

/**
 * The input schema that describes the form as it is now. It needs no `modelContext`, and changes nothing.
 * @param {HTMLFormElement} form
 * @returns {FormSchema}
 */
export const formSchema = (form) => schemaOf(parametersOf(form), { labels: labelsOf(form) });

/**
 * @param {Map<string, Parameter | undefined>} parameters
 * @param {object} page
 * @param {Map<Element, string>} [page.labels]
 * @param {(controls: Field[], labels: Map<Element, string>) => string | null | undefined} [page.describe]
 * @param {(field: Element) => string | null | undefined} [page.defaultValueOf] Stands in for the `value` attribute.
 * @returns {FormSchema}
 */
export function schemaOf(
  parameters,
  { labels = new Map(), describe = descriptionOf, defaultValueOf = valueAttribute },
) {
  /** @type {[string, ParameterSchema][]} */
  const properties = [];
  const required = [];
  for (const [name, parameter] of parameters) {
    if (!parameter) continue;
    const { kind, controls } = parameter;
    /** @type {ParameterSchema} */
    const schema =
      kind === 'value'
        ? valueSchema(controls[0], toNumber(defaultValueOf(controls[0])))
        : choiceSchema(parameter, labels);
    let description = describe(controls, labels);
    if (schema.format === 'date') description = description ? `${description} (${DATE_HINT})` : DATE_HINT;
    properties.push([name, { ...schema, ...(description && { description }) }]);
    if (controls.some((control) => control.required)) required.push(name);
  }
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

/**
 * @param {Parameter} parameter
 * @param {Map<Element, string>} labels
 */
function choiceSchema({ kind, controls }, labels) {
  if (kind === 'checkbox') return { type: 'boolean' };
  const choices =
    kind === 'select'
      ? [...controls[0].options].map(({ value, textContent }) => ({ const: value, title: textContent }))
      : controls.map((box) => ({ const: box.value, ...(labels.get(box) && { title: labels.get(box) }) }));
  const takesMany = kind === 'select' ? controls[0].multiple : kind === 'checkboxes';
  const one = {
    type: 'string',
    anyOf: choices.map((choice) => ({ type: 'string', ...choice })),
    enum: choices.map((choice) => choice.const),
  };
  return takesMany ? { type: 'array', items: one, uniqueItems: true } : one;
}

/**
 * Chromium puts a regular expression in `format` where JSON Schema has no name for the format.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {number | undefined} defaultValue
 * @returns {ParameterSchema}
 */
function valueSchema(field, defaultValue) {
  switch (field.type) {
    case 'textarea':
      return { type: 'string' };
    case 'date':
      return { type: 'string', format: 'date' };
    case 'month':
      return { type: 'string', format: `^${MONTH}$` };
    case 'week':
      return { type: 'string', format: '^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$' };
    case 'time':
      return { type: 'string', format: `^${timeFormat(field)}$` };
    case 'datetime-local':
      return { type: 'string', format: `^${MONTH}-[0-9]{2}T${timeFormat(field)}$` };
    case 'color':
      return { type: 'string', format: '^#[0-9a-zA-Z]{6}$' };
    case 'range': {
      const minimum = numberIn(field, 'min') ?? 0;
      const maximum = Math.max(minimum, numberIn(field, 'max') ?? 100);
      return { type: 'number', minimum, maximum, ...multipleOf(field, defaultValue) };
    }
    case 'number': {
      const [minimum, maximum] = [numberIn(field, 'min'), numberIn(field, 'max')];
      return {
        type: 'number',
        ...(minimum !== undefined && { minimum }),
        ...(maximum !== undefined && { maximum }),
        ...(field.getAttribute('step')?.toLowerCase() !== 'any' && multipleOf(field, defaultValue)),
        ...patternOf(field),
      };
    }
    default:
      return { type: 'string', ...patternOf(field) };
  }
}

/**
 * @param {Element} field
 * @param {string} attribute
 */
const numberIn = (field, attribute) => toNumber(field.getAttribute(attribute));

/**
 * Reads an attribute's text as a number, or gives undefined if it holds anything else.
 * https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#valid-floating-point-number
 * @param {string | null | undefined} text
 */
function toNumber(text) {
  const isNumber = /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i.test(text ?? '') && Number.isFinite(Number(text));
  return isNumber ? Number(text) : undefined;
}

/** @param {Element} field */
function stepOf(field) {
  const step = numberIn(field, 'step');
  return step && step > 0 ? step : undefined;
}

/**
 * Steps count from `min` or `value`, and `multipleOf` counts from zero. So it fits only if both reach the same numbers.
 * @param {Element} field
 * @param {number | undefined} defaultValue
 */
function multipleOf(field, defaultValue) {
  const step = stepOf(field) ?? 1;
  const base = numberIn(field, 'min') ?? defaultValue ?? 0;
  // Rounding hides the error of binary fractions, in which 0.3 / 0.1 is not quite 3.
  return Number.isInteger(Number((base / step).toPrecision(15))) && { multipleOf: step };
}

/** @param {Element} field */
function timeFormat(field) {
  const milliseconds = Math.round((stepOf(field) ?? 60) * 1000);
  const fraction = milliseconds < 1000 ? '(\\.[0-9]{1,3})?' : '';
  const seconds = milliseconds < 60_000 ? `(:[0-5][0-9]${fraction})?` : '';
  return `([01][0-9]|2[0-3]):[0-5][0-9]${seconds}`;
}

/**
 * A browser ignores a pattern that doesn't compile.
 * @param {Element} field
 */
function patternOf(field) {
  const pattern = field.getAttribute('pattern');
  try {
    return pattern !== null && RegExp(pattern, 'v') && { pattern };
  } catch {
    return false;
  }
}
