import type { CallState, ResultMessage, ToolDefinition } from '../toolkit/core/relay/protocol.ts';

export type Outcome = Pick<ResultMessage, 'result' | 'error' | 'error_code'>;

/** The tools of the tab that takes the calls. */
export interface Listing {
  tools: ToolDefinition[];
  /** Set if no tab is connected. It says why, and what to do about it. */
  absence?: string;
}

export interface CallOptions {
  signal: AbortSignal;
  onStatus?(state: CallState): void;
}

/** A paired page as an MCP server sees it, from inside the relay or through the stdio bridge. */
export interface Page {
  listing(): Listing | Promise<Listing>;
  /** Never rejects. */
  call(name: string, args: Record<string, unknown>, options: CallOptions): Promise<Outcome>;
}

export const failure = (error: string, error_code: Outcome['error_code'] = 'failed'): Outcome => ({
  error,
  error_code,
});

export const CANCELLED = failure('The client cancelled the call.', 'cancelled');

/** The outcome of a call whose answer can no longer arrive. The call isn't sent again, so it runs at most once. */
export const lost = (cause: string) =>
  failure(`${cause} The call may or may not have run, so check the page's state before you repeat it.`);

export const neverApproved = (cause: string) => failure(`${cause} The call was never approved, so it did not run.`);

export const waitsForPerson = (state?: CallState) =>
  state === 'behind_prompt' || state === 'awaiting_approval' || state === 'awaiting_submit';

export const notSent = (receiver: 'tab' | 'relay') =>
  failure(`The ${receiver} has not read its earlier calls yet, so this one was not sent. Try again later.`);
