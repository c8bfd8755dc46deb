import type { createActivityLog } from '../activity.js';
import type { ToolError } from '../errors.js';
import type { createOwnerTable, Owner } from '../owners.js';
import type {
  ConnectOptions,
  Prompts,
  Renderer,
  SchemaValidator,
  ToolCallEvent,
  ToolCallOptions,
  ToolContract,
} from '../types.ts';

/** A call as it arrived. */
export interface SentCall {
  name: string;
  input: unknown;
  options: ToolCallOptions;
  /** Copies of the owners that it could reach at that moment. */
  sentTo: Owner[];
  arrivedAt: number;
}

/**
 * - `waiting`: its handler hasn't started, and no prompt is open.
 * - `asking`: its prompt is open.
 * - `running`, `overdue`: its handler hasn't settled, for less than 20 s or for longer.
 * - `committing`: its handler has settled, and React may not have committed what it wrote.
 */
export type Phase = 'waiting' | 'asking' | 'running' | 'overdue' | 'committing';

/** The one record of a call in flight. Each step reads what the steps before it have written here. */
export interface Call extends SentCall {
  shared: Shared;
  /** Higher for a later call. */
  order: number;
  phase: Phase;
  /** False for a tool with `readOnlyHint`. */
  mayWrite: boolean;
  /** Aborts when the call is stopped. The handler gets it, and forms use it as the call's id. */
  signal: AbortSignal;
  /** Ends the call with this error, whichever step it is in. */
  stop(error: ToolError, reason?: unknown): void;

  /** The queue that it is in, until it is released. */
  queue?: Queue;
  /** Called when the call before it has been released. */
  startTurn?(): void;
  /** The limit on its phase. */
  phaseTimer?: ReturnType<typeof setTimeout>;
  /** Takes it out of the count of calls whose prompts have yet to open. */
  stopCounting?(): void;
  /** True if somebody else's transition was pending just before its handler. */
  wasPageBusy?: boolean;

  /** A copy of the owner whose handler would run. */
  owner: Owner;
  /** What the handler gets, and the schema that made it. */
  parsed?: { args: unknown; inputSchema: unknown };
  outputValidator?: SchemaValidator;
  /** Set once it is known to need approval. */
  consent?: Consent;
  /** A summary that arrived as a promise, and the owner that made it. */
  lookup?: { summary: unknown; owner: Owner; count: number };
  /** True once the gate of a source that wraps the registry has checked its approval again. */
  isConfirmed?: boolean;

  /** The spec's `timeoutMs`. */
  timeout?: ReturnType<typeof setTimeout>;
  /** True while `useToolActivity` counts it. */
  isShownAsRunning?: boolean;
  /** Set from the start of a handler that may write. It stops watching. */
  hasCrashed?(): boolean;
  /** What the write's commit threw, as it does in React 18 and under `act`. */
  crash?: { cause: unknown };
  /** Set at the end of a handler that may write. */
  write?: { committed: Promise<unknown>; listingBefore: unknown };
  /** True if the answer doesn't wait for transitions. */
  answersNow?: boolean;
  result?: unknown;
  error?: ToolError;
}

/** The calls that take turns under one name, oldest first. */
export interface Queue {
  key: string | true;
  calls: Set<Call>;
}

/** All that an approval covers. `hidden` is compared, but never shown. */
export interface Shown {
  contract: ToolContract;
  summary: string;
  values: Record<string, unknown>;
  hidden?: string;
}

/** One call's prompts. */
export interface Consent {
  isGiven(): boolean;
  /** Whether the person has approved exactly this. Throws if what has changed is nothing that a new prompt would show. */
  covers(shown: Shown): boolean;
  /** Resolves once the person approves, and rejects with the reason if they don't. */
  ask(shown: Shown): Promise<void>;
}

/** What the calls of one registry share. */
export interface Shared extends CallHost {
  queues: Map<Queue['key'], Queue>;
  /** The calls that may write, whether or not they are in a queue. */
  writes: Set<Call>;
  /** The reads that wait for a write, oldest first, each with the function that wakes it. */
  readers: Map<Call, (value?: unknown) => void>;
  /** The owners that Suspense hid during a write and that are still listed, each with the function that unlists it. */
  keptListed: Map<Owner, () => void>;
  /** How many writes have asked for an animation frame that hasn't come. */
  framesAwaited: number;
  /** The number of our last request for an animation frame. */
  lastFrameNumber: number;
}

/** What calls need from their registry. */
export interface CallHost {
  owners: ReturnType<typeof createOwnerTable>;
  activity: ReturnType<typeof createActivityLog>;
  gate: Prompts;
  /** One promise for each `waitFor` that hasn't ended. */
  pendingTools: Set<Promise<unknown>>;
  /** Hears that a contract has changed. */
  subscribe(listener: () => void): unknown;
  getConnections(): ConnectOptions[];
  /** One for each mounted provider. */
  getRenderers(): Renderer[];
  /** Resolves when the browser has the latest change of the tool list. It is a new promise after each change. */
  getListing(): Promise<unknown> | undefined;
  /** Tells the developer of a schema that can't work. */
  report(problem: ToolError): void;
  notify(listener: 'onError' | 'onCall', value: ToolError | ToolCallEvent): void;
}
