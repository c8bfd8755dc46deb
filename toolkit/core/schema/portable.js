// Rewrites an input schema into a form that every model's provider accepts. A provider that refuses one tool's schema
// fails the whole request. Agents are shown this form, and their input is still validated against the real schema.
/** @import { JsonSchema } from './types.ts' */
import { copyJson, isRecord, sameJson } from '../json.js';
import { asList, keyOf, partsOf, targetOf } from './parts.js';

export const PORTABLE_NAME = /^[\w.-]{1,64}$/;
export const REFUSED_AT_ROOT = ['anyOf', 'oneOf', 'allOf', '$ref', 'not', 'enum'];

/** @param {JsonSchema} schema */
export const lacksItems = ({ type, items }) => (type === 'array' || asList(type).includes('array')) && !isRecord(items);

/** @param {JsonSchema} part */
const isPortablePart = (part) =>
  !lacksItems(part) && Object.keys(part.properties ?? {}).every((name) => PORTABLE_NAME.test(name));

/**
 * Maps each property name that providers refuse, such as `user[email]`, to the name that agents see: `user_email`.
 * @param {JsonSchema} schema
 */
export function aliasesOf(schema) {
  const names = new Set(partsOf(schema).flatMap(({ properties }) => Object.keys(properties ?? {})));
  /** @type {Map<string, string>} */
  const aliases = new Map();
  for (const name of [...names].filter((each) => !PORTABLE_NAME.test(each)).sort()) {
    // A letter outside ASCII loses its accent, or else becomes its code, so that names in any script stay distinct.
    const ascii = name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .replace(/(?!\w)\p{L}/gu, (letter) => letter.charCodeAt(0).toString(36));
    const stem = (ascii.match(/[\w.-]+/g)?.join('_') ?? 'field').slice(0, 58);
    let alias = stem;
    for (let count = 2; names.has(alias); count++) alias = `${stem}_${count}`;
    names.add(alias);
    aliases.set(name, alias);
  }
  return aliases;
}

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
  const always = [targetOf(schema, root) ?? [], ...asList(schema.allOf)].map((part) => [part].flat());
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
  if (!needsMerging && partsOf(schema).every(isPortablePart)) return schema;

  const aliases = aliasesOf(schema);
  const root = copyJson(schema);
  const rename = (/** @type {string} */ name) => aliases.get(name) ?? name;
  let refersToBranch = false;
  for (const part of partsOf(root)) {
    if (lacksItems(part)) Object.assign(part, Array.isArray(part.items) && { prefixItems: part.items }, { items: {} });
    if (Array.isArray(part.required)) part.required = part.required.map(rename);
    part.properties &&= Object.fromEntries(
      // An error names the real field, and the title tells the agent which one that is.
      Object.entries(part.properties).map(([name, field]) => [
        rename(name),
        aliases.has(name) && field ? { title: name, ...field } : field,
      ]),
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
