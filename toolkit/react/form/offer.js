// Keeps a form's tool in the registry, and its schema in step with the form's fields.
/** @import { FormSchema } from '../../../forms/schema.js' */
/** @import { AnyToolSpec, Handle, StandardSchema, ToolHost, ToolRegistry } from '../../core/types.ts' */
/** @import { OfferedForm, SubmitHandler } from './types.ts' */
import { formSchema } from '../../../forms/schema.js';
import { installShim } from '../../../webmcp-shim.js';
import { getSharedRegistry } from '../../core/shared-registry.js';
import { createCalls } from './calls.js';
import { firstDefaultValue, watchFields } from './watch-fields.js';

/**
 * A tool belongs to its name and not to an element, so a call goes on when a render replaces the form.
 * @type {WeakMap<ToolRegistry, Map<string, ReturnType<typeof createFormTool>>>}
 */
const toolsByRegistry = new WeakMap();

/**
 * @param {OfferedForm} offered
 * @param {ToolRegistry} registry
 */
export function offerForm(offered, registry) {
  const tools = toolsByRegistry.get(registry) ?? new Map();
  toolsByRegistry.set(registry, tools);
  /** @type {ReturnType<typeof createFormTool>} */
  const tool = tools.get(offered.name) ?? createFormTool(registry, () => tools.delete(offered.name));
  tools.set(offered.name, tool);
  return tool.add(offered);
}

/**
 * Does for one form what `<WebMCPProvider>` does for its children.
 * @param {OfferedForm} offered
 * @param {ToolHost | null | undefined} modelContext The document's if undefined, and none if null.
 */
export function offerFormWithoutProvider(offered, modelContext) {
  if (modelContext === undefined) installShim();
  const registry = getSharedRegistry(modelContext);
  const disconnect = registry.connect({ modelContext });
  const { submit, withdraw } = offerForm(offered, registry);
  return {
    submit,
    withdraw() {
      withdraw();
      disconnect();
    },
  };
}

/**
 * @param {ToolRegistry} registry
 * @param {() => void} onUnused Called once no form offers the tool any more.
 */
function createFormTool(registry, onUnused) {
  /**
   * The first of these is the tool's form.
   * @type {OfferedForm[]}
   */
  let forms = [];
  const calls = createCalls(
    () => forms[0],
    () => forms[0] && scheduleUpdate(),
  );
  /** @type {Handle<AnyToolSpec> | undefined} */
  let registration;
  /** @type {FormSchema | undefined} */
  let fields;
  let isScheduled = false;
  let hadRival = false;

  // React removes one form and adds the next within one task. Waiting for a microtask lets the two cancel out.
  function scheduleUpdate() {
    if (!isScheduled) queueMicrotask(update);
    isScheduled = true;
  }

  function update() {
    isScheduled = false;
    calls.followForm();
    if (!forms[0]) {
      registration?.();
      return onUnused();
    }
    const { form, name, description, autoSubmit } = forms[0];
    if (forms.length > 1 && !hadRival) {
      console.error(`Two forms are the tool "${name}". Agents see only the first, so give each its own name.`);
    }
    hadRival = forms.length > 1;

    // Many forms disable their fields while they are submitted. That is no new contract.
    if (!fields || !calls.isSubmitting()) fields = formSchema(form, firstDefaultValue);
    /** @type {AnyToolSpec} */
    const spec = {
      name,
      description,
      schema: toStandardSchema(fields, calls.findMistake),
      // Without `autoSubmit`, the person's submit is the confirmation.
      mutation: autoSubmit,
      mayRunUnconfirmed: true,
      handler: (input, { signal }) => calls.start(input, signal),
    };
    if (registration) registration.update(spec);
    else registration = registry.registerTool(spec);
  }

  return {
    /** @param {OfferedForm} offered */
    add(offered) {
      forms.push(offered);
      const stopWatching = watchFields(offered.form, scheduleUpdate);
      scheduleUpdate();
      return {
        /** @param {SubmitHandler} handle */
        submit: (handle) => calls.submit(offered.form, handle),
        withdraw() {
          stopWatching();
          forms = forms.filter((other) => other !== offered);
          scheduleUpdate();
        },
      };
    },
  };
}

/**
 * Lets the form judge the input. Its JSON Schema would refuse a call that leaves out a required field which is already
 * filled in.
 * @param {FormSchema} fields
 * @param {(input: object) => string | undefined} findMistake
 * @returns {StandardSchema}
 */
function toStandardSchema(fields, findMistake) {
  return {
    '~standard': {
      version: 1,
      vendor: 'webmcp-lab',
      jsonSchema: { input: () => fields, output: () => fields },
      validate(value) {
        const message = findMistake(Object(value));
        return message ? { issues: [{ message }] } : { value };
      },
    },
  };
}
