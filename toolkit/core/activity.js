/** @import { ToolActivity } from './types.ts' */
import { createEmitter } from './emitter.js';

/** @type {ToolActivity} */
export const IDLE = { running: false, lastResult: undefined, lastError: null };

/**
 * Records whether each tool is running and how its last call ended, so that an app can show it.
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

  /**
   * @param {string} name
   * @param {1 | -1} step
   * @param {Partial<ToolActivity>} [outcome]
   */
  function countCall(name, step, outcome) {
    const record = recordOf(name);
    const { lastResult, lastError } = record.activity;
    record.calls += step;
    record.activity = { running: record.calls > 0, lastResult, lastError, ...outcome };
    record.emit();
    prune(name);
  }

  return {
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
    /**
     * Notes that a call has started. Returns the function that notes its end.
     * @param {string} name
     * @returns {(outcome: Partial<ToolActivity>) => void}
     */
    begin(name) {
      countCall(name, 1);
      return (outcome) => countCall(name, -1, outcome);
    },
  };
}
