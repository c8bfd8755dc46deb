import { LEAVING_MS } from '../toolkit/core/limits.js';

const MIB = 1024 * 1024;

export const LIMITS = {
  /** A WebSocket frame or an HTTP body. */
  frameBytes: 4 * MIB,
  argumentBytes: MIB,
  /** A request to the stdio bridge. It can answer only a request that it has read whole, so this is far higher. */
  stdioLineBytes: 64 * MIB,
  /** How deeply arguments, results and tool lists may be nested. */
  depth: 100,
  tools: 2000,
  sessions: 256,
  connections: 1024,
  tabsPerSession: 32,
  /** HTTP clients of the 2025 revisions. At the limit, the one that has been idle longest is dropped. */
  clientsPerSession: 64,
  callsPerTab: 256,
  /** Cancellations that are remembered for each such client, in case their calls are still on the way. */
  earlyCancellations: 1024,
  /** How much unread data the relay buffers for a tab, or for the clients of a pairing. */
  unreadBytes: 16 * MIB,
  /** How long those clients get to catch up. */
  stallMs: 3000,
  /** How long a new socket has to send its `hello`. */
  helloMs: 5000,
  /** How long a call may run. Added to the 25 s of one prompt, it stays under the official clients' 60 s timeout. */
  callMs: 30_000,
  /** How long requests wait for the next page: once after a navigation begins, and again after the old page has gone. */
  navigationMs: LEAVING_MS,
  /** How often a client that asked for progress hears of a call that hasn't ended. */
  progressMs: 5000,
  /** How long a tab may send nothing before it is dropped. */
  silenceMs: 15_000,
  pairingMs: 30 * 24 * 60 * 60 * 1000,
  /** How long a pairing lasts if no tab has ever connected with it. */
  unusedPairingMs: 30 * 60 * 1000,
};

export type Limits = typeof LIMITS;
