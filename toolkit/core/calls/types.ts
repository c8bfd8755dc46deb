import type { createActivityLog } from '../activity.js';
import type { ToolError } from '../errors.js';
import type { createOwnerTable, Owner } from '../owners.js';
import type { Renderer, ToolCallEvent, ToolCallOptions } from '../types.ts';

/** A call as it arrived. */
export interface Call {
  name: string;
  input: unknown;
  options: ToolCallOptions;
  /** Copies of the owners that it could reach at that moment. */
  sentTo: Owner[];
  arrivedAt: number;
}

/** What calls need from their registry. */
export interface CallHost {
  owners: ReturnType<typeof createOwnerTable>;
  activity: ReturnType<typeof createActivityLog>;
  /** One promise for each `waitFor` that hasn't ended. */
  pendingTools: Set<Promise<unknown>>;
  /** One for each mounted provider. */
  getRenderers(): Renderer[];
  /** Resolves when the browser has the latest change of the tool list. It is a new promise after each change. */
  getListing(): Promise<unknown> | undefined;
  /** Tells the developer of a schema that can't work. */
  report(problem: ToolError): void;
  hasOnError(): boolean;
  notifyOfError(error: ToolError): void;
  notifyOfCall(call: ToolCallEvent): void;
}
