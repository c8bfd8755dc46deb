import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { ToolError } from './errors.js';
import type { ArgsFor, ResultFor, ReturnFor } from './inference.ts';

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

/** `schemaFault` is set if the schema is to blame for the failure, and the value isn't. */
export type Validation =
  StandardSchemaV1.SuccessResult<unknown> | (StandardSchemaV1.FailureResult & { schemaFault?: string });

export type ToolAnnotations = { readOnlyHint?: boolean; untrustedContentHint?: boolean; consequentialHint?: boolean };

export type ToolHandler<Args = Record<string, unknown>, Result = unknown> = (
  args: Args,
  context: { signal: AbortSignal },
) => Result | Promise<Result>;

export interface ToolSpec<Args = Record<string, unknown>, Result = unknown> {
  /** 1 to 128 ASCII letters, digits, `_`, `-` or `.`. */
  name: string;
  title?: string;
  description: string;
  /** Describes and validates the input. Absent or `{}` for a tool without any. */
  schema?: ToolSchema<Args>;
  /** Describes and validates the result. */
  outputSchema?: ToolSchema;
  annotations?: ToolAnnotations;
  /** Other origins in the page that may see and call the tool. */
  exposedTo?: readonly string[];
  handler: ToolHandler<Args, Result>;
  /** Runs this tool's calls one at a time, in order. Tools that give the same name share one queue. */
  queue?: boolean | string;
  /** A person must approve each call that comes through the confirmation gate. */
  mutation?: boolean;
  /** The sentence that the person reads. By default the title, or else the description. */
  confirmationSummary?: (args: Args) => string;
  /** How long a call may run. Waiting for approval, a queue or a commit doesn't count. No limit by default. */
  timeoutMs?: number;
  /** False withdraws the tool. */
  enabled?: boolean;
}

/** A spec as an app writes it. `Schema` and `Output` are the types of its two schemas, which type the handler. */
export type WrittenSpec<Args, Result, Schema, Output> = Omit<
  ToolSpec<ArgsFor<Args, Schema>, ReturnFor<Result, Output>>,
  'schema'
> & { schema?: ToolSchema<Args> } & { schema?: Schema; outputSchema?: Output };

/** What `defineTool` returns. */
export type DefinedSpec<Args, Result, Schema, Output> = ToolSpec<ArgsFor<Args, Schema>, ResultFor<Result, Output>>;

// biome-ignore lint/suspicious/noExplicitAny: the registry holds specs of every argument type
export interface AnyToolSpec extends ToolSpec<any> {
  /** Set by `useFormTool`, whose `autoSubmit` already says that the browser's agent needn't ask. */
  mayRunUnconfirmed?: boolean;
}

/** A spec as the registry gives it back. It stays the same object until its contract changes. */
export interface RegisteredToolSpec extends ToolSpec {
  schema: JsonSchema;
  outputSchema?: JsonSchema;
  /** Runs the latest handler, as a plain function call: nothing is validated or confirmed. */
  handler: (args: Record<string, unknown>, context?: { signal: AbortSignal }) => unknown;
}

/** All that an agent knows of a tool, as plain JSON. */
export interface ToolContract {
  name: string;
  title?: string;
  description: string;
  inputSchema?: JsonSchema;
  outputSchema?: JsonSchema;
  annotations?: ToolAnnotations;
  exposedTo?: string[];
  mutation?: boolean;
}

/** A tool as the browser's `registerTool` takes it. */
export interface BrowserTool extends Omit<ToolContract, 'mutation' | 'exposedTo'> {
  execute: (input: unknown, options: { signal: AbortSignal }) => unknown;
}

/** What the registry needs of a `modelContext`. */
export interface ToolHost extends Partial<Pick<EventTarget, 'addEventListener'>> {
  registerTool(tool: BrowserTool, options: { signal: AbortSignal; exposedTo?: string[] }): unknown;
  waitForToolsUntil?(promise: Promise<unknown>): void;
}

/** What the registry needs of a UI library to keep calls in step with the screen. Each provider adds one. */
export interface Renderer {
  /** Calls the function, commits the updates that it made, and returns its result. */
  runAndCommit(run: () => unknown): unknown;
  /** Commits the updates made so far, transitions aside. It may return a promise. */
  commitUpdates(): unknown;
  /** Commits the updates made so far, transitions included. It may return a promise. */
  commitTransitions(): unknown;
}

export interface ToolCallOptions {
  /** Cancels the call, whether it waits for approval or runs. */
  signal?: AbortSignal;
  /** Becomes the `callId` of the prompt, if the call has to wait for a person. */
  callId?: string;
  /** The gate calls this when it starts to wait for a person, and again once they approve. */
  onStatus?: (state: 'awaiting_approval' | 'running') => void;
  /** The gate sets this on each call that it lets through, so that nobody further on asks a person again. */
  isGated?: boolean;
  /** The gate sets this once a person has approved. The call then fails if its contract changes before it starts. */
  isApproved?: boolean;
}

