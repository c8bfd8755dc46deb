/** @import { ToolHook } from '../cart-tools.js' */
/** @import { WebMCPContextValue } from '../use-webmcp-tool.js' */
/** @import { Lab } from './lab.js' */
/** @import { Run } from './run.js' */
import { Fragment, useLayoutEffect, useRef } from 'react';
import { useClosureCartTools, useContractCartTools } from '../cart-tools.js';
import { html } from '../ui/html.js';
import { useNaiveWebMCPTool, useStaleWebMCPTool, useWebMCPTool, WebMCPContext } from '../use-webmcp-tool.js';

const TEACHING_HOOKS = { contract: useWebMCPTool, naive: useNaiveWebMCPTool, stale: useStaleWebMCPTool };

/** @param {import('react').PropsWithChildren<WebMCPContextValue>} props */
function TeachingProvider({ children, ...value }) {
  return html`<${WebMCPContext} value=${value}>${children}<//>`;
}

/**
 * Wraps a hook so that each `execute` logs which render created it. The hook's behaviour doesn't change.
 * @param {ToolHook} useOfferTool
 * @param {Lab['noteClosure']} note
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
 * Returns the providers and the hooks that the trip app gets as props in this run.
 * @param {Lab} lab
 * @param {Run} run
 */
export async function loadHooks(lab, run) {
  const { hook } = run.settings;
  const note = lab.noteClosure;
  if (hook === 'toolkit') {
    const { useToolkitTool, ToolkitProvider } = await import('./toolkit-adapter.js');
    const useOfferTool = notingRenders(useToolkitTool, note);
    return {
      Provider: ToolkitProvider,
      CartProvider: Fragment,
      useCartTools: useContractCartTools,
      useCartTool: useOfferTool,
      useOtherTool: useOfferTool,
    };
  }
  const { CartProvider, useOfferTool } =
    hook === 'custom'
      ? await (await import('./own-hook/mount.js')).startOwnHook(lab, run)
      : { CartProvider: Fragment, useOfferTool: TEACHING_HOOKS[hook] };
  return {
    Provider: TeachingProvider,
    CartProvider,
    // Only tools that close over state can go stale, so every hook but the Contract hook gets those.
    useCartTools: hook === 'contract' ? useContractCartTools : useClosureCartTools,
    useCartTool: notingRenders(useOfferTool, note),
    useOtherTool: notingRenders(useWebMCPTool, note),
  };
}
