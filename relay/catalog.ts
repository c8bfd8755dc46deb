// A page's tools as MCP describes them.
import { createHash } from 'node:crypto';
import { isSpecType, type Tool } from '@modelcontextprotocol/server';
import type { ToolDefinition } from '../toolkit/relay/protocol.ts';

/** What the strictest clients accept. WebMCP also allows dots, and twice the length. */
const STRICT_NAME = /^[a-zA-Z0-9_-]{1,64}$/;

export const LIST_TOOL = {
  name: 'webmcp_list_tools',
  description:
    'List the tools that the connected web page offers right now, with their input schemas. ' +
    'They change as the user moves around the page. Run one with webmcp_call_tool.',
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: true },
} satisfies Tool;

export const CALL_TOOL = {
  name: 'webmcp_call_tool',
  description: "Run one of the connected web page's tools by name, even if it is missing from your own tool list.",
  inputSchema: {
    type: 'object',
    properties: {
      name: { type: 'string', description: 'A name from webmcp_list_tools.' },
      arguments: { type: 'object', description: "The tool's input." },
    },
    required: ['name'],
  },
} satisfies Tool;

const isUsable = (name: string) => STRICT_NAME.test(name) && name !== LIST_TOOL.name && name !== CALL_TOOL.name;

/**
 * `cart.add` becomes `cart_add_` and a hash even while there is no `cart_add`. Otherwise the arrival of one would hand
 * it the calls of clients that had listed earlier.
 */
function alias(name: string, isTaken: (alias: string) => boolean, attempt = 0): string {
  const hash = createHash('sha256').update(`${attempt}${name}`).digest('hex').slice(0, 6);
  const candidate = `${name.replace(/[^a-zA-Z0-9_-]/g, '_').slice(0, 57)}_${hash}`;
  return isTaken(candidate) ? alias(name, isTaken, attempt + 1) : candidate;
}

function describe(name: string, { title, description, input_schema, output_schema, annotations }: ToolDefinition) {
  const outputSchema = output_schema?.type === 'object' ? output_schema : undefined;
  const inputSchema = { type: 'object', properties: {}, ...input_schema };
  return { name, title: title || undefined, description, inputSchema, outputSchema, annotations };
}

/** Clients reject a whole list for one entry that doesn't fit. 1.x clients also refuse `true` as a property's schema. */
function isListable(tool: unknown): tool is Tool {
  if (!isSpecType.Tool(tool)) return false;
  const properties = [tool.inputSchema, tool.outputSchema].flatMap((schema) => Object.values(schema?.properties ?? {}));
  return properties.every((schema) => typeof schema === 'object' && schema !== null);
}

function buildCatalog(tools: ToolDefinition[]) {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const described = tools.map((tool) => {
    const name = isUsable(tool.name) ? tool.name : alias(tool.name, (taken) => byName.has(taken));
    byName.set(name, tool);
    return describe(name, tool);
  });
  const listed: Tool[] = [...(described as unknown[]).filter(isListable), LIST_TOOL, CALL_TOOL];
  return { byName, described, listed };
}

const catalogs = new WeakMap<ToolDefinition[], ReturnType<typeof buildCatalog>>();

/** `byName` knows each tool by its own name and by its alias. */
export function catalogOf(tools: ToolDefinition[]) {
  const catalog = catalogs.get(tools) ?? buildCatalog(tools);
  catalogs.set(tools, catalog);
  return catalog;
}
