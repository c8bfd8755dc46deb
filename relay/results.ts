// What a tool returned, as an MCP result that the client will accept.
import { type CallToolResult, isCallToolResult } from '@modelcontextprotocol/server';
import { isRecord, parseJson } from '../toolkit/core/json.js';
import { faultInMedia, withoutDataUrl } from './media.ts';
import type { OutputCheck } from './output-schema.ts';
import type { Outcome } from './page.ts';

const MCP_RESULT_KEYS = ['content', 'structuredContent', 'isError', '_meta'];

export const asText = (result: unknown) =>
  typeof result === 'string' ? result : (JSON.stringify(result) ?? 'The tool finished and returned nothing.');

const textBlock = (value: unknown) => ({ type: 'text' as const, text: asText(value) });

/** Media that no client could use is replaced by the reason, and makes the result an error. */
function readContent(content: unknown) {
  if (!Array.isArray(content)) return { content };
  const blocks = content.map(withoutDataUrl);
  const faults = blocks.map(faultInMedia);
  if (!faults.some(Boolean)) return { content: blocks };
  return { content: blocks.map((block, index) => (faults[index] ? textBlock(faults[index]) : block)), isError: true };
}

/** Returns a result that is already in MCP's form, with any missing `content` filled in. Undefined for other data. */
function asMcpResult(result: unknown): CallToolResult | undefined {
  if (!isRecord(result) || !Object.keys(result).every((key) => MCP_RESULT_KEYS.includes(key))) return undefined;
  const { content, structuredContent, ...rest } = Object.fromEntries(
    Object.entries(result).filter(([, value]) => value !== null),
  );
  if (content === undefined && structuredContent === undefined && !rest.isError) return undefined;
  const standIn = textBlock(structuredContent ?? 'The tool failed and gave no reason.');
  const filled = { ...rest, ...readContent(content ?? [standIn]) };
  if (!isCallToolResult(filled)) return undefined;
  if (structuredContent === undefined) return filled;
  // Clients of the 2025 revisions accept only an object as `structuredContent`.
  if (!isRecord(structuredContent)) return withText(filled, structuredContent);
  // Many clients show a model only the text.
  const hasText = filled.content.some((block) => block.type === 'text');
  return { ...(hasText ? filled : withText(filled, structuredContent)), structuredContent };
}

/** Adds a value as a block of text, unless the result already has that block. */
function withText(result: CallToolResult, value: unknown): CallToolResult {
  const added = textBlock(value);
  const isThere = result.content.some((block) => block.type === 'text' && block.text === added.text);
  return isThere ? result : { ...result, content: [...result.content, added] };
}

/** Any result in MCP's form, before an outputSchema is considered. */
export function readResult(result: unknown, isStructured = false): CallToolResult {
  const mcpResult = asMcpResult(result);
  if (mcpResult) return mcpResult;
  const content = [textBlock(result)];
  if (!isRecord(result)) return { content };
  if (result.isError === true) return { content, isError: true };
  return isStructured ? { content, structuredContent: result } : { content };
}

/** A client that knows an outputSchema accepts only `structuredContent` that matches it, or an error with none. */
function fitToSchema(mcpResult: CallToolResult, returned: unknown, { faultIn }: OutputCheck): CallToolResult {
  const { structuredContent, ...unstructured } = mcpResult;
  if (structuredContent !== undefined && !faultIn(structuredContent)) return mcpResult;
  const asProse = structuredContent === undefined ? unstructured : withText(unstructured, structuredContent);
  if (mcpResult.isError) return asProse;

  if (structuredContent === undefined) {
    const jsonInText = mcpResult.content.flatMap((block) => (block.type === 'text' ? [parseJson(block.text)] : []));
    const data = isRecord(returned) && asMcpResult(returned) ? [returned.structuredContent] : [returned];
    const match = [...data, ...jsonInText, returned].find((value) => value !== undefined && !faultIn(value));
    if (match !== undefined) return { ...mcpResult, structuredContent: match };
  }
  const fault = structuredContent === undefined ? 'it has no matching structuredContent' : faultIn(structuredContent);
  const note = `The tool ran, so don't repeat the call. Its result, above, breaks the listed outputSchema: ${fault}.`;
  return { ...withText(asProse, note), isError: true, _meta: { ...asProse._meta, 'webmcp-lab/error_code': 'failed' } };
}

interface Expected {
  /** The page says that the tool returns an object. */
  isStructured?: boolean;
  /** The schema that the client will check the result against. */
  check?: OutputCheck;
}

export function toMcpResult({ result, error, error_code }: Outcome, expected: Expected = {}): CallToolResult {
  if (error !== undefined) {
    return { isError: true, content: [textBlock(error)], _meta: { 'webmcp-lab/error_code': error_code } };
  }
  const mcpResult = readResult(result, expected.isStructured);
  return expected.check ? fitToSchema(mcpResult, result, expected.check) : mcpResult;
}
