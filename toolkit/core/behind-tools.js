// Which registry stands behind a tool. A gate leaves the asking to that registry, which alone knows the moment when
// the handler starts, and whose it is.
/** @import { ToolRegistry, ToolSource } from './types.ts' */

/**
 * For each `modelContext`, the registry behind each tool that a registry has registered there.
 * @type {WeakMap<object, Map<string, ToolRegistry>>}
 */
export const registriesOfTools = new WeakMap();

/**
 * For a source, whether it passes the calls of a tool on to a registry.
 * @type {WeakMap<ToolSource, (name: string) => boolean>}
 */
export const asksForItself = new WeakMap();
