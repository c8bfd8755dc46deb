/** @import { AnyToolSpec, Handle, ToolRegistry } from './types.ts' */

/**
 * Registers several tools behind one handle. An update adds, changes and removes only the tools that differ.
 * @param {ToolRegistry} registry
 * @param {readonly AnyToolSpec[]} firstSpecs
 * @returns {Handle<readonly AnyToolSpec[]>}
 */
export function registerToolList(registry, firstSpecs) {
  /**
   * A name that is in the list twice has two handles, just as it would have two owners in two components.
   * @type {Map<string, Handle<AnyToolSpec>[]>}
   */
  let handles = new Map();

  /** @param {readonly AnyToolSpec[]} specs */
  function update(specs) {
    const unused = handles;
    handles = new Map();
    for (const spec of specs) {
      const reused = unused.get(spec.name)?.shift();
      reused?.update(spec);
      const sameName = handles.get(spec.name) ?? [];
      sameName.push(reused ?? registry.registerTool(spec));
      handles.set(spec.name, sameName);
    }
    for (const release of [...unused.values()].flat()) release();
  }

  update(firstSpecs);
  return Object.assign(() => update([]), { update });
}
