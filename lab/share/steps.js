/** @import { Recording, Step } from '../../devtools/meter/types.ts' */
import { fromText } from '../../devtools/meter/describe.js';
import { PROMPTING_TOOLS } from '../scenarios.js';
import { USE_FORM } from '../stage.js';

/**
 * Returns the steps that produced a log, whether a person or an agent took them. Returns null if the log dropped
 * events, if a person used a form, or if its steps overlapped in a way that a replay, which waits for each call, would
 * put in another order.
 * @param {Recording} log
 */
export function stepsOf(log) {
  if (log.total > log.events.length) return null;
  /** @type {Step[]} */
  const steps = [];
  /**
   * The calls that are still running.
   * @type {Map<number, Extract<Step, { call: string }>>}
   */
  const calls = new Map();

  /**
   * @param {Step | undefined} step
   * @param {string} during
   */
  const addDuring = (step, during) => step && Object.assign(step, { during });

  for (const event of log.events) {
    if (event.type === 'action') {
      if (event.action === USE_FORM) return null;
      if (event.during) addDuring(steps.at(-1), event.action);
      else if ([...calls.values()].every(({ call }) => PROMPTING_TOOLS.includes(call)))
        steps.push({ action: event.action });
      else return null;
    } else if (event.type === 'call') {
      const step = event.input === '{}' ? { call: event.tool } : { call: event.tool, input: fromText(event.input) };
      const [running] = calls.values();
      if (!running) steps.push(step);
      else if (running === steps.at(-1) && JSON.stringify(running) === JSON.stringify(step))
        addDuring(running, 'call-again');
      else return null;
      calls.set(event.call, running ?? step);
    } else if (event.type === 'result') {
      calls.delete(event.call);
    } else if (event.type === 'cancel') {
      const cancelled = calls.get(event.call);
      if (cancelled !== steps.at(-1) || cancelled?.during) return null;
      addDuring(cancelled, 'cancel');
      calls.delete(event.call);
    }
  }
  return steps;
}
