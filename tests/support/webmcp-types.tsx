// Never run: it must type-check, without a cast, in an app that has both this package and `webmcp-types`.
import { useRegisterTool, useWebMCPTool, WebMCPProvider, type WebMCPTool } from 'webmcp-lab';
import { createToolRegistry, getSharedRegistry, pageTools, type ToolContract } from 'webmcp-lab/core';
import {
  createModelContext,
  installShim,
  type ModelContext,
  type ModelContextTool,
  type RegisteredTool,
  type ToolAnnotations,
} from 'webmcp-lab/shim';
import type { WebMCP } from 'webmcp-types';

declare const theirs: {
  context: WebMCP.ModelContext;
  tool: WebMCP.ModelContextTool;
  listed: WebMCP.Tool;
  annotations: WebMCP.ToolAnnotations;
};
declare const ours: { tool: ModelContextTool; hookTool: WebMCPTool; contract: ToolContract };

theirs.context satisfies ModelContext;
theirs.tool satisfies ModelContextTool;
theirs.listed satisfies RegisteredTool;
theirs.annotations satisfies ToolAnnotations;

createModelContext({ chrome: 160 }) satisfies WebMCP.ModelContext;
// @ts-expect-error: Chromium 156, which the shim plays by default, has no waitForToolsUntil
createModelContext() satisfies WebMCP.ModelContext;
ours.tool satisfies WebMCP.ModelContextTool;
ours.contract.annotations satisfies WebMCP.ToolAnnotations | undefined;
theirs.context.registerTool(ours.tool);
theirs.context.registerTool(ours.hookTool);
installShim().registerTool(theirs.tool);
installShim().executeTool(theirs.listed);

pageTools(document.modelContext);
getSharedRegistry(document.modelContext);
createToolRegistry().connect({ modelContext: document.modelContext });

export function App() {
  const about = { name: 'dump_state', description: 'Gives the state.' };
  useWebMCPTool(theirs.tool);
  useWebMCPTool({ ...about, annotations: { debugging: true }, execute() {} });
  useRegisterTool({ ...about, annotations: { debugging: true }, handler() {} });
  const { inputSchema, outputSchema, annotations, execute } = theirs.tool;
  useRegisterTool({ ...about, schema: inputSchema, outputSchema, annotations, handler: execute });
  return <WebMCPProvider modelContext={document.modelContext} />;
}
