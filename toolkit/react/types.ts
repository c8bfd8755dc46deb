import type { RelaySessionOptions, RelayState } from '../core/relay/types.ts';
import type { PendingCallPrompt, ToolSource } from '../core/types.ts';

export interface UseRelaySessionOptions extends Omit<RelaySessionOptions, 'source' | 'gate'> {
  /** Where the tools come from. The provider's registry by default. */
  source?: ToolSource;
}

export interface UseRelaySessionResult extends RelayState {
  pendingConfirmation: PendingCallPrompt | null;
  /** Counts `pendingConfirmation` too. */
  pendingQueueLength: number;
  approve(): void;
  deny(): void;
  /** Pairs if there is no pairing, and connects now instead of waiting for the next retry. */
  connect(): void;
  /** Ends the pairing, so that its token stops working, and stops trying. */
  disconnect(): void;
  /** On standby, makes this tab the one that takes the calls. */
  takeCalls(): void;
}
