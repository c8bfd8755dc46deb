// A page's tools as MCP describes them.
import { createHash } from 'node:crypto';
import { isSpecType, type Tool } from '@modelcontextprotocol/server';
import type { ToolDefinition } from '../toolkit/core/relay/protocol.ts';
import { withConstraintsInWords } from './constraints.ts';
import { describeIssue } from './frames.ts';
import { compileOutput, ObjectSchema, type OutputCheck } from './output-schema.ts';

/** What the strictest clients accept. WebMCP also allows dots, and twice the length. */
const STRICT_NAME = /^[a-zA-Z0-9_-]{1,64}$/;

/** `legacy` stands for MCP's 2025 revisions, and `modern` for that of 2026. */
export type Era = 'legacy' | 'modern';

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
 * A name that strict clients accept: `cart.add` becomes `cart_add_` and a hash. The hash is always added. Without it,
 * a tool that is later registered as `cart_add` would get the calls meant for `cart.add`.
 */
function alias(name: string, isTaken: (alias: string) => boolean, attempt = 0): string {
  const hash = createHash('sha256').update(`${attempt}${name}`).digest('hex').slice(0, 6);
  const candidate = `${name.replace(/[^a-zA-Z0-9_-]/g, '_').slice(0, 57)}_${hash}`;
  return isTaken(candidate) ? alias(name, isTaken, attempt + 1) : candidate;
}

/**
 * WebMCP's two warnings become MCP's nearest ones. Only `true` is translated: `false` is WebMCP's default, but in MCP
 * it would promise that the tool only adds data, or that it reaches nothing outside the page.
 */
function toMcpAnnotations(annotations: Record<string, unknown>) {
  // Clients reject a whole list for one annotation of the wrong type.
  const wellTyped = Object.entries(annotations).filter(([key, value]) => isSpecType.ToolAnnotations({ [key]: value }));
  return {
    ...(annotations.consequentialHint === true && { destructiveHint: true }),
    ...(annotations.untrustedContentHint === true && { openWorldHint: true }),
    ...Object.fromEntries(wellTyped),
  };
}

const inputSchemaOf = (tool: ToolDefinition) => ({ type: 'object', properties: {}, ...tool.input_schema });

/** The tools that are left out of a client's list, because their input schema would make it reject the whole list. */
export const unlistedAmong = (tools: ToolDefinition[]) =>
  tools.flatMap((tool) => {
    const { error } = ObjectSchema.safeParse(inputSchemaOf(tool));
    return error ? [{ name: tool.name, reason: `MCP clients refuse its input schema. ${describeIssue(error)}.` }] : [];
  });

const describe = (name: string, tool: ToolDefinition) => ({
  name,
  title: tool.title || undefined,
  description: tool.description,
  inputSchema: inputSchemaOf(tool),
  outputSchema: tool.output_schema,
  annotations: tool.annotations && toMcpAnnotations(tool.annotations),
});

/** Before 2026, only an object can be a typed result. */
const canType = (era: Era, schema: Record<string, unknown>) =>
  era === 'legacy' ? schema.type === 'object' : ['type', 'anyOf', 'oneOf', '$ref', 'enum'].some((key) => key in schema);

function buildCatalog(tools: ToolDefinition[], era: Era) {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const described = tools.map((tool) => {
    const name = isUsable(tool.name) ? tool.name : alias(tool.name, (taken) => byName.has(taken));
    byName.set(name, tool);
    return describe(name, tool);
  });

  const outputChecks = new Map<string, OutputCheck>();
  const listable = described.flatMap((tool): unknown[] => {
    if (!ObjectSchema.safeParse(tool.inputSchema).success) return [];
    const check = tool.outputSchema && canType(era, tool.outputSchema) ? compileOutput(tool.outputSchema) : undefined;
    if (check) outputChecks.set(tool.name, check);
    return [{ ...tool, inputSchema: withConstraintsInWords(tool.inputSchema), outputSchema: check?.schema }];
  });
  const listed: Tool[] = [...listable.filter(isSpecType.Tool), LIST_TOOL, CALL_TOOL];
  return { byName, described, listed, outputChecks };
}

type Catalogs = WeakMap<ToolDefinition[], ReturnType<typeof buildCatalog>>;
const catalogs: Record<Era, Catalogs> = { legacy: new WeakMap(), modern: new WeakMap() };

/** In the result, `byName` has each tool under its own name and its alias, and `outputChecks` under its listed name. */
export function catalogOf(tools: ToolDefinition[], era: Era = 'legacy') {
  const catalog = catalogs[era].get(tools) ?? buildCatalog(tools, era);
  catalogs[era].set(tools, catalog);
  return catalog;
}
