import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { WebSocket } from 'ws';
import type { HelloMessage } from '../toolkit/core/relay/protocol.ts';
import { watchBacklog } from './backlog.ts';
import type { Limits } from './limits.ts';
import { failure, type Offer, type Page } from './page.ts';
import { Tab } from './tab.ts';

const NO_TAB = { tools: [], absence: 'No page is connected. Ask the user to open the paired page in a browser.' };

/** A client that holds no stream open still counts as attached for this long after its last request. */
const LINGER_MS = 60_000;

/** A pairing that is in use. It sends calls to the newest of its tabs, and tells them whether a client is attached. */
export class Session extends EventEmitter<{ offer: []; toolsChanged: []; end: [] }> implements Page {
  readonly backlog: ReturnType<typeof watchBacklog>;
  #limits: Limits;
  /** Oldest first. */
  #tabs: Tab[] = [];
  #answering?: Tab;
  #offer: Offer = NO_TAB;
  #attached = false;
  #openRequests = 0;
  #lastActivity: number | null = null;
  #linger?: NodeJS.Timeout;

  constructor(limits: Limits) {
    super();
    this.setMaxListeners(limits.connections);
    this.#limits = limits;
    this.backlog = watchBacklog(limits, (isPaused) => {
      for (const tab of this.#tabs) tab.setPaused(isPaused);
    });
  }

  offer() {
    return this.#offer;
  }

  async call(...call: Parameters<Page['call']>) {
    return this.#answering?.call(...call) ?? failure(NO_TAB.absence);
  }

  /** Returns undefined if the session already has as many tabs as it may. */
  addTab(socket: WebSocket, hello: HelloMessage): Tab | undefined {
    this.#tabs.find(({ id }) => id === hello.tab_id)?.drop('The tab reconnected.');
    if (this.#tabs.length >= this.#limits.tabsPerSession) return undefined;
    const tab = new Tab(socket, hello, this.#limits, () => this.#updateOffer());
    socket.on('message', this.backlog.check);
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

  #updateOffer() {
    this.#tabs = this.#tabs.filter((tab) => !tab.isGone);
    this.#answering = this.#tabs.findLast((tab) => tab.tools);
    const offer = this.#answering?.tools ? { tools: [...this.#answering.tools.values()] } : NO_TAB;
    const toolsChanged = !isDeepStrictEqual(offer.tools, this.#offer.tools);
    const presenceChanged = (offer === NO_TAB) !== (this.#offer === NO_TAB);
    if (toolsChanged || presenceChanged) {
      this.#offer = offer;
      this.emit('offer');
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
