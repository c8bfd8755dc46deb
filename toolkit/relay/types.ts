import type { PendingCallPrompt, ToolSource } from '../types.ts';
import type { ToolActivityMessage } from './protocol.ts';

/** `ready` waits for an MCP client, and `connected` has one. */
export type RelaySessionStatus = 'disconnected' | 'ready' | 'connected' | 'reconnecting';

export interface RelayProblem {
  /**
   * - `address`: `relayBaseUrl` isn't an HTTP address.
   * - `unreachable`: nothing answers there.
   * - `blocked`: the browser keeps this page from reaching loopback.
   * - `origin`: something answers, but not to this page's origin.
   * - `refused`: the relay said no, and `detail` says why.
   * - `ended`: the pairing expired, or was ended elsewhere.
   */
  code: 'address' | 'unreachable' | 'blocked' | 'origin' | 'refused' | 'ended';
  detail?: string;
}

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
  activity: ToolActivityMessage[];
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
}
