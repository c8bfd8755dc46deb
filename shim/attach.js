// Keeps each form's registration in step as forms come, change and go. It reads only the nodes that a mutation names.
/** @import { ModelContext, ModelContextTool } from '../webmcp-shim.js' */
import { extensionPoint } from '../webmcp-shim.js';
import { planCall, startCall, WAS_UPDATED } from './call.js';
import { builtIn, findIn, isElement, isTag, observeTree } from './dom.js';
import { formSchema } from './schema.js';

const TOOL_FORM = 'form[toolname][tooldescription]';
const CONTROLS = /** @type {const} */ (['input', 'select', 'textarea', 'button', 'fieldset', 'output']);
const FORM_ATTRIBUTES = ['toolname', 'tooldescription', 'tooltitle', 'toolautosubmit', 'id'];

/**
 * @typedef {object} FormTool
 * @property {string} [definition] What is registered, if its name was accepted.
 * @property {AbortController} [controller]
 * @property {ReturnType<typeof startCall>} [call] The latest one.
 */

/**
 * Makes the annotated forms in `root` tools of a shim's context. It may be a private context, even in a browser that
 * has WebMCP of its own. That browser also lists the forms on `document.modelContext`, and the two don't interfere.
 *
 * `useFormTool` needs no attaching. It registers on the `modelContext` of the nearest `<WebMCPProvider>`, or without
 * one on that of the nearest `WebMCPContext`.
 * @param {ModelContext} modelContext From `createModelContext()` or `installShim()`.
 * @param {Document | ShadowRoot | Element} [root] The document by default. Forms in a shadow tree need its own root.
 * @returns {() => void} Unregisters the forms' tools, ends their calls, and stops following the page.
 */
export function attachFormTools(modelContext, root = document) {
  if (!extensionPoint.isShim(modelContext)) {
    throw new TypeError('attachFormTools() needs a context of the shim, from createModelContext() or installShim().');
  }
  /** @type {Map<HTMLFormElement, FormTool>} */
  const tools = new Map();
  /** @type {Set<HTMLFormElement>} */
  const outdated = new Set();

  /** @param {HTMLFormElement} form */
  const isTool = (form) => builtIn(form).matches(TOOL_FORM) && root.contains(form);

  /**
   * Registers the form as it is now, unless that is how it is registered already.
   * @param {HTMLFormElement} form
   */
  function update(form) {
    const view = builtIn(form);
    const contract = {
      name: view.getAttribute('toolname') ?? '',
      title: view.getAttribute('tooltitle') ?? '',
      description: view.getAttribute('tooldescription') ?? '',
      inputSchema: formSchema(form),
    };
    const definition = JSON.stringify([contract, view.hasAttribute('toolautosubmit')]);
    const tool = tools.get(form) ?? {};
    if (definition === tool.definition) return;
    tool.call?.fail(WAS_UPDATED);
    tool.controller?.abort();

    /** @type {ModelContextTool['execute']} */
    function execute(input, { signal }) {
      const plan = planCall(form, input);
      tool.call?.fail('Tool execution cancelled by a later call');
      tool.call = startCall(form, plan, signal);
      return tool.call.result;
    }
    tool.controller = new AbortController();
    const isAccepted = extensionPoint.declareTool(modelContext, { ...contract, execute }, tool.controller.signal);
    tool.definition = isAccepted ? definition : undefined;
    tools.set(form, tool);
  }

  /** @param {HTMLFormElement} form */
  function remove(form) {
    const { call, controller } = tools.get(form) ?? {};
    // A submit handler may remove its own form, and its answer still counts.
    if (!call?.isSubmitting()) call?.fail(WAS_UPDATED);
    controller?.abort();
    tools.delete(form);
  }

  /**
   * A form that is no longer a tool goes at once. Any other is read again in a later task, once for all its changes.
   * @param {HTMLFormElement | null | undefined} form
   */
  function onChange(form) {
    if (!form) return;
    if (!isTool(form)) return remove(form);
    if (outdated.has(form)) return;
    outdated.add(form);
    extensionPoint.queueTask(() => outdated.delete(form) && isTool(form) && update(form));
  }

  /**
   * Reacts to the mutations that Chromium reacts to. So it too misses a change of a label or an `<option>`.
   * @param {MutationRecord} record
   */
  function onMutation({ type, target, attributeName, addedNodes, removedNodes }) {
    if (type === 'attributes') {
      if (isTag(target, 'form') && FORM_ATTRIBUTES.includes(attributeName ?? '')) onChange(target);
      // The control may have left any form, and the record doesn't say which.
      if (attributeName === 'form') for (const form of tools.keys()) onChange(form);
      if (isTag(target, ...CONTROLS)) onChange(target.form);
      return;
    }
    const parent = type === 'characterData' ? target.parentNode : target;
    if (isTag(parent, 'form')) onChange(parent);

    for (const element of [...removedNodes, ...addedNodes].flatMap((node) => findIn(node, `form, ${CONTROLS}`))) {
      if (isTag(element, 'form')) {
        // A form that has moved is registered again.
        remove(element);
        onChange(element);
      } else if (element.hasAttribute('form')) {
        for (const form of tools.keys()) if (builtIn(form).id === element.getAttribute('form')) onChange(form);
      } else if (isElement(target)) {
        // A removed control no longer knows its form, but its former parent does.
        onChange(builtIn(target).closest('form'));
      }
    }
  }

  const stopObserving = observeTree(root, (records) => records.forEach(onMutation));
  for (const form of root.querySelectorAll(TOOL_FORM)) if (isTag(form, 'form')) update(form);

  return () => {
    stopObserving();
    outdated.clear();
    for (const form of tools.keys()) remove(form);
  };
}
