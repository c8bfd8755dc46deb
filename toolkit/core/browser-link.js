/** @import { ToolContract, ToolHost, ToolSource } from './types.ts' */
import { messageOf, ToolError } from './errors.js';
import { isObject, sameJson } from './json.js';

/**
 * Registers tools with one `modelContext`, and remembers them, so that an unchanged contract isn't registered again.
 * @param {ToolHost} modelContext
 * @param {ToolSource['call']} call
 * @param {(problem: ToolError) => void} report
 */
export function linkToBrowser(modelContext, call, report) {
  /**
   * A tool that the browser refused stays in this map, so that the next render doesn't try it again.
   * @type {Map<string, { tool: object, controller: AbortController }>}
   */
  const registered = new Map();

  /** @param {Omit<ToolContract, 'mutation'>} tool */
  function register(tool) {
    const { name } = tool;
    const controller = new AbortController();
    registered.set(name, { tool, controller });
    /**
     * A failure becomes an `isError` result, because the browser hides a rejection's message from the agent.
     * @param {unknown} input
     * @param {{ signal?: AbortSignal }} [options] An older browser passes none.
     */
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
        // Withdrawing a tool before its registration has finished rejects the promise. That is no refusal.
        if (signal.aborted) return;
        if (!isRetry) report(new ToolError('refused', name, `The browser refused the tool "${name}". ${cause}`, cause));
        // Other code has registered this name. It may soon unregister it, as in a route change, so try again then.
        if (!isObject(cause) || cause.name !== 'InvalidStateError') return;
        modelContext.addEventListener?.('toolchange', () => attempt(true), { once: true, signal });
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
    /**
     * Only the confirmation gate uses `mutation`, so it isn't passed to the browser.
     * @param {ToolContract} contract
     */
    offer({ mutation, ...tool }) {
      if (sameJson(tool, registered.get(tool.name)?.tool)) return;
      withdraw(tool.name);
      register(tool);
    },
    close: () => [...registered.keys()].forEach(withdraw),
  };
}
