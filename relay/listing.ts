// What a page offers, and the wait for it while a navigation replaces the page.
import type { ToolDefinition } from '../toolkit/core/relay/protocol.ts';

/** The tools of the tab that takes the calls. */
export interface Listing {
  tools: ToolDefinition[];
  title?: string;
  /** Set if no tab is connected. It says why, and what to do about it. */
  absence?: string;
  /** `pending` while the next page is awaited. `overdue` if that wait ran out, and the old page is still there. */
  navigation?: 'pending' | 'overdue';
}

export class LatestListing {
  current: Listing;
  #waiting: ((listing: Listing) => void)[] = [];

  constructor(first: Listing) {
    this.current = first;
  }

  set(next: Listing) {
    // Only those who waited hear that a navigation is overdue. It may have been a download, which never ends.
    this.current = next.navigation === 'overdue' ? { ...next, navigation: undefined } : next;
    if (next.navigation !== 'pending') for (const resolve of this.#waiting.splice(0)) resolve(next);
  }

  /** Resolves once no navigation is pending. */
  async settled(): Promise<Listing> {
    return this.current.navigation ? new Promise((resolve) => this.#waiting.push(resolve)) : this.current;
  }
}
