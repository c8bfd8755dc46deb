import type { ToolError } from './errors.js';
import type { ArgsFor, ResultFor, ReturnFor } from './inference.ts';
import type { JsonSchema, ToolAnnotations, ToolSchema } from './schema/types.ts';

export type * from './schema/types.ts';

export type ToolHandler<Args = Record<string, unknown>, Result = unknown> = (
  args: Args,
  context: { signal: AbortSignal },
) => Result | Promise<Result>;

/** All that a handler is given. Only `signal` is public, and the rest is for `useFormTool`. */
export interface CallContext {
  signal: AbortSignal;
  /** Resolves when React has committed the updates made so far, and has run their effects. */
  commit(): Promise<void>;
  /** Resolves when React has committed the pending transitions too. It has no time limit. */
  commitTransitions(): Promise<unknown>;
  /** The arguments that another call with this input would get. Rejects if the schema doesn't allow it. */
  parse(input: Record<string, unknown>): Promise<Record<string, unknown>>;
  /** Lets the answer go out without waiting for transitions. The next write still waits for them. */
  answerNow(): void;
  /** Lets the calls behind this one go on, stops its clocks, and gives the promise's value. */
  waitForPerson<Value>(promise: Promise<Value>): Promise<Value>;
}

export interface RenderWatcher {
  /** How many calls use it. */
  calls: number;
  hasCrashed: boolean;
  /** The page's path when the component was unmounted. */
  unmountedAt?: string;
  onStart(): void;
  onCommit(): void;
  /** Suspense has hidden the component, or it has just been unmounted. */
  onHide(): void;
  onUnmount(): void;
}

/** The component that registered a tool. A call stays with the component that it was sent to. */
export interface ToolComponent {
  /** Stays true while Suspense hides the component. */
  readonly isMounted: boolean;
  /** The registry sets this while the tool is unregistered, unless the spec itself turned it off. */
  isUnregistered?: boolean;
  /** When the tool was turned on, as a number from `nextMoment`. Hiding and showing it doesn't change that. */
  since?: number;
  /** A call puts its watcher here, to notice a render that crashes. The tools of one list share this object. */
  renders?: { watcher?: RenderWatcher };
  /** Renders the component, so that it reads its stores again. React goes no further unless one has changed. */
  refresh?(): void;
}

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
  /**
   * The queue in which its calls take turns: true for the default one, a name for one of its own, false for none.
   * By default true, unless the tool has `readOnlyHint`.
   */
  queue?: boolean | string;
  /**
   * A person must approve each of an agent's calls. By default true with `consequentialHint` or `destructiveHint`.
   * A function decides for each call, and only `false` skips the prompt.
   */
  mutation?: boolean | ((args: Args) => boolean);
  /** Replaces other components' tools of this name while it is registered, as a dialog's does the page's. */
  override?: boolean;
  /** The sentence that the person reads. By default the title, or else the description. */
  confirmationSummary?: (args: Args) => string | PromiseLike<string>;
  /** How long a call may run. Waiting for approval, a queue or a commit doesn't count. No limit by default. */
  timeoutMs?: number;
  /** Any falsy value but `undefined` withdraws the tool. */
  enabled?: boolean | number | string | null;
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
  /** Set by `useFormTool` for `autoSubmit`. The browser's agent then asks only under an explicit `confirmBrowserCalls`. */
  mayRunUnconfirmed?: boolean;
  /** Set by `useFormTool`: the values that the prompt lists in place of the arguments. */
  // biome-ignore lint/suspicious/noExplicitAny: as above
  preview?(args: any, context: { signal: AbortSignal }): Record<string, unknown>;
  /** Set by `useFormTool`: JSON that an approval covers, but that the prompt doesn't show. A change fails the call. */
  // biome-ignore lint/suspicious/noExplicitAny: as above
  hiddenState?(args: any, context: { signal: AbortSignal }): unknown;
}

