// The public types of `webmcp-lab/playwright`.
import type { FindingKind, ProblemKind } from '../meter/problem-text.js';
import type { MeterEvent } from '../meter/types.ts';
import type { ADVICE } from './advice-text.ts';
import type { JudgeablePage } from './stale/judge.ts';
import type { Difference, Reason } from './stale/verdicts.ts';

/** What `watchTools` needs of a page. One from `playwright`, `playwright-core` or `@playwright/test` has it. */
export interface WatchablePage extends JudgeablePage {
  addInitScript(script: string): Promise<unknown>;
  exposeFunction(name: string, callback: (json: string, isUrgent: boolean) => unknown): Promise<unknown>;
  on(event: 'crash', listener: () => void): unknown;
  evaluate(expression: string): Promise<unknown>;
  waitForFunction(predicate: never, argument: unknown, options: { polling: number }): Promise<{ jsonValue(): unknown }>;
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
  /**
   * Keeps the values of inputs, results, queries and captured text in findings and saved runs. Secret fields are never
   * kept.
   */
  recordValues?: boolean;
  /** Called when a problem first occurs. A stale tool is found only by a scan, such as that of `problems()`. */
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

/** What a person was asked to approve. */
export interface Prompt {
  toolName: string;
  summary: string;
  argsPreview: unknown;
}

/** Something that was found about a tool. */
export interface Remark<Kind extends string = string> {
  kind: Kind;
  tool: string;
  count: number;
  /** `file:line:column`, the file alone where its line isn't known, or else `unknown`. */
  place: string;
  /** What happened. If the problem occurred several times, this describes the first. */
  message: string;
  fix: string;
}

/** Something that goes wrong. */
export type Problem = Remark<ProblemKind> | StaleTool;

/** A tool whose handler reads a variable of an old render. Its `place` is where it reads it. */
export interface StaleTool extends Remark<'stale'>, Difference {
  component: string;
}

/** A tool that may or may not be stale. Its message says why that isn't known. */
export interface UnjudgedTool extends Remark<'unjudged'> {
  reason: Reason;
}

/** Every tool that has been offered, in one of three lists. */
export interface FreshnessReport {
  stale: StaleTool[];
  unjudged: UnjudgedTool[];
  /** The names of the tools whose handlers read what the latest render has. */
  fresh: string[];
}

/** Something that works, but makes an agent's job harder. Its message says why. */
export type Advice = Remark<keyof typeof ADVICE | Exclude<FindingKind, ProblemKind> | 'origin-trial'>;

/**
 * Each method first waits until the browser has announced every change so far. It rejects if the page has crashed or
 * doesn't respond.
 */
export interface ToolWatcher {
  counts(): Promise<ToolCounts>;
  /** By tool name, withdrawn tools included. */
  history(): Promise<Record<string, ToolHistory>>;
  /** The tools on offer now. */
  list(): Promise<ListedTool[]>;
  /**
   * Waits for the tool as long as Playwright's timeout allows, and calls it. Resolves to what an agent would get,
   * parsed if it is JSON. Rejects if the tool throws, even if the toolkit turns that into an `isError` result.
   */
  call<Result = unknown>(name: string, input?: object): Promise<Result>;
  /** Waits for the next call that asks a person, and approves it. Start that call first, and await it afterwards. */
  approve(): Promise<Prompt>;
  deny(): Promise<Prompt>;
  /** It includes the stale tools. A tool that can't be judged is no problem. */
  problems(): Promise<Problem[]>;
  advice(): Promise<Advice[]>;
  /**
   * Lists the tools whose handlers read a value of an old render, without calling any. Change the app's state first.
   * It warns on the console of each tool that it can't judge. If it can judge none, it lists them all as unjudged.
   */
  findStale(): Promise<(StaleTool | UnjudgedTool)[]>;
  /** Scans as `findStale()` does, and also says which tools are fresh, and why the others couldn't be judged. */
  freshness(): Promise<FreshnessReport>;
  /** Forgets the counts, the history, the problems, the advice and the verdicts so far. */
  reset(): Promise<void>;
  /** Writes a file that the lab's timeline opens, and that only its owner can read. */
  saveRun(path: string, title?: string): Promise<void>;
}
