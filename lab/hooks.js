/** @import { ToolHook } from '../cart-tools.js' */
/** @import { WebMCPContextValue } from '../use-webmcp-tool.js' */
/** @import { HookName } from './settings.js' */
import { useLayoutEffect, useRef } from 'react';
import { useClosureCartTools, useContractCartTools } from '../cart-tools.js';
import { html } from '../ui/html.js';
import { useNaiveWebMCPTool, useStaleWebMCPTool, useWebMCPTool, WebMCPContext } from '../use-webmcp-tool.js';

/** @typedef {(closure: { tool: string, render: number, latestRender: number }) => void} NoteClosure */

const TEACHING_HOOKS = { contract: useWebMCPTool, naive: useNaiveWebMCPTool, stale: useStaleWebMCPTool };

/** @param {import('react').PropsWithChildren<WebMCPContextValue>} props */
function TeachingProvider({ children, ...value }) {
  return html`<${WebMCPContext} value=${value}>${children}<//>`;
}

/**
 * Wraps a hook so that each `execute` logs which render created it. The hook's behaviour doesn't change.
 * @param {ToolHook} useOfferTool
 * @param {NoteClosure} note
 * @returns {ToolHook}
 */
function notingRenders(useOfferTool, note) {
  // biome-ignore lint/correctness/noComponentHookFactories: made once for each mount, never in a render
  return function useNotedTool(tool) {
    const latestRender = useRef(0);
    const render = latestRender.current + 1;
    useLayoutEffect(() => {
      latestRender.current = render;
    });
    useOfferTool({
      ...tool,
      execute(input, options) {
        note({ tool: tool.name, render, latestRender: latestRender.current });
        return tool.execute(input, options);
      },
    });
  };
}

/**
 * Returns the provider and the hooks that the trip app gets as props when this hook is chosen.
 * @param {HookName} hook
 * @param {NoteClosure} note
 */
export async function loadHooks(hook, note) {
  if (hook === 'toolkit') {
    const { useToolkitTool, ToolkitProvider } = await import('./toolkit-adapter.js');
    const useOfferTool = notingRenders(useToolkitTool, note);
    return {
      Provider: ToolkitProvider,
      useCartTools: useContractCartTools,
      useCartTool: useOfferTool,
      useOtherTool: useOfferTool,
    };
  }
  return {
    Provider: TeachingProvider,
    useCartTools: hook === 'contract' ? useContractCartTools : useClosureCartTools,
    useCartTool: notingRenders(TEACHING_HOOKS[hook], note),
    useOtherTool: notingRenders(useWebMCPTool, note),
  };
}
