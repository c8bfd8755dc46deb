/** @import { AnyToolSpec, Handle, ToolComponent, ToolRegistry } from './types.ts' */

/** @typedef {{ component: ToolComponent, handle?: Handle<AnyToolSpec> }} Item */

/**
 * Returns the function that registers a component's list of tools behind one handle. An update adds, changes and
 * removes only the tools that differ. Each tool is its own owner, and stays the same one when Suspense shows it again.
 * @param {ToolRegistry} registry
 * @returns {(specs: readonly AnyToolSpec[], list: ToolComponent) => Handle<readonly AnyToolSpec[]>}
 */
export function createToolList(registry) {
  /** @type {ToolComponent} */
  let list;
  /**
   * A name that is in the list twice has two items, just as it would have two owners in two components.
   * @type {Map<string, Item[]>}
   */
  let items = new Map();

  /** @param {readonly AnyToolSpec[]} specs */
  function update(specs) {
    const unused = items;
    items = new Map();
    for (const spec of specs) {
      // It inherits from the list, so it is mounted whenever the list is.
      /** @type {Item} */
      const item = unused.get(spec?.name)?.shift() ?? { component: Object.create(list) };
      if (item.handle) item.handle.update(spec);
      else item.handle = registry.registerTool(spec, item.component);
      const sameName = items.get(spec?.name) ?? [];
      sameName.push(item);
      items.set(spec?.name, sameName);
    }
    for (const { component, handle } of [...unused.values()].flat()) {
      // This tool has left for good, so no call should wait for it.
      Object.assign(component, { isMounted: false });
      handle?.();
    }
  }

  function release() {
    for (const item of [...items.values()].flat()) {
      item.handle?.();
      item.handle = undefined;
    }
  }

  return (specs, component) => {
    list = component;
    update(specs);
    return Object.assign(release, { update });
  };
}
