/** @import { ToolContract, ToolHost, ToolRegistry, ToolSource } from './types.ts' */

import { registriesOfTools } from './behind-tools.js';
import { tryHost } from './host.js';
import { isObject, sameJson } from './json.js';
import { toPortableSchema } from './schema/portable.js';
import { ToolError } from './tool-error.js';

/**
 * Registers tools with one `modelContext`, and remembers them, so that an unchanged contract isn't registered again.
 * @param {ToolHost} modelContext
 * @param {ToolRegistry} registry
 * @param {ToolSource['call']} call
 * @param {(problem: ToolError) => void} report
 */
export function linkToBrowser(modelContext, registry, call, report) {
  /**
   * A tool that the browser refused stays in this map, so that the next render doesn't try it again.
   * @type {Map<string, { contract: object, controller: AbortController }>}
   */
  const registered = new Map();
  /** @type {Set<Promise<void>>} */
  const unfinished = new Set();
  const registryOfTool = registriesOfTools.get(modelContext) ?? new Map();
  registriesOfTools.set(modelContext, registryOfTool);

  /** @param {Omit<ToolContract, 'mutation'>} contract */
  function register(contract) {
    const { exposedTo, ...fields } = contract;
    const tool = { ...fields, inputSchema: fields.inputSchema && toPortableSchema(fields.inputSchema) };
    const { name } = tool;
    const controller = new AbortController();
    registered.set(name, { contract, controller });
    /**
     * A failure becomes an `isError` result, because the browser hides a rejection's message from the agent.
     * @param {unknown} input
     * @param {{ signal?: AbortSignal }} [options] An older browser passes none.
     */
    const execute = (input, options) =>
      call(name, input, options).then(
        // The draft fails a call that returns nothing, after it has run, so the agent would run it again.
        (result) => result ?? null,
        (error) => ({ isError: true, content: [{ type: 'text', text: error.message }] }),
      );
    const { signal } = controller;

    async function attempt(isRetry = false) {
      try {
        await modelContext.registerTool({ ...tool, execute }, exposedTo ? { signal, exposedTo } : { signal });
        if (!signal.aborted) registryOfTool.set(name, registry);
      } catch (cause) {
        // Withdrawing a tool before its registration has finished rejects the promise. That is no refusal.
        if (signal.aborted) return;
        if (!isRetry) report(new ToolError('refused', name, `The browser refused the tool "${name}". ${cause}`, cause));
        // Other code has registered this name. It may soon unregister it, as in a route change, so try again then.
        if (!isObject(cause) || cause.name !== 'InvalidStateError') return;
        tryHost(() => modelContext.addEventListener?.('toolchange', () => attempt(true), { once: true, signal }));
      }
    }
    /** @type {Promise<void>} */
    const registration = attempt().then(() => void unfinished.delete(registration));
    unfinished.add(registration);
  }

  /** @param {string} name */
  function unregister(name) {
    registered.get(name)?.controller.abort();
    registered.delete(name);
    if (registryOfTool.get(name) === registry) registryOfTool.delete(name);
  }

  return {
    modelContext,
    unregister,
    /**
     * Only the confirmation gate uses `mutation`, so it isn't passed to the browser.
     * @param {ToolContract} contract
     */
    update({ mutation, ...contract }) {
      if (sameJson(contract, registered.get(contract.name)?.contract)) return;
      unregister(contract.name);
      register(contract);
    },
    /** @param {Promise<unknown>} promise */
    announcePendingTools: (promise) => tryHost(() => modelContext.waitForToolsUntil?.(promise)),
    /** Resolves when the browser has accepted or refused every tool so far. */
    whenRegistered: () => Promise.all(unfinished),
    close: () => [...registered.keys()].forEach(unregister),
  };
}
