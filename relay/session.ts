import type { WebSocket } from 'ws';
import type { HelloMessage, NavigationMessage } from '../toolkit/core/relay/protocol.ts';
import type { Limits } from './limits.ts';
import { failure, NO_TAB, Page } from './page.ts';
import { watchSlowClients } from './slow-clients.ts';
import { Tab } from './tab.ts';

/** A client that holds no stream open still counts as attached for this long after its last request. */
const LINGER_MS = 60_000;

/** A pairing that is in use. It sends calls to the newest of its tabs, and tells them whether a client is attached. */
export class Session extends Page {
  readonly slowClients: ReturnType<typeof watchSlowClients>;
  #limits: Limits;
  /** Oldest first. */
  #tabs: Tab[] = [];
  #answering?: Tab;
  /** Set while the page that takes the calls is being replaced by the next. */
  #navigation?: { timer: NodeJS.Timeout; oldTabs: Tab[] };
  #attached = false;
  #openRequests = 0;
  #lastActivity: number | null = null;
  #linger?: NodeJS.Timeout;

  constructor(limits: Limits) {
    super();
    this.#limits = limits;
    this.slowClients = watchSlowClients(limits, (isPaused) => {
      for (const tab of this.#tabs) tab.setPaused(isPaused);
    });
  }

  async call(...call: Parameters<Page['call']>) {
    return this.#answering?.call(...call) ?? failure(NO_TAB.absence);
  }

  /** Returns undefined if the session already has as many tabs as it may. */
  addTab(socket: WebSocket, hello: HelloMessage): Tab | undefined {
    this.#tabs.find(({ id }) => id === hello.tab_id)?.drop('The tab reconnected.');
    if (this.#tabs.length >= this.#limits.tabsPerSession) return undefined;
    const tab = new Tab(socket, hello, this.#limits);
    tab.on('change', () => this.#updateListing()).on('navigation', (state) => this.#followNavigation(tab, state));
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
    this.#stopWaiting();
    for (const tab of this.#tabs) tab.drop(reason, code);
    this.#updateListing();
    // The event waits until clients have been told why their calls failed.
    setImmediate(() => this.emit('end'));
  }

  #followNavigation(tab: Tab, state: NavigationMessage['state']) {
    if (tab !== this.#answering || (state === 'started' && this.#navigation)) return;
    // A page that unloads without warning is being reloaded or closed. If there is an older tab, that takes over.
    const expectsPage = state === 'started' || (state === 'unloading' && (this.#navigation || this.#tabs.length === 1));
    this.#stopWaiting();
    if (expectsPage) {
      const timer = setTimeout(() => {
        this.#stopWaiting();
        this.#updateListing(tab.isGone ? undefined : 'overdue');
      }, this.#limits.navigationMs);
      this.#navigation = { timer, oldTabs: this.#tabs };
    }
    this.#updateListing();
  }

  #stopWaiting() {
    clearTimeout(this.#navigation?.timer);
    this.#navigation = undefined;
  }

  #updateListing(navigation?: 'overdue') {
    this.#tabs = this.#tabs.filter((tab) => !tab.isGone);
    const tab = this.#tabs.findLast(({ tools }) => tools);
    this.#answering = tab;
    // An app may connect before it has registered its tools.
    if (tab?.tools?.size && !this.#navigation?.oldTabs.includes(tab)) this.#stopWaiting();

    const offered = tab?.tools ? { tools: [...tab.tools.values()], title: tab.title, navigation } : NO_TAB;
    // The old list stands during a navigation, so clients hear nothing of it if the next page has the same tools.
    this.setListing(this.#navigation ? { ...this.lastListing, navigation: 'pending' } : offered);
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
