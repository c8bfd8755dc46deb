// Says why a model's provider would refuse an input schema. `toPortableSchema` removes each of these causes.
/** @import { JsonSchema } from './types.ts' */
import { isRecord } from '../json.js';
import { aliasesOf } from './aliases.js';
import { partsOf } from './parts.js';
import { lacksItems, REFUSED_AT_ROOT } from './portable.js';

/**
 * One sentence for each reason, with its cure. The list is empty if no provider is known to refuse the schema.
 * @param {unknown} schema
 * @returns {string[]}
 */
export function whyModelsRefuse(schema) {
  if (!isRecord(schema)) return [];
  const reasons = REFUSED_AT_ROOT.filter((keyword) => keyword in schema).map(
    (keyword) => `It has ${keyword} at its root: list the fields under properties instead.`,
  );
  if ((schema.type ?? 'object') !== 'object') reasons.push('Its root must have the type "object".');
  const parts = partsOf(schema);
  const fields = parts.flatMap(({ properties }) => Object.entries(properties ?? {}));
  const nameOfPart = new Map(fields.flatMap(([name, field]) => (isRecord(field) ? [[field, name]] : [])));
  for (const array of parts.filter(lacksItems)) {
    const subject = nameOfPart.has(array) ? `The array "${nameOfPart.get(array)}"` : 'An array in it';
    reasons.push(`${subject} has no schema as its items: add one, even {}.`);
  }
  for (const [name, alias] of aliasesOf(schema)) {
    reasons.push(`The property name "${name}" is not 1 to 64 ASCII letters, digits, "_", "-" or ".": use "${alias}".`);
  }
  return [...new Set(reasons)];
}
