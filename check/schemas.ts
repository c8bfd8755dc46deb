// Reads the JSON Schemas of tools. A page can register any JSON as a schema, so nothing about its shape is assumed.
import { isObject } from '../toolkit/core/json.js';

/** Parameters that are nested deeper than this get no advice. */
const MAX_DEPTH = 32;

export interface Parameter {
  name: string;
  /** As in `passengers[].name`. */
  path: string;
  description?: string;
}

const entriesOf = (value: unknown) => (isObject(value) ? Object.entries(value) : []);
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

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

/** Returns a function that says what is wrong with a tool's schema, if anything is. Ajv is slow to load, so it loads here. */
export async function loadSchemaChecker() {
  const [{ Ajv }, { Ajv2020 }] = await Promise.all([import('ajv'), import('ajv/dist/2020.js')]);
  const options = { strict: false, logger: false, addUsedSchema: false, unicodeRegExp: false } as const;
  const [draft7, current] = [new Ajv(options), new Ajv2020(options)];
  const faults = new Map<string, string | undefined>();

  function findFault(schema: unknown) {
    if (!isObject(schema) || Array.isArray(schema)) return 'it is not an object';
    const { $schema, $async, ...keywords } = schema;
    try {
      (/draft-0|2019/.test(`${$schema}`) ? draft7 : current).compile(keywords);
    } catch (error) {
      return (error instanceof Error ? error.message : `${error}`)
        .replace('schema is invalid: ', '')
        .replace(/, data.*/s, '')
        .replace(/^data/, '#');
    }
    // `{}` is a usual way to say that a tool takes no input.
    if (schema.type !== 'object' && Object.keys(keywords).length > 0) return 'its type must be "object"';
    const { properties, required = [] } = schema;
    const unlisted = itemsOf(required).find((name) => isObject(properties) && !Object.hasOwn(properties, `${name}`));
    if (unlisted !== undefined) return `it requires "${unlisted}", which is not among its properties`;
  }

  return (schema: unknown) => {
    const json = JSON.stringify(schema);
    if (!faults.has(json)) faults.set(json, findFault(schema));
    return faults.get(json);
  };
}
