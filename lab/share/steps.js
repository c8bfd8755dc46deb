/** @import { Recording, Step } from '../../devtools/meter/types.ts' */
import { fromText } from '../../devtools/meter/describe.js';

/**
 * Returns the steps that produced a log, whether a person or an agent took them. Returns null if the log dropped
 * events.
 * @param {Recording} log
 */
export function stepsOf(log) {
  if (log.total > log.events.length) return null;
  /** @type {Step[]} */
  const steps = [];
  /**
   * The calls that are still running.
   * @type {Map<number, Step>}
   */
  const calls = new Map();

  /**
   * @param {Step | undefined} step
   * @param {string} during
   */
  const addDuring = (step, during) => step && Object.assign(step, { during });

  for (const event of log.events) {
    if (event.type === 'action') {
      if (event.during) addDuring(steps.at(-1), event.action);
      else steps.push({ action: event.action });
    } else if (event.type === 'call') {
      const step = event.input === '{}' ? { call: event.tool } : { call: event.tool, input: fromText(event.input) };
      const previous = steps.at(-1);
      const isRunning = previous && [...calls.values()].includes(previous);
      if (isRunning && JSON.stringify(previous) === JSON.stringify(step)) {
        addDuring(previous, 'call-again');
      } else {
        calls.set(event.call, step);
        steps.push(step);
      }
    } else if (event.type === 'result') {
      calls.delete(event.call);
    } else if (event.type === 'cancel') {
      addDuring(calls.get(event.call), 'cancel');
    }
  }
  return steps;
}
