// Works out a handler's types from its schemas.
import type { StandardSchemaV1 } from '@standard-schema/spec';

interface Primitives {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type Flat<Fields> = { [Key in keyof Fields]: Fields[Key] };
type RequiredKey<Schema> = Schema extends { required: readonly (infer Key)[] } ? Key : never;

type ObjectOf<Schema> = Schema extends { properties: infer Fields }
  ? Flat<
      { -readonly [Key in keyof Fields as Extract<Key, RequiredKey<Schema>>]: ValueOf<Fields[Key]> } & {
        -readonly [Key in keyof Fields as Exclude<Key, RequiredKey<Schema>>]?: ValueOf<Fields[Key]>;
      }
    >
  : Record<string, unknown>;

type ValueOfType<Type, Schema> = Type extends keyof Primitives
  ? Primitives[Type]
  : Type extends 'array'
    ? (Schema extends { items: infer Item } ? ValueOf<Item> : unknown)[]
    : Type extends 'object'
      ? ObjectOf<Schema>
      : unknown;

/** The values that fit a JSON Schema which is written `as const`. What it can't read, such as `$ref`, is `unknown`. */
type ValueOf<Schema> = Schema extends { const: infer Value } | { enum: readonly (infer Value)[] }
  ? Value
  : Schema extends { anyOf: readonly (infer Option)[] } | { oneOf: readonly (infer Option)[] }
    ? ValueOf<Option>
    : Schema extends { type: infer Type }
      ? ValueOfType<Type extends readonly (infer Each)[] ? Each : Type, Schema>
      : unknown;

/** A schema's values, or `unknown` if its type doesn't tell. */
type Described<Schema> = Schema extends StandardSchemaV1 ? StandardSchemaV1.InferInput<Schema> : ValueOf<Schema>;

/** TypeScript widens the literals in a returned object before it knows the schema, so only their kinds are compared. */
type Loose<Value> = Value extends string
  ? string
  : Value extends number
    ? number
    : Value extends boolean
      ? boolean
      : Value extends object
        ? { readonly [Key in keyof Value]: Loose<Value[Key]> }
        : Value;

/** A whole MCP result, which a handler may return in place of its value. */
interface McpResult<Value> {
  content: readonly { type: string; [field: string]: unknown }[];
  structuredContent?: Value;
  isError?: boolean;
}

/** The handler's arguments: `Args` if the app or a Standard Schema gave it, and otherwise what the JSON Schema says. */
export type ArgsFor<Args, Schema> = [Schema] extends [{ type: 'object'; properties: object; '~standard'?: never }]
  ? Record<string, unknown> extends Required<Args>
    ? ObjectOf<Schema>
    : Args
  : Args;

/** What a handler may return. */
export type ReturnFor<Result, Output> =
  unknown extends Described<Output> ? Result : Loose<Described<Output>> | McpResult<Loose<Described<Output>>>;

/** The result of a defined tool: what its `outputSchema` describes, unless the handler returns something else too. */
export type ResultFor<Result, Output> =
  unknown extends Described<Output> ? Result : [Result] extends [Loose<Described<Output>>] ? Described<Output> : Result;
