// A form has no `execute` to wrap, so the meter sees an agent's call when it submits the form.
import { NO_RESPONSE } from '../problem-text.js';
import { nextTask } from '../settling.js';

/** @typedef {SubmitEvent & { agentInvoked: true, respondWith(...args: unknown[]): void }} AgentSubmit */

/**
 * @param {Event} event
 * @returns {event is AgentSubmit}
 */
export const isAgentSubmit = (event) => 'agentInvoked' in event && event.agentInvoked === true;

/**
 * Settles as the agent's call does. Call it before the app's listeners get the event.
 * @param {AgentSubmit} event
 */
export async function answerTo(event) {
  /** @type {unknown[]} */
  const answers = [];
  const { respondWith } = event;
  event.respondWith = (...args) => {
    respondWith.apply(event, args);
    answers.push(args[0]);
  };
  await nextTask();
  if (answers.length > 0) return answers.at(-1);
  if (event.defaultPrevented) throw NO_RESPONSE;
  return null;
}
