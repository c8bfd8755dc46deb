import type { CallState, ResultMessage } from '../toolkit/core/relay/protocol.ts';
import type { Listing } from './listing.ts';

export type Outcome = Pick<ResultMessage, 'result' | 'error' | 'error_code'>;

export interface CallOptions {
  signal: AbortSignal;
  onStatus?(state: CallState): void;
}

/** A paired page as an MCP server sees it, from inside the relay or through the stdio bridge. */
export interface Page {
  lastListing(): Listing;
  /** Waits while a navigation replaces the page. */
  listing(): Promise<Listing>;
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

export const STILL_LEAVING = failure(
  'The page began to load another address, and no new page has arrived, so this call did not run. ' +
    'That may be a download or a slow server. Look at the page, then try again.',
);

export const waitsForPerson = (state?: CallState) =>
  state === 'behind_prompt' || state === 'awaiting_approval' || state === 'awaiting_submit';

export const notSent = (receiver: 'tab' | 'relay') =>
  failure(`The ${receiver} has not read its earlier calls yet, so this one was not sent. Try again later.`);