/** Tools, wherever they come from. The registry is one such source, and the gate wraps any. */
export interface ToolSource {
  list(): readonly ToolContract[] | Promise<readonly ToolContract[]>;
  /** Resolves to the tool's result. If it rejects, a `ToolError`'s `code` says why; any other error means `failed`. */
  call(name: string, args: unknown, options?: ToolCallOptions): Promise<unknown>;
  /** Calls the listener after a contract was added, removed or changed. Returns the function that unsubscribes it. */
  subscribe(listener: () => void): () => void;
  /**
   * The sentence for a call's prompt. Rejects if the input is invalid.
   * Without this, the gate validates against the contract, and shows its title or description.
   */
  summarize?(name: string, args: unknown): Promise<string | undefined>;
}

/** What `pageTools` gives. */
export interface PageTools extends ToolSource {
  list(): Promise<ToolContract[]>;
  summarize(name: string, args: unknown): Promise<string | undefined>;
}

/** An entry of `getTools()`, in the shape of any browser from Chromium 150 on. */
export interface ListedEntry {
  name: string;
  title?: string | null;
  description: string;
  inputSchema?: object | string | null;
  outputSchema?: object | string | null;
  annotations?: ToolAnnotations | null;
  window?: unknown;
  source?: unknown;
}

/** What `pageTools` needs of a `modelContext`. */
export interface ListingContext extends Partial<Pick<EventTarget, 'addEventListener' | 'removeEventListener'>> {
  getTools(): Promise<readonly ListedEntry[]>;
  executeTool(tool: ListedEntry, input: object, options: { signal?: AbortSignal }): Promise<unknown>;
}

export interface PendingCallPrompt {
  callId: string;
  toolName: string;
  summary: string;
  argsPreview: Record<string, unknown>;
  /** ISO 8601. */
  createdAt: string;
  /** ISO 8601. */
  expiresAt: string;
}

export interface ConfirmationGate {
  /** Wraps a source, so that a call of a `mutation` waits in this gate's queue, for 25 seconds by default. */
  guard(source: ToolSource, options?: { confirmationWindowSeconds?: number }): ToolSource;
  /** Oldest first. The same array until the queue changes. */
  getQueue(): readonly PendingCallPrompt[];
  subscribe(listener: () => void): () => void;
  /** Does nothing if that call no longer waits. */
  approve(callId: string): void;
  deny(callId: string): void;
}

export interface ToolActivity {
  /** True while at least one call runs. */
  running: boolean;
  /** The result of the last call that succeeded. */
  lastResult: unknown;
  /** The error of the last call that ended, or null if that call succeeded. */
  lastError: ToolError | null;
}

export type ViewState = Record<string, unknown>;

/** Call it to remove the value that was added. `update` replaces the value without changing its place in the order. */
export type Handle<Value> = (() => void) & { update(value: Value): void };

export interface ConnectOptions {
  /** Where to register: `document.modelContext` if absent, nowhere if null. */
  modelContext?: ToolHost | null;
  /** Called when a tool can't be registered or a call fails. Without it, the former is logged to the console. */
  onError?: (error: ToolError) => void;
  /** Puts the browser's own agent behind the confirmation gate. */
  confirmBrowserCalls?: boolean;
  /** How long a call from the browser's agent waits for a person. 25 by default. */
  confirmationWindowSeconds?: number;
}

export interface ToolRegistryRef {
  listTools: () => RegisteredToolSpec[];
  getViewState: () => ViewState;
}

export interface ToolRegistryContextValue extends ToolRegistryRef {
  tools: RegisteredToolSpec[];
}

export interface ToolRegistry extends ToolRegistryRef, ToolSource {
  registerTool<Args = Record<string, unknown>, Result = unknown, Schema = unknown, Output = unknown>(
    spec: WrittenSpec<Args, Result, Schema, Output>,
  ): Handle<WrittenSpec<Args, Result, Schema, Output>>;
  contributeViewState(partial: ViewState): Handle<ViewState>;
  /** Offers the tools to the browser. Of several connections, the first that has a `modelContext` is used. */
  connect(options?: ConnectOptions): Handle<ConnectOptions>;
  /** Says that more tools are coming. Calls that may write answer only once the promise settles, or after 10 seconds. */
  waitFor(promise: PromiseLike<unknown>): void;
  addRenderer(renderer: Renderer): Handle<Renderer>;
  list(): ToolContract[];
  getTool(name: string): RegisteredToolSpec | null;
  getActivity(name: string): ToolActivity;
  subscribeToActivity(name: string, listener: () => void): () => void;
  /** The one queue of calls that wait for a person, whichever agent made them. */
  gate: ConfirmationGate;
}
