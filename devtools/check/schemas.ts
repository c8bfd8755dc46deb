// Reads the JSON Schemas of tools. A page can register any JSON as a schema, so nothing about its shape is assumed.
import { toInputSchema } from '../../toolkit/core/contract.js';
import { messageOf } from '../../toolkit/core/errors.js';
import { isRecord } from '../../toolkit/core/json.js';
import { withBranches } from '../../toolkit/core/schema/branches.js';
import { findFaults } from '../../toolkit/core/schema/faults.js';
import { asList, fieldNamesOf, partsOf } from '../../toolkit/core/schema/parts.js';
import type { JsonSchema } from '../../toolkit/core/schema/types.ts';

/** Parameters that are nested deeper than this get no advice. */
const MAX_DEPTH = 32;

export interface Parameter {
  name: string;
  /** As in `passengers[].name`. */
  path: string;
  description?: string;
}

/** The first reason for which the toolkit would report this schema as `invalid-spec`, if there is one. */
export function findSchemaFault(schema: unknown, field: 'inputSchema' | 'outputSchema') {
  if (!schema) return undefined;
  try {
    return findFaults(field === 'inputSchema' ? toInputSchema(schema) : schema)[0]?.message;
  } catch (error) {
    return messageOf(error);
  }
}

/** A nullable field has its description in one of its branches, and a shared one in the schema that it refers to. */
const findDescription = (schema: unknown, root: JsonSchema) =>
  withBranches([schema], root)
    .map(({ description }) => description)
    .find((text): text is string => typeof text === 'string' && text.trim() !== '');

/** Every parameter of a schema, nested ones included. */
export function listParameters(root: unknown) {
  if (!isRecord(root)) return [];
  const parameters = new Map<string, Parameter>();
  const visited = new Set<JsonSchema>();

  const visit = (schemas: unknown[], parent: string, depth: number) => {
    for (const schema of depth > MAX_DEPTH ? [] : withBranches(schemas, root)) {
      if (visited.has(schema)) continue;
      visited.add(schema);
      for (const [name, property] of Object.entries(isRecord(schema.properties) ? schema.properties : {})) {
        const path = parent ? `${parent}.${name}` : name;
        const description = findDescription(property, root) ?? parameters.get(path)?.description;
        parameters.set(path, { name, path, description });
        visit([property], path, depth + 1);
      }
      visit([schema.items, schema.prefixItems].flat(), `${parent}[]`, depth + 1);
    }
  };
  visit([root], '', 0);
  return [...parameters.values()];
}

/** The names that an object requires, though the schema has no property of that name. Most are typing mistakes. */
export function listUndeclared(root: unknown) {
  const declared = fieldNamesOf(root);
  const objects = partsOf(root).filter(({ properties, patternProperties }) => properties && !patternProperties);
  const required = new Set(objects.flatMap((object) => asList(object.required)));
  return [...required].filter((name) => typeof name === 'string' && !declared.has(name));
}

/** The choices that a schema allows, wherever it lists them, as one text that can be compared. */
export const listChoices = (root: unknown) =>
  JSON.stringify(partsOf(root).flatMap((part) => ('enum' in part || 'const' in part ? [[part.enum, part.const]] : [])));
