// Keeps the tool of one `useFormTool` in the registry while its form is shown, and its contract in step with the form.
/** @import { AnyToolSpec, Handle, ToolRegistry, ToolSchema } from '../core/types.ts' */
/** @import { RunSubmit } from './submits.js' */
/** @import { FormTool, Rendered } from './types.ts' */
import { focusedIn } from '../../common/focus.js';
import { builtIn, windowOf } from '../../shim/dom.js';
import { createContractReader } from '../core/contract.js';
import { createCalls } from './calls.js';
import { createControlFields } from './control-fields.js';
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
 * @type {{ tool: FormTool, self: ReturnType<typeof createFormTool> } | undefined}
 */
let operating;

/** @param {{ enabled?: unknown }} options */
export const isTurnedOn = ({ enabled = true }) => Boolean(enabled);

/** @param {string} name */
export const findReplacedTool = (name) =>
  operating?.tool.options.name === name && operating.tool.form?.isConnected === false ? operating.self : undefined;

/**
 * @param {HTMLFormElement | undefined} firstForm A headless tool has none.
 * @param {Rendered} firstRendered
 */
export function createFormTool(firstForm, firstRendered) {
  let isAttached = false;
  let isScheduled = false;
  let isHookMounted = true;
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
    ...firstRendered,
    form: firstForm,
    component: { isMounted: true },
    isOperating: false,
    isOnPage: () => isAttached && tool.form?.isConnected !== false,
    whyGone: () => (isTurnedOn(tool.options) ? FORM_IS_GONE : TURNED_OFF),
    // Secret fields are checked first, so that a password field is remembered before "show password" changes its type.
    submitsItself: () => !hasUnofferedSecret(tool.form, tool.listedSchema()) && Boolean(tool.options.autoSubmit),
    onIdle: onFormChange,
    canUndo: () => Boolean(kind === 'controls' ? tool.form?.isConnected : isHookMounted || tool.options.fields?.isLive),
    listedSchema() {
      try {
        const schema = ownSchema();
        return schema && readContract({ name: 'form', description: 'A form.', schema, handler() {} }).inputSchema;
      } catch {
        // The registry reports an unusable schema.
      }
    },
    async operate(change) {
      const ownerDocument = windowOf(tool.form ?? document).document;
      const focused = /** @type {HTMLElement | null} */ (focusedIn(ownerDocument));
      operating = { self, tool };
      tool.isOperating = true;
      try {
        await tool.renderer.runAndCommit(change);
      } finally {
        // Some controls take the focus when they are clicked.
        if (focusedIn(ownerDocument) !== focused) focused?.focus({ preventScroll: true });
        operating = undefined;
        tool.isOperating = false;
      }
    },
  };

  function kindNow() {
    if (!tool.form) return 'headless';
    return tool.options.schema && tool.options.fields ? 'state' : 'controls';
  }

  /** @returns {ReturnType<typeof createCalls>} */
  const startCalls = () =>
    createCalls(tool, kind === 'controls' ? createControlFields(/** @type {any} */ (tool)) : createStateFields(tool));
  let kind = kindNow();
  let calls = startCalls();

  function ownSchema() {
    const given = tool.options.schema;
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
    tool.component.isMounted = false;
    tool.component = { isMounted: true };
    calls.submits.refuseWaiting(tool.whyGone());
    unregister();
  }

  function watch() {
    stopWatching?.();
    if (!tool.form) return;
    const stops = [watchFields(tool.form, onFormChange), calls.authors.listen(tool.form)];
    stopWatching = () => {
      for (const stop of stops) stop();
      stopWatching = undefined;
    };
  }

  function update() {
    isScheduled = false;
    const { form, options, registry } = tool;
    if (form ? !form.isConnected || !builtIn(form).hasAttribute('data-form-tool') : !isHookMounted) {
      // A form that is rendered before its container is put in the page has to be watched for that.
      if (!isAttached) stopWatching?.();
      return endCalls();
    }
    // Suspense hides the form only for a while, so its calls go on waiting.
    if (!isAttached) return unregister();
    if (kind !== kindNow()) restart();
    // Many forms disable or hide their fields while they are submitted. That is no new contract.
    if (calls.isBusy() && registration && isTurnedOn(options)) return;
    calls.authors.scan();
    if (!isTurnedOn(options) || (form && !createShownTest()(form))) return endCalls();
    if (registration && (registration.name !== options.name || registration.registry !== registry)) endCalls();

    const spec = toSpec();
    if (registration) registration.handle.update(spec);
    else registration = { handle: registry.registerTool(spec, tool.component), name: options.name, registry };
  }

  /** @returns {AnyToolSpec} */
  function toSpec() {
    const { name, description, mutation, override, confirmationSummary } = tool.options;
    const submitsItself = tool.submitsItself();
    const { check, handler, preview, hiddenState, valuesToSend } = calls;
    /** @param {Record<string, unknown>} input */
    function needsApproval(input) {
      const latest = tool.options.mutation;
      return typeof latest !== 'function' || latest(valuesToSend(input));
    }
    if (tool.form && !ownSchema()) controlsSchema ??= schemaOfControls(tool.form, check);
    return {
      name,
      description,
      override,
      schema: ownSchema() ?? controlsSchema,
      // Where a person submits the form, that is the confirmation.
      mutation: typeof mutation === 'function' ? needsApproval : (mutation ?? submitsItself),
      mayRunUnconfirmed: !mutation,
      confirmationSummary:
        confirmationSummary && ((input) => tool.options.confirmationSummary?.(valuesToSend(input)) ?? ''),
      preview,
      hiddenState,
      handler: /** @type {AnyToolSpec['handler']} */ (handler),
    };
  }

  function restart() {
    endCalls();
    kind = kindNow();
    calls = startCalls();
    controlsSchema = undefined;
    watch();
  }

  const self = {
    /** @param {HTMLFormElement | undefined} element */
    attach(element) {
      const isReplaced = element !== tool.form;
      tool.form = element;
      isAttached = true;
      if (isReplaced) controlsSchema = undefined;
      // A new element means a new form, so waiting calls fail. Values in the app's state survive, and keep their authors.
      if (isReplaced && operating?.self !== self) (kind === 'state' && element ? endCalls : restart)();
      if (isReplaced || !stopWatching) watch();
      scheduleUpdate();
    },
    detach() {
      isAttached = false;
      scheduleUpdate();
    },
    /** @param {Rendered} next */
    onRender(next) {
      Object.assign(tool, next);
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
    onPopupEvent: (event) => void (tool.form && calls.authors.onGesture(event, tool.form)),
    /** @type {RunSubmit} */
    submit: (event, onSubmit) => calls.submits.submit(event, onSubmit),
  };
  return self;
}
