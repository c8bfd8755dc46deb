import type { HostEvent, MeterEvent } from '../meter/types.ts';

/** What `watchTools` needs of a page. One from `playwright`, `playwright-core` or `@playwright/test` has it. */
export interface WatchablePage {
  addInitScript(script: string): Promise<unknown>;
  exposeFunction(name: string, callback: (json: string) => void): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  request: {
    get(
      url: string,
      options: { timeout: number; failOnStatusCode: boolean },
    ): Promise<{ text(): Promise<string>; headers(): Record<string, string> }>;
  };
}

export interface WatchOptions {
  /** False leaves a browser without WebMCP as it is, so that the app's own polyfill is metered. */
  shim?: boolean;
  /** Called when a problem first occurs. */
  onProblem?(problem: Problem): void;
}

export interface ToolCounts {
  registrations: number;
  aborts: number;
  toolchange: number;
  /** Registrations whose promise rejected with nobody to catch it. */
  rejections: number;
}

/** `time` is in milliseconds since watching began, or since `reset()`. */
export type ToolEvent = MeterEvent & { time: number };

export interface ToolHistory {
  registrations: number;
  aborts: number;
  calls: number;
  events: ToolEvent[];
}

export interface ListedTool {
  name: string;
  title?: string;
  description: string;
  inputSchema?: object;
  outputSchema?: object;
  annotations?: Record<string, boolean>;
}

export interface Problem {
  kind: 'churn' | 'unhandled-rejection' | 'refused' | 'hidden-error';
  tool: string;
  count: number;
  /** `file:line:column`, the file alone where its line isn't known, or else `unknown`. */
  place: string;
  /** What happened. If the problem occurred several times, this describes the first. */
  message: string;
  fix: string;
}

/** Each method first waits until the browser has announced every change so far. */
export interface ToolWatcher {
  counts(): Promise<ToolCounts>;
  /** By tool name, withdrawn tools included. */
  history(): Promise<Record<string, ToolHistory>>;
  /** The tools on offer now. */
  list(): Promise<ListedTool[]>;
  /** Waits for the tool and calls it. Resolves to what an agent would get, parsed if it is JSON. */
  call<Result = unknown>(name: string, input?: object): Promise<Result>;
  problems(): Promise<Problem[]>;
  /** Forgets the counts, the history and the problems so far. */
  reset(): Promise<void>;
  /** Writes a file that the lab's timeline opens. */
  saveRun(path: string, title?: string): Promise<void>;
}

/** One occurrence of a problem. */
export interface Finding {
  type: 'finding';
  kind: Problem['kind'];
  tool: string;
  reason: string;
  stack: string;
}

/** A message from the page to Node. `context` means that a new `modelContext` is metered, so ids start from 1 again. */
export type Note = MeterEvent | HostEvent | Finding | { type: 'context' };

/** The page's answer to a call: the result as JSON, or the error that an agent would get. */
export type CallOutcome = { output: string } | { failure: string };
