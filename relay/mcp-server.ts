import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { ROOT } from '../scripts/paths.ts';
import type { ToolDefinition } from '../toolkit/relay/protocol.ts';
import { CALL_TOOL, catalogOf, LIST_TOOL } from './catalog.ts';
import { describeIssue } from './frames.ts';
import { isTooDeep, LIMITS } from './limits.ts';
import { asText, failure, isMcpResult, type Outcome, type Page } from './page.ts';

const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

const INSTRUCTIONS =
  "These tools act on a web page that is open in the user's browser. Some wait for the user to approve the call there.";

const IndirectCall = z.object({ name: z.string().trim(), arguments: z.record(z.string(), z.unknown()).nullish() });

function toMcpResult({ result, error, error_code }: Outcome, tool?: ToolDefinition): CallToolResult {
  if (error !== undefined) {
    return { isError: true, content: [{ type: 'text', text: error }], _meta: { 'webmcp-lab/error_code': error_code } };
  }
  if (isMcpResult(result)) return result as CallToolResult;
  const isStructured = tool?.output_schema?.type === 'object' && result?.constructor === Object;
  return { content: [{ type: 'text', text: asText(result) }], ...(isStructured && { structuredContent: result }) };
}

function refuseArguments(args: object): Outcome | undefined {
  if (isTooDeep(args)) return failure(`The arguments are nested deeper than ${LIMITS.depth} levels.`);
  const isTooLarge = Buffer.byteLength(JSON.stringify(args)) > LIMITS.argumentBytes;
  return isTooLarge ? failure(`The arguments are larger than ${LIMITS.argumentBytes} bytes.`) : undefined;
}

const unknownTool = (tool: string) => `The page has no tool named "${tool}". ${LIST_TOOL.name} shows what it has now.`;

/** An MCP server for one client of a page. `signalOf` gives the signal that cancels a request. */
export function createMcpServer(page: Page, signalOf = (context: ServerContext) => context.mcpReq.signal) {
  const server = new Server(
    { name, version },
    { capabilities: { tools: { listChanged: true } }, instructions: INSTRUCTIONS },
  );

  server.setRequestHandler('tools/list', async () => ({ tools: catalogOf((await page.offer()).tools).listed }));

  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const { tools, absence } = await page.offer();
    if (absence) return toMcpResult(failure(absence));
    const { byName, described } = catalogOf(tools);
    if (params.name === LIST_TOOL.name) return toMcpResult({ result: { tools: described } });

    const indirect = params.name === CALL_TOOL.name ? IndirectCall.safeParse(params.arguments ?? {}) : undefined;
    if (indirect?.error) return toMcpResult(failure(`Invalid input. ${describeIssue(indirect.error)}.`));
    const request = indirect?.data ?? params;
    const tool = byName.get(request.name);
    if (!tool && indirect) return toMcpResult(failure(unknownTool(request.name)));
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, unknownTool(request.name));

    const args = request.arguments ?? {};
    return toMcpResult(refuseArguments(args) ?? (await page.call(tool.name, args, signalOf(context))), tool);
  });

  return server;
}
