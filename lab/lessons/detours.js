// The app stays live during a lesson, so a run may not be the one that the lesson's explanation is written for.
/** @import { LogEvent, Step } from '../../devtools/meter/types.ts' */

/**
 * - `denied`: the learner denied a prompt that the lesson approves.
 * - `early`: the learner approved it before the lesson had changed the cart.
 * - `disturbed`: somebody took a step that isn't the lesson's.
 * @typedef {'denied' | 'early' | 'disturbed'} Detour
 */

const ANSWER = /^(approve|deny):/;
/** Reading changes nothing, and neither does the lab's own bookkeeping. */
const HARMLESS = /^(get_.*|language|list-tools)$/;

/** @param {Step} [step] */
export const answersPrompt = (step) => Boolean(step && 'action' in step && ANSWER.test(step.action));

/**
 * The actions and the tools' names that a step leaves in the log.
 * @param {Step} step
 */
function namesOf(step) {
  const name = 'call' in step ? step.call : step.action;
  return step.during ? [name, step.during === 'call-again' ? name : step.during] : [name];
}

/**
 * Says how a run has left its steps so far, if it has.
 * @param {readonly LogEvent[]} events
 * @param {readonly Step[]} steps
 * @returns {Detour | undefined}
 */
export function findDetour(events, steps) {
  const ahead = steps.flatMap(namesOf).filter((name) => !HARMLESS.test(name));
  const taken = events.flatMap((event) =>
    event.type === 'action' ? event.action : event.type === 'call' ? event.tool : [],
  );
  for (const name of taken.filter((name) => !HARMLESS.test(name))) {
    const isFirstAnswer = ANSWER.test(name) && ahead.some((planned) => planned.startsWith('approve:'));
    if (isFirstAnswer && name.startsWith('deny:')) return 'denied';
    if (isFirstAnswer && !ANSWER.test(ahead[0] ?? '')) return 'early';
    // A prompt that asks again may be answered either way.
    const position = ANSWER.test(name) ? 0 : ahead.indexOf(name);
    if (position < 0) return 'disturbed';
    ahead.splice(position, 1);
  }
}
