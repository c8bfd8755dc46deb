// An agent's calls of one form: fill it in, submit it or wait for a person, and answer with what `onSubmit` gives.
/** @import { OfferedForm, SubmitHandler } from './types.ts' */
import { builtIn, isEnabled, nextTask, submitButtonsOf } from '../../../forms/dom.js';
import { messageOf } from '../../core/errors.js';
import { checkInput } from './check-input.js';
import { fillIn, letReactCommit } from './fill.js';
import { highlight } from './highlight.js';
import { assertValid, leaveFields, watchForRejection } from './problems.js';

const FORM_IS_GONE = 'The form left the page before it was submitted.';
const NO_BUTTON = 'The form has no submit button for a person to press. Give it one, or set autoSubmit.';
const SUBMIT_WAS_LOST = "The submit didn't reach useFormTool. Has the form an onSubmit of its own after the spread?";
const NO_ANSWER = 'The form was submitted, and the page gave no answer.';

/**
 * @typedef {object} Call
 * @property {AbortSignal} signal
 * @property {(answer: unknown) => void} resolve
 */

/**
 * A form that refuses a call is no fault of the app's, so this is a result and not a throw, which `onError` would get.
 * @param {string} text
 */
const refusal = (text) => ({ isError: true, content: [{ type: 'text', text }] });

/**
 * @param {() => OfferedForm | undefined} findForm The form can be another element after any render.
 * @param {() => void} onSubmitEnd
 */
export function createCalls(findForm, onSubmitEnd) {
  /**
   * The call that has filled the form in, and that the next submit will answer.
   * @type {{ call: Call, form: HTMLFormElement, stopShowing: () => void } | undefined}
   */
  let waiting;
  /**
   * Calls take turns, because they share the form's fields.
   * @type {Promise<unknown>}
   */
  let turn = Promise.resolve();
  let runningSubmits = 0;

  function current() {
    const offered = findForm();
    if (!offered) throw new Error(FORM_IS_GONE);
    return offered;
  }

  function stopWaiting() {
    const call = waiting?.call;
    waiting?.stopShowing();
    waiting = undefined;
    return call;
  }

  /** @param {string} reason */
  const refuseWaiting = (reason) => stopWaiting()?.resolve(refusal(reason));

  /**
   * @param {Call} call
   * @param {HTMLFormElement} form
   */
  function waitForSubmit(call, form) {
    /** @param {Event} event */
    async function onResetOrSubmit(event) {
      // A later listener may still prevent the reset, or hand the submit over.
      await nextTask();
      if (waiting?.call !== call) return;
      if (event.type === 'submit') refuseWaiting(SUBMIT_WAS_LOST);
      else if (!event.defaultPrevented) refuseWaiting('The form was reset instead of submitted.');
    }
    const stopHighlighting = highlight(form, defaultButtonOf(form));
    const types = ['reset', 'submit'];
    for (const type of types) builtIn(form).addEventListener(type, onResetOrSubmit);
    call.signal.addEventListener('abort', stopWaiting);
    function stopShowing() {
      stopHighlighting();
      for (const type of types) builtIn(form).removeEventListener(type, onResetOrSubmit);
      call.signal.removeEventListener('abort', stopWaiting);
    }
    waiting = { call, form, stopShowing };
  }

  /**
   * @param {Call} call
   * @param {object} input
   * @returns {Promise<boolean>} Whether it submitted the form.
   */
  async function fillAndSubmit(call, input) {
    call.signal.throwIfAborted();
    const values = checkInput(current().form, input);
    if (!current().autoSubmit && !defaultButtonOf(current().form)) throw new Error(NO_BUTTON);
    refuseWaiting('A later call filled the form in again before it was submitted.');
    leaveFields(current().form);
    await fillIn(() => current().form, values, call.signal);

    const { form, autoSubmit } = current();
    const button = defaultButtonOf(form);
    // A person can still fill in what the agent left out.
    assertValid(form, button, autoSubmit ? undefined : values);
    if (autoSubmit && button && !isEnabled(button)) throw new Error("The form's submit button is disabled.");

    waitForSubmit(call, form);
    if (autoSubmit) {
      builtIn(form).requestSubmit(button);
      refuseWaiting(SUBMIT_WAS_LOST);
    } else {
      button?.focus();
    }
    return autoSubmit;
  }

  /** @param {unknown} outcome What `onSubmit` returned. */
  async function trackSubmit(outcome) {
    runningSubmits++;
    try {
      await outcome;
    } finally {
      await letReactCommit();
      runningSubmits--;
      onSubmitEnd();
    }
  }

  return {
    isSubmitting: () => runningSubmits > 0,

    /**
     * Says what is wrong with the input. During a submit the fields may be disabled, so it is checked only in its turn.
     * @param {object} input
     */
    findMistake(input) {
      try {
        if (runningSubmits === 0) checkInput(current().form, input);
      } catch (error) {
        return messageOf(error);
      }
    },

    /**
     * @param {object} input
     * @param {AbortSignal} signal
     */
    start(input, signal) {
      /** @type {Promise<unknown>} */
      const answer = new Promise((resolve) => {
        const cancelled = new Promise((onAbort) => signal.addEventListener('abort', onAbort));
        turn = turn
          .then(() => fillAndSubmit({ signal, resolve }, input))
          .then(
            (hasSubmitted) => hasSubmitted && Promise.race([Promise.allSettled([answer]), cancelled]),
            (error) => resolve(refusal(messageOf(error))),
          )
          .then(letReactCommit);
      });
      return answer;
    },

    /**
     * Runs `onSubmit` at once. If an agent waits, it gets the outcome, and otherwise an error is left to the page.
     * @param {HTMLFormElement} form
     * @param {SubmitHandler} handle
     */
    submit(form, handle) {
      const call = waiting?.form === form && stopWaiting();
      if (!call) return void trackSubmit(handle());
      const answer = toAnswer(form, () => handle(call.signal));
      call.resolve(answer);
      trackSubmit(Promise.allSettled([answer]));
    },

    /** Moves a waiting call to the form's new element, or refuses it if there is none. */
    followForm() {
      const form = findForm()?.form;
      if (!form) return refuseWaiting(FORM_IS_GONE);
      const call = waiting?.form !== form && stopWaiting();
      if (call) waitForSubmit(call, form);
    },
  };
}

/** @param {HTMLFormElement} form */
function defaultButtonOf(form) {
  const buttons = submitButtonsOf(form);
  return buttons.find(isEnabled) ?? buttons[0];
}

/**
 * @param {HTMLFormElement} form
 * @param {() => unknown} runOnSubmit
 */
async function toAnswer(form, runOnSubmit) {
  const findRejection = watchForRejection(form);
  const result = await runOnSubmit();
  await letReactCommit();
  if (result !== undefined) return result;
  const rejection = findRejection();
  return rejection ? refusal(rejection) : NO_ANSWER;
}
