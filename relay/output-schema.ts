// A client compiles every outputSchema that it is given, and rejects a result that breaks one, even though the tool has
// run by then. Validators differ on some keywords, so a client is given only the keywords that all of them agree on.
import type { JsonSchemaValidator } from '@modelcontextprotocol/server';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv';
import { z } from 'zod';
import { isRecord } from '../toolkit/core/json.js';
import { partsOf } from '../toolkit/core/schema/parts.js';
import type { JsonSchema } from '../toolkit/core/schema/types.ts';
import { LIMITS } from './limits.ts';

/** What MCP's clients require at the top of a tool's schema. They reject the whole list if one schema lacks it. */
export const ObjectSchema = z.looseObject({
  $schema: z.string().optional(),
  type: z.literal('object'),
  properties: z.record(z.string(), z.looseObject({})).optional(),
  required: z.array(z.string()).optional(),
});

export interface OutputCheck {
  schema: JsonSchema;
  /** Why a client would reject this as `structuredContent`, if it would. */
  faultIn(value: unknown): string | undefined;
}

const FAULT_LENGTH = 500;

const words = (text: string) => new Set(text.split(/\s+/));

/**
 * Keywords that validators treat differently. 1.x clients read every schema as draft 7, which has no `prefixItems`;
 * they keep the first schema that they see under an `$id`; and they find that 0.07 is no `multipleOf` 0.01.
 */
const DISPUTED = words(`prefixItems additionalItems unevaluatedItems unevaluatedProperties minContains maxContains
  dependentRequired dependentSchemas format multipleOf $id $anchor $async $dynamicAnchor $dynamicRef $recursiveAnchor
  $recursiveRef`);

/** The keywords that a widened schema keeps. */
const AGREED = words(`type nullable enum const required minimum maximum exclusiveMinimum exclusiveMaximum minLength
  maxLength pattern minItems maxItems uniqueItems minProperties maxProperties title description default examples $ref
  items additionalProperties propertyNames properties patternProperties $defs definitions allOf anyOf`);

const isDisputed = (schema: JsonSchema) =>
  partsOf(schema).some((part) => Object.keys(part).some((keyword) => DISPUTED.has(keyword)));

/**
 * Removes the disputed keywords, so that the result accepts at least every value that the given schema does. Widening
 * a part of `not`, `if` or `oneOf` could narrow the whole, so the first two are left out and `oneOf` becomes `anyOf`.
 */
function widen(schema: JsonSchema): JsonSchema {
  const wide = structuredClone(schema);
  for (const part of partsOf(wide)) {
    if (part.oneOf) part.anyOf = part.oneOf;
    // In a tuple, `items` describes only what follows `prefixItems`, or is itself the list.
    if ('prefixItems' in part || Array.isArray(part.items)) part.items = {};
    // MCP's clients take only objects as properties, and not `true`.
    for (const name of Object.keys(isRecord(part.properties) ? part.properties : {})) {
      if (!isRecord(part.properties[name])) part.properties[name] = {};
    }
    for (const keyword of Object.keys(part)) if (!AGREED.has(keyword)) delete part[keyword];
  }
  return wide;
}

function findFault(validate: JsonSchemaValidator<unknown>, value: unknown) {
  try {
    return validate(value).errorMessage?.slice(0, FAULT_LENGTH);
  } catch (error) {
    return String(error);
  }
}

function compile(schema: Record<string, unknown>, validators: AjvJsonSchemaValidator): OutputCheck | undefined {
  try {
    const listable = schema.type === 'object' ? ObjectSchema.parse(schema) : schema;
    const validate = validators.getValidator(schema);
    // A schema that only refers to itself compiles, and then overflows the stack.
    validate({});
    return { schema: listable, faultIn: (value) => findFault(validate, value) };
  } catch {
    return undefined;
  }
}

/** Compiling takes milliseconds, and most schemas stay the same when a tool list changes. */
const createCache = () => ({
  validators: new AjvJsonSchemaValidator(),
  checks: new Map<string, OutputCheck | undefined>(),
  textLength: 0,
});
let cache = createCache();

/** The schema to list for a tool: the page's own, a wider one, or none if neither compiles. */
export function compileOutput(schema: JsonSchema): OutputCheck | undefined {
  const text = JSON.stringify(schema);
  if (cache.checks.has(text)) return cache.checks.get(text);
  // The validators keep all that they have compiled, so the cache can only be dropped as a whole.
  if (cache.checks.size >= 2 * LIMITS.tools || cache.textLength >= 2 * LIMITS.frameBytes) cache = createCache();
  const { validators, checks } = cache;
  const check = (isDisputed(schema) ? undefined : compile(schema, validators)) ?? compile(widen(schema), validators);
  checks.set(text, check);
  cache.textLength += text.length;
  return check;
}
