/** @import { Meter } from '../devtools/meter/meter.js' */
/** @import { FormFollower } from '../devtools/meter/forms/follow.js' */
/** @import { Step } from '../devtools/meter/types.ts' */
/** @import { ModelContext } from '../webmcp-shim.js' */
/** @import { Agent, Turn } from './agent.js' */
/** @import { logActions } from './stage.js' */
import { flushSync } from 'react-dom';
import { pageTools } from '../toolkit/core/page-tools.js';
import { prepareAction, STAGE_ACTIONS, usableAction } from './stage.js';

/** A step names a control that isn't on screen, or can't be used now. */
export class UnavailableAction extends Error {}

/**
 * Resolves with a call's turn, or with nothing as soon as the app shows a prompt, which a later step has to answer.
 * @param {Promise<Turn>} call
 * @param {HTMLElement} app
 * @returns {Promise<Turn | undefined>}
 */
function answerOrPrompt(call, app) {
  const { promise, resolve } = /** @type {PromiseWithResolvers<undefined>} */ (Promise.withResolvers());
  const lookForPrompt = () => app.querySelector('[data-prompt]') && resolve(undefined);
  const observer = new MutationObserver(lookForPrompt);
  observer.observe(app, { childList: true, subtree: true });
  lookForPrompt();
  return Promise.race([call, promise]).finally(() => observer.disconnect());
}

/**
 * Plays steps on the real controls.
 * @param {{ app: HTMLElement, meter: Meter, modelContext: ModelContext, agent: Agent, actions: ReturnType<typeof logActions> }} parts
 */
export function createPlayer({ app, meter, modelContext, agent, actions }) {
  const tools = pageTools(modelContext);
  /** @type {{ turn: Promise<Turn>, log: Meter['log'] } | undefined} */
  let unanswered;
  /** @type {Promise<FormFollower> | undefined} */
  let forms;

  /** @param {string} action */
  function act(action, isDuring = false) {
    const staged = Object.hasOwn(STAGE_ACTIONS, action) && STAGE_ACTIONS[action];
    const control = [...app.querySelectorAll('[data-action]')].find((element) => usableAction(element) === action);
    const perform = staged || (control instanceof HTMLElement && (() => control.click()));
    // A seat that is already chosen, or a prompt that the learner has answered, leaves nothing to do.
    if (!control && app.querySelector(`[data-done~="${CSS.escape(action)}"]`)) return;
    if (!perform) throw new UnavailableAction(action);
    actions.areDuring = isDuring;
    if (staged) actions.note(action);
    flushSync(perform);
    actions.areDuring = false;
  }

  /** @param {Extract<Step, { call: string }>} step */
  async function call({ call: tool, input, during: action }) {
    if (action === undefined) return agent.call(tool, input);
    if (action === 'call-again') return (await Promise.all([agent.call(tool, input), agent.call(tool, input)]))[1];

    const controller = new AbortController();
    /** @type {unknown} */
    let failure;
    // An action waits for the handler to start, which with the toolkit is a little after the call has arrived.
    const cues = action === 'cancel' ? ['call'] : ['closure', 'result'];
    const unsubscribe = meter.log.subscribe((event) => {
      if (!cues.includes(event.type) || !('tool' in event) || event.tool !== tool) return;
      unsubscribe();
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
   * Plays one step and waits for the browser's events. If a call ended in that step, it resolves with the agent's turn.
   * @param {Step} step
   */
  return async function playStep(step) {
    if ('call' in step) {
      unanswered = { turn: call(step), log: meter.log };
    } else {
      // Only one lesson has a form tool, so the code that logs forms is loaded when that lesson needs it.
      if (step.action === 'show-forms') {
        forms ??= import('../devtools/meter/forms/follow.js').then(({ followForms }) => followForms(meter, tools));
      }
      await Promise.all([prepareAction(step.action), forms]);
      act(step.action);
      if (step.during) act(step.during, true);
    }
    const waiting = unanswered?.log === meter.log ? unanswered : undefined;
    unanswered = undefined;
    const turn = waiting && (await answerOrPrompt(waiting.turn, app));
    if (!turn) unanswered = waiting;
    await meter.settled();
    await (await forms)?.refresh();
    return turn;
  };
}
