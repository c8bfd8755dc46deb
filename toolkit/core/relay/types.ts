import type { PendingCallPrompt, ToolSource } from '../types.ts';
import type { ResultMessage, ToolActivityMessage } from './protocol.ts';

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

/** A call as the relay reported it. `error_code` says why it failed, if this tab knows. */
export type RelayActivity = ToolActivityMessage & Pick<ResultMessage, 'error_code'>;

export interface UnlistedTool {
  name: string;
  /** In English. */
  reason: string;
}

/** `useRelaySession` gives every field. Some are optional so that a session made by hand can do without them. */
export interface RelayState {
  status: RelaySessionStatus;
  /** Why the status isn't `ready` or `connected`, once that is known. */
  problem: RelayProblem | null;
  /** `relayBaseUrl`, tidied. MCP clients connect to its `/mcp`. */
  relayUrl: string | null;
  connectionToken: string | null;
  /** The program and arguments for a client that launches commands. */
  stdioCommand: string[] | null;
  /** A newer tab takes the calls. */
  standby: boolean;
  /** The last 50 calls that came to this tab, oldest first. */
  activity: RelayActivity[];
  /** The names of the tools that this tab has sent to the relay. */
  toolNames?: string[];
  /** The tools that are missing from a client's list, and why. */
  unlisted?: UnlistedTool[];
  /** A pairing was ended while the relay was away. Its token works until this page has told the relay. */
  revocationPending?: boolean;
}

export interface UseRelaySessionOptions {
  /** Such as `http://127.0.0.1:7331`. */
  relayBaseUrl: string;
  /** Where in `localStorage` the pairing is kept. */
  storageKey: string;
  /** The document's title by default. */
  title?: string;
  /** How long a call waits for a person. 25 by default. */
  confirmationWindowSeconds?: number;
  /** Where the tools come from. The provider's registry by default. */
  source?: ToolSource;
  /** If false, no relay is contacted until `connect()`, unless a pairing is stored. True by default. */
  autoPair?: boolean;
}

export interface UseRelaySessionResult extends RelayState {
  pendingConfirmation: PendingCallPrompt | null;
  /** Counts `pendingConfirmation` too. */
  pendingQueueLength: number;
  approve(): void;
  deny(): void;
  /** Pairs if need be, and tries now instead of after the back-off. */
  connect(): void;
  /** Ends the pairing, so that its token stops working, and stops trying. */
  disconnect(): void;
  /** On standby, makes this tab the one that takes the calls. */
  takeCalls?(): void;
}
