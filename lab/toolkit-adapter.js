/** @import { WebMCPTool } from '../use-webmcp-tool.js' */
import { useRegisterTool } from '../toolkit/index.js';

export { WebMCPProvider as ToolkitProvider } from '../toolkit/index.js';

/** The toolkit in the teaching hooks' shape. @param {WebMCPTool} tool */
export function useToolkitTool({ inputSchema, execute, ...contract }) {
  useRegisterTool({ ...contract, schema: inputSchema, handler: execute });
}
