/** @import { WebMCPContextValue, WebMCPTool } from '../use-webmcp-tool.js' */

import { html } from '../common/ui/html.js';
import { useRegisterTool } from '../toolkit/react/hooks.js';
import { WebMCPProvider } from '../toolkit/react/provider.js';

/** @param {import('react').PropsWithChildren<WebMCPContextValue>} props */
export function ToolkitProvider({ modelContext, children }) {
  // One provider goes around the app. It tells the browser only what really changed.
  return html`<${WebMCPProvider} modelContext=${modelContext}>${children}<//>`;
}

/** @param {WebMCPTool} tool */
export function useToolkitTool(tool) {
  // Any component beneath the provider can then register a tool.
  useRegisterTool({
    name: tool.name,
    title: tool.title,
    description: tool.description,
    annotations: tool.annotations,
    // The input is checked against this JSON Schema. A Zod schema works too.
    schema: tool.inputSchema,
    // A new closure in each render is fine, because a call gets the latest one.
    handler: tool.execute,
  });
}
