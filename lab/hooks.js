/** @import { ToolHook } from '../cart-tools.js' */
/** @import { ToolHost } from '../use-webmcp-tool.js' */
/** @import { Lab } from './lab.js' */
/** @import { Run } from './run.js' */
import { Fragment, useLayoutEffect, useRef } from 'react';
import { useClosureCartTools, useContractCartTools, useDescribedTool } from '../cart-tools.js';
import { html } from '../common/ui/html.js';
import { useNaiveWebMCPTool, useStaleWebMCPTool, useWebMCPTool, WebMCPContext } from '../use-webmcp-tool.js';

const TEACHING_HOOKS = { contract: useWebMCPTool, naive: useNaiveWebMCPTool, stale: useStaleWebMCPTool };

/** @param {import('react').PropsWithChildren<{ modelContext: ToolHost }>} props */
function TeachingProvider({ modelContext, children }) {
  return html`<${WebMCPContext} value=${{ modelContext }}>${children}<//>`;
}

/**
 * Turns "Catch registration promise" off from outside the hooks. It drops the browser's promise, so that their `catch`
 * never gets it.
 * @param {ToolHost} host
 * @returns {ToolHost}
 */
const droppingPromise = (host) => ({ registerTool: (tool, options) => void host.registerTool(tool, options) });

/**
 * Wraps a hook so that each `execute` logs which render created it. The hook's behaviour doesn't change.
 * @param {ToolHook} useTool
 * @param {Lab['noteClosure']} note
 * @returns {ToolHook}
 */
function notingRenders(useTool, note) {
  // biome-ignore lint/correctness/noComponentHookFactories: made once for each mount, never in a render
  return function useNotedTool(tool) {
    const latestRender = useRef(0);
    const render = latestRender.current + 1;
    useLayoutEffect(() => {
      latestRender.current = render;
    });
    useTool({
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
  const { hook, described } = run.settings;
  const note = lab.noteClosure;
  // Only tools that close over state can go stale, so every hook but the two right ones gets those.
  const usePlainTools = hook === 'contract' || hook === 'toolkit' ? useContractCartTools : useClosureCartTools;
  /** @param {ToolHook} useTool */
  // biome-ignore lint/correctness/noComponentHookFactories: made once for each mount, never in a render
  const useCartTools = (useTool) => usePlainTools(described ? useDescribedTool.bind(null, useTool) : useTool);
  const { modelContext } = lab.runtime;
  if (hook === 'toolkit') {
    const { useToolkitTool, ToolkitProvider: Provider } = await import('./toolkit-adapter.js');
    const useCartTool = notingRenders(useToolkitTool, note);
    return {
      Provider,
      host: modelContext,
      CartProvider: Fragment,
      useCartTools,
      useCartTool,
      useOtherTool: useCartTool,
    };
  }
  const { CartProvider, useOfferTool: useTool } =
    hook === 'custom'
      ? await (await import('./own-hook/mount.js')).startOwnHook(lab, run)
      : { CartProvider: Fragment, useOfferTool: TEACHING_HOOKS[hook] };
  return {
    Provider: TeachingProvider,
    // Your hook's own code says whether it catches, so the switch can't add a rejection to its run.
    host: run.settings.catch || hook === 'custom' ? modelContext : droppingPromise(modelContext),
    CartProvider,
    useCartTools,
    useCartTool: notingRenders(useTool, note),
    useOtherTool: notingRenders(useWebMCPTool, note),
  };
}
