// The entry `webmcp-lab/shim/forms`: makes each `<form toolname tooldescription>` a tool of the shim.
/** @import { ModelContext, ShimOptions } from '../webmcp-shim.js' */
import { extensionPoint, installShim } from '../webmcp-shim.js';
import { attachFormTools } from './attach.js';
import { defineAgentMembers } from './submit-event.js';

export { formSchema } from './schema.js';
export { attachFormTools };

/** @typedef {import('./schema.js').FormSchema} FormSchema */
/** @typedef {SubmitEvent & { readonly agentInvoked: boolean, respondWith(answer: unknown): void }} ToolSubmitEvent */

/** @type {WeakSet<ModelContext>} */
const installed = new WeakSet();

/**
 * Installs the shim if the browser has no WebMCP, and makes the page's annotated forms its tools. A browser's own
 * WebMCP is left as it is, and a second call changes nothing.
 * @param {ShimOptions} [options] For `installShim()`.
 * @returns {ModelContext} The context in use.
 */
export function installFormTools(options) {
  if (typeof document === 'undefined') throw new TypeError('installFormTools() needs a document.');
  const modelContext = installShim(options);
  if (installed.has(modelContext)) return modelContext;
  installed.add(modelContext);

  // The jsdom in Jest 29 has no `SubmitEvent`.
  const prototype = document.defaultView?.SubmitEvent?.prototype;
  const hasFormTools = Boolean(prototype && 'agentInvoked' in prototype);
  if (extensionPoint.isShim(modelContext)) {
    if (prototype && !hasFormTools) defineAgentMembers(prototype);
    attachFormTools(modelContext);
  } else if (!hasFormTools) {
    console.warn("installFormTools() did nothing: document.modelContext is not this shim's, and has no form tools.");
  }
  return modelContext;
}
