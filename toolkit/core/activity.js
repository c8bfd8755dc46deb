/** @import { ToolActivity } from './types.ts' */
import { createEmitter } from './emitter.js';

/** @type {ToolActivity} */
export const IDLE = { running: false, lastResult: undefined, lastError: null };

/**
 * Holds whether each tool is running and how its last call ended, so that an app can show it. Calls write the records.
 * @param {(name: string) => unknown} isRegistered
 */
export function createActivityLog(isRegistered) {
  /** @type {Map<string, ReturnType<typeof createEmitter> & { calls: number, activity: ToolActivity }>} */
  const records = new Map();

  /** @param {string} name */
  function recordOf(name) {
    const record = records.get(name) ?? { ...createEmitter(), calls: 0, activity: IDLE };
    records.set(name, record);
    return record;
  }

  /**
   * Deletes a tool's record if the tool is unregistered and has no running call and no listener.
   * @param {string} name
   */
  function prune(name) {
    const record = records.get(name);
    if (record && !record.calls && !record.hasListeners() && !isRegistered(name)) records.delete(name);
  }

  return {
    recordOf,
    prune,
    /** @param {string} name */
    get: (name) => records.get(name)?.activity ?? IDLE,
    /**
     * @param {string} name
     * @param {() => void} listener
     */
    subscribe(name, listener) {
      const unsubscribe = recordOf(name).subscribe(listener);
      return () => {
        unsubscribe();
        prune(name);
      };
    },
  };
}
