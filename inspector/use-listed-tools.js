/** @import { PageTools, ToolContract } from '../toolkit/core/types.ts' */
import { useEffect, useState } from 'react';

/**
 * Returns the tools that the page offers now. However many events arrive, only one listing is in progress at a time.
 * @param {PageTools} source
 */
export function useListedTools(source) {
  const [tools, setTools] = useState(/** @type {ToolContract[]} */ ([]));
  useEffect(() => {
    let isListing = false;
    let isOutdated = false;
    async function list() {
      isOutdated = true;
      if (isListing) return;
      isListing = true;
      while (isOutdated) {
        isOutdated = false;
        // A frame that isn't allowed tools can't list them either. The hooks report that.
        setTools(await source.list().catch(() => []));
      }
      isListing = false;
    }
    list();
    return source.subscribe(list);
  }, [source]);
  return tools;
}
