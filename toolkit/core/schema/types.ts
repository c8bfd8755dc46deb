import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';

// biome-ignore lint/suspicious/noExplicitAny: with `unknown`, a schema typed by an interface wouldn't fit
export type JsonSchema = { [keyword: string]: any; '~standard'?: never };

/** JSON Schema, or a Standard Schema that can give one, such as Zod 4's. */
export type ToolSchema<Value = unknown> = JsonSchema | StandardSchema<Value>;

export type StandardSchema<Value = unknown> = StandardSchemaV1<unknown, Value> & StandardJSONSchemaV1;

/** A Standard Schema's own validator, or one that was made from a JSON Schema. */
export interface SchemaValidator {
  /** True if it takes only JSON values, and changes none. */
  isJsonOnly?: boolean;
  validate(value: unknown): Validation | Promise<Validation>;
}

/**
 * `repaired` is the JSON that passed, if it isn't what the agent sent.
 * `schemaFault` is set if the schema is to blame for the failure, and the value isn't.
 */
export type Validation =
  | (StandardSchemaV1.SuccessResult<unknown> & { repaired?: Record<string, unknown> })
  | (StandardSchemaV1.FailureResult & { schemaFault?: string });

export type ToolAnnotations = {
  readOnlyHint?: boolean;
  untrustedContentHint?: boolean;
  /** Makes the tool a `mutation`, unless the spec says `mutation: false`. */
  consequentialHint?: boolean;
  /** MCP's name for a similar warning, with the same effect. */
  destructiveHint?: boolean;
  /** The tool is meant for developers and their agents. */
  debugging?: boolean;
};
