/** @import { ToolHost, ToolRegistry } from './types.ts' */
import { createToolRegistry } from './registry.js';

/** @type {WeakMap<object, ToolRegistry>} */
const registries = new WeakMap();

/**
 * The registry that every `<WebMCPProvider>` with this `modelContext` uses. They share one because a tool's name must
 * be unique within a `modelContext`. For null, and on a server, there is nothing to share, so each call gives a new one.
 * @param {ToolHost | null} [modelContext] Leave it out for the page's own.
 * @returns {ToolRegistry}
 */
export function getSharedRegistry(modelContext) {
  // The document stands for the page's own context, which may not exist yet.
  const key = modelContext === undefined ? globalThis.document : modelContext;
  if (!key) return createToolRegistry();
  const registry = registries.get(key) ?? createToolRegistry();
  registries.set(key, registry);
  return registry;
}
