export interface Counts {
  commits: number;
  registrations: number;
  aborts: number;
  toolchange: number;
  rejections: number;
}

export interface RegisterEvent {
  type: 'register';
  tool: string;
  registration: number;
  /** All that the tool advertises, as JSON. */
  contract: string;
  /** The id of the tool's registration that was aborted in the same task, or in the task that set this timer; or 0. */
  replaces: number;
  /** True if the registration that it replaces was made on another route. */
  navigated?: boolean;
  /** Present if the tool is a `<form toolname>`. */
  form?: true;
}

/** What the meter sees. `registration` and `call` are ids that tie events together. */
export type MeterEvent =
  | RegisterEvent
  | { type: 'abort'; tool: string; registration: number; form?: true }
  | { type: 'toolchange' }
  /** A registration's promise rejected. `refused` is false if its own signal was the cause. */
  | { type: 'rejection'; tool: string; registration: number; reason: string; refused: boolean }
  /** The browser says that nobody caught a rejection. It has a `tool` if it was a registration's. */
  | { type: 'unhandled'; tool?: string; registration?: number; reason: string }
  | { type: 'call'; tool: string; call: number; input: string }
  | { type: 'cancel'; tool: string; call: number }
  | { type: 'result'; tool: string; call: number; outcome: 'ok' | 'error' | 'threw'; output: string };

/**
 * What only the page's owner can know, and adds to the same log. A `screen` is JSON in a shape of the owner's choice.
 */
export type HostEvent =
  /** `mounted` is true if the commit mounted the component, and didn't merely update it. */
  | { type: 'commit'; screen?: unknown; mounted?: boolean }
  | { type: 'action'; action: string; during: boolean }
  /** Which render's `execute` is answering a call, and which render its component is on. */
  | { type: 'closure'; tool: string; render: number; latestRender: number; screen?: unknown }
  /** A tool reported success and did something else than `expected`. Without a tool, the hook under test threw. */
  | { type: 'fault'; kind: FaultKind; tool?: string; expected?: string; actual?: string }
  /** The hook under test has been through the hook checker. `isComplete` is false if a check couldn't be run. */
  | { type: 'checked'; failed: string[]; isComplete: boolean };

export type FaultKind = 'lostWrite' | 'lostField' | 'wrongCharge' | 'crashed' | 'threw';

/** An event with its index in the log, the milliseconds since the log began, and the counters just after it. */
export type LogEvent = (MeterEvent | HostEvent) & { index: number; time: number; counts: Counts };

export type EventOf<Type extends LogEvent['type']> = Extract<LogEvent, { type: Type }>;

/** What the diagnosis is told of the app. */
export interface AppFacts {
  /** Whether StrictMode is on. Leave it out where that is unknown. */
  strict?: boolean;
  /** The tools of the component whose commits are logged. Leave it out if any commit may affect any tool. */
  committedTools?: readonly string[];
  /** Whether an answer says what the screen showed. Undefined for an answer that can't be compared with it. */
  agrees?(answer: { tool: string; output: string }, screen: unknown): boolean | undefined;
}

/**
 * - `first`: the tool's owner has just appeared.
 * - `changed`: it replaces a registration with another contract.
 * - `rehearsal`: StrictMode ran the effect a second time.
 * - `excused`: it repeats a contract, but correct code would too under StrictMode, which may be on.
 * - `churn`: it repeats a contract, and so tells the agent nothing new.
 */
export type RegistrationVerdict = 'first' | 'changed' | 'rehearsal' | 'excused' | 'churn';

/**
 * - `fresh`: the answer says what the screen showed.
 * - `stale`: it doesn't, and it didn't come from the latest render.
 * - `differs`: it doesn't, although the latest render gave it. A store can be ahead of the screen.
 */
export type AnswerVerdict = 'fresh' | 'stale' | 'differs';

/** The last component that owned a registration has unmounted. Only React can say so, and no log keeps it. */
export interface Orphaned {
  type: 'orphaned';
  tool: string;
  registration: number;
}

/** What the diagnosis makes of one event. */
export type Finding =
  | { kind: RegistrationVerdict; tool: string; registration: number; replaces?: number }
  | { kind: 'leak'; tool: string; registration: number }
  | { kind: 'refused' | 'unhandled-rejection' | 'bad-hint'; tool: string; registration: number; reason: string }
  | { kind: 'hidden-error'; tool: string; call: number; reason: string }
  | { kind: AnswerVerdict; tool: string; call: number; screen: unknown; closure?: EventOf<'closure'> };

/** A user's step names an action, and an agent's calls a tool. `during` is a second action that doesn't wait for it. */
export type Step = { action: string; during?: string } | { call: string; input?: object; during?: string };

/** A run saved as the steps that play it again. */
export interface Replay<Settings = Record<string, unknown>> {
  settings: Settings;
  steps: readonly Step[];
}

/** A run saved as its log, which the timeline shows. */
export interface Recording {
  title: string;
  events: LogEvent[];
  /** Also counts the events past the log's capacity. */
  total: number;
  strict?: boolean;
}

/** What the meter needs of a `modelContext`. An older polyfill has no events. */
export interface Meterable extends Partial<Pick<EventTarget, 'addEventListener' | 'removeEventListener'>> {
  // biome-ignore lint/suspicious/noExplicitAny: the meter passes on whatever it is given, mistakes included
  registerTool(tool: any, options?: { signal?: AbortSignal }): unknown;
}

/** The meter uses these to work out whether a registration replaces an earlier one. */
export interface MeterOptions {
  /** Notes the current route. The function that it returns says whether the app has left that route since. */
  noteRoute(): () => boolean;
  /** Calls `onFire` just before each timer fires that is set from now on, until the returned function is called. */
  followTimers?(onFire: () => void): () => void;
}
