import { EventEmitter, once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { CallState, ResultMessage, ToolDefinition } from '../toolkit/core/relay/protocol.ts';

/** The tools of the tab that takes the calls. */
export interface Listing {
  tools: ToolDefinition[];
  title?: string;
  /** Set if no tab is connected. It says why, and what to do about it. */
  absence?: string;
  /** `pending` while the next page is awaited. `overdue` if that wait ran out, and the old page is still there. */
  navigation?: 'pending' | 'overdue';
}

export type Outcome = Pick<ResultMessage, 'result' | 'error' | 'error_code'>;

export interface CallOptions {
  signal: AbortSignal;
  onStatus?(state: CallState): void;
}

export const NO_TAB = {
  tools: [],
  absence: 'No page is connected. Ask the user to open the paired page in a browser.',
};

/** A paired page as an MCP server sees it, from inside the relay or through the stdio bridge. */
export abstract class Page extends EventEmitter<{ listing: [Listing]; settled: [Listing]; toolsChanged: []; end: [] }> {
  lastListing: Listing = NO_TAB;

  constructor() {
    super();
    // Each bridge and each request that waits is a listener.
    this.setMaxListeners(0);
  }

  /** Never rejects. */
  abstract call(name: string, args: Record<string, unknown>, options: CallOptions): Promise<Outcome>;

  /** Waits while a navigation replaces the page. */
  async listing(): Promise<Listing> {
    return this.lastListing.navigation ? (await once(this, 'settled'))[0] : this.lastListing;
  }

  protected setListing(next: Listing) {
    const last = this.lastListing;
    if (isDeepStrictEqual(next, last)) return;
    // Only those who waited hear that a navigation is overdue. It may have been a download, which never ends.
    this.lastListing = next.navigation === 'overdue' ? { ...next, navigation: undefined } : next;
    this.emit('listing', next);
    if (next.navigation !== 'pending') this.emit('settled', next);
    if (!isDeepStrictEqual(next.tools, last.tools)) this.emit('toolsChanged');
  }
}

export const failure = (error: string, error_code: Outcome['error_code'] = 'failed'): Outcome => ({
  error,
  error_code,
});

export const CANCELLED = failure('The client cancelled the call.', 'cancelled');

/** The outcome of a call whose answer can no longer arrive. The call isn't sent again, so it runs at most once. */
export const lost = (cause: string) =>
  failure(`${cause} The call may or may not have run, so check the page's state before you repeat it.`);

export const notSent = (receiver: 'tab' | 'relay') =>
  failure(`The ${receiver} has not read its earlier calls yet, so this one was not sent. Try again later.`);
