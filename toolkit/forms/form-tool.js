// Keeps the tool of one `useFormTool` in the registry while its form is shown, and its contract in step with the form.
/** @import { AnyToolSpec, Handle, ToolRegistry, ToolSchema } from '../core/types.ts' */
/** @import { Authors, ElementTool, FormTool, Rendered, SubmitHandler } from './types.ts' */
import { focusedIn } from '../../common/focus.js';
import { builtIn } from '../../shim/dom.js';
import { createContractReader } from '../core/contract.js';
import { trackAuthors } from './authors.js';
import { createCalls } from './calls.js';
import { createControlFields } from './control-fields.js';
import { trackDefaults } from './defaults.js';
import { schemaOfApp, schemaOfControls } from './input-schema.js';
import { createShownTest } from './reachable.js';
import { hasUnofferedSecret } from './secret-values.js';
import { createStateFields } from './state-fields.js';
import { watchFields } from './watch-fields.js';

const FORM_IS_GONE = 'The form left the page before it was submitted.';
const TURNED_OFF = "The form's tool was turned off before the form was submitted.";

/**
 * The tool whose call is changing a field at this moment. A form that is defined inside a render is replaced by each
 * such change, and its successor takes the tool over so that the call can go on.
 * @type {{ isNamed(name: string): boolean, self: ReturnType<typeof createFormTool> } | undefined}
 */
let operating;

/** @param {{ enabled?: unknown }} options */
export const isTurnedOn = ({ enabled = true }) => Boolean(enabled);

/** @param {string} name */
export const findReplacedTool = (name) => (operating?.isNamed(name) ? operating.self : undefined);

/**
 * @param {HTMLFormElement | undefined} firstForm A headless tool has none.
 * @param {Rendered} firstRendered
 */
