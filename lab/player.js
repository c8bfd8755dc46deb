/** @import { Meter } from '../meter/meter.js' */
/** @import { Agent } from './agent.js' */
/** @import { Step } from '../meter/types.ts' */
import { flushSync } from 'react-dom';
import { prepareAction, STAGE_ACTIONS } from './stage.js';

/** A step names a control that isn't on screen, or can't be used now. */
export class UnavailableAction extends Error {}

/** @param {Element | null} control */
const usableAction = (control) =>
  control?.hasAttribute('aria-disabled') ? null : control?.getAttribute('data-action');

/**
 * Plays steps on the real controls, and logs each action, whether a step or a person took it.
 * @param {{ app: HTMLElement, meter: Meter, agent: Agent }} parts
 */
export function createPlayer({ app, meter, agent }) {
  let during = false;
  /** @param {string} action */
  const note = (action) => meter.log.append({ type: 'action', action, during });

  app.addEventListener(
    'click',
    ({ target }) => {
      const action = target instanceof Element && usableAction(target.closest('[data-action]'));
      if (action) note(action);
    },
    // Capturing puts this listener before React's handler, so the log has the action before its effects.
    { capture: true },
  );

  /** @param {string} action */
  function act(action, isDuring = false) {
    const staged = Object.hasOwn(STAGE_ACTIONS, action) && STAGE_ACTIONS[action];
    const control = [...app.querySelectorAll('[data-action]')].find((element) => usableAction(element) === action);
    const perform = staged || (control instanceof HTMLElement && (() => control.click()));
    // Choosing the seat that is already chosen has nothing left to do.
    if (app.querySelector(`[data-done="${CSS.escape(action)}"]`)) return;
    if (!perform) throw new UnavailableAction(action);
    during = isDuring;
    if (staged) note(action);
    flushSync(perform);
    during = false;
  }

  /** @param {Extract<Step, { call: string }>} step */
  async function call({ call: tool, input, during: action }) {
    if (action === 'call-again') return (await Promise.all([agent.call(tool, input), agent.call(tool, input)]))[1];

    const controller = new AbortController();
    /** @type {unknown} */
    let failure;
    const unsubscribe = meter.log.subscribe((event) => {
      if (event.type !== 'call' || event.tool !== tool || action === undefined) return;
      try {
        if (action === 'cancel') controller.abort();
        else act(action, true);
      } catch (error) {
        // This listener runs inside the tool's `execute`, so the error is thrown later to keep the tool from failing.
        failure = error;
      }
    });
    const turn = await agent.call(tool, input, controller.signal);
    unsubscribe();
    if (failure) throw failure;
    return turn;
  }

  /**
   * Plays one step and waits for the browser's events. If the step was a call, it resolves with the agent's turn.
   * @param {Step} step
   */
  return async function playStep(step) {
    const turn = 'call' in step ? await call(step) : undefined;
    if ('action' in step) {
      await prepareAction(step.action);
      act(step.action);
      if (step.during) act(step.during, true);
    }
    await meter.settled();
    return turn;
  };
}
