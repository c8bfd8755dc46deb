// Keeps one form's registration in step with the form.
/** @import { Call } from './call.js' */
import { extensionPoint } from '../webmcp-shim.js';
import { planCall, startCall, WAS_UPDATED } from './call.js';
import { builtIn } from './dom.js';
import { formSchema } from './schema.js';

/**
 * @param {object} modelContext
 * @param {HTMLFormElement} form
 */
export function createFormTool(modelContext, form) {
  /** @type {{ definition: string, controller: AbortController } | undefined} */
  let registration;
  /** @type {Call | undefined} */
  let call;

  /**
   * @param {unknown} input
   * @param {{ signal: AbortSignal }} options
   */
  function execute(input, { signal }) {
    const plan = planCall(form, input);
    call?.fail('Tool execution cancelled by a later call');
    call = startCall(form, plan, signal);
    return call.result;
  }

  function unregister() {
    registration?.controller.abort();
    registration = undefined;
  }

  return {
    /** Registers the form as it is now, unless that is how it is registered already. */
    update() {
      const view = builtIn(form);
      const tool = {
        name: view.getAttribute('toolname') ?? '',
        title: view.getAttribute('tooltitle') ?? '',
        description: view.getAttribute('tooldescription') ?? '',
        inputSchema: formSchema(form),
      };
      const definition = JSON.stringify([tool, view.hasAttribute('toolautosubmit')]);
      if (definition === registration?.definition) return;
      call?.fail(WAS_UPDATED);
      unregister();
      const controller = new AbortController();
      const isAccepted = extensionPoint.declareTool(modelContext, { ...tool, execute }, controller.signal);
      if (isAccepted) registration = { definition, controller };
    },

    remove() {
      // A submit handler may remove its own form, and its answer still counts.
      if (!call?.isSubmitting()) call?.fail(WAS_UPDATED);
      unregister();
    },
  };
}
