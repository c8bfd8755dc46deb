// Converts a source's contracts to the relay's format. The relay closes the connection if a list has even one bad
// entry, so bad entries are left out.
/** @import { ToolContract } from '../types.ts' */
/** @import { ToolDefinition } from './protocol.ts' */
/** @import { UnlistedTool } from './types.ts' */

import { isDeeperThan } from '../depth.js';
import { messageOf } from '../errors.js';
import { copyJson } from '../json.js';
import { toPortableSchema } from '../schema/portable.js';

// These are the relay's limits.
export const MAX_FRAME_BYTES = 4 * 1024 * 1024;
const MAX_TOOLS = 2000;
const MAX_LIST_DEPTH = 100;

const EMPTY_FRAME = JSON.stringify({ type: 'tools/changed', tools: [] });

/** @param {string} text */
export const byteLength = (text) => new TextEncoder().encode(text).length;

/**
 * A field that is null counts as absent. Throws, with the reason, if the relay would refuse the tool.
 * @param {ToolContract} contract
 * @returns {ToolDefinition}
 */
function toDefinition(contract) {
  if (typeof contract?.name !== 'string' || !contract.name) throw new Error('It has no name.');
  const { name, title, description, inputSchema, outputSchema, annotations, mutation } = contract;
  for (const [field, value] of Object.entries({ title, description })) {
    if (typeof (value ?? '') !== 'string') throw new Error(`Its ${field} is not a string.`);
  }
  const objects = copyJson({ inputSchema, outputSchema, annotations });
  for (const [field, value] of Object.entries(objects)) {
    if (typeof value !== 'object' || Array.isArray(value)) throw new Error(`Its ${field} is not an object.`);
  }
  if (isDeeperThan([objects], MAX_LIST_DEPTH)) throw new Error(`It is nested deeper than ${MAX_LIST_DEPTH} levels.`);
  return {
    name,
    title: title ?? undefined,
    description: description ?? '',
    input_schema: toPortableSchema(objects.inputSchema ?? {}),
    output_schema: objects.outputSchema ?? undefined,
    annotations: objects.annotations ?? undefined,
    mutation: mutation === undefined ? undefined : Boolean(mutation),
  };
}

/**
 * The tools that can be sent, sorted by name, with their contracts, and the reason for each tool that can't.
 * @param {readonly ToolContract[]} contracts
 */
export function toDefinitions(contracts) {
  /** @type {ToolDefinition[]} */
  const tools = [];
  /** @type {Map<string, ToolContract>} */
  const contractsByName = new Map();
  /** @type {UnlistedTool[]} */
  const unlisted = [];
  let freeBytes = MAX_FRAME_BYTES - EMPTY_FRAME.length;

  for (const contract of contracts) {
    try {
      const tool = toDefinition(contract);
      const bytes = byteLength(`${JSON.stringify(tool)},`);
      if (contractsByName.has(tool.name)) throw new Error('An earlier tool has the same name.');
      if (tools.length === MAX_TOOLS) throw new Error(`A page may offer ${MAX_TOOLS} tools at most.`);
      if (bytes > freeBytes) throw new Error(`It would take the list over ${MAX_FRAME_BYTES} bytes.`);
      tools.push(tool);
      contractsByName.set(tool.name, contract);
      freeBytes -= bytes;
    } catch (thrown) {
      unlisted.push({ name: String(contract?.name ?? ''), reason: messageOf(thrown) });
    }
  }
  return { tools: tools.sort((a, b) => (a.name < b.name ? -1 : 1)), contractsByName, unlisted };
}
