/** @import { Step } from '../devtools/meter/types.ts' */
/** @import { Settings } from './settings.js' */
/** @import { text } from './text.js' */

/**
 * @param {string} action
 * @param {typeof text.en} t
 */
export function nameAction(action, t) {
  const [verb = '', ...target] = action.split(':');
  return Object.hasOwn(t.actions, verb) ? [t.actions[verb], ...target].join(' ') : action;
}

/**
 * @param {Step} step
 * @param {typeof text.en} t
 */
export function nameStep(step, t) {
  const name = 'call' in step ? t.agentCalls(step.call) : nameAction(step.action, t);
  return step.during ? `${name}, ${t.meanwhile} ${nameAction(step.during, t)}` : name;
}

/**
 * @param {Settings} settings
 * @param {typeof text.en} t
 */
export const nameSettings = ({ hook, strict, described }, t) =>
  [t.hooks[hook], strict && t.strict, described && t.described].filter(Boolean).join(' + ');
