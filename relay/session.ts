import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { WebSocket } from 'ws';
import type { HelloMessage } from '../toolkit/core/relay/protocol.ts';
import type { Limits } from './limits.ts';
import { failure, type Listing, type Page } from './page.ts';
import { watchSlowClients } from './slow-clients.ts';
import { Tab } from './tab.ts';

const NO_TAB = { tools: [], absence: 'No page is connected. Ask the user to open the paired page in a browser.' };

/** A client that holds no stream open still counts as attached for this long after its last request. */
const LINGER_MS = 60_000;

/** A pairing that is in use. It sends calls to the newest of its tabs, and tells them whether a client is attached. */
export class Session extends EventEmitter<{ listing: []; toolsChanged: []; end: [] }> implements Page {
  readonly slowClients: ReturnType<typeof watchSlowClients>;
  #limits: Limits;
  /** Oldest first. */
  #tabs: Tab[] = [];
  #answering?: Tab;
  #listing: Listing = NO_TAB;
  #attached = false;
  #openRequests = 0;
  #lastActivity: number | null = null;
  #linger?: NodeJS.Timeout;

  constructor(limits: Limits) {
    super();
    this.setMaxListeners(limits.connections);
    this.#limits = limits;
    this.slowClients = watchSlowClients(limits, (isPaused) => {
      for (const tab of this.#tabs) tab.setPaused(isPaused);
    });
  }

  listing() {
    return this.#listing;
  }

  async call(...call: Parameters<Page['call']>) {
    return this.#answering?.call(...call) ?? failure(NO_TAB.absence);
  }

  /** Returns undefined if the session already has as many tabs as it may. */
  addTab(socket: WebSocket, hello: HelloMessage): Tab | undefined {
    this.#tabs.find(({ id }) => id === hello.tab_id)?.drop('The tab reconnected.');
    if (this.#tabs.length >= this.#limits.tabsPerSession) return undefined;
    const tab = new Tab(socket, hello, this.#limits, () => this.#updateListing());
    socket.on('message', this.slowClients.check);
    this.#tabs = [...this.#tabs, tab].sort((a, b) => a.openedAt - b.openedAt);
    return tab;
  }

  /** Records that a client has opened a request or a stream. Returns the function to call when that closes. */
  trackClient(kind: 'request' | 'stream') {
    this.#openRequests++;
    this.#lastActivity = Date.now();
    clearTimeout(this.#linger);
    this.#setAttached(true);
    return () => {
      if (--this.#openRequests > 0) return;
      this.#linger = setTimeout(() => this.#setAttached(false), kind === 'request' ? LINGER_MS : 0).unref();
    };
  }

  end(reason: string, code: number) {
    for (const tab of this.#tabs) tab.drop(reason, code);
    // The event waits until clients have been told why their calls failed.
    setImmediate(() => this.emit('end'));
  }

  #updateListing() {
    this.#tabs = this.#tabs.filter((tab) => !tab.isGone);
    this.#answering = this.#tabs.findLast((tab) => tab.tools);
    const listing = this.#answering?.tools ? { tools: [...this.#answering.tools.values()] } : NO_TAB;
    const toolsChanged = !isDeepStrictEqual(listing.tools, this.#listing.tools);
    const presenceChanged = (listing === NO_TAB) !== (this.#listing === NO_TAB);
    if (toolsChanged || presenceChanged) {
      this.#listing = listing;
      this.emit('listing');
    }
    if (toolsChanged) this.emit('toolsChanged');
    this.#tellTabs();
  }

  #setAttached(attached: boolean) {
    if (attached === this.#attached) return;
    this.#attached = attached;
    this.#tellTabs();
  }

  #tellTabs() {
    const status = { type: 'harness_status', attached: this.#attached, last_activity_ms: this.#lastActivity } as const;
    for (const tab of this.#tabs) {
      if (tab.tools) tab.send({ ...status, standby: tab !== this.#answering, unlisted: tab.unlisted });
    }
  }
}
