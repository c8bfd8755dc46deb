// Reads the JSON Schemas of tools. A page can register any JSON as a schema, so nothing about its shape is assumed.
import { isObject } from '../../toolkit/core/json.js';

/** Parameters that are nested deeper than this get no advice. */
const MAX_DEPTH = 32;

export interface Parameter {
  name: string;
  /** As in `passengers[].name`. */
  path: string;
  description?: string;
}

const entriesOf = (value: unknown) => (isObject(value) ? Object.entries(value) : []);
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** The other schemas that describe the same value. */
const branchesOf = ({ allOf, anyOf, oneOf }: Record<string, unknown>) => [allOf, anyOf, oneOf].flatMap(itemsOf);

/** Follows a `$ref` such as `#/$defs/seat`. */
function findReferenced({ $ref }: Record<string, unknown>, root: unknown) {
  if (typeof $ref !== 'string' || !$ref.startsWith('#/')) return undefined;
  const keys = $ref.split('/').slice(1);
  return keys.reduce((schema, key) => (isObject(schema) ? schema[key] : undefined), root);
}

/** A nullable field has its description in one of its branches, and a shared one in the schema that it refers to. */
function findDescription(schema: unknown, root: unknown) {
  const candidates = isObject(schema) ? [schema, findReferenced(schema, root), ...branchesOf(schema)] : [];
  return candidates
    .map((candidate) => isObject(candidate) && candidate.description)
    .find((text): text is string => typeof text === 'string' && text.trim() !== '');
}

/** Every parameter of a schema, nested ones included. */
export function listParameters(root: unknown) {
  const parameters = new Map<string, Parameter>();
  const visited = new Set<unknown>();

  function visit(schema: unknown, parent: string, depth: number) {
    if (!isObject(schema) || visited.has(schema) || depth > MAX_DEPTH) return;
    visited.add(schema);
    for (const [name, property] of entriesOf(schema.properties)) {
      const path = parent ? `${parent}.${name}` : name;
      parameters.set(path, {
        name,
        path,
        description: findDescription(property, root) ?? parameters.get(path)?.description,
      });
      visit(property, path, depth + 1);
    }
    for (const item of [schema.items, schema.prefixItems].flatMap(itemsOf)) visit(item, `${parent}[]`, depth + 1);
    for (const branch of [findReferenced(schema, root), ...branchesOf(schema)]) visit(branch, parent, depth + 1);
  }
  visit(root, '', 0);
  return [...parameters.values()];
}

/** The choices that a schema allows, wherever it lists them, as one text that can be compared. */
export function listChoices(schema: unknown) {
  const choices: unknown[] = [];
  JSON.stringify(schema, (key, value) => {
    if ((key === 'enum' && Array.isArray(value)) || key === 'const') choices.push(value);
    return value;
  });
  return JSON.stringify(choices);
}
