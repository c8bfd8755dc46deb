// Connects `useFormTool` to React Hook Form, from 7.50 on. It uses only what `useForm()` returns, and not the library.
/** @import { FormToolEvent, FormToolFields, HeadlessFormToolEvent } from './types.ts' */
import { describeInvalid, refusal } from './problems.js';
import { isBlank, isDefault, isPlainObject, sameValue } from './values.js';

const STILL_LOADING = 'The form is still loading its values, so nothing was saved. Call again in a moment.';
const STILL_SAVING = 'An earlier save of the form is still running, so nothing was saved. Call again in a moment.';

/**
 * The defaults that each form had when they were last read. A form keeps its `getValues` for life, so that is the key.
 * @type {WeakMap<object, Record<string, unknown>>}
 */
const lastDefaults = new WeakMap();

/**
 * What this needs of the result of `useForm()`.
 * @template Values, Submitted
 * @typedef {object} HookForm
 * @property {{ (): Values }} getValues
 * @property {(name: any, value: any, options: { shouldDirty: boolean }) => void} setValue
 * @property {(names: any) => Promise<boolean>} trigger
 * @property {(names: any) => void} clearErrors
 * @property {(name: any) => { error?: unknown }} getFieldState
 * @property {(onValid: (values: Submitted) => any, onInvalid: (errors: object) => any) => (event: any) => Promise<unknown>} handleSubmit
 * @property {{ defaultValues?: unknown }} formState
 * @property {any} [control] Its members differ between versions, so each is read only if it is there.
 */

/**
 * Gives the `fields` and `onSubmit` to spread into the options of `useFormTool`. The agent gets what `onValid` returns,
 * or the library's errors by field, those that `onValid` sets included.
 * @template Submitted
 * @template {Record<string, any>} [Values=Record<string, any>]
 * @param {HookForm<any, Submitted>} form
 * @param {(values: Submitted, event: FormToolEvent) => unknown} onValid
 * @returns {{ fields: FormToolFields<Values>, onSubmit(event: FormToolEvent | HeadlessFormToolEvent): Promise<unknown> }}
 */
export function reactHookForm(form, onValid) {
  if (
    typeof form?.handleSubmit !== 'function' ||
    typeof form.getValues !== 'function' ||
    typeof onValid !== 'function'
  ) {
    throw new TypeError('reactHookForm() takes all that useForm() returns, and the function that saves valid values.');
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {any} old
   */
  function setValue(name, value, old) {
    form.setValue(name, value, { shouldDirty: true });
    if (!isPlainObject(value)) return;
    // `useFieldArray` hears only of a change that names its own list.
    for (const [key, item] of Object.entries(value)) {
      const hasLists = Array.isArray(item) || isPlainObject(item);
      if (hasLists && !sameValue(item, old?.[key])) setValue(`${name}.${key}`, item, old?.[key]);
    }
  }

  return {
    fields: {
      isLive: true,
      get: () => form.getValues(),
      getDefaults: () => defaultsOf(form),
      // No public function tells which fields `handleSubmit` will leave out.
      getDisabled: () => form.control?._names?.disabled ?? [],
      async set(values) {
        const old = form.getValues();
        const names = Object.keys(values).filter((name) => !sameValue(values[name], old[name]));
        if (names.length === 0) return;
        for (const name of names) setValue(name, values[name], old[name]);
        // Validating once keeps `isValid` right. A field that is back at its default shows no error, as at first.
        await form.trigger(names);
        const defaults = Object(defaultsOf(form));
        const untouched = names.filter((name) => isDefault(values[name], defaults[name]));
        if (untouched.length > 0) form.clearErrors(untouched);
      },
    },

    async onSubmit(event) {
      // The fields that the call omits are still empty, and would be saved over the record. The public
      // `formState.isLoading` is current only if a render reads it, and reading it changes when the app renders.
      if (event.agentInvoked && form.control?._formState?.isLoading) return refusal(STILL_LOADING);
      // A tool with an element has waited for a person's submit, which a headless one can't see.
      if (!('formData' in event) && form.control?._formState?.isSubmitting) return refusal(STILL_SAVING);
      // Not every version of `handleSubmit` passes a result on.
      /** @type {unknown} */
      let answer = refusal('The form was reset while it was checked, so nothing was saved.');
      await form.handleSubmit(
        async (values) => {
          answer = await onValid(values, /** @type {FormToolEvent} */ (event));
          const names = ['root', ...Object.keys(form.getValues())];
          const errors = errorsIn(Object.fromEntries(names.map((name) => [name, form.getFieldState(name).error])));
          if (answer === undefined && errors.length > 0) answer = refusal(describeInvalid(errors));
        },
        (errors) => {
          answer = refusal(describeInvalid(errorsIn(errors)));
        },
      )(event);
      return answer;
    },
  };
}

/**
 * `reset({}, { keepValues: true })`, which react-admin calls, empties the defaults and loads no other record. A field that
 * still holds a default which is gone shows that this has happened, and the earlier defaults then stand.
 * @param {HookForm<any, any>} form
 */
function defaultsOf({ formState: { defaultValues }, getValues }) {
  if (!isPlainObject(defaultValues)) return undefined;
  const last = lastDefaults.get(getValues) ?? {};
  const gone = Object.keys(last).filter((name) => defaultValues[name] === undefined && !isBlank(last[name]));
  const wereEmptied = gone.some((name) => sameValue(getValues()[name], last[name]));
  const defaults = wereEmptied ? { ...last, ...defaultValues } : defaultValues;
  lastDefaults.set(getValues, defaults);
  return defaults;
}

/**
 * The library's errors are nested as the values are. An error has a `type` or a `message` that is text.
 * @param {unknown} node
 * @param {string[]} [path]
 * @returns {[name: string, problem: string][]}
 */
function errorsIn(node, path = []) {
  if (!Array.isArray(node) && !isPlainObject(node)) return [];
  const { type, message, ref: _, types: __, ...nested } = Object(node);
  if (typeof type !== 'string' && typeof message !== 'string') {
    return Object.entries(node).flatMap(([key, item]) => errorsIn(item, [...path, key]));
  }
  const problem = (typeof message === 'string' && message) || `It breaks the rule "${type}".`;
  return [[path.join('.'), problem], ...errorsIn(nested, path)];
}
