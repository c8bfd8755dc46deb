// What the browser has been told.
/** @import { ToolHost } from '../../use-webmcp-tool.js' */
/** @import { ToolContract, ToolSource } from './types.ts' */
import { messageOf, ToolError } from './errors.js';
import { sameJson } from './json.js';

/**
 * Keeps one `modelContext` in step with the wanted contracts.
 * @param {ToolHost} modelContext
 * @param {ToolSource['call']} call
 * @param {(problem: ToolError) => void} report
 */
export function linkToBrowser(modelContext, call, report) {
  /** A refused tool stays here too, so that a render doesn't try it again. */
  const registered = /** @type {Map<string, { tool: object, controller: AbortController }>} */ (new Map());

  /** @param {Omit<ToolContract, 'mutation'>} tool */
  function register(tool) {
    const { name } = tool;
    const controller = new AbortController();
    registered.set(name, { tool, controller });
    // The browser would hide a rejection's message from the agent. An older runtime passes no options.
    /** @param {unknown} input @param {{ signal?: AbortSignal }} [options] */
    const execute = (input, options) =>
      call(name, input, { signal: options?.signal }).catch((error) => ({
        isError: true,
        content: [{ type: 'text', text: messageOf(error) }],
      }));
    const { signal } = controller;

    async function attempt(isRetry = false) {
      try {
        await modelContext.registerTool({ ...tool, execute }, { signal });
      } catch (cause) {
        // An early abort rejects the promise. That was us; anything else is a real refusal.
        if (signal.aborted) return;
        if (!isRetry) report(new ToolError('refused', name, `The browser refused the tool "${name}". ${cause}`, cause));
        // Code outside the registry may hold the name and be about to let go, as in a route change.
        if (Object(cause).name !== 'InvalidStateError') return;
        Object(modelContext).addEventListener?.('toolchange', () => attempt(true), { once: true, signal });
      }
    }
    attempt();
  }

  /** @param {string} name */
  function withdraw(name) {
    registered.get(name)?.controller.abort();
    registered.delete(name);
  }

  return {
    modelContext,
    withdraw,
    /** `mutation` is the gate's business: the browser isn't told. @param {ToolContract} contract */
    offer({ mutation, ...tool }) {
      if (sameJson(tool, registered.get(tool.name)?.tool)) return;
      withdraw(tool.name);
      register(tool);
    },
    close: () => [...registered.keys()].forEach(withdraw),
  };
}
