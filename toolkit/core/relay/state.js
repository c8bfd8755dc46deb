// The state of a relay session, as an app reads it and subscribes to it.
/** @import { RelayActivity, RelayState, UnlistedTool } from './types.ts' */
import { createEmitter } from '../emitter.js';
import { sameJson } from '../json.js';

const ACTIVITY_KEPT = 50;

/** @type {RelayState} */
export const DISCONNECTED = {
  status: 'disconnected',
  problem: null,
  relayUrl: null,
  connectionToken: null,
  stdioCommand: null,
  standby: false,
  activity: [],
  toolNames: [],
  unlisted: [],
  revocationPending: false,
};

export function createRelayState() {
  const { subscribe, emit } = createEmitter();
  let state = DISCONNECTED;
  /** @type {Set<string>} */
  const warned = new Set();

  /**
   * Warns in the console about each unlisted tool, once, because many apps have no connect panel to show it.
   * @param {UnlistedTool[]} unlisted
   */
  function warnAbout(unlisted) {
    const lines = unlisted.map(({ name, reason }) => `"${name}": ${reason}`).filter((line) => !warned.has(line));
    for (const line of lines) warned.add(line);
    if (lines.length > 0) console.warn(['webmcp-lab: MCP clients will not list these tools.', ...lines].join('\n'));
  }

  /**
   * Notifies subscribers only if something changed. Otherwise a tool that registers again on every render would
   * cause another render, without end.
   * @param {Partial<RelayState>} change
   */
  function update(change) {
    const next = { ...state, ...change };
    if (sameJson(next, state)) return;
    state = next;
    warnAbout(change.unlisted ?? []);
    emit();
  }

  return {
    subscribe,
    getState: () => state,
    update,

    /** @param {RelayActivity[]} reports Each says that a call has started, or how it has ended. */
    recordActivity(reports) {
      const calls = new Map(state.activity.map((call) => [call.activity_id, call]));
      for (const report of reports) {
        const call = calls.get(report.activity_id);
        if (call || report.status === 'started') calls.set(report.activity_id, { ...call, ...report });
      }
      update({ activity: [...calls.values()].slice(-ACTIVITY_KEPT) });
    },

    /**
     * Without a connection, the relay can no longer say how the running calls ended, so they count as failed.
     * @param {Partial<RelayState>} change
     */
    updateAsOffline(change) {
      /** @type {RelayActivity[]} */
      const activity = state.activity.map((call) => (call.status === 'started' ? { ...call, status: 'error' } : call));
      update({ activity, standby: false, toolNames: [], unlisted: [], ...change });
    },
  };
}
