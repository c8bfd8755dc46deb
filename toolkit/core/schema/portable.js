// Rewrites an input schema into a form that every model's provider accepts. A provider that refuses one tool's schema
// fails the whole request. Agents are shown this form, and their input is still validated against the real schema.
/** @import { JsonSchema } from './types.ts' */
import { copyJson, isRecord, sameJson } from '../json.js';
import { aliasesOf } from './aliases.js';
import { asList, keyOf, lookUp, partsOf } from './parts.js';

export const REFUSED_AT_ROOT = ['anyOf', 'oneOf', 'allOf', '$ref', 'not', 'enum', 'const'];

/** @param {JsonSchema} schema */
export const lacksItems = ({ type, items }) => [type].flat().includes('array') && !isRecord(items);

/**
 * One schema for a property that several branches of a union describe.
 * @param {JsonSchema[]} schemas
 */
function unite(schemas) {
  const distinct = schemas.filter((schema, index) => schemas.findIndex((other) => sameJson(schema, other)) === index);
  if (distinct.length === 1) return distinct[0];
  const isTag = distinct.every((schema) => schema?.const !== undefined && schema.type === distinct[0]?.type);
  if (!isTag) return { anyOf: distinct };
  return { ...distinct[0], const: undefined, enum: [...new Set(distinct.map((schema) => schema.const))] };
}

/**
 * The fields of an object, with those of its unions and references merged in. A merged union no longer says which
 * fields go together, so `notes` says it in words.
 * @param {unknown} schema
 * @param {JsonSchema} root
 * @param {unknown[]} ancestors
 * @returns {{ fields: Map<string, any>, required: string[], notes: string[] }}
 */
function flatten(schema, root, ancestors = []) {
  if (!isRecord(schema) || ancestors.includes(schema)) return { fields: new Map(), required: [], notes: [] };
  const fields = new Map(Object.entries(schema.properties ?? {}));
  const required = [...asList(schema.required)];
  const notes = [];
  // A schema that must always hold is merged as a union of one branch.
  const reference = schema.$ref ?? schema.$dynamicRef;
  const always = [reference && lookUp(`${reference}`, root)[0], ...asList(schema.allOf)].map((part) => [part]);
  for (const union of [...always, asList(schema.anyOf), asList(schema.oneOf)]) {
    const branches = union.map((branch) => flatten(branch, root, [...ancestors, schema]));
    for (const name of new Set(branches.flatMap((branch) => [...branch.fields.keys()]))) {
      const schemas = branches.flatMap((branch) => branch.fields.get(name) ?? []);
      if (!fields.has(name)) fields.set(name, unite(schemas));
      else if (schemas.length === branches.length) fields.set(name, { ...unite(schemas), ...fields.get(name) });
    }
    required.push(...(branches[0]?.required.filter((name) => branches.every((b) => b.required.includes(name))) ?? []));
    if (branches.length > 1) notes.push(`Give the fields of one of these: ${branches.map(describe).join(' or ')}.`);
    else notes.push(...(branches[0]?.notes ?? []));
  }
  return { fields, required, notes };
}

/**
 * A branch in short, such as `{kind: "seat", row, note?}`.
 * @param {ReturnType<typeof flatten>} branch
 */
function describe({ fields, required }) {
  const words = [...new Set([...fields.keys(), ...required])].map((name) => {
    const tag = JSON.stringify(fields.get(name)?.const);
    return `${name}${required.includes(name) ? '' : '?'}${tag ? `: ${tag}` : ''}`;
  });
  return `{${words.join(', ')}}`;
}

/**
 * The schema to show to agents. It is equal to the given one if every provider accepts that.
 * @param {JsonSchema} schema
 * @returns {JsonSchema}
 */
export function toPortableSchema(schema) {
  const needsMerging = REFUSED_AT_ROOT.some((keyword) => keyword in schema);
  const aliases = aliasesOf(schema);
  if (!needsMerging && aliases.size === 0 && !partsOf(schema).some(lacksItems)) return schema;

  const root = copyJson(schema);
  const rename = (/** @type {string} */ name) => aliases.get(name) ?? name;
  let refersToBranch = false;
  for (const part of partsOf(root)) {
    if (lacksItems(part)) Object.assign(part, Array.isArray(part.items) && { prefixItems: part.items }, { items: {} });
    if (Array.isArray(part.required)) part.required = part.required.map(rename);
    part.properties &&= Object.fromEntries(
      Object.entries(part.properties).map(([name, field]) => {
        // An error names the real field, and the title tells the agent which one that is.
        if (aliases.has(name) && isRecord(field)) field.title ??= name;
        return [rename(name), field];
      }),
    );
    if (typeof part.$ref !== 'string') continue;
    part.$ref = part.$ref
      .replace(/(?<=\/properties\/)[^/]+/g, (step) => aliases.get(keyOf(step)) ?? step)
      .replace(/^#(?=\/\w+Of\/)/, () => {
        refersToBranch = true;
        return '#/$defs/branches';
      });
  }
  if (!needsMerging) return root;

  // The root's branches are about to be removed, so a `$ref` that leads into one needs them elsewhere.
  const { anyOf, oneOf, allOf } = root;
  if (refersToBranch) root.$defs = { ...root.$defs, branches: { anyOf, oneOf, allOf } };
  const { fields, required, notes } = flatten(root, root);
  for (const keyword of REFUSED_AT_ROOT) delete root[keyword];
  return copyJson({
    ...root,
    type: 'object',
    description: [root.description ?? [], notes].flat().join(' ') || undefined,
    properties: Object.fromEntries(fields),
    required: required.length > 0 ? [...new Set(required)] : undefined,
  });
}
