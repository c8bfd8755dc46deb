// Repeats a schema's constraints in its descriptions, because some clients strip the keywords before a model sees them.
import { walk } from '../toolkit/core/schema/parts.js';
import type { JsonSchema } from '../toolkit/core/schema/types.ts';

/** A longer value, such as Zod's pattern for an email address, costs a model more than it tells. */
const LONGEST_VALUE = 60;

/** The limits of number types, which Zod adds to `z.int()`, `z.int32()`, `z.float32()` and the like. */
const TYPE_LIMITS = [Number.MAX_SAFE_INTEGER, 2 ** 31 - 1, 2 ** 32 - 1, 3.4028234663852886e38, Number.MAX_VALUE];
const isTypeLimit = (value: unknown) =>
  value === -(2 ** 31) || (typeof value === 'number' && TYPE_LIMITS.includes(Math.abs(value)));

const KEYWORDS = [
  ...['minimum', 'exclusiveMinimum', 'maximum', 'exclusiveMaximum', 'multipleOf'],
  ...['minLength', 'maxLength', 'minItems', 'maxItems', 'uniqueItems'],
  ...['format', 'pattern', 'default', 'examples'],
];

function constraintsOf(schema: JsonSchema) {
  return KEYWORDS.flatMap((keyword) => {
    const value = schema[keyword];
    if (value === undefined || isTypeLimit(value)) return [];
    // JSON would double a pattern's backslashes.
    const text = keyword === 'pattern' || keyword === 'format' ? String(value) : JSON.stringify(value);
    return text.length > LONGEST_VALUE ? [] : [`${keyword}: ${text}`];
  });
}

/** Whether this is a union of one schema and `null`, which is how Zod writes a nullable field. */
const isNullable = ({ anyOf }: JsonSchema) =>
  Array.isArray(anyOf) && anyOf.length === 2 && anyOf.some((branch) => branch?.type === 'null');

/** A copy in which, for example, the description `Seats.` has become `Seats. (minimum: 1, maximum: 9)`. */
export function withConstraintsInWords<Schema extends JsonSchema>(schema: Schema): Schema {
  const copy = structuredClone(schema);
  const notes = new Map<JsonSchema, string[]>();
  for (const [part, [parent, keyword]] of walk(copy)) {
    const field = parent && keyword === 'anyOf' && isNullable(parent) ? parent : part;
    if (field !== copy) notes.set(field, [...(notes.get(field) ?? []), ...constraintsOf(part)]);
  }
  for (const [field, constraints] of notes) {
    const { description = '' } = field;
    if (constraints.length === 0 || typeof description !== 'string') continue;
    field.description = `${description} (${constraints.join(', ')})`.trimStart();
  }
  return copy;
}
