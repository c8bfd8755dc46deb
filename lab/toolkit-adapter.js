/** @import { WebMCPTool } from '../use-webmcp-tool.js' */
import { useRegisterTool } from '../toolkit/index.js';

export { WebMCPProvider as ToolkitProvider } from '../toolkit/index.js';

/**
 * Registers a tool with the toolkit, but takes the same argument as the teaching hooks.
 * @param {WebMCPTool} tool
 */
export function useToolkitTool({ inputSchema, execute, ...contract }) {
  useRegisterTool({ ...contract, schema: inputSchema, handler: execute });
}
