const MIB = 1024 * 1024;

export const LIMITS = {
  /** A WebSocket frame or an HTTP body. */
  frameBytes: 4 * MIB,
  argumentBytes: MIB,
  /** Of arguments, results and tool lists. */
  depth: 100,
  tools: 2000,
  sessions: 256,
  connections: 1024,
  tabsPerSession: 32,
  /** HTTP clients of the 2025 revisions. The one that has been quiet longest makes room. */
  clientsPerSession: 64,
  callsPerTab: 256,
  /** Cancellations that are remembered for each such client, in case their calls are still on the way. */
  earlyCancellations: 1024,
  /** What the relay holds for a tab, or for the clients of a pairing, that they haven't read yet. */
  unreadBytes: 16 * MIB,
  /** How long those clients get to catch up. */
  stallMs: 3000,
  helloMs: 5000,
  /** With the 25 s that a person gets to approve, this is inside the 60 s that MCP's own clients wait. */
  callMs: 30_000,
  silenceMs: 15_000,
  pairingMs: 30 * 24 * 60 * 60 * 1000,
  /** The life of a pairing to which no tab has said hello. */
  unusedPairingMs: 30 * 60 * 1000,
};

export type Limits = typeof LIMITS;

/** `JSON.parse` accepts nesting that would overflow the stack of everything after it. */
export function isTooDeep(value: unknown, levels = LIMITS.depth): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isTooDeep(child, levels - 1));
}
