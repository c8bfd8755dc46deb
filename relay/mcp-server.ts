import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { ROOT } from '../common/node/paths.ts';
import { isDeeperThan } from '../toolkit/core/depth.js';
import { parseJson } from '../toolkit/core/json.js';
import type { ToolDefinition } from '../toolkit/core/relay/protocol.ts';
import { describeIssue } from './frames.ts';
import { instructionsFor } from './instructions.ts';
import { LIMITS } from './limits.ts';
import { CALL_TOOL, catalogOf, type Era, LIST_TOOL } from './mcp-tools.ts';
import type { OutputCheck } from './output-schema.ts';
import { failure, type Outcome, type Page } from './page.ts';
import { reportProgress } from './progress.ts';
import { toMcpResult } from './results.ts';

const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** Models often write `arguments` as JSON text, because its schema has no properties to guide them. */
const fromJsonText = (value: unknown) =>
  typeof value === 'string' ? (parseJson(value.trim().replace(/^(null)?$/, '{}')) ?? value) : value;

const IndirectCall = z.object({
  name: z.string().trim(),
  arguments: z
    .preprocess(fromJsonText, z.record(z.string(), z.unknown(), 'expected an object, or the JSON text of one'))
    .nullish(),
});

/** Gemini CLI adds this field to every schema, to order its own calls, and then sends it along. */
const CLIENT_FIELD = 'wait_for_previous';

function withoutClientField(args: Record<string, unknown>, { input_schema }: ToolDefinition) {
  const { [CLIENT_FIELD]: _, ...others } = args;
  return Object.hasOwn(input_schema.properties ?? {}, CLIENT_FIELD) ? args : others;
}

function refuseArguments(args: object): Outcome | undefined {
  if (isDeeperThan(args, LIMITS.depth)) return failure(`The arguments are nested deeper than ${LIMITS.depth} levels.`);
  const isTooLarge = Buffer.byteLength(JSON.stringify(args)) > LIMITS.argumentBytes;
  return isTooLarge ? failure(`The arguments are larger than ${LIMITS.argumentBytes} bytes.`) : undefined;
}

const STILL_LEAVING = failure(
  'The page began to load another address, and no new page has arrived, so this call did not run. ' +
    'That may be a download or a slow server. Look at the page, then try again.',
);

const unknownTool = (tool: string) => `The page has no tool named "${tool}". ${LIST_TOOL.name} shows what it has now.`;

/** The output schemas in a client's last tool list. It checks results against those, however old they are. */
export interface LastList {
  outputChecks?: Map<string, OutputCheck>;
}

/** An MCP server for one client of a page. If a server is made for each request, all of them share one `lastList`. */
export function createMcpServer(page: Page, era: Era, lastList: LastList = {}) {
  const server = new Server(
    { name, version },
    { capabilities: { tools: { listChanged: true } }, instructions: instructionsFor(page.lastListing, era) },
  );

  server.setRequestHandler('tools/list', async () => {
    const { listed, outputChecks } = catalogOf((await page.listing()).tools, era);
    lastList.outputChecks = outputChecks;
    return { tools: listed };
  });

  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const { tools, absence, navigation } = await page.listing();
    if (absence) return toMcpResult(failure(absence));
    const { byName, described, outputChecks } = catalogOf(tools, era);
    if (params.name === LIST_TOOL.name) return toMcpResult({ result: { tools: described } });

    const indirect = params.name === CALL_TOOL.name ? IndirectCall.safeParse(params.arguments ?? {}) : undefined;
    if (indirect?.error) return toMcpResult(failure(`Invalid input. ${describeIssue(indirect.error)}.`));
    const request = indirect?.data ?? params;
    const tool = byName.get(request.name);
    if (!tool && indirect) return toMcpResult(failure(unknownTool(request.name)));
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, unknownTool(request.name));

    // What a write does to a page that is about to be replaced could be lost.
    if (navigation === 'overdue' && !tool.annotations?.readOnlyHint) return toMcpResult(STILL_LEAVING);

    const args = withoutClientField(request.arguments ?? {}, tool);
    const check = (lastList.outputChecks ?? outputChecks).get(params.name);
    const refusal = refuseArguments(args);
    if (refusal) return toMcpResult(refusal);
    const progress = reportProgress(context);
    const outcome = await page.call(tool.name, args, { signal: context.mcpReq.signal, onStatus: progress?.onStatus });
    progress?.stop();
    return toMcpResult(outcome, { isStructured: tool.output_schema?.type === 'object', check });
  });

  return server;
}