/** A spec as the registry gives it back. It stays the same object until its contract changes. */
export interface RegisteredToolSpec extends ToolSpec {
  schema: JsonSchema;
  outputSchema?: JsonSchema;
  /** True also where the spec has a function. */
  mutation?: boolean;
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

/** What the registry needs of a UI library to keep calls in step with its commits. Each provider adds one. */
export interface Renderer {
  /** Calls the function, commits the updates that it made, and returns its result. */
  runAndCommit(run: () => unknown): unknown;
  /** Resolves when the updates made so far are committed, transitions aside. */
  whenCommitted(): unknown;
  /** Does the same, and commits them now. */
  commitUpdates(): unknown;
  /** Resolves when the updates made so far are committed, transitions included. */
  commitTransitions(): unknown;
  /** Resolves when stores that notify in a timer have done so. */
  nextTimer(): unknown;
  /** True inside a test's `act`, where nothing that has suspended can return until the call has answered. */
  isPaused(): boolean;
}

export type Caller = 'browser' | 'relay' | 'app';

/** What a gate demands of a call that a registry runs. The registry asks, since it knows when the handler starts. */
export interface ConsentRule {
  prompts: Prompts;
  /** How long each prompt waits. */
  seconds?: number;
  /** By default only a mutation needs approval. */
  isNeeded?(owner: { spec: AnyToolSpec; contract: ToolContract }): boolean;
}

/** An approval that a gate got for a source which isn't a registry, but may pass the call on to one. */
export interface Approval {
  /** When the call arrived, as a number from `nextMoment`. */
  sentAt: number;
  /** Rejects if the person would now be shown something else. */
  confirm(): Promise<void>;
}

export interface ToolCallOptions {
  /** Cancels the call, whether it waits for approval or runs. */
  signal?: AbortSignal;
  /** Who `onCall` says made the call. `app` by default. */
  caller?: Caller;
  /** Becomes the `callId` of the call's first prompt, if it has to wait for a person. */
  callId?: string;
  /** Called when the call starts to wait for a person, and with `running` when its handler starts or goes on. */
  onStatus?: (state: 'behind_prompt' | 'awaiting_approval' | 'awaiting_submit' | 'running') => void;
  /** Awaited after each approval, before the call goes on. */
  onApproved?(): Promise<void>;
  /** Set by a gate. */
  consent?: ConsentRule;
  /** Set by a gate that has already done the asking: null if the call needed no approval. */
  approval?: Approval | null;
}

/** What `onCall` hears of a call. It holds no arguments and no result. */
export interface ToolCallEvent {
  toolName: string;
  caller: Caller;
  /** `ok`, or the code of the call's error. An `isError` result counts as `failed`. */
  outcome: 'ok' | ToolError['code'];
  /** From the call's arrival to its answer, all waiting included. */
  durationMs: number;
  /** True if a person approved the call, the last time that they were asked. */
  approved: boolean;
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
  /** What the handler will get, as JSON, with secrets masked. */
  argsPreview: Record<string, unknown>;
  /** Set if the person approved this call, and then what it would do changed: the summary that they approved. */
  previousSummary?: string;
  /** ISO 8601. */
  createdAt: string;
  /** ISO 8601. For a prompt behind another, it is set again when the prompt becomes the oldest. */
  expiresAt: string;
}

export interface ConfirmationGate {
  /** Wraps a source, so that a call of a `mutation` waits in this gate's queue, for 25 seconds by default. */
  guard(source: ToolSource, options?: { confirmationWindowSeconds?: number }): ToolSource;
  /** The open prompts, oldest first. The same array until they change, or the number of calls behind them does. */
  getQueue(): readonly PendingCallPrompt[];
  /** Hears changes of the queue, and says that the app shows the prompts, so the provider's dialog stays away. */
  subscribe(listener: () => void): () => void;
  /** Hears changes of the queue, for code that shows no prompts. */
  watch(listener: () => void): () => void;
  /** Does nothing if that call no longer waits. */
  approve(callId: string): void;
  deny(callId: string): void;
}

/** How a prompt ended. */
export type Verdict = 'approved' | 'denied' | 'expired' | 'cancelled';

/** How the gate reaches the call behind a prompt. */
export interface OpenPrompt {
  answer(verdict: Verdict): void;
  /** Called while the prompt is the oldest, which is the one that a dialog shows. */
  startClock(): void;
}

/** A gate as the toolkit itself uses it. */
export interface Prompts extends ConfirmationGate {
  open(prompt: PendingCallPrompt, handlers: OpenPrompt): void;
  close(prompt: PendingCallPrompt): unknown;
  /** Counts a call whose prompt has yet to open. Returns the function that stops counting it. */
  expect(): () => void;
  /** The open prompts and the expected ones. */
  count(): number;
  /** Whether the app or a provider would show a prompt. */
  canShow(): boolean;
  /** Subscribes a provider's dialog, which is known by the function that downloads it. */
  addDialog(load: () => Promise<unknown>, listener: () => void): () => void;
  /** That function, of the dialog that shows the prompts. Only the oldest does, and only if the app shows none. */
  getDialogLoader(): (() => Promise<unknown>) | undefined;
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
  /** Called when a tool can't be registered or a call fails. Without it, faults of the page are logged to the console. */
  onError?: (error: ToolError) => void;
  /** Words what a handler or an `onSubmit` threw, for the agent. Return nothing for the error's own message. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function may return text on some paths only
  describeError?: (error: unknown, context: { toolName: string }) => string | null | undefined | void;
  /** Called when any call has its answer, so that an app can log what agents do. */
  onCall?: (call: ToolCallEvent) => void;
  /** False lets the browser's own agent run mutations without asking. True makes `autoSubmit` forms ask too. */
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
    component?: ToolComponent,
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
  gate: Prompts;
}
