// Runs a form's `onSubmit`, and hands its outcome to the call that waits for it.
/** @import { FormTool, SubmitHandler, Values } from './types.ts' */
import { isTypingIn } from '../../common/focus.js';
import { builtIn, isEnabled, markActive, nextTask, submitButtonsOf } from '../../shim/dom.js';

export const FORM_IS_GONE = 'The form left the page before it was submitted.';
const WAS_RESET = 'The form was reset instead of submitted.';
const SUBMIT_WAS_LOST = "The submit didn't reach useFormTool. Has the form an onSubmit of its own after the spread?";
const MAX_SUBMIT_MS = 20_000;
const STILL_SUBMITTING = 'An earlier submit of the form has not ended after 20 s, so this call did not fill it in.';

/** It is in a layer, so that any rule of the app's own wins. */
const DEFAULT_STYLE =
  '@layer { [data-tool-form-active], [data-tool-submit-active] { outline: 2px dashed gray; outline-offset: 4px; } }';

/** @type {WeakSet<Node>} */
const styledRoots = new WeakSet();

/** @typedef {{ answer: Promise<unknown>, sent: Values }} Submit What `onSubmit` gives, and the values that it got. */

/**
 * @param {FormTool} tool
 * @param {() => void} onEnding Called as the last part of each submit.
 */
export function createSubmits(tool, onEnding) {
  /**
   * The call that has filled the form in, and that the next submit will answer.
   * @type {{ take(handle: SubmitHandler): Promise<unknown>, refuse(reason: string): void } | undefined}
   */
  let waiting;
  /** @type {Set<Promise<unknown>>} */
  const running = new Set();
  let stall = createStall();

  /** @param {string} reason */
  const refuseWaiting = (reason) => waiting?.refuse(reason);

  /**
   * A submit lasts until React has committed its outcome, since many forms disable their fields until then.
   * @param {unknown} outcome What `onSubmit` returned. Its rejection stays unhandled, as it would without the hook.
   */
  async function track(outcome) {
    const ended = Promise.allSettled([outcome]).then(() => tool.form().isConnected && tool.renderer().whenCommitted());
    running.add(ended);
    const timer = setTimeout(stall.resolve, MAX_SUBMIT_MS);
    await ended;
    clearTimeout(timer);
    if (stall.hasCome) stall = createStall();
    onEnding();
    running.delete(ended);
    tool.onIdle();
    await outcome;
  }

  return {
    refuseWaiting,
    isRunning: () => running.size > 0,
    whenEnded: () => Promise.all(running),
    /** Rejects once a submit has run for too long to be waited for. */
    whenStalled: () => stall.promise.then(() => Promise.reject(new Error(STILL_SUBMITTING))),

    /**
     * Shows that an agent has filled the form in, and waits for its submit. The focus stays where it is, because a
     * person who is typing would press the button with their next space.
     * @param {AbortSignal} signal
     * @param {() => Values} read
     * @returns {Promise<Submit>} Rejects if the form is reset, hidden or removed, or if the call is cancelled.
     */
    next: (signal, read) =>
      new Promise((resolve, reject) => {
        const form = builtIn(tool.form());
        const stopHighlighting = highlight(tool.form());
        /** @type {Event | undefined} */
        let reset;
        const cancel = () => call.refuse('The call was cancelled.');

        /** @param {Event} event */
        async function onResetOrSubmit(event) {
          if (event.type === 'reset') reset = event;
          // A later listener may still prevent the reset, or hand the submit over.
          await nextTask();
          if (waiting !== call) return;
          if (event.type === 'submit') call.refuse(SUBMIT_WAS_LOST);
          else if (!event.defaultPrevented) call.refuse(WAS_RESET);
        }

        function stopWaiting() {
          waiting = undefined;
          stopHighlighting();
          for (const type of ['reset', 'submit']) form.removeEventListener(type, onResetOrSubmit);
          signal.removeEventListener('abort', cancel);
        }

        /** @type {NonNullable<typeof waiting>} */
        const call = {
          take(handle) {
            stopWaiting();
            const sent = read();
            const answer = new Promise((settle) => settle(handle(signal)));
            resolve({ answer, sent });
            return Promise.allSettled([answer]);
          },
          refuse(reason) {
            stopWaiting();
            reject(new Error(reset?.defaultPrevented === false ? WAS_RESET : reason));
          },
        };
        for (const type of ['reset', 'submit']) form.addEventListener(type, onResetOrSubmit);
        signal.addEventListener('abort', cancel);
        waiting = call;
      }),

    /** @param {HTMLElement | undefined} button */
    showToPerson(button) {
      // jsdom can't scroll.
      if (button && !isTypingIn(button.ownerDocument)) button.scrollIntoView?.({ block: 'nearest' });
    },

    /** @param {HTMLElement | undefined} button */
    request(button) {
      tool.renderer().runAndCommit(() => builtIn(tool.form()).requestSubmit(button));
      refuseWaiting(SUBMIT_WAS_LOST);
    },

    /**
     * Runs `onSubmit` at once. If an agent waits, it gets the outcome, and otherwise an error is left to the page.
     * @param {SubmitHandler} handle
     */
    submit: (handle) => void track(waiting ? waiting.take(handle) : handle()),
  };
}

function createStall() {
  const stall = { hasCome: false, resolve() {}, promise: Promise.resolve() };
  stall.promise = new Promise((resolve) => {
    stall.resolve = () => {
      stall.hasCome = true;
      resolve();
    };
  });
  return stall;
}

/** @param {HTMLFormElement} form */
export function defaultButtonOf(form) {
  const buttons = submitButtonsOf(form);
  return buttons.find(isEnabled) ?? buttons[0];
}

/**
 * @param {HTMLFormElement} form
 * @returns {() => void} Removes the highlight.
 */
function highlight(form) {
  const root = builtIn(form).getRootNode();
  // A constructed style sheet passes a content security policy that would block a `<style>`. jsdom has none.
  if ('adoptedStyleSheets' in root && Array.isArray(root.adoptedStyleSheets) && !styledRoots.has(root)) {
    const { CSSStyleSheet } = builtIn(form).ownerDocument.defaultView ?? globalThis;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(DEFAULT_STYLE);
    root.adoptedStyleSheets.push(sheet);
    styledRoots.add(root);
  }
  return markActive(form, defaultButtonOf(form));
}
