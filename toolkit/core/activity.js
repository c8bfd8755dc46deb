/** @import { ToolActivity } from './types.ts' */
import { createEmitter } from './emitter.js';
import { ToolError } from './errors.js';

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
    record.calls += step;
    record.activity = { ...record.activity, ...outcome, running: record.calls > 0 };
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
     * @param {string} name
     * @param {Promise<any>} call
     */
    track(name, call) {
      countCall(name, 1);
      call.then(
        (result) => {
          if (!result?.isError) return countCall(name, -1, { lastResult: result, lastError: null });
          const message = result.content?.[0]?.text ?? `"${name}" failed.`;
          countCall(name, -1, { lastError: new ToolError('failed', name, message, result) });
        },
        (lastError) => countCall(name, -1, { lastError }),
      );
    },
  };
}
