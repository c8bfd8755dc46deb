import type { ConfirmationGate, ToolSource } from '../types.ts';
import type { ToolActivityMessage } from './protocol.ts';

/** `ready` waits for an MCP client, and `connected` has one. */
export type RelaySessionStatus = 'disconnected' | 'ready' | 'connected' | 'reconnecting';

export interface RelayProblem {
  /**
   * - `address`: `relayBaseUrl` isn't an HTTP address.
   * - `unreachable`: nothing answers there. `detail` is `timeout` if the address hangs, as a suspended relay does.
   * - `blocked`: the browser keeps this page from reaching loopback.
   * - `origin`: something answers, but not to this page's origin.
   * - `refused`: the relay said no, and `detail` says why.
   * - `ended`: the pairing expired, or was ended elsewhere.
   */
  code: 'address' | 'unreachable' | 'blocked' | 'origin' | 'refused' | 'ended';
  detail?: string;
}

/** A call as the relay reported it. */
export type RelayActivity = ToolActivityMessage;

export interface UnlistedTool {
  name: string;
  /** In English. */
  reason: string;
}

export interface RelayState {
  status: RelaySessionStatus;
  /** Why the status isn't `ready` or `connected`, once that is known. */
  problem: RelayProblem | null;
  /** `relayBaseUrl` in its normal form. MCP clients connect to its `/mcp`. */
  relayUrl: string | null;
  connectionToken: string | null;
  /** The program and arguments for a client that launches commands. */
  stdioCommand: string[] | null;
  /** True while a newer tab takes the calls. */
  standby: boolean;
  /** The last 50 calls that came to this tab, oldest first. */
  activity: RelayActivity[];
  /** The names of the tools that this tab has sent to the relay. */
  toolNames: string[];
  /** The tools that are missing from a client's list, and why. */
  unlisted: UnlistedTool[];
  /** True if a pairing was ended while the relay was unreachable. Its token works until this page tells the relay. */
  revocationPending: boolean;
}

/** What a session offers to MCP clients. */
export interface RelayOffer {
  /** Where the tools come from, such as a registry or `pageTools()`. */
  source: ToolSource & { gate?: ConfirmationGate };
  /** Where calls wait for a person. By default the source's gate if it is a registry, and otherwise a new one. */
  gate?: ConfirmationGate;
  /** The document's title by default. */
  title?: string;
  /** How long a call waits for a person. 25 by default. */
  confirmationWindowSeconds?: number;
}

/** `source` may be left out if `serve` gives one before `start`. */
export interface RelaySessionOptions extends Partial<RelayOffer> {
  /** Such as `http://127.0.0.1:7331`. */
  relayBaseUrl: string;
  /** Where in `localStorage` the pairing is kept. */
  storageKey: string;
  /** If false, no relay is contacted until `connect()`, unless a pairing is stored. True by default. */
  autoPair?: boolean;
}

export interface RelaySession {
  /** Starts the session. Returns the function that stops it, which cancels its calls and keeps the pairing. */
  start(): () => void;
  /** Returns the same object until the state changes. */
  getState(): RelayState;
  /** Calls the listener after each change of state. Returns the function that unsubscribes it. */
  subscribe(listener: () => void): () => void;
  /** The queue of calls that wait for a person. */
  readonly gate: ConfirmationGate;
  /** Replaces the whole offer, without reconnecting. */
  serve(offer: RelayOffer): void;
  /** Pairs if there is no pairing, and connects now instead of waiting for the next retry. */
  connect(): void;
  /** Ends the pairing, so that its token stops working, and stops trying. */
  disconnect(): void;
  /** On standby, makes this tab the one that takes the calls. */
  takeCalls(): void;
}