export function createFormTool(firstForm, firstRendered) {
  let form = firstForm;
  let rendered = firstRendered;
  let isAttached = false;
  let isScheduled = false;
  let isHookMounted = true;
  let component = { isMounted: true };
  /** @type {{ handle: Handle<AnyToolSpec>, name: string, registry: ToolRegistry } | undefined} */
  let registration;
  /** @type {(() => void) | undefined} */
  let stopWatching;
  /** @type {ToolSchema | undefined} */
  let controlsSchema;
  /** @type {{ given: ToolSchema, schema: ToolSchema } | undefined} */
  let own;
  const readContract = createContractReader();

  /** @type {FormTool} */
  const tool = {
    form: () => form,
    document: () => (form ? builtIn(form).ownerDocument : document),
    isOnPage: () => isAttached && form?.isConnected !== false,
    whyGone: () => (isTurnedOn(rendered.options) ? FORM_IS_GONE : TURNED_OFF),
    options: () => rendered.options,
    renderer: () => rendered.renderer,
    component: () => component,
    // Secret fields are checked first, so that a password field is remembered before "show password" changes its type.
    submitsItself: () =>
      !(form && hasUnofferedSecret(form, tool.listedSchema())) && Boolean(rendered.options.autoSubmit),
    onIdle: onFormChange,
    canUndo: () =>
      parts.kind === 'controls'
        ? Boolean(form?.isConnected)
        : isHookMounted || rendered.options.fields?.isLive === true,
    listedSchema() {
      try {
        const schema = ownSchema();
        return schema && readContract({ name: 'form', description: 'A form.', schema, handler() {} }).inputSchema;
      } catch {
        // The registry reports an unusable schema.
      }
    },
    async operate(change) {
      const ownerDocument = tool.document();
      const focused = /** @type {HTMLElement | null} */ (focusedIn(ownerDocument));
      operating = { self, isNamed: (name) => name === rendered.options.name && form?.isConnected === false };
      try {
        await rendered.renderer.runAndCommit(change);
      } finally {
        operating = undefined;
        // Some controls take the focus when they are clicked.
        if (focusedIn(ownerDocument) !== focused) focused?.focus({ preventScroll: true });
      }
    },
  };

  function kindNow() {
    if (!form) return 'headless';
    return rendered.options.schema && rendered.options.fields ? 'state' : 'controls';
  }

  function createParts() {
    const kind = kindNow();
    const elementTool = /** @type {ElementTool} */ (tool);
    const fields = kind === 'controls' ? createControlFields(elementTool) : createStateFields(tool);
    const onLoad = () => calls.onLoad();
    /** @type {Authors} */
    const authors = form ? trackAuthors(fields, elementTool.form, onLoad) : trackDefaults(fields, tool, onLoad);
    const calls = createCalls(tool, fields, authors);
    return { authors, calls, kind };
  }
  let parts = createParts();

  function ownSchema() {
    const given = rendered.options.schema;
    if (given && own?.given !== given) own = { given, schema: schemaOfApp(given, tool) };
    return given && own?.schema;
  }

  // React removes one form and adds the next within one task. Waiting for a microtask lets the two cancel out.
  function scheduleUpdate() {
    if (!isScheduled) queueMicrotask(update);
    isScheduled = true;
  }

  function onFormChange() {
    controlsSchema = undefined;
    scheduleUpdate();
  }

  function unregister() {
    registration?.handle();
    registration = undefined;
  }

  /** Unregisters the tool and fails its waiting calls, so that none of them can reach the next form. */
  function endCalls() {
    component.isMounted = false;
    component = { isMounted: true };
    parts.calls.refuseWaiting(tool.whyGone());
    unregister();
  }

  function watch() {
    stopWatching?.();
    if (!form) return;
    const stops = [watchFields(form, onFormChange), parts.authors.listen?.()];
    stopWatching = () => {
      for (const stop of stops) stop?.();
      stopWatching = undefined;
    };
  }

  function update() {
    isScheduled = false;
    const { options, registry } = rendered;
    if (form ? !form.isConnected || !builtIn(form).hasAttribute('data-form-tool') : !isHookMounted) {
      // A form that is rendered before its container is put in the page has to be watched for that.
      if (!isAttached) stopWatching?.();
      return endCalls();
    }
    // Suspense hides the form only for a while, so its calls go on waiting.
    if (!isAttached) return unregister();
    if (parts.kind !== kindNow()) restart();
    // Many forms disable or hide their fields while they are submitted. That is no new contract.
    if (parts.calls.isBusy() && registration && isTurnedOn(options)) return;
    parts.authors.scan();
    if (!isTurnedOn(options) || (form && !createShownTest()(form))) return endCalls();
    if (registration && (registration.name !== options.name || registration.registry !== registry)) endCalls();

    const spec = toSpec();
    if (registration) registration.handle.update(spec);
    else registration = { handle: registry.registerTool(spec, component), name: options.name, registry };
  }

  /** @returns {AnyToolSpec} */
  function toSpec() {
    const { name, description, mutation, override, confirmationSummary } = rendered.options;
    const submitsItself = tool.submitsItself();
    const { findMistake, handler, preview, hiddenState, valuesToSend } = parts.calls;
    /** @param {Record<string, unknown>} input */
    function needsApproval(input) {
      const latest = rendered.options.mutation;
      return typeof latest !== 'function' || latest(valuesToSend(input));
    }
    if (form && !ownSchema()) controlsSchema ??= schemaOfControls(form, findMistake);
    return {
      name,
      description,
      override,
      schema: ownSchema() ?? controlsSchema,
      // Where a person submits the form, that is the confirmation.
      mutation: typeof mutation === 'function' ? needsApproval : (mutation ?? submitsItself),
      mayRunUnconfirmed: !mutation,
      confirmationSummary:
        confirmationSummary && ((input) => rendered.options.confirmationSummary?.(valuesToSend(input)) ?? ''),
      preview,
      hiddenState,
      handler: /** @type {AnyToolSpec['handler']} */ (handler),
    };
  }

  function restart() {
    endCalls();
    parts = createParts();
    controlsSchema = undefined;
    watch();
  }

  const self = {
    /** @param {HTMLFormElement | undefined} element */
    attach(element) {
      const isReplaced = element !== form;
      form = element;
      isAttached = true;
      if (isReplaced) controlsSchema = undefined;
      // A new element means a new form, so waiting calls fail. Values in the app's state survive, and keep their authors.
      if (isReplaced && operating?.self !== self) (parts.kind === 'state' && form ? endCalls : restart)();
      if (isReplaced || !stopWatching) watch();
      scheduleUpdate();
    },
    detach() {
      isAttached = false;
      scheduleUpdate();
    },
    /** @param {Rendered} next */
    onRender(next) {
      rendered = next;
      isHookMounted = true;
      scheduleUpdate();
    },
    onUnmount() {
      isHookMounted = false;
      // React doesn't detach a hidden form a second time.
      if (!isAttached) scheduleUpdate();
    },
    isAttached: () => isAttached,
    /** @param {Event} event */
    onPopupEvent: (event) => void parts.authors.onGesture?.(event),
    /** @param {SubmitHandler} handle */
    submit: (handle) => parts.calls.submit(handle),
  };
  return self;
}
